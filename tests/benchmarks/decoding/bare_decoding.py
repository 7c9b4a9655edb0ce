"""An expert's loops over the kernels of decoding, which share no code with the workers.

`bare_decoding.py pytorch|onnxruntime KIND COPIES`: the kinds f32, int8 and int4 take one token through 4096 x 8192
weights, and a number is the context of an attention. loop_worker.py says what it reads and prints.
"""

import contextlib
import functools
import itertools
import os
import sys
import time

DEPTH, UNITS, HEADS, KEY_HEADS, SIZE = 4096, 8192, 32, 8, 128


def pytorch_makers():
    import torch
    from torch.nn import functional

    x = torch.rand(1, DEPTH) * 2 - 1

    def in_f32():
        weights = torch.rand(UNITS, DEPTH) - 0.5
        return lambda: functools.partial(functional.linear, x, weights.clone())

    def in_int8():
        scales, zeros = (torch.rand(UNITS).double() + 0.5) / 127, torch.zeros(UNITS, dtype=torch.int64)
        weights = torch.quantize_per_channel(torch.rand(UNITS, DEPTH) - 0.5, scales, zeros, 0, torch.qint8)
        multiply, pack = torch.ops.quantized.linear_dynamic, torch.ops.quantized.linear_prepack
        return lambda: functools.partial(multiply, x, pack(weights, None), not torch.cpu._is_vnni_supported())

    def in_int4():
        codes = torch.randint(0, 16, (UNITS, DEPTH), dtype=torch.int32)
        weights = torch.ops.aten._convert_weight_to_int4pack_for_cpu(codes, 1)

        def make():
            packed, groups = weights.clone(), torch.rand(DEPTH // 32, UNITS, 2).bfloat16()
            return lambda: torch._weight_int4pack_mm_for_cpu(x.bfloat16(), packed, 32, groups).float()

        return make

    def attention(context):
        query, new = torch.rand(1, KEY_HEADS, HEADS // KEY_HEADS, SIZE) * 2 - 1, torch.rand(1, KEY_HEADS, 1, SIZE)
        caches = [torch.rand(1, KEY_HEADS, context + 1, SIZE) * 6 - 3 for _ in range(2)]

        def call(keys, values):
            keys[:, :, context:] = new
            values[:, :, context:] = new
            return functional.scaled_dot_product_attention(query, keys, values)

        return lambda: functools.partial(call, *(cache.clone() for cache in caches))

    return {"f32": in_f32, "int8": in_int8, "int4": in_int4}, attention, torch.inference_mode


def onnxruntime_makers():
    # Neither the runtime's allocator nor PyTorch's asks for huge pages. NumPy's would make attention faster.
    os.environ["NUMPY_MADVISE_HUGEPAGE"] = "0"
    import numpy as np
    import onnxruntime as ort
    from onnx import TensorProto, helper, numpy_helper

    cpus, random = sorted(os.sched_getaffinity(0)), np.random.default_rng(1)
    known_threads = set(os.listdir("/proc/self/task"))
    ort.set_global_thread_pool_sizes(len(cpus), 1)
    # Pinned, as in a run. Two threads that wake on one core stay there for much of a turn.
    pool = map(int, set(os.listdir("/proc/self/task")) - known_threads)
    for thread, cpu in zip([0, *pool], cpus, strict=True):
        os.sched_setaffinity(thread, {cpu})

    def uniform(*shape):
        return random.random(shape, "f4") * 2 - 1

    def tensor(shape):
        value = ort.OrtValue.ortvalue_from_shape_and_type(shape, np.float32)
        value.update_inplace(uniform(*shape))
        return value

    def maker(op, inputs, constants, output, **attributes):
        """The inputs after the third are caches, which are outputs too."""
        caches = list(inputs)[3:]
        outputs = ["y", *(f"new_{name}" for name in caches)]
        domain = "" if op == "MatMul" else "com.microsoft"
        operands = [*inputs, *constants]
        if "bias" in constants:
            operands[-1:-1] = ["", "", ""]
        graph = helper.make_graph(
            [helper.make_node(op, operands, outputs, domain=domain, **attributes)],
            op,
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            [numpy_helper.from_array(array, name) for name, array in constants.items()],
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

        def make():
            options = ort.SessionOptions()
            options.use_per_session_threads = False
            session = ort.InferenceSession(model, options, providers=["CPUExecutionProvider"])
            values = {name: tensor(shape) for name, shape in inputs.items()}
            made = [tensor(output), *(values[name] for name in caches)]
            binding = session.io_binding()
            for name, value in values.items():
                binding.bind_ortvalue_input(name, value)
            for name, value in zip(outputs, made, strict=True):
                binding.bind_ortvalue_output(name, value)
            return lambda: (session.run_with_iobinding(binding), values, made)

        return make

    token, product = {"x": (1, DEPTH)}, (1, UNITS)

    def in_f32():
        return maker("MatMul", token, {"weight": uniform(DEPTH, UNITS)}, product)

    def in_int8():
        given = {"codes": random.integers(-127, 128, (DEPTH, UNITS), "i1"), "scales": uniform(UNITS)}
        return maker("DynamicQuantizeMatMul", token, given, product)

    def in_int4():
        groups = DEPTH // 32
        given = {"codes": random.integers(0, 256, (UNITS, groups, 16), "u1"), "scales": uniform(UNITS * groups)}
        return maker("MatMulNBits", token, given, product, K=DEPTH, N=UNITS, bits=4, block_size=32, accuracy_level=4)

    def attention(context):
        """A key head's queries are its tokens, so that it is read once. A bias hides all new keys but one."""
        group = HEADS // KEY_HEADS
        cache, new = (1, KEY_HEADS, context + group, SIZE), (1, group, KEY_HEADS * SIZE)
        heads = {"q": new, "k": new, "v": new, "keys": cache, "values": cache}
        bias = np.zeros((1, 1, group, context + group), "f4")
        bias[..., context + 1 :] = -np.inf
        given = {"last": np.array([context + group - 1], "i4"), "total": np.array(context + group, "i4"), "bias": bias}
        return maker("GroupQueryAttention", heads, given, new, num_heads=KEY_HEADS, kv_num_heads=KEY_HEADS)

    return {"f32": in_f32, "int8": in_int8, "int4": in_int4}, attention, contextlib.nullcontext


def time_of(call):
    start = time.perf_counter_ns()
    call()
    return time.perf_counter_ns() - start


library, kind, copies = sys.argv[1:]
products, attention, scope = pytorch_makers() if library == "pytorch" else onnxruntime_makers()
make_copy = products[kind]() if kind in products else attention(int(kind))
calls = [make_copy() for _ in range(int(copies))]
turns = itertools.cycle(calls)
with scope():
    for call in calls:
        call()
    print(flush=True)
    for line in sys.stdin:
        end = time.perf_counter() + 0.06
        while time.perf_counter() < end:
            next(turns)()
        print(*[time_of(next(turns)) for _ in range(int(line))], flush=True)
