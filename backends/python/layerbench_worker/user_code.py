"""Loads a function from the user's file, and gives it its parameters and inputs."""

import ast
import functools
import hashlib
import inspect
import sys
import types
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

from .protocol import FailureError, Json, unsupported

#: By the top-level packages that their tensors and imports come from.
FRAMEWORK_TITLES = {"jax": "JAX", "jaxlib": "JAX", "torch": "PyTorch", "tensorflow": "TensorFlow"}
_FUNCTION_ERROR = "function_error"


def value_of(text: str) -> Any:
    """A Python literal, or else the text itself. Nothing is evaluated."""
    if text.lower() in ("true", "false", "none"):  # the text "false" would count as true
        text = text.capitalize()
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def _imported_packages(tree: ast.Module) -> set[str]:
    names = [alias.name for node in tree.body if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "" for node in tree.body if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def require_unchanged(digest: str, content_hash: str, code: str) -> None:
    """`digest` is the file's whole SHA-256, and `code` that of the failure."""
    if not digest.startswith(content_hash):
        raise FailureError("failed", code, "Its file has changed since the run began.")


@functools.cache
def _module_of(file: str, content_hash: str, code: str, own_packages: frozenset[str] | None) -> types.ModuleType:
    source = Path(file).read_bytes().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    require_unchanged(hashlib.sha256(source).hexdigest(), content_hash, code)
    tree = ast.parse(source, file)
    packages = _imported_packages(tree)
    others = sorted({FRAMEWORK_TITLES[each] for each in packages if each in FRAMEWORK_TITLES})
    if others and own_packages and not packages & own_packages:
        raise unsupported(f"It is written for {' and '.join(others)}.")

    module = types.ModuleType(f"layerbench_function_{content_hash}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    # As for a script, so that it finds its neighbours and none of our arguments.
    sys.path.insert(0, str(Path(file).parent))
    sys.argv = [file]
    exec(compile(tree, file, "exec"), module.__dict__)
    return module


def function_of(call: Json, code: str, own_packages: frozenset[str] | None = None) -> Callable[..., Any]:
    """Runs the file, once in a process. `code` is that of a failure which is the file's fault."""
    function: object = getattr(_module_of(call["file"], call["hash"], code, own_packages), call["name"], None)
    if not callable(function):
        raise FailureError("failed", code, f"{Path(call['file']).name} has no function '{call['name']}'.")
    return function


def parameters_of(call: Json) -> Json:
    return {key: value_of(text) for key, text in call["parameters"].items()}


def taken_by(function: Callable[..., Any], parameters: Json, positions: int = 0, spent: Container[str] = ()) -> Json:
    """Those that it has a name for after its first `positions` arguments, and for `**kwargs` all that are not spent."""
    declared = list(inspect.signature(function).parameters.values())
    filled = [each.name for each in declared[:positions] if each.kind is each.POSITIONAL_OR_KEYWORD]
    names = {each.name for each in declared}
    if any(each.kind is each.VAR_KEYWORD for each in declared):
        names |= {name for name in parameters if name not in spent}
    return {name: value for name, value in parameters.items() if name in names and name not in filled}


def load(call: Json, own_packages: frozenset[str]) -> tuple[Callable[..., Any], list[Any], Json]:
    """Gives the function, the inputs that `NAME_inputs` has made for it, and its named arguments.

    A file that imports another framework, and none of the worker's own packages, is refused.
    """
    function, name, parameters = function_of(call, _FUNCTION_ERROR, own_packages), call["name"], parameters_of(call)
    module = _module_of(call["file"], call["hash"], _FUNCTION_ERROR, own_packages)

    inputs: list[Any] = []
    spent: Json = {}
    if make_inputs := getattr(module, f"{name}_inputs", None):
        spent = taken_by(make_inputs, parameters)
        if (made := make_inputs(**spent)) is not None:
            inputs = list(made) if isinstance(made, tuple | list) else [made]
    own = taken_by(function, parameters, len(inputs), spent)
    if unknown := sorted(parameters.keys() - spent.keys() - own.keys()):
        raise FailureError("failed", _FUNCTION_ERROR, f"'{name}' has no parameter '{unknown[0]}'.")
    return function, inputs, own
