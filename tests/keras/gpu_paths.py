"""What the Keras worker does when it is told that it has a GPU: gpu_paths.py FRAMEWORK.

The frameworks are real, and compute on the CPU. Their few calls that need a GPU are replaced.
"""

import ctypes
import hashlib
import importlib
import os
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

NAME = sys.argv.pop(1)
os.environ |= {"KERAS_BACKEND": NAME, "CUDA_VISIBLE_DEVICES": "-1"}

import keras  # noqa: E402
import numpy as np  # noqa: E402
from layerbench_keras import layer_job, loading  # noqa: E402
from layerbench_keras.backend import KerasBackend  # noqa: E402
from layerbench_keras.function_job import FunctionJob  # noqa: E402
from layerbench_worker import description, system  # noqa: E402
from layerbench_worker.protocol import FailureError, failure_from  # noqa: E402

MODULE = importlib.import_module(f"layerbench_keras.on_{NAME}")


def on_gpu(mode="eager", data_type="f32"):
    return MODULE.open_framework(system.Settings("gpu:0", mode, data_type=data_type))


def tensor_of(*shape):
    return {"shape": list(shape), "dtype": "f32", "low": -1, "high": 1, "differentiable": True, "per_example": True}


def function_job(test, framework, source):
    file = Path(test.enterContext(tempfile.TemporaryDirectory()), "own.py")
    file.write_text(source)
    call = {"file": str(file), "hash": hashlib.sha256(source.encode()).hexdigest(), "name": "f", "parameters": {}}
    return FunctionJob(framework, {"function": call})


class EveryFramework(unittest.TestCase):
    def setUp(self):
        self.framework = on_gpu()
        self.framework.synchronize = lambda _: None

    def test_each_transfer_to_the_host_is_of_a_tensor_that_has_made_none(self):
        for layer, which_pass in [("ToData", "forward"), ("FromData", "backward")]:
            request = {"layer": layer, "pass": which_pass, "inputs": [tensor_of(4)], "output": tensor_of(4)}
            job = layer_job.job_for(self.framework, request)
            job.prepare()
            with mock.patch.object(self.framework, "without_host_copy", wraps=self.framework.without_host_copy) as spy:
                job.measure({"samples": 1, "calls_per_sample": 3, "lead_in": False}, lambda: None)
            self.assertEqual(spy.call_count, 3)

    def test_a_result_on_the_cpu_is_refused(self):
        self.framework.device = "cpu"
        for source in [
            "import keras\ndef f(): return keras.ops.ones(3)",
            "import numpy\ndef f(): return [numpy.ones(3)]",
        ]:
            with self.assertRaises(FailureError) as raised:
                function_job(self, self.framework, source).prepare()
            self.assertIn("lies on the CPU, not on gpu:0", raised.exception.detail)
        self.framework.forget()

    def test_an_error_of_the_gpu_is_a_failure_and_no_limit_of_the_framework(self):
        for text, status in [
            ("CUDA error: an illegal memory access", "failed"),
            ("CUDA error: CUBLAS_STATUS_NOT_SUPPORTED when calling cublasLtMatmul", "unsupported"),
            ("Not implemented", "unsupported"),
        ]:
            self.assertEqual(failure_from(RuntimeError(text), "unsupported", "unsupported", "").status, status)

    def test_only_the_gpu_has_no_cold_caches_and_its_mode_is_never_cached(self):
        self.framework.describe = lambda: {"version": "1", "gpus": ["A", "B"], "properties": {}}
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(mock.patch.object(loading, "load", return_value=self.framework))
        driver = self.enterContext(mock.patch.object(ctypes, "CDLL")).return_value
        driver.cuInit.return_value = 0
        driver.cuDeviceGet = lambda device, number: setattr(device._obj, "value", number) or 0
        for modes in ([0, 0], [0, 3]):
            driver.cuDeviceGetAttribute = lambda mode, _, gpu, modes=modes: setattr(
                mode._obj, "value", modes[gpu.value]
            )
            offer = description.offer_of(KerasBackend(NAME), folder)
            self.assertEqual([each["exclusive"] for each in offer["devices"][1:]], [mode == 3 for mode in modes])
        self.assertTrue(offer["can_evict_caches"])
        self.assertEqual([each.get("can_evict_caches") for each in offer["devices"]], [None, False, False])


@unittest.skipUnless(NAME == "jax", "another framework")
class Jax(unittest.TestCase):
    def test_the_new_array_has_the_memory_but_not_the_host_copy(self):
        """Four-bit numbers have to be copied on a CPU too, as all numbers are from a GPU."""
        array = MODULE.jax.numpy.arange(4).astype("int4")
        self.assertTrue(np.shares_memory(np.asarray(array), np.asarray(array)))
        renewed = on_gpu().without_host_copy(array)
        self.assertEqual(renewed.unsafe_buffer_pointer(), array.unsafe_buffer_pointer())
        self.assertFalse(np.shares_memory(np.asarray(renewed), np.asarray(array)))

    def test_only_single_precision_asks_for_the_highest(self):
        for data_type, is_highest in [("bf16", False), ("f16", False), ("f32", True)]:
            MODULE.jax.config.update("jax_default_matmul_precision", None)
            on_gpu(data_type=data_type)
            square = np.ones((2, 2), np.float16)
            text = MODULE.jax.jit(lambda x: x @ x).lower(square).as_text()
            self.assertEqual("HIGHEST" in text, is_highest)


@unittest.skipUnless(NAME == "tensorflow", "another framework")
class TensorFlow(unittest.TestCase):
    def test_only_single_precision_turns_tf32_off(self):
        for data_type in ("f16", "f32", "bf16"):
            on_gpu(data_type=data_type)
            self.assertEqual(MODULE.tf.config.experimental.tensor_float_32_execution_enabled(), data_type != "f32")

    def test_xla_gets_no_cudnn_cells(self):
        cell = {"layer": "GRU", "arguments": {"units": 2, "use_bias": False}}
        request = {
            "layer": "Bidirectional",
            "arguments": {"layer": cell},
            "pass": "forward",
            "random": False,
            "inputs": [tensor_of(1, 2, 3)],
            "weights": [tensor_of(3, 6), tensor_of(2, 6)] * 2,
            "output": tensor_of(1, 4),
        }
        for mode, expected in [("fused", False), ("graph", "auto")]:
            job = layer_job.job_for(on_gpu(mode), request)
            job.prepare()
            both = job._built.layers[0]
            self.assertEqual([both.forward_layer.use_cudnn, both.backward_layer.use_cudnn], [expected] * 2)


@unittest.skipUnless(NAME == "torch", "another framework")
class Torch(unittest.TestCase):
    """PyTorch's device `meta` stands in for the GPU."""

    def setUp(self):
        self.torch = MODULE.torch
        self.enterContext(mock.patch.object(self.torch.cuda, "synchronize"))
        self.framework = on_gpu()
        self.framework.device = "meta"
        self.addCleanup(self.framework.forget)

    def test_a_function_makes_its_own_tensors_on_the_gpu(self):
        job = function_job(self, self.framework, "import torch\ndef f(): return torch.ones(3) + 1")
        job.prepare()
        self.assertEqual(job.call().device.type, "meta")
        self.framework.forget()
        self.assertEqual(self.torch.ones(1).device.type, "cpu")

    def test_one_that_makes_none_does_not_pay_for_a_default_device(self):
        source = "import torch\ndef f_inputs(): return torch.ones(3)\ndef f(x): return x + torch.ones_like(x)"
        job = function_job(self, self.framework, source)
        job.prepare()
        self.assertEqual(job.call().device.type, "meta")
        self.assertEqual(self.torch.overrides._get_current_function_mode_stack(), [])

    def test_draws_on_the_gpu_are_seen(self):
        state = self.torch.zeros(1)
        self.enterContext(mock.patch.object(self.torch.cuda, "get_rng_state", state.clone))
        self.assertIsNone(self.framework._licence_of(lambda: state + 1, []))
        self.assertEqual(self.framework._licence_of(lambda: state.add_(1), []).name, "RANDOM")

    def test_cached_memory_is_given_back_after_each_case(self):
        with mock.patch.object(self.torch.cuda, "empty_cache") as empty_cache:
            self.framework.forget()
        empty_cache.assert_called_once()


if __name__ == "__main__":
    on_gpu()  # TensorFlow takes its thread counts only before its first op
    assert keras.backend.backend() == NAME
    unittest.main()
