"""What one call does in the backward and train passes of a module."""

from collections.abc import Callable
from typing import Any

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import unsupported

from .module_example import Example, outputs_in

#: The upstream gradients never change, so larger steps would take the weights far while they are timed.
LEARNING_RATE = 1e-4
EPSILON = 1e-8


def _seeded_like(output: Tensor, seed: int) -> Tensor:
    """From -1 to 1, in steps that every data type holds exactly."""
    steps = torch.randint(-128, 128, output.shape, generator=torch.Generator().manual_seed(seed), dtype=torch.int16)
    return torch.empty_like(output).copy_((2 * steps + 1) / 256)


class Step:
    """A forward call, the gradients of all that asks for one, and for `train` a step of the fused Adam."""

    def __init__(self, example: Example, forward: Callable[[], Any], has_optimizer: bool = False) -> None:
        self._forward = forward
        self._inputs = [each for each in example.inputs() if each.requires_grad]
        self.weights = [each for each in example.model.parameters() if each.requires_grad]
        if not self.weights and (has_optimizer or not self._inputs):
            raise unsupported("It has no weights to train.")
        self._sources = [*self._inputs, *self.weights]
        self._upstream: dict[tuple[int, Any], Tensor] = {}
        self._optimizer = None
        if has_optimizer:
            self._optimizer = torch.optim.Adam(self.weights, LEARNING_RATE, eps=EPSILON, fused=True)

    def __call__(self) -> list[Tensor]:
        for source in self._sources:
            source.grad = None
        outputs = outputs_in(self._forward())
        roots = {(number, each.shape): each for number, each in enumerate(outputs) if each.requires_grad}
        if not roots:
            raise unsupported("None of its outputs has a gradient.")
        for key in roots.keys() - self._upstream.keys():
            self._upstream[key] = _seeded_like(roots[key], key[0])
        torch.autograd.backward(list(roots.values()), [self._upstream[key] for key in roots])
        if self._optimizer:
            self._optimizer.step()
        return outputs

    def gradients(self) -> dict[str, Tensor]:
        """Those of the last call, by their names in a check."""
        return {
            f"{kind}_gradient_{number}": torch.zeros_like(each) if each.grad is None else each.grad.to_dense()
            for kind, sources in (("input", self._inputs), ("weight", self.weights))
            for number, each in enumerate(sources)
        }

    def restart_optimizer(self) -> None:
        for state in self._optimizer.state.values() if self._optimizer else ():
            for tensor in state.values():
                tensor.zero_()
