"""An expert's loops over a layer and a model, which share no code with the workers.

`bare_runtimes.py export FOLDER` saves both as ONNX files. `bare_runtimes.py pytorch|onnxruntime FOLDER` prints an empty
line when it is ready, and for each case's number on stdin, a line of nanoseconds per call.
"""

import os
import sys
import time
from pathlib import Path

runtime, folder = sys.argv[1], Path(sys.argv[2])


def modules():
    import torch

    sys.path.insert(0, str(Path(__file__).parent.parent / "pytorch"))
    from architectures import resnet50

    model, (image,) = resnet50()
    return [(torch.nn.Conv2d(64, 64, 3, padding=1), torch.rand(4, 64, 56, 56) * 2 - 1), (model.eval(), image)]


def export():
    import torch

    for number, (module, x) in enumerate(modules()):
        torch.onnx.export(module.eval(), (x,), folder / f"{number}.onnx", dynamo=True, verbose=False)


def pytorch_calls():
    import torch

    def call_of(module, x):
        module, x = module.to(memory_format=torch.channels_last), x.contiguous(memory_format=torch.channels_last)
        return lambda: module(x)

    return [call_of(*each) for each in modules()], torch.inference_mode


def onnxruntime_calls():
    import contextlib

    import numpy as np
    import onnxruntime as ort

    cpus = sorted(os.sched_getaffinity(0))

    def call_of(path):
        options = ort.SessionOptions()
        options.intra_op_num_threads = len(cpus)
        if len(cpus) > 1:
            options.add_session_config_entry(
                "session.intra_op_thread_affinities", ";".join(str(cpu + 1) for cpu in cpus[1:])
            )
        session = ort.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        (given,), (made,) = session.get_inputs(), session.get_outputs()
        values = [ort.OrtValue.ortvalue_from_numpy(np.random.rand(*each.shape).astype("f4")) for each in (given, made)]
        binding = session.io_binding()
        binding.bind_ortvalue_input(given.name, values[0])
        binding.bind_ortvalue_output(made.name, values[1])
        return lambda: (session.run_with_iobinding(binding), values)

    calls = [call_of(folder / f"{number}.onnx") for number in range(2)]
    os.sched_setaffinity(0, cpus[:1])
    return calls, contextlib.nullcontext


def times_of(call, seconds):
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end or len(times) < 4:
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
    return times


if runtime == "export":
    export()
    sys.exit()
calls, context = pytorch_calls() if runtime == "pytorch" else onnxruntime_calls()
with context():
    for call in calls:
        call()
    print(flush=True)
    for line in sys.stdin:
        call = calls[int(line)]
        times_of(call, 0.06)
        times = times_of(call, 0.06)
        time.sleep(0.1)  # until its threads have stopped spinning
        print(*times, flush=True)
