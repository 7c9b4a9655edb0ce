"""The process's CPUs, GPU, caches and memory."""

import ctypes
import gc
import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_CACHE_LINE = 64
_M_TRIM_THRESHOLD, _M_TOP_PAD, _M_MMAP_THRESHOLD = -1, -2, -3
_HIGHEST_MMAP_THRESHOLD = 32 << 20
_CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, _CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 20, 3


@dataclass(frozen=True)
class Settings:
    """What this process runs as. Without a device, it is only asked what it offers."""

    device: str = ""
    mode: str = "eager"
    threads: int = 1
    cpus: Sequence[int] = ()
    scratch_folder: str = ""
    data_type: str = "f32"

    @property
    def is_on_gpu(self) -> bool:
        return self.device.startswith("gpu")


def confine(settings: Settings) -> None:
    """Must precede every import of a library. JAX and TensorFlow size their pools by the affinity mask alone."""
    # As activating the environment would, so that its compilers are found.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    if not settings.device:
        return
    os.sched_setaffinity(0, settings.cpus or sorted(os.sched_getaffinity(0))[: settings.threads])
    for name in ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ[name] = str(settings.threads)
    # Binding pins the main thread, and a pool that it starts would inherit that one CPU.
    for name in ("OMP_PROC_BIND", "OMP_PLACES", "KMP_AFFINITY", "GOMP_CPU_AFFINITY"):
        os.environ.pop(name, None)
    os.environ["CUDA_VISIBLE_DEVICES"] = visible_gpu(settings.device, os.environ.get("CUDA_VISIBLE_DEVICES"))


def visible_gpu(device: str, visible: str | None) -> str:
    """The CUDA_VISIBLE_DEVICES under which `device` is the only GPU, so that nothing can run on another."""
    if not device.startswith("gpu:"):
        return "-1"
    number = int(device.removeprefix("gpu:"))
    return str(number) if visible is None else "".join(visible.split(",")[number : number + 1]) or "-1"


def is_exclusive(gpu: int) -> bool:
    """Whether only one process at a time can open it. Asking NVIDIA's driver does not open it."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return False
    device, mode = ctypes.c_int(), ctypes.c_int()
    if driver.cuInit(0) == 0 and driver.cuDeviceGet(ctypes.byref(device), gpu) == 0:
        driver.cuDeviceGetAttribute(ctypes.byref(mode), _CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, device)
    return mode.value == _CU_COMPUTEMODE_EXCLUSIVE_PROCESS


def plain_path(folder: str) -> str:
    """Another name for a folder with spaces or quotes in its path, which torch.compile hands to its compiler bare."""
    if not folder or shlex.quote(folder) == folder:
        return folder
    return f"/proc/{os.getpid()}/fd/{os.open(folder, os.O_RDONLY)}"


def settle_allocator() -> None:
    """Puts glibc's thresholds where they end up in a program that has run for a while.

    They rise with the largest block freed so far. Until then, each call may pay for fresh pages, which makes a
    convolution a quarter slower than in a plain script. The padding keeps a thread's heap from being unmapped
    whenever it is empty. Without it, JAX's batch normalization is ten times slower after some cases than after others.
    """
    if set_option := getattr(ctypes.CDLL(None), "mallopt", None):
        set_option(_M_MMAP_THRESHOLD, _HIGHEST_MMAP_THRESHOLD)
        set_option(_M_TRIM_THRESHOLD, 2 * _HIGHEST_MMAP_THRESHOLD)
        set_option(_M_TOP_PAD, 2 * _HIGHEST_MMAP_THRESHOLD)


def return_freed_memory() -> None:
    """What one request has freed must not count as the memory of the next."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


class CacheEvictor:
    """Reads a share of other memory on each CPU. A framework's threads run no code of ours, so this one moves about."""

    def __init__(self, size: int, cpus: Sequence[int]) -> None:
        # Pages that were never written, or that are alike, may all be one page.
        self._shares = {cpu: os.urandom(size // len(cpus)) for cpu in cpus}

    def __call__(self) -> None:
        home = os.sched_getaffinity(0)
        for cpu, share in self._shares.items():
            os.sched_setaffinity(0, {cpu})
            share[::_CACHE_LINE]
        os.sched_setaffinity(0, home)
