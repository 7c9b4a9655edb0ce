"""Where each of a graph's weights lies among the parameters and buffers, which have PyTorch's own layouts."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json, unsupported

from .graph import Graph

#: Takes parameters, or their gradients. Gives views of them that make up the weight when joined along their last axis.
Pieces = Callable[..., Sequence[Tensor]]


def as_it_is(tensor: Tensor) -> list[Tensor]:
    return [tensor]


def transposed(*matrices: Tensor) -> list[Tensor]:
    return [matrix.t() for matrix in matrices]


def as_kernel(weight: Tensor) -> list[Tensor]:
    """Of a convolution, transposed or not."""
    return [weight.permute(*range(2, weight.dim()), 1, 0)]


class _Place(NamedTuple):
    tensors: Sequence[Tensor]
    pieces: Pieces


class Weights:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: By weight, and then by its use. Only an imported model has one weight for several uses.
        self._places: defaultdict[int, dict[object, _Place]] = defaultdict(dict)
        #: For each quantised kernel: how it is quantised, and what takes its codes and its scales.
        self.quantized: dict[int, tuple[Json, Callable[[Tensor, Tensor], None]]] = {}

    def bind(self, tensor: int, module: Any, *names: str, pieces: Pieces = as_it_is) -> None:
        """Says that the module's parameters or buffers of these names hold the weight. A shared layer shares them."""
        weight = self._graph.source(tensor)
        if weight not in self._graph.weights and weight not in self._graph.constants:
            raise unsupported(f"PyTorch's {type(module).__name__} takes only weights that are known beforehand.")
        owners = [(module.get_submodule(path), name) for path, _, name in (each.rpartition(".") for each in names)]
        tensors = [getattr(*owner).requires_grad_(self._graph.is_differentiable(weight)) for owner in owners]
        use = (pieces, *(each.shape for each in tensors))
        for owner, shared in zip(
            owners, self._places[weight].setdefault(use, _Place(tensors, pieces)).tensors, strict=True
        ):
            setattr(*owner, shared)

    def load(self, weight: int, given: Tensor) -> None:
        """A quantised kernel is given as its codes and its scales."""
        if weight in self.quantized:
            self.quantized[weight][1](*given)
        for place in self._places[weight].values():
            views = place.pieces(*(each.detach() for each in place.tensors))
            parts = given.reshape(*views[0].shape[:-1], -1).split([view.shape[-1] for view in views], -1)
            for view, part in zip(views, parts, strict=True):
                view.copy_(part)

    def trainable(self) -> list[Tensor]:
        places = [place for uses in self._places.values() for place in uses.values()]
        return [each for place in places for each in place.tensors if each.requires_grad]

    def value(self, weight: int) -> Tensor:
        place = next(iter(self._places[weight].values()))
        return self._joined(weight, place.pieces(*place.tensors))

    def gradient(self, weight: int) -> Tensor:
        places = self._places[weight].values()
        return sum(self._joined(weight, place.pieces(*(each.grad for each in place.tensors))) for place in places)

    def _joined(self, weight: int, views: Sequence[Tensor]) -> Tensor:
        return torch.cat([view.detach() for view in views], -1).reshape(self._graph.shape(weight))
