"""A request's op graph, and who reads what in it. core/graph/ops.h says what each op means."""

import dataclasses
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from layerbench_worker.protocol import Json

Shape = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Node:
    #: A flag that is false, or a list that is empty, has no key.
    op: Json
    inputs: Sequence[int]
    output: int
    #: The user's names for what it comes of, a line for each, with the chief one first.
    owner: str = ""

    @property
    def name(self) -> str:
        return str(self.op["name"])

    @property
    def axes(self) -> range:
        """Of an op that works on neighbouring axes."""
        return range(self.op["axes"]["first"], self.op["axes"]["first"] + self.op["axes"]["count"])

    def along_window(self, key: str) -> list[int]:
        return [axis[key] for axis in self.op["window"]]


class Graph:
    def __init__(self, described: Json) -> None:
        self.tensors: list[Json] = list(described["tensors"])
        self.inputs: list[int] = described.get("inputs", [])
        self.weights: list[int] = described.get("weights", [])
        self.constants: list[int] = described.get("constants", [])
        self.outputs: list[int] = described["outputs"]
        nodes = described["nodes"]
        self.set_nodes(
            [Node(each["op"], each.get("inputs", []), each["output"], each.get("name", "")) for each in nodes]
        )

    def shape(self, tensor: int) -> Shape:
        return tuple(self.tensors[tensor].get("shape", ()))

    def is_differentiable(self, tensor: int) -> bool:
        return bool(self.tensors[tensor].get("differentiable"))

    def leads_back_to_gradient(self, tensor: int) -> bool:
        """Whether it comes of a differentiable input or weight, which is when autograd gives it a gradient."""
        reached = {each for each in (*self.inputs, *self.weights) if self.is_differentiable(each)}
        for node in self.nodes:
            if reached.intersection(node.inputs):
                reached.add(node.output)
        return tensor in reached

    def description(self, tensor: int) -> Json:
        """As a request describes its inputs, weights and outputs."""
        info = self.tensors[tensor]
        distribution = info["distribution"]
        padded_rows = {"size": distribution["padded_row_size"], "value": float(distribution["padding"])}
        return {
            "shape": list(self.shape(tensor)),
            "dtype": info["dtype"],
            "low": distribution["low"],
            "high": distribution["high"],
            "zipf": distribution.get("is_zipf"),
            "padded_rows": padded_rows if padded_rows["size"] else None,
            "fixed": [float(each) for each in info.get("fixed", ())],
            "differentiable": self.is_differentiable(tensor),
            "per_example": info.get("per_example"),
        }

    def producer(self, tensor: int) -> Node | None:
        return self._producers.get(tensor)

    def readers(self, tensor: int) -> list[Node]:
        """A node is there once for each of its operands that is the tensor."""
        return self._readers[tensor]

    def sole_reader(self, tensor: int) -> Node | None:
        readers = self.readers(tensor)
        return readers[0] if len(readers) == 1 and tensor not in self.outputs else None

    def source(self, tensor: int) -> int:
        """The tensor whose elements this one has, before any reshapes."""
        while (node := self.producer(tensor)) and node.name == "reshape":
            tensor = node.inputs[0]
        return tensor

    def is_given_out(self, tensor: int) -> bool:
        """Whether an output has its elements, in whatever shape."""
        return tensor in map(self.source, self.outputs)

    def add_tensor(self, shape: Shape) -> int:
        self.tensors.append({"shape": shape})
        return len(self.tensors) - 1

    def replace(self, old: Sequence[Node], new: Sequence[Node]) -> None:
        """The new nodes run where the last of the old ones did, and have all their names, with that one's first."""
        place = max(map(self.nodes.index, old))
        names = dict.fromkeys(name for each in (self.nodes[place], *old) for name in each.owner.splitlines())
        new = [dataclasses.replace(each, owner="\n".join(names)) for each in new]
        self.set_nodes([*(each for each in self.nodes[:place] if each not in old), *new, *self.nodes[place + 1 :]])

    def set_nodes(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self._producers = {node.output: node for node in nodes}
        self._readers: defaultdict[int, list[Node]] = defaultdict(list)
        for node in nodes:
            for tensor in node.inputs:
                self._readers[tensor].append(node)
