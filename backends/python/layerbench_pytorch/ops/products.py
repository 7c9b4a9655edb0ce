"""Matrix products, attention and embeddings."""

import math

import torch
from torch import nn
from torch.nn import functional

from ..builder import Builder, Emit, Value, Variable
from ..graph import Node
from ..weights import transposed


def _linear(builder: Builder, node: Node) -> Value:
    x, kernel, *bias = node.inputs
    contracted, sizes = node.op["contracted_axes"], builder.graph.shape(kernel)
    rows, inputs, outputs = (
        builder.graph.shape(x)[:-contracted],
        math.prod(sizes[:contracted]),
        math.prod(sizes[contracted:]),
    )
    module = builder.blank(nn.Linear, inputs, outputs, bool(bias))
    builder.weights.bind(kernel, module, "weight", pieces=transposed)
    if bias:
        builder.weights.bind(bias[0], module, "bias")
    # With more axes it gives a view, and autograd pays for changing a view in place with a copy.
    is_fresh = len(rows) == 1 or not builder.is_training
    product = builder.call(module, builder.operand(x, shape=(*rows, inputs)))
    return Value(product, shape=(*rows, outputs), is_fresh=is_fresh)


def _matmul(builder: Builder, node: Node) -> Value:
    def factor(tensor: int, flag: str) -> Variable:
        matrices = builder.operand(tensor)
        return builder.view("transpose", matrices, -2, -1) if node.op.get(flag) else matrices

    left, right = factor(node.inputs[0], "transposes_left"), factor(node.inputs[1], "transposes_right")
    return Value(builder.call(torch.matmul, left, right))


def _attention(builder: Builder, node: Node) -> Value:
    def by_head(tensor: int) -> Variable:
        batch, steps, heads, size = builder.graph.shape(tensor)
        if heads == 1:
            return builder.operand(tensor, shape=(batch, 1, steps, size))
        return builder.view("transpose", builder.operand(tensor), 1, 2)

    batch, queries, heads, size = builder.graph.shape(node.output)
    options = {"is_causal": bool(node.op.get("causal")), "scale": float(node.op["scale"])}
    if heads != builder.graph.shape(node.inputs[1])[2]:
        options["enable_gqa"] = True
    mixed = builder.call(functional.scaled_dot_product_attention, *map(by_head, node.inputs), **options)
    return (
        Value(mixed, shape=(batch, 1, queries, size)) if heads == 1 else Value(builder.view("transpose", mixed, 1, 2))
    )


def _gather(builder: Builder, node: Node) -> Value:
    ids, table = node.inputs
    module = builder.blank(nn.Embedding, *builder.graph.shape(table))
    builder.weights.bind(table, module, "weight")
    return Value(builder.call(module, builder.operand(ids)))


OPS: dict[str, Emit] = {"linear": _linear, "matmul": _matmul, "attention": _attention, "gather": _gather}
