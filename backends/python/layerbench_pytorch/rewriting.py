"""Brings the ops of a graph into the form that PyTorch has modules and functions for."""

from typing import NamedTuple

from layerbench_worker.protocol import Json

from .graph import Graph, Node, Shape


class _Pattern(NamedTuple):
    op: Json
    #: A name stands for any tensor, and for the same one wherever it recurs.
    operands: tuple["_Pattern | str", ...]


def _op(name: str, *operands: _Pattern | str, **members: object) -> _Pattern:
    return _Pattern({"name": name, **members}, operands)


def _unary(function: str, x: _Pattern | str) -> _Pattern:
    return _op("unary", x, function=function)


def _binary(function: str, left: _Pattern | str, right: _Pattern | str) -> _Pattern:
    return _op("binary", left, right, function=function)


def _affine(x: _Pattern | str, factor: float, offset: float = 0) -> _Pattern:
    return _op("affine", x, factor=factor, offset=offset)


def _rectifier(x: _Pattern | str, threshold: float = 0, ceiling: float | str = "inf") -> _Pattern:
    return _op("rectifier", x, slope=0, threshold=threshold, ceiling=ceiling)


def _patterns_giving(shape: Shape) -> dict[str, _Pattern]:
    """How the catalogue spells out Keras's rarer activations and its losses, by the op that replaces each."""
    last_axis = {"first": len(shape) - 1, "count": 1}
    shifted = _binary("subtract", "x", _op("reduce", "x", reduction="max", axes=last_axis))
    total = _op("reduce", _unary("exp", shifted), reduction="sum", axes=last_axis)
    none = [0] * len(shape)
    half = [*none[1:], *(-size for size in shape[-1:])]
    gate = _unary("sigmoid", _op("pad", "x", before=half, after=none))
    negated, probability = _affine("x", -1), _unary("sigmoid", "x")
    hit = _binary("multiply", _unary("log", probability), "y")
    miss = _binary("multiply", _unary("log", _affine(probability, -1, 1)), _affine("y", -1, 1))
    return {
        "log softmax": _binary("subtract", shifted, _unary("log", total)),
        "gated linear unit": _binary("multiply", _op("pad", "x", before=none, after=half), gate),
        "log_sigmoid": _affine(_unary("softplus", negated), -1),
        "softsign": _binary("divide", "x", _affine(_unary("abs", "x"), 1, 1)),
        "tanh_shrink": _binary("subtract", "x", _unary("tanh", "x")),
        "hard_tanh": _affine(_rectifier(_affine("x", 1, 1), ceiling=2), 1, -1),
        "soft_shrink": _binary("subtract", *(_unary("relu", _affine(side, 1, -0.5)) for side in ("x", negated))),
        "hard_shrink": _binary("subtract", _rectifier("x", 0.5), _rectifier(negated, 0.5)),
        "squared error": _unary("square", _binary("subtract", "x", "y")),
        "binary cross-entropy": _affine(_binary("add", hit, miss), -1),
    }


def _matches(graph: Graph, tensor: int, pattern: _Pattern | str, operands: dict[str, int], nodes: list[Node]) -> bool:
    """Collects the pattern's operands and nodes on the way."""
    if isinstance(pattern, str):
        return operands.setdefault(pattern, tensor) == tensor
    node = graph.producer(tensor)
    if not node or any(node.op.get(key) != value for key, value in pattern.op.items()):
        return False
    nodes.append(node)
    return all(_matches(graph, *pair, operands, nodes) for pair in zip(node.inputs, pattern.operands, strict=True))


def _join_pattern(graph: Graph, last: Node) -> None:
    for name, pattern in _patterns_giving(graph.shape(last.output)).items():
        operands: dict[str, int] = {}
        nodes: list[Node] = []
        if not _matches(graph, last.output, pattern, operands, nodes):
            continue
        inner = [node.output for node in nodes if node is not last]
        is_closed = all(each not in graph.outputs and set(graph.readers(each)) <= set(nodes) for each in inner)
        if is_closed and len(set(map(graph.shape, operands.values()))) == 1:
            graph.replace(nodes, [Node({"name": name}, [operands[key] for key in sorted(operands)], last.output)])
            return


def _fold_padding(graph: Graph, pad: Node) -> None:
    reader, before, after = graph.sole_reader(pad.output), pad.op["before"], pad.op["after"]
    if not reader or reader.name not in ("convolution", "max pool") or reader.inputs[0] != pad.output:
        return
    if min(before + after) < 0 or any((before[0], after[0], before[-1], after[-1])):
        return
    window = [
        axis | {"pad_before": axis["pad_before"] + first, "pad_after": axis["pad_after"] + last}
        for axis, first, last in zip(reader.op["window"], before[1:-1], after[1:-1], strict=True)
    ]
    if reader.name == "max pool":
        # A pool's own padding never wins. Nor does a zero, if each window also has an element that is not negative.
        producer = graph.producer(pad.inputs[0])
        is_rectified = producer and producer.op.get("function") in ("relu", "relu6")
        reaches_input = all(
            axis["dilation"] == 1 and max(axis["pad_before"], axis["pad_after"]) < axis["size"] for axis in window
        )
        if not (is_rectified and reaches_input):
            return
    folded = Node(reader.op | {"window": window}, [pad.inputs[0], *reader.inputs[1:]], reader.output)
    graph.replace([pad, reader], [folded])


def has_own_module(op: Json) -> bool:
    """Whether nn.RNN, nn.LSTM or nn.GRU computes this recurrent op."""
    if op["cell"] == "simple":
        return op["activation"] in ("tanh", "relu")
    return op["cell"] != "gru_reset_first" and (op["activation"], op["gate_activation"]) == ("tanh", "sigmoid")


def _join_directions(graph: Graph, backward: Node) -> None:
    """The op `bidirectional` has the weights of both directions, and gives their outputs side by side."""
    if not backward.op.get("keeps_order") or not has_own_module(backward.op):
        return
    forward = graph.nodes[graph.nodes.index(backward) - 1]
    if forward.op | {"reverse": True, "keeps_order": True} != backward.op or forward.op.get("reverse"):
        return
    if forward.inputs[0] != backward.inputs[0] or len(forward.inputs) != len(backward.inputs):
        return
    op, inputs = forward.op | {"name": "bidirectional"}, [*forward.inputs, *backward.inputs[1:]]
    *rows, units = graph.shape(forward.output)
    halves, merge = [forward.output, backward.output], graph.sole_reader(forward.output)
    is_side_by_side = merge and merge.op == {"name": "concatenate", "axis": len(rows)} and merge.inputs == halves
    if merge and is_side_by_side and graph.sole_reader(backward.output):
        graph.replace([forward, backward, merge], [Node(op, inputs, merge.output)])
        return
    both = graph.add_tensor((*rows, 2 * units))
    parts = [Node({"name": "features", "first": number * units}, [both], each) for number, each in enumerate(halves)]
    graph.replace([forward, backward], [Node(op, inputs, both), *parts])


def _over_one_row(node: Node) -> Node:
    """An op along one spatial axis works on an image of one row, which is how layout.py holds a sequence."""
    if len(node.op.get("window", ())) == 1:
        row = {"size": 1, "stride": 1, "dilation": 1, "pad_before": 0, "pad_after": 0}
        return Node(node.op | {"window": [row, *node.op["window"]]}, node.inputs, node.output, node.owner)
    if len(node.op.get("factors", ())) == 1:
        return Node(node.op | {"factors": [1, *node.op["factors"]]}, node.inputs, node.output, node.owner)
    return node


def rewrite(graph: Graph) -> None:
    for name, join in (
        ("affine", _join_pattern),
        ("binary", _join_pattern),
        ("unary", _join_pattern),
        ("pad", _fold_padding),
        ("recurrent", _join_directions),
    ):
        for node in graph.nodes:
            if node.name == name and graph.producer(node.output) is node:
                join(graph, node)
    graph.set_nodes(list(map(_over_one_row, graph.nodes)))
