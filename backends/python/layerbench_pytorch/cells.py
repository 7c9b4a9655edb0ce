"""The recurrent layers that PyTorch has no module for, as loops over its other modules."""

from typing import Any

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json
from torch import nn

from .ops.elementwise import activation


class Loop(nn.Module):  # type: ignore[misc]
    """Takes [batch, steps, ...]. `input` makes the gates' terms for all steps at once, and `recurrent` the state's."""

    def __init__(self, op: Json, units: int, **parts: Any) -> None:
        super().__init__()
        self.units = units
        self.activation, self.gate = activation(op["activation"]), activation(op["gate_activation"])
        self.is_reversed, self.keeps_order = bool(op.get("reverse")), bool(op.get("keeps_order"))
        self.returns_sequences = bool(op.get("return_sequences"))
        for name, part in parts.items():
            self.add_module(name, part)
        self.title = f"{op.get('cell', 'lstm')} steps of nn.{type(self.recurrent).__name__}"

    def forward(self, x: Tensor) -> Tensor:
        steps = self.input(x).unbind(1)
        state = memory = torch.zeros_like(steps[0][:, : self.units])
        outputs = []
        for terms in reversed(steps) if self.is_reversed else steps:
            state, memory = self.step(terms, state, memory)
            if self.returns_sequences:
                outputs.append(state)
        if not self.returns_sequences:
            return state
        return torch.stack(outputs[::-1] if self.is_reversed and self.keeps_order else outputs, 1)


class Simple(Loop):
    def step(self, terms: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        return self.activation(terms + self.recurrent(state)), memory


class Lstm(Loop):
    def step(self, terms: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        entering, staying, candidate, leaving = self.recurrent(state).add_(terms).chunk(4, 1)
        memory = torch.addcmul(self.gate(staying) * memory, self.gate(entering), self.activation(candidate))
        return self.gate(leaving) * self.activation(memory), memory


class Gru(Loop):
    def step(self, terms: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        gates, candidate = terms.split(2 * self.units, 1)
        own_gates, own_candidate = self.recurrent(state).split(2 * self.units, 1)
        update, reset = self.gate(gates + own_gates).chunk(2, 1)
        return torch.lerp(self.activation(torch.addcmul(candidate, reset, own_candidate)), state, update), memory


class ResetFirstGru(Loop):
    """Its part `candidate` takes the state after the reset."""

    def step(self, terms: Tensor, state: Tensor, memory: Tensor) -> tuple[Tensor, Tensor]:
        gates, candidate = terms.split(2 * self.units, 1)
        update, reset = self.gate(gates + self.recurrent(state)).chunk(2, 1)
        return torch.lerp(self.activation(candidate + self.candidate(reset * state)), state, update), memory
