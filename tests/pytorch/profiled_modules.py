"""The modules of pytorch_profile_test.cpp. As a script, it exports one: profiled_modules.py FILE.pt2."""

import sys
import time
from collections import OrderedDict
from typing import Any

import torch
from torch import nn

Example = tuple[nn.Module, tuple[Any, ...]]


class _Dawdler(nn.Module):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        time.sleep(0.02)
        return x + 1


class _Branching(nn.Sequential):
    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return super().forward(x) if x.abs().sum() > 0 else x


def _layers(**more: nn.Module) -> OrderedDict[str, nn.Module]:
    block = nn.Sequential(OrderedDict(inner=nn.Linear(8, 8), gate=nn.Tanh()))
    return OrderedDict(blocks=nn.Sequential(block), **more, head=nn.Linear(8, 2))


def nested() -> Example:
    return nn.Sequential(_layers()), (torch.randn(4, 8),)


def planted() -> Example:
    return nn.Sequential(_layers(dawdler=_Dawdler())), (torch.randn(4, 8),)


def traced() -> Example:
    """Only the older exporter takes it."""
    return _Branching(_layers()), (torch.randn(4, 8),)


class _Echo(nn.Module):
    def __init__(self, rows: int) -> None:
        super().__init__()
        self.table = nn.Embedding(rows, 2)

    def forward(self, x: torch.Tensor, ids: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return x + ids, self.table(ids)


def echo(first: int, rows: int) -> Example:
    return _Echo(rows), (torch.full((2,), 0.5), torch.tensor([first, first + 1]))


if __name__ == "__main__":
    torch.export.save(torch.export.export(*nested()), sys.argv[1])
