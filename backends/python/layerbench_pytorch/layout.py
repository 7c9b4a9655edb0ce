"""Where a tensor has its channels. The graph has them last, and PyTorch's layers want them before the spatial axes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from layerbench_worker.framework import Tensor

from .graph import Shape


class Layout(NamedTuple):
    """A sequence becomes an image of one row, since PyTorch has no channels-last kernels for one spatial axis."""

    #: How many of the graph's axes come to follow that of the channels.
    spatial_axes: int = 0
    #: Whether the memory is in the order of those axes too. Otherwise it is channels-last, as the graph's is.
    is_contiguous: bool = False

    @property
    def channel_axis(self) -> int:
        return -1 - self.spatial_axes - (self.spatial_axes == 1)

    def with_row(self, per_axis: Sequence[int], of_row: int = 1) -> Shape:
        """Still in the graph's order of axes."""
        return (*per_axis[:-2], of_row, *per_axis[-2:]) if self.spatial_axes == 1 else tuple(per_axis)

    def ordered(self, per_axis: Sequence[int], of_row: int = 1) -> Shape:
        """From the graph's order of axes to this one."""
        items = self.with_row(per_axis, of_row)
        return (*items[: self.channel_axis], *items[-1:], *items[self.channel_axis : -1])

    def axis(self, graph_axis: int, rank: int) -> int:
        return self.ordered(range(rank), -1).index(graph_axis)

    def suits_both(self, one: Shape, other: Shape) -> bool:
        """Whether a reshape between the two leaves the channels and the spatial axes alone."""
        return one[-1 - self.spatial_axes :] == other[-1 - self.spatial_axes :]

    def swapped_sizes(self, shape: Shape) -> tuple[int, int] | None:
        """Of the space and the channels, if their swap changes the order of the elements."""
        space = math.prod(shape[-1 - self.spatial_axes : -1])
        return (space, shape[-1]) if space > 1 and shape[-1] > 1 else None

    def arranged(self, tensor: Tensor) -> Tensor:
        """Of a dense tensor in the graph's order."""
        moved = tensor.view(self.with_row(tensor.shape)).movedim(-1, self.channel_axis)
        return moved.contiguous() if self.is_contiguous else moved

    def restored(self, tensor: Tensor) -> Tensor:
        moved = tensor.movedim(self.channel_axis, -1)
        return moved.squeeze(-3) if self.spatial_axes == 1 else moved


PLAIN = Layout()
