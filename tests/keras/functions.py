"""Functions that the tests have timed."""

import os
import sys
import threading
import time

import keras
import numpy as np

DELAY = 0.05


def scaled_inputs(size=4):
    return np.linspace(-1, 1, size, dtype="float32")


def scaled(x, factor=2):
    return {"sum": keras.ops.sum(keras.ops.tanh(x) * factor + 1), "each": [keras.ops.exp(x)]}


class _Pending:
    """What JAX takes for an array that is not ready."""

    def __init__(self):
        self.thread = threading.Thread(target=time.sleep, args=[DELAY])
        self.thread.start()

    def block_until_ready(self):
        self.thread.join()
        return self


def queued():
    """Returns at once, with 50 ms of work still to do, each framework in its own way."""
    backend = keras.backend.backend()
    if backend == "jax":
        return [_Pending()]
    if backend == "torch":
        import torch

        future = torch.futures.Future()
        threading.Timer(DELAY, future.set_result, [torch.ones(1)]).start()
        return future
    import tensorflow as tf

    tf.config.experimental.set_synchronous_execution(False)
    return tf.numpy_function(lambda: time.sleep(DELAY) or np.float32(1), [], tf.float32)


def dispatched_inputs():
    """A matrix, and as many products of it as take well over 50 ms on this machine."""
    x, repeats = keras.ops.eye(512), 2
    while min(_time_of_products(x, repeats) for _ in range(3)) < 4 * DELAY:
        repeats *= 2
    return x, repeats


def _time_of_products(x, repeats):
    start = time.perf_counter()
    dispatched(x, repeats).block_until_ready()
    return time.perf_counter() - start


def dispatched(x, repeats):
    """JAX's own queue: the call returns long before the products are done."""
    import jax

    return jax.lax.fori_loop(0, repeats, _product, x)


def _product(_, x):
    return x @ x


def on_one_cpu():
    keras.ops.convert_to_numpy(keras.ops.matmul(keras.ops.ones((256, 256)), keras.ops.ones((256, 256))))
    cpus = set().union(*(os.sched_getaffinity(int(thread)) for thread in os.listdir("/proc/self/task")))
    assert len(cpus) == 1, cpus
    if keras.backend.backend() == "torch":
        assert sys.modules["torch"].get_num_threads() == 1
    if keras.backend.backend() == "tensorflow":
        assert sys.modules["tensorflow"].config.threading.get_intra_op_parallelism_threads() == 1


def unseeded():
    return keras.ops.convert_to_tensor(np.random.default_rng().random(8, "float32"))


def seeded():
    return keras.random.normal((64,), seed=1)


branching_inputs = scaled_inputs


def branching(x):
    """Looks at a value, which tracing cannot."""
    return x * 2 if keras.ops.convert_to_numpy(x)[0] < 0 else x


differing_inputs = scaled_inputs


def differing(x):
    return x + ("Tracer" in type(x).__name__)


def _divide(size):
    return 1 / size


def failing(size=0):
    print("What a function prints does no harm.")
    return keras.ops.convert_to_tensor(_divide(size))


def leaving():
    sys.exit(input())


def _passing_on(function):
    return lambda *arguments, **named: function(*arguments, **named)


def mixed_inputs(size):
    return {"x": np.ones((size, size))}, 3, "relu", keras.layers.Dense(2)


@_passing_on
def mixed(tensors, repeats, activation, lazy_layer, training):
    """Inputs of every kind, as people make them."""
    x = tensors["x"]
    assert keras.ops.is_tensor(x) and keras.backend.standardize_dtype(x.dtype) == "float32"
    assert training is False and sys.argv == [__file__]
    return lazy_layer(keras.activations.get(activation)(keras.ops.concatenate([x] * repeats)))


def dropping_inputs():
    return keras.layers.Dropout(0.5), np.ones(64)


def dropping(layer, x):
    return layer(x, training=True)


halved_inputs = scaled_inputs


def halved(x):
    return keras.ops.cast(keras.ops.tanh(keras.ops.cast(x, "bfloat16")) * 3, "float32")


def unreadable_inputs():
    pass


def unreadable():
    import jax

    return jax.random.key(0)
