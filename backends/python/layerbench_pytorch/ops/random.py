"""Dropout, noise and augmentation. They draw in every pass, since a model's inference has none of them."""

import math

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json, unsupported
from layerbench_worker.seeded import seeded_draws
from torch import nn
from torch.nn import functional

from ..builder import Builder, Emit, Value, Variable
from ..graph import Node
from ..layout import Layout

#: By the rank that their input has in the graph.
_CHANNEL_DROPOUTS = {3: nn.Dropout2d, 4: nn.Dropout2d, 5: nn.Dropout3d}
_PADDING_MODES = {"reflect": "reflection", "constant": "zeros", "nearest": "border", "wrap": "border"}


class Rotation(nn.Module):  # type: ignore[misc]
    """Turns each image by an angle of its own. It samples in f32, since a half type cannot tell the pixels apart."""

    title = "F.grid_sample"

    def __init__(self, op: Json, height: int, width: int) -> None:
        super().__init__()
        self.lowest, self.highest = op["lowest_angle"], op["highest_angle"]
        self.fill, self.fill_value = op["fill"], op["fill_value"] if op["fill"] == "constant" else 0
        self.padding_mode = _PADDING_MODES[self.fill]
        rows, columns = (torch.arange(size) - (size - 1) / 2 for size in (height, width))
        down, across = torch.meshgrid(rows, columns, indexing="ij")
        # A pixel's source, from the centre, is the cosine times the first of these plus the sine times the second.
        self.register_buffer("bases", torch.stack([torch.stack([across, down], -1), torch.stack([-down, across], -1)]))
        self.register_buffer("size", torch.tensor([width, height], dtype=torch.float32))

    def forward(self, x: Tensor) -> Tensor:
        angles = torch.rand(len(x), device=x.device) * (self.highest - self.lowest) + self.lowest
        sources = torch.tensordot(torch.stack([angles.cos(), angles.sin()], 1), self.bases, 1)
        images, size = x.float(), self.size
        if self.fill == "wrap":  # which grid_sample lacks: the first row and column are repeated behind the last
            images = functional.pad(images, (0, 1, 0, 1), mode="circular")
            sources, size = (sources + (size - 1) / 2) % size - size / 2, size + 1
        if self.fill_value:
            images = images - self.fill_value
        turned = functional.grid_sample(
            images, sources * (2 / size), padding_mode=self.padding_mode, align_corners=False
        )
        return (turned + self.fill_value if self.fill_value else turned).to(x.dtype)


def _rotation(builder: Builder, node: Node) -> Value:
    if builder.is_training:
        raise unsupported("An augmentation has no backward pass.")
    builder.is_composed = True
    module = Rotation(node.op, *builder.graph.shape(node.output)[1:3]).to(builder.device)
    return Value(builder.call(module, builder.operand(node.inputs[0], Layout(2))), Layout(2, is_contiguous=True))


def _draws(builder: Builder, node: Node) -> Variable:
    """Uniform ones are in f32, in which they are compared with the rate."""
    shape, is_normal = node.op["draw_shape"], node.op["kind"] != "dropout"
    dtype = builder.dtype if is_normal else torch.float32
    if builder.has_given_draws:
        draws = seeded_draws(torch, int(node.op["seed"]), math.prod(shape), is_normal)
        return builder.constant(draws.reshape(shape).to(dtype))
    return builder.call(torch.randn if is_normal else torch.rand, shape, dtype=dtype, device=builder.device)


def _own_dropout(builder: Builder, node: Node) -> Value | None:
    shape, drawn, rate = builder.graph.shape(node.output), tuple(node.op["draw_shape"]), node.op["rate"]
    if drawn == shape:
        module, layout = (
            (nn.AlphaDropout if node.op["dropped"] else nn.Dropout)(rate),
            builder.layout_of(node.inputs[0]),
        )
    elif (
        len(shape) in _CHANNEL_DROPOUTS
        and drawn == (shape[0], *[1] * (len(shape) - 2), shape[-1])
        and not node.op["dropped"]
    ):
        module, layout = _CHANNEL_DROPOUTS[len(shape)](rate), builder.spatial_layout(node.inputs[0])
    else:
        return None
    return Value(builder.call(module, builder.operand(node.inputs[0], layout)), layout)


def _noise(builder: Builder, node: Node) -> Value:
    op = node.op
    if op["kind"] == "dropout" and not builder.has_given_draws and (value := _own_dropout(builder, node)):
        return value
    builder.is_composed = True
    x, draws = builder.operand(node.inputs[0]), _draws(builder, node)
    if op["kind"] == "gaussian_addition":
        return Value(builder.call(torch.add, x, draws, alpha=op["deviation"]))
    if op["kind"] == "gaussian_factor":
        return Value(builder.call(torch.addcmul, x, x, draws, value=op["deviation"]))
    # The draws are fewer than the elements, so the factors and the offsets are worked out on them.
    is_kept = builder.call(torch.ge, draws, op["rate"])

    def chosen(kept: float, dropped: float) -> Variable:
        return builder.method("to", builder.call(torch.where, is_kept, float(kept), float(dropped)), builder.dtype)

    if not op["dropped"]:
        return Value(builder.call(torch.mul, x, chosen(op["factor"], 0)))
    return Value(builder.call(torch.addcmul, chosen(op["offset"], op["dropped"]), x, chosen(op["factor"], 0)))


def _uniform(builder: Builder, node: Node) -> Value:
    return Value(builder.call(torch.rand, node.op["shape"], dtype=builder.dtype, device=builder.device))


OPS: dict[str, Emit] = {"random rotation": _rotation, "noise": _noise, "uniform": _uniform}
