"""Requests and replies as JSON Lines, and failures in the protocol's terms."""

import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

VERSION = 1
#: Holds this package, and that of each worker.
PACKAGES_FOLDER = Path(__file__).parent.parent
_SHOWN_FRAMES = 3
_LONGEST_MESSAGE = 1000
_CLUTTER = re.compile(
    r"\x1b\[\d*m"  # colours
    r"|Arguments received by(?s:.*)"  # Keras's list of the layer's inputs
    r'|Detected at node.*\n(?:\s*(?:File ".*|<stack traces unavailable>)\n)+'  # where TensorFlow traced an op
    r"|-+\nFor simplicity, JAX has removed.*"
    r'|File ".*/layerbench/layerbench_\w+/.*\n.*'  # our own frames, in what AutoGraph quotes
    r"|The error occurred while tracing the function \w+ at .*/layerbench/layerbench_\w+/\S+ for jit\."
)
_FOLDERS = re.compile(r'(?<=File ")/[^"]*/|(?<![\w/])/\S*/(?=[^/\s]+\.py\b)')  # of source files
_OUT_OF_MEMORY = ("RESOURCE_EXHAUSTED", "ResourceExhaustedError", "MemoryError", "can't allocate memory")
#: Such an error may stick to the process, and only a failure gets the next case a new one.
_GPU_ERROR = re.compile(
    r"CUDA error(?!: CUBLAS_STATUS_NOT_SUPPORTED)|CUDA_ERROR_|cudaError|"
    r"CU(DNN|BLAS)_STATUS_(EXECUTION|INTERNAL|NOT_INITIALIZED)"
)


@dataclass
class FailureError(Exception):
    """Ends the work on one result."""

    status: str
    code: str
    detail: str


def unsupported(detail: str) -> FailureError:
    return FailureError("unsupported", "unsupported", detail)


def failure_from(error: BaseException, status: str, code: str, detail: str) -> FailureError:
    """The given failure, unless the error is one already or tells of a want of memory or a broken GPU."""
    if isinstance(error, FailureError):
        return error
    if any(sign in f"{type(error).__name__} {error}" for sign in _OUT_OF_MEMORY):
        return FailureError("out_of_memory", "memory", summary_of(error))
    if status == "unsupported" and _GPU_ERROR.search(str(error)):
        return FailureError("failed", "library_error", summary_of(error))
    return FailureError(status, code, detail)


def summary_of(error: BaseException) -> str:
    """The last line of a traceback, on one line."""
    text = "".join(traceback.format_exception_only(error)).replace(f"{type(error).__module__}.", "", 1)
    text = _FOLDERS.sub("", " ".join(_CLUTTER.sub(" ", text).split()))
    half = _LONGEST_MESSAGE // 2
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:half]} [...] {text[-half:]}"


def traceback_end(error: BaseException, of_file: str = "") -> str:
    """The last frames outside our packages, and the last in `of_file` however far up that is."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent.parent != PACKAGES_FOLDER and not frame.filename.startswith("<frozen")
    ]
    shown = frames[-_SHOWN_FRAMES:]
    if all(frame.filename != of_file for frame in shown):
        shown = [frame for frame in frames if frame.filename == of_file][-1:] + shown
    lines = [f'File "{Path(each.filename).name}", line {each.lineno}, in {each.name}: {each.line}' for each in shown]
    return "\n".join([*lines, summary_of(error)])


def _reply_to(line: bytes, handlers: Mapping[str, Callable[[Json], Json]]) -> Json:
    try:
        request = json.loads(line)
        kind = request["request"]
        handle = handlers[kind]
    except (ValueError, KeyError, TypeError) as error:
        raise FailureError("failed", "protocol_error", summary_of(error)) from error
    try:
        return {"reply": kind, **handle(request)}
    except (Exception, SystemExit) as error:
        raise failure_from(error, "failed", "library_error", traceback_end(error)) from error


def serve(handlers: Mapping[str, Callable[[Json], Json]]) -> None:
    """Answers until stdin ends. Both streams are made private first, since libraries print and functions may read."""
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "w") as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        for line in requests:
            try:
                reply = _reply_to(line, handlers)
            except FailureError as failure:
                detail = failure.detail.encode(errors="replace").decode()
                reply = {"reply": "failure", "status": failure.status, "code": failure.code, "detail": detail}
            print(json.dumps(reply, allow_nan=False), file=replies, flush=True)
