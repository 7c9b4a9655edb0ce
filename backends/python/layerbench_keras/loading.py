"""Imports Keras on one framework, with the settings that the libraries read only at that moment."""

import importlib
import importlib.util
import os
from collections.abc import Callable

from layerbench_worker import libraries
from layerbench_worker.system import Settings, confine

from .framework import KerasFramework

DATA_TYPES = {"f32": "float32", "bf16": "bfloat16", "f16": "float16"}


def _jax_environment(settings: Settings) -> dict[str, str]:
    environment = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}  # a frozen worker would keep most of the GPU's memory
    if settings.device:
        environment["JAX_PLATFORMS"] = "cuda,cpu" if settings.is_on_gpu else "cpu"
        environment["PJRT_NPROC"] = environment["NPROC"] = str(settings.threads)
    return environment


def _torch_environment(settings: Settings) -> dict[str, str]:
    return libraries.torch_environment(settings) | {"KERAS_TORCH_DEVICE": "cuda" if settings.is_on_gpu else "cpu"}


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


def require_installed(name: str) -> None:
    if not all(importlib.util.find_spec(package) for package in ("keras", name)):
        raise libraries.not_installed("keras>=3", name)


def load(name: str, settings: Settings) -> KerasFramework:
    """Each framework's module has a function `open_framework(settings)`, which is called before Keras is imported."""
    confine(settings)
    os.environ.update(ENVIRONMENTS[name](settings), KERAS_BACKEND=name)
    with libraries.importing():
        framework: KerasFramework = importlib.import_module(f".on_{name}", __package__).open_framework(settings)
        keras = importlib.import_module("keras")
    if int(keras.__version__.split(".")[0]) < 3:
        raise libraries.not_installed("keras>=3", name)
    # The user's keras.json may say otherwise.
    keras.config.set_floatx("float32")
    keras.config.set_dtype_policy(DATA_TYPES.get(settings.data_type, "float32"))
    keras.config.set_image_data_format("channels_last")
    return framework
