"""What comes before a worker's libraries are imported: the settings that they read, and what to say if it fails."""

import contextlib
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from .protocol import FailureError, failure_from, traceback_end
from .system import Settings


def not_installed(*packages: str) -> FailureError:
    """With the command that installs the packages, which are named as for pip."""
    if (Path(sys.prefix) / "conda-meta").is_dir():
        names = ["pytorch" if name == "torch" else name for name in packages]
        command = ["conda", "install", "-p", sys.prefix, "-c", "conda-forge", *names]
    else:
        command = [sys.executable, "-m", "pip", "install", *packages]
    return FailureError("unsupported", "not_installed", f"Run: {shlex.join(command)}")


@contextlib.contextmanager
def importing() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise failure_from(error, "failed", "import_error", traceback_end(error)) from error


def torch_environment(settings: Settings) -> dict[str, str]:
    # A pool of compilers would still be starting during the first samples.
    environment = {"TORCHINDUCTOR_COMPILE_THREADS": "1"}
    if settings.scratch_folder:
        environment["TORCHINDUCTOR_CACHE_DIR"] = settings.scratch_folder
    if settings.cpus:  # PyTorch computes on OpenMP's threads alone, and unbound ones wake up on a shared CPU
        environment |= {"OMP_PROC_BIND": "true", "OMP_PLACES": ",".join(f"{{{cpu}}}" for cpu in settings.cpus)}
    return environment
