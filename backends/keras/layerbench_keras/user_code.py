"""Loads a function from the user's file, and gives it its parameters and inputs."""

import ast
import functools
import hashlib
import inspect
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .protocol import FailureError, Json, unsupported

#: By the top-level packages that their tensors and imports come from.
FRAMEWORK_TITLES = {"jax": "JAX", "jaxlib": "JAX", "torch": "PyTorch", "tensorflow": "TensorFlow"}


def _function_error(detail: str) -> FailureError:
    return FailureError("failed", "function_error", detail)


def value_of(text: str) -> Any:
    """A Python literal, or else the text itself. Nothing is evaluated."""
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def _imported_packages(tree: ast.Module) -> set[str]:
    names = [alias.name for node in tree.body if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


@functools.cache
def _module_of(file: str, content_hash: str, framework: str) -> types.ModuleType:
    source = Path(file).read_bytes()
    if not hashlib.sha256(source).hexdigest().startswith(content_hash):
        raise _function_error("Its file has changed since the run began.")
    tree = ast.parse(source, file)
    packages = _imported_packages(tree)
    others = sorted({FRAMEWORK_TITLES[each] for each in packages if each in FRAMEWORK_TITLES})
    if others and not packages & {"keras", framework}:
        raise unsupported(f"It is written for {' and '.join(others)}.")

    module = types.ModuleType(f"layerbench_function_{content_hash}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(Path(file).parent))  # as for a script, so that it finds its neighbours
    exec(compile(tree, file, "exec"), module.__dict__)
    return module


def _taken_by(function: Callable[..., Any], parameters: Json, positions: int) -> Json:
    """The parameters that the function has a name for, after its first `positions` arguments."""
    declared = list(inspect.signature(function).parameters.values())
    filled = [each.name for each in declared[:positions] if each.kind is each.POSITIONAL_OR_KEYWORD]
    takes_all = any(each.kind is each.VAR_KEYWORD for each in declared)
    names = {each.name for each in declared}
    return {name: value for name, value in parameters.items() if name not in filled and (takes_all or name in names)}


def load(call: Json, framework: str) -> tuple[Callable[..., Any], list[Any]]:
    """Gives the function with its parameters bound, and what `NAME_inputs` has made for it."""
    module, name = _module_of(call["file"], call["hash"], framework), call["name"]
    function = getattr(module, name, None)
    if not callable(function):
        raise _function_error(f"{Path(call['file']).name} has no function '{name}'.")
    parameters = {key: value_of(text) for key, text in call["parameters"].items()}

    inputs: list[Any] = []
    used: Json = {}
    if make_inputs := getattr(module, f"{name}_inputs", None):
        used = _taken_by(make_inputs, parameters, 0)
        made = make_inputs(**used)
        inputs = list(made) if isinstance(made, tuple | list) else [made]
    own = _taken_by(function, parameters, len(inputs))
    if unknown := sorted(parameters.keys() - used.keys() - own.keys()):
        raise _function_error(f"'{name}' has no parameter '{unknown[0]}'.")

    def bound(*tensors: Any) -> Any:
        return function(*tensors, **own)

    return bound, inputs
