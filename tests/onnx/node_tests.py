"""Runs the ONNX project's node tests through the program, and counts what came of them.

The program holds each backend against the unoptimised runtime, and never sees a test's expected output. So this also
holds the worker's unoptimised runtime against that output. It exits with 1 if a test that plain ONNX Runtime passes
ends without a stated reason, or if any answer is wrong.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper

RUNTIME = "onnxruntime"


@dataclass
class NodeTest:
    folder: Path
    inputs: dict[str, Any]
    expected: list[list[Any]]  # each output's tensors
    passes_plainly: bool = False
    worker_matches: bool = False
    results: dict[str, tuple[str, str]] = field(default_factory=dict)  # status and reason, by backend

    @property
    def model(self) -> str:
        return str(self.folder / "model.onnx")


def tensors_in(value: Any) -> list[Any]:
    return [] if value is None else [np.asarray(each) for each in (value if isinstance(value, list) else [value])]


def read_value(path: Path, declared: Any) -> Any:
    if declared.type.HasField("sequence_type"):
        return numpy_helper.to_list(onnx.SequenceProto.FromString(path.read_bytes()))
    if declared.type.HasField("optional_type"):
        return numpy_helper.to_optional(onnx.OptionalProto.FromString(path.read_bytes()))
    return numpy_helper.to_array(onnx.TensorProto.FromString(path.read_bytes()))


def read_test(folder: Path) -> NodeTest | None:
    """Nothing for a test with an input that is no tensor."""
    graph = onnx.load(folder / "model.onnx").graph
    if not all(each.type.HasField("tensor_type") for each in graph.input):
        return None
    data = folder / "test_data_set_0"
    inputs = {each.name: read_value(data / f"input_{i}.pb", each) for i, each in enumerate(graph.input)}
    outputs = [tensors_in(read_value(data / f"output_{i}.pb", each)) for i, each in enumerate(graph.output)]
    return NodeTest(folder, inputs, outputs)


def storable(array: Any) -> Any:
    """In a type that a .npy file can hold without a pickle."""
    if array.dtype.kind in "OS":
        texts = [each.decode() if isinstance(each, bytes) else each for each in array.ravel()]
        return np.array(texts, dtype=str).reshape(array.shape)
    return array if array.dtype.type.__module__ == "numpy" else array.astype(np.float32)


def matches(actual: list[list[Any]], expected: list[list[Any]]) -> bool:
    """With the tolerances of ONNX's own test runner."""

    def is_close(left: Any, right: Any) -> bool:
        left, right = storable(left), storable(right)
        if left.shape != right.shape or "U" in (left.dtype.kind, right.dtype.kind):
            return bool(np.array_equal(left, right))
        return bool(np.allclose(left.astype(float), right.astype(float), rtol=1e-3, atol=1e-7, equal_nan=True))

    pairs = list(zip(actual, expected, strict=True))
    return all(len(left) == len(right) and all(map(is_close, left, right)) for left, right in pairs)


def passes_plainly(test: NodeTest) -> bool:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        session = onnxruntime.InferenceSession(test.model, options, providers=["CPUExecutionProvider"])
        outputs = session.run(None, test.inputs)
    except Exception:  # the runtime's errors have no common base
        return False
    return matches([tensors_in(output) for output in outputs], test.expected)


def worker_matches(program: str, test: NodeTest, files: dict[str, str], folder: Path) -> bool:
    contender = {"backend": RUNTIME, "device": "cpu", "mode": "eager", "dtype": "f32", "threads": 1}
    requests = [
        {"request": "hello", "protocol": 1, **contender},
        {"request": "prepare", "case": "", "pass": "forward", "onnx": {"file": test.model, "input_files": files}},
        {"request": "check", "folder": str(folder)},
    ]
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    subprocess.run([f"{program}-worker-{RUNTIME}"], input=lines, capture_output=True, text=True, check=False)
    paths = [
        sorted(folder.glob(f"outputs/{i}[._]*npy"), key=lambda path: (len(path.name), path.name))
        for i in range(len(test.expected))
    ]
    return (folder / "plan.txt").exists() and matches(
        [[np.load(path) for path in each] for each in paths], test.expected
    )


def run_test(program: str, backends: list[str], test: NodeTest) -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = {name: f"{folder}/{number}.npy" for number, name in enumerate(test.inputs)}
        for name, path in files.items():
            np.save(path, storable(test.inputs[name]))
        command = [program, "run", "--check-only", "--format", "json", "--threads", "1", "--model", test.model]
        command += ["--backends", ",".join(backends), *(f"--input={name}={path}" for name, path in files.items())]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        # The program refuses some files before it plans a run.
        ending = "refused" if run.returncode == 2 else "crashed"
        test.results = dict.fromkeys(backends, (ending, run.stderr.strip().replace(test.model, "FILE")))
        for result in json.loads(run.stdout)["results"] if run.stdout.strip() else []:
            check = result.get("check") or {}
            if result["status"] == "ok" and check.get("status") != "passed":
                test.results[result["backend"]] = ("unchecked", check.get("reason", ""))
            else:
                test.results[result["backend"]] = (result["status"], result.get("reason", ""))
        if any(status in ("ok", "unchecked") for status, _ in test.results.values()):
            test.worker_matches = worker_matches(program, test, files, Path(folder))


def show(title: str, tests: list[NodeTest], backend: str) -> None:
    print(f"{title}: {len(tests)}")
    for test in tests:
        status, reason = test.results[backend]
        print(f"    {test.folder.name}: {status} {reason[:200]}".rstrip())


def report_runtime(tests: list[NodeTest]) -> int:
    """Gives the number of faults."""
    passing = [test for test in tests if test.passes_plainly]
    rest = [test for test in passing if test.results[RUNTIME][0] != "ok"]
    print(f"Python's onnxruntime {onnxruntime.__version__} passes: {len(passing)}")
    print(f"  of those, ok and checked on {RUNTIME}: {len(passing) - len(rest)}")
    show("  the rest", rest, RUNTIME)
    others = Counter(test.results[RUNTIME][0] for test in tests if not test.passes_plainly)
    print(f"Of those that it does not pass: {dict(others)}")
    differing = [test for test in passing if test.results[RUNTIME][0] == "ok" and not test.worker_matches]
    show("Ok, but the worker's unoptimised output is not the expected one", differing, RUNTIME)
    wrong = [test for test in tests if test.results[RUNTIME][0] == "wrong"]
    show(f"Wrong on {RUNTIME}", wrong, RUNTIME)
    unexplained = [test for test in rest if test.results[RUNTIME][0] == "crashed" or not test.results[RUNTIME][1]]
    return len(differing) + len(wrong) + len(unexplained)


def report_backend(tests: list[NodeTest], backend: str) -> int:
    # A file that the runtime cannot load never reaches the backend.
    loaded = [test for test in tests if RUNTIME not in test.results or test.results[RUNTIME][0] in ("ok", "unchecked")]
    accepted = [test for test in loaded if test.results[backend][0] not in ("unsupported", "refused")]
    passed = [test for test in accepted if test.results[backend][0] == "ok"]
    faults = [test for test in accepted if test.results[backend][0] not in ("ok", "unchecked")]
    print(f"{backend} accepts {len(accepted)}, and passes {len(passed)}")
    print(f"  of those, against a runtime that gives the expected output: {sum(t.worker_matches for t in passed)}")
    show("  against a runtime that does not", [test for test in passed if not test.worker_matches], backend)
    show("  unchecked", [test for test in accepted if test.results[backend][0] == "unchecked"], backend)
    show("  wrong or failed", faults, backend)
    return len(faults)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of layerbench")
    parser.add_argument("--filter", default="", help="a regular expression that a test's name must hold")
    parser.add_argument("--backends", default=f"{RUNTIME},onednn,eigen")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth test")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    backends = arguments.backends.split(",")
    onnxruntime.set_default_logger_severity(4)

    everything = sorted((Path(onnx.__file__).parent / "backend/test/data/node").glob("test_*"))
    folders = [folder for folder in everything if re.search(arguments.filter, folder.name)][:: arguments.every]
    tests = [test for test in map(read_test, folders) if test]
    if not tests:
        sys.exit(f"onnx {onnx.__version__} has no such node tests.")
    print(f"Node tests of onnx {onnx.__version__}: {len(folders)}, of which {len(tests)} have only tensors as inputs")
    for test in tests:
        test.passes_plainly = passes_plainly(test)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        list(pool.map(lambda test: run_test(arguments.program, backends, test), tests))
    faults = [report_runtime(tests) if name == RUNTIME else report_backend(tests, name) for name in backends]
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main())
