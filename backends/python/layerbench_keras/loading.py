"""Imports Keras on one framework, with the settings that the libraries read only at that moment."""

import importlib
import importlib.util
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from layerbench_worker.framework import Framework
from layerbench_worker.protocol import FailureError, failure_from, traceback_end
from layerbench_worker.system import Settings, confine

DATA_TYPES = {"f32": "float32", "bf16": "bfloat16", "f16": "float16"}


def _jax_environment(settings: Settings) -> dict[str, str]:
    environment = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}  # a frozen worker would keep most of the GPU's memory
    if settings.device:
        environment["JAX_PLATFORMS"] = "cuda,cpu" if settings.is_on_gpu else "cpu"
        environment["PJRT_NPROC"] = environment["NPROC"] = str(settings.threads)
    return environment


def _torch_environment(settings: Settings) -> dict[str, str]:
    environment = {
        "KERAS_TORCH_DEVICE": "cuda" if settings.is_on_gpu else "cpu",
        "TORCHINDUCTOR_COMPILE_THREADS": "1",  # a pool of compilers would still be starting during the first samples
    }
    if settings.scratch_folder:
        environment["TORCHINDUCTOR_CACHE_DIR"] = settings.scratch_folder
    if settings.cpus:  # PyTorch computes on OpenMP's threads alone, and unbound ones wake up on a shared CPU
        environment |= {"OMP_PROC_BIND": "true", "OMP_PLACES": ",".join(f"{{{cpu}}}" for cpu in settings.cpus)}
    return environment


def _tensorflow_environment(settings: Settings) -> dict[str, str]:
    # A lazy cluster is compiled only in its third call.
    flags = [os.environ.get("TF_XLA_FLAGS", ""), "--tf_xla_enable_lazy_compilation=false"]
    environment = {"TF_FORCE_GPU_ALLOW_GROWTH": "true", "TF_CPP_MIN_LOG_LEVEL": "2"}
    if settings.scratch_folder:
        flags.append(f"--tf_xla_persistent_cache_directory={settings.scratch_folder}")
        environment["TMPDIR"] = settings.scratch_folder  # AutoGraph removes its files only in an orderly exit
    return environment | {"TF_XLA_FLAGS": " ".join(flags)}


ENVIRONMENTS: dict[str, Callable[[Settings], dict[str, str]]] = {
    "jax": _jax_environment,
    "torch": _torch_environment,
    "tensorflow": _tensorflow_environment,
}


def _not_installed(name: str) -> FailureError:
    if (Path(sys.prefix) / "conda-meta").is_dir():
        package = "pytorch" if name == "torch" else name
        command = ["conda", "install", "-p", sys.prefix, "-c", "conda-forge", "keras>=3", package]
    else:
        command = [sys.executable, "-m", "pip", "install", "keras>=3", name]
    return FailureError("unsupported", "not_installed", f"Run: {shlex.join(command)}")


def require_installed(name: str) -> None:
    if not all(importlib.util.find_spec(package) for package in ("keras", name)):
        raise _not_installed(name)


def load(name: str, settings: Settings) -> Framework:
    """Each framework's module has a function `open_framework(settings)`, which is called before Keras is imported."""
    confine(settings)
    os.environ.update(ENVIRONMENTS[name](settings), KERAS_BACKEND=name)
    try:
        framework: Framework = importlib.import_module(f".on_{name}", __package__).open_framework(settings)
        keras = importlib.import_module("keras")
    except Exception as error:
        raise failure_from(error, "failed", "import_error", traceback_end(error)) from error
    if int(keras.__version__.split(".")[0]) < 3:
        raise _not_installed(name)
    # The user's keras.json may say otherwise.
    keras.config.set_floatx("float32")
    keras.config.set_dtype_policy(DATA_TYPES.get(settings.data_type, "float32"))
    keras.config.set_image_data_format("channels_last")
    return framework
