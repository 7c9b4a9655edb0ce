#!/usr/bin/env python3
"""A whole LayerBench worker: NumPy's MatMul and Dense, forward. Try `layerbench run --worker numpy_worker.py`."""

import json
import os
import sys
import time
from typing import Any

Json = dict[str, Any]
replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # whatever a library prints goes to stderr from here on

hello = json.loads(sys.stdin.readline())
if hello.get("cpus"):  # NumPy's threads are set up when it is imported
    os.sched_setaffinity(0, hello["cpus"])
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = str(hello.get("threads", 1))
import numpy as np  # noqa: E402


def send(kind: str, **fields: Any) -> None:
    print(json.dumps({"reply": kind, **fields}), file=replies, flush=True)


def random_bits(seed: int, count: int) -> Any:
    bits = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(seed)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def seeded(tensor: Json, stream: int, number: int) -> Any:
    bits = random_bits(random_bits(stream, number + 1)[-1], int(np.prod(tensor["shape"])))
    values = (tensor["low"] + (tensor["high"] - tensor["low"]) * ((bits >> np.uint64(11)) * 2.0**-53)).astype("f4")
    nudged = np.copysign(np.abs(values) - np.float32(2.0**-24), values)
    return np.where((values == 0) | (np.abs(values) == 1), nudged, values).reshape(tensor["shape"])


def sketch(name: str, tensor: Any) -> Json:
    values = slots = tensor.astype("f8").ravel()
    if not np.isfinite(values).all():
        return {"name": name, "size": values.size, "finite": False, "norm": 0, "sketch": []}
    if values.size > 512:
        bits = random_bits(random_bits(4, 1)[0], values.size)
        slots = np.bincount((bits % np.uint64(512)).astype(int), np.where(bits >> np.uint64(63), -values, values), 512)
    return {"name": name, "size": values.size, "finite": True, "norm": np.linalg.norm(values), "sketch": slots.tolist()}


def call() -> Any:
    output = operands[0] @ operands[1]
    if len(operands) == 3:
        output += operands[2]
    return output


def sample(calls: int) -> float:
    start = time.perf_counter_ns()
    for _ in range(calls):
        call()
    return (time.perf_counter_ns() - start) / calls


operands: list[Any] = []
send(
    "hello", protocol=1, name="numpy", version=np.__version__, devices=[{"id": "cpu"}], modes=["eager"], dtypes=["f32"]
)
for request in map(json.loads, sys.stdin):
    match request:
        case {"request": "prepare", "layer": "MatMul" | "Dense", "pass": "forward", "arguments": arguments} if (
            "activation" not in arguments
        ):
            operands = [seeded(each, 1, number) for number, each in enumerate(request["inputs"])]
            operands += [seeded(each, 2, number) for number, each in enumerate(request["weights"])]
            send("prepare", implementation="numpy.matmul", setup_ns=0, first_call_ns=round(sample(1)))
        case {"request": "check", "examples": examples}:
            send("check", tensors=[sketch("output_0", call()[examples or slice(None)])])
        case {"request": "measure", "samples": samples, "calls_per_sample": calls}:
            if request["lead_in"]:
                call()
            send("measure", samples_ns=[sample(calls) for _ in range(samples)])
        case {"request": "release"}:
            operands = []
            send("release")
        case _:
            send("failure", status="unsupported", code="unsupported", detail="It has only MatMul and Dense, forward.")
