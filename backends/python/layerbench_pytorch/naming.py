"""Carries the user's names of modules and layers into a profile, and into an exported ONNX graph."""

import contextlib
import copy
import re
from collections.abc import Callable, Collection, Iterator
from typing import Any
from unittest import mock

import torch
from layerbench_worker.framework import Mark
from layerbench_worker.marks import marking_calls

#: For the ops of the outermost module, whose path is empty.
TOP_LEVEL = "(top level)"
#: The key in the meta data of a node of torch.fx that has the name of the layer which it was written for.
OWNER = "layerbench_owner"
#: As core/onnx/file/node_owners.cpp reads it from a node's doc string.
_OWNER_NOTE = "LayerBench owner: "
_REPEAT = re.compile(r"(@\d+)(?=\.|$)")


def _path_of(node: Any) -> str:
    """Of the innermost module that an exported op comes of. A module's later calls are numbered, as in relu@1."""
    stack = list(node.meta.get("nn_module_stack", {}).values())
    return _REPEAT.sub("", stack[-1][0]) if stack else ""


def marked_forward(module: Any, mark: Mark) -> Callable[..., Any]:
    """A copy of a GraphModule's code that marks whose ops it runs. It shares the weights."""

    def announce(name: str) -> None:
        mark(name)

    graph, current = copy.deepcopy(module.graph), ""
    for node in list(graph.nodes):
        owner = node.meta.get(OWNER) or _path_of(node)
        if node.op.startswith("call_") and owner != current:
            with graph.inserting_before(node):
                graph.call_function(announce, (owner,))
            current = owner
    return torch.fx.GraphModule(module, graph).forward  # type: ignore[no-any-return]


def module_marking(model: Any, is_exported: bool) -> Callable[[Mark], contextlib.AbstractContextManager[Any]]:
    """An exported program is one flat graph, which only remembers its modules."""
    names = {id(module): path for path, module in model.named_modules()}
    forwards: dict[Mark, Callable[..., Any]] = {}

    @contextlib.contextmanager
    def marking_graph(mark: Mark) -> Iterator[None]:
        if mark not in forwards:
            forwards[mark] = marked_forward(model, mark)
        with mock.patch.dict(vars(model), forward=forwards[mark]):
            yield

    if is_exported and isinstance(model, torch.fx.GraphModule):
        return marking_graph
    return lambda mark: marking_calls(torch.nn.Module, "_call_impl", names, mark)


def note_owner(node: Any, path: str) -> None:
    """On a node of ONNX."""
    node.doc_string = _OWNER_NOTE + (path or TOP_LEVEL)


def exported_paths(program: Any, wrapper: str) -> dict[str, str]:
    """The module of each value in an ONNX program that is not yet optimised. `wrapper` is the model's own path."""
    paths = {each.name: _path_of(each) for each in program.exported_program.graph.nodes}
    found: dict[str, str] = {}
    for node in program.model.graph:
        # The last of its scopes is the name of the op that it was made of.
        scopes = re.findall(r"'([^']*)'", node.metadata_props.get("pkg.torch.onnx.name_scopes", ""))
        path = paths.get(scopes[-1], "") if scopes else ""
        path = path.removeprefix(f"{wrapper}.") if path != wrapper else ""
        found |= {output.name: path for output in node.outputs if scopes}
    return found


def note_exported_owners(graph: Any, paths: dict[str, str]) -> None:
    """A node that the optimiser has made belongs to the module of the value that it replaces, or else that it reads."""
    for node in graph:
        values = [each.name for each in (*node.outputs, *node.inputs) if each is not None]
        path = next((paths[name] for name in values if name in paths), "")
        paths.update({output.name: path for output in node.outputs})
        note_owner(node, path)


def traced_path(node_name: str, paths: Collection[str]) -> str:
    """The older exporter names a node after its scopes, as in /model/layer1/layer1.0/relu_1/Relu."""
    path = ""
    for scope in node_name.split("/")[2:-1]:
        # A scope repeats the last name before a number, and a module's later calls are numbered.
        stems = (path, path.rpartition(".")[0])
        tried = (f"{stem}.{name}".lstrip(".") for name in (scope, re.sub(r"_\d+$", "", scope)) for stem in stems)
        path = next((each for each in tried if each in paths), path)
    return path
