"""PyTorch's optimizers, with the arithmetic of core/graph/training.h."""

import math
from collections.abc import Sequence

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json

_DECAYS = (0.9, 0.999)
_EPSILON = 1e-7
_KINDS = {
    "Adam": (torch.optim.Adam, {"fused": True}),
    "NonFusedAdam": (torch.optim.Adam, {"foreach": False}),
    "SGD": (torch.optim.SGD, {"fused": True}),
}


class Optimizer:
    def __init__(self, training: Json, weights: Sequence[Tensor]) -> None:
        kind, options = _KINDS[training["optimizer"]]
        self._is_adam = kind is torch.optim.Adam
        decays = {"betas": _DECAYS} if self._is_adam else {}
        self._own = kind(weights, training["learning_rate"], **options, **decays)
        self._steps = 0
        self.title = f"optim.{kind.__name__}({', '.join(f'{key}={value}' for key, value in options.items())})"

    def step(self) -> None:
        self._steps += 1
        if self._is_adam:  # PyTorch adds its epsilon after it has corrected the variance's bias, and Keras before
            self._own.param_groups[0]["eps"] = _EPSILON / math.sqrt(1 - _DECAYS[1] ** self._steps)
        self._own.step()

    def restart(self) -> None:
        self._own.state.clear()
        self._steps = 0
