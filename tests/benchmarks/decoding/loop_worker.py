"""Lets a plain loop take turns in a run, so that it meets the machine in the same state as the backends do.

`loop_worker.py COMMAND...` starts `COMMAND... KIND COPIES` anew for each case. That program prints an empty line when
it is ready. For each count that it reads, it loops for 60 ms, and then prints the nanoseconds of so many further calls.
"""

import json
import os
import subprocess
import sys

OFFER = {
    "protocol": 1,
    "name": "loop",
    "version": "1",
    "devices": [{"id": "cpu"}],
    "modes": ["eager"],
    "dtypes": ["f32"],
    "can_quantize": True,
    "can_copy_weights": True,
}


def start(request, cpus):
    arguments = request["arguments"]
    kind = arguments.get("context") or arguments.get("quantization") or "f32"
    environment = os.environ | {
        "OMP_NUM_THREADS": str(len(cpus)),
        "OMP_PLACES": ",".join(f"{{{cpu}}}" for cpu in cpus),
        "OMP_PROC_BIND": "true",
    }
    os.sched_setaffinity(0, cpus)
    command = [*sys.argv[1:], str(kind), str(request["copies"])]
    loop = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)
    if loop.stdout.readline() != "\n":
        sys.exit("The loop did not start.")
    return loop


def times_of(loop, count):
    print(count, file=loop.stdin, flush=True)
    return [int(time) for time in loop.stdout.readline().split()]


for line in sys.stdin:
    request, reply = json.loads(line), {}
    match request["request"]:
        case "hello":
            cpus, reply = request.get("cpus"), OFFER
        case "prepare":
            loop = start(request, cpus)
            reply = {"implementation": "plain loop", "setup_ns": 0, "first_call_ns": times_of(loop, 1)[0]}
        case "measure" if request["calls_per_sample"] == 1:
            reply = {"samples_ns": times_of(loop, request["samples"])}
        case "release":
            loop.kill()
            loop.wait()
        case _:
            sys.exit(f"A plain loop cannot answer {line}")
    print(json.dumps({"reply": request["request"], **reply}), flush=True)
