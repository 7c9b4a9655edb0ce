"""A careful loop over a Keras layer that shares no code with the worker: bare_keras.py FRAMEWORK.

It prints an empty line when it is ready. For each case's number on stdin, it prints a line of nanoseconds per call.
"""

import os
import sys
import time

framework = os.environ["KERAS_BACKEND"] = sys.argv[1]
import keras
import numpy as np


def jax_call(layer, x):
    import jax

    run = jax.jit(lambda kernel, bias, x: layer.stateless_call([kernel, bias], [], x)[0])
    kernel, bias = (weight.value for weight in layer.weights)
    return lambda: run(kernel, bias, x).block_until_ready()


def torch_call(layer, x):
    import torch

    torch.set_grad_enabled(False)
    return lambda: layer(x)


def tensorflow_call(layer, x):
    import tensorflow as tf

    run = tf.function(lambda x: layer(x))
    return lambda: run(x)


def prepared(layer, shape):
    x = keras.ops.convert_to_tensor(np.random.default_rng(0).uniform(-1, 1, shape).astype("float32"))
    layer.build(shape)
    call = globals()[f"{framework}_call"](layer, x)
    call()
    return call


def times_of(call, seconds, batch):
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 4:
        start = time.perf_counter_ns()
        for _ in range(batch):
            call()
        times.append((time.perf_counter_ns() - start) / batch)
    return times


calls = [prepared(keras.layers.Conv2D(128, 3, padding="same"), (32, 28, 28, 128))]
calls += [prepared(keras.layers.Dense(units), (1, 16)) for units in range(25, 33)]
print(flush=True)
for line in sys.stdin:
    call = calls[int(line)]
    # Batches of 1 ms, as in a run. The median of shorter ones would leave out more of the system's interruptions.
    batch = max(1, round(1e6 / np.median(times_of(call, 0.03, 1))))
    print(*times_of(call, 0.1, batch), flush=True)
