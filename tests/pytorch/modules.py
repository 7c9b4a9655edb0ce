"""Small modules for `--model`, each with one habit or fault. As a script, it writes .pt2 files: modules.py FOLDER"""

import os
import sys
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import nn

Example = tuple[nn.Module, Any]


class Wrapped(nn.Module):
    """A layer, and a function of that layer and the inputs."""

    def __init__(self, layer: nn.Module, function: Callable[..., Any]) -> None:
        super().__init__()
        self.layer, self.function = layer, function

    def forward(self, *arguments: Any, **keywords: Any) -> Any:
        return self.function(self.layer, *arguments, **keywords)


def _around_linear(function: Callable[..., Any]) -> Example:
    return Wrapped(nn.Linear(8, 8), function), (torch.randn(2, 8),)


def _around_convolution(function: Callable[..., Any]) -> Example:
    return Wrapped(nn.Conv2d(3, 4, 3), function), torch.randn(2, 3, 6, 6)


# Right ones


def viewing() -> Example:
    return _around_convolution(lambda layer, x: layer(x).view(len(x), -1))


def striding() -> Example:
    """Reads its memory directly, so that channels-last would change its answer without an error."""
    return _around_convolution(lambda layer, x: layer(x).as_strided((32,), (1,)))


def _with_own_floats(layer: nn.Module, x: torch.Tensor) -> torch.Tensor:
    return layer(x.float()).softmax(-1, dtype=torch.float32) @ torch.ones(8, 8, dtype=torch.float32).tril()


def casting() -> Example:
    return _around_linear(_with_own_floats)


def _in_own_precision(layer: nn.Module, x: torch.Tensor) -> torch.Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        return layer(x).float()


def autocasting() -> Example:
    return _around_linear(_in_own_precision)


@dataclass
class Cache:
    keys: torch.Tensor


def _nested_outputs(layer: nn.Module, *, x: torch.Tensor, ids: torch.Tensor, unused: torch.Tensor) -> Any:
    y = layer(x)
    return {"loss": None, "found": [{"scores": y.sigmoid(), "labels": ids + 1}], "cache": Cache(y * 2), "count": 3}


def nested() -> Example:
    inputs = {"unused": torch.ones(2), "ids": torch.tensor([3, 5]), "x": torch.randn(2, 8)}
    return Wrapped(nn.Linear(8, 8), _nested_outputs), inputs


def changing_its_input() -> Example:
    return _around_linear(lambda layer, x: layer(x.mul_(2)))


def _decode(layer: nn.Module, x: torch.Tensor, cache: Cache) -> torch.Tensor:
    cache.keys = torch.cat([cache.keys, layer(x)])
    assert len(cache.keys) == 6, "The cache has grown."
    return x @ cache.keys.T


def growing_a_cache() -> Example:
    return Wrapped(nn.Linear(8, 8), _decode), [torch.randn(2, 8), Cache(torch.randn(4, 8))]


class Counting(nn.Linear):
    def __init__(self) -> None:
        super().__init__(8, 8)
        self.position = 0
        self.register_buffer("total", torch.zeros(8))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        self.position += 1
        self.total += x.sum(0)
        return super().forward(x) * self.position + self.total


def counting() -> Example:
    return Counting(), (torch.randn(2, 8),)


def chaotic() -> Example:
    """Magnifies rounding errors far beyond the plain tolerance."""
    layers = [nn.Linear(64, 64) for _ in range(24)]
    for layer in layers:
        nn.init.normal_(layer.weight, std=0.4)
    return nn.Sequential(*(each for layer in layers for each in (layer, nn.Tanh()))), (torch.randn(4, 64),)


def nearly_tied() -> Example:
    """Its scores differ by less than f32 can tell, so their order is chance."""
    layer = nn.Linear(64, 64, bias=False)
    layer.weight.data = torch.randn(64) * (1 + 1e-7 * torch.randn(64, 64))
    return Wrapped(layer, lambda layer, x: layer(x).topk(8)), (torch.randn(4, 64),)


class Forked(nn.Module):
    """Two convolutions of one input, each with a batch norm of its own."""

    def __init__(self) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            nn.Sequential(nn.Conv2d(3, 4, 1, bias=False), nn.BatchNorm2d(4)) for _ in range(2)
        )
        for _, norm in self.branches:
            nn.init.normal_(norm.bias)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.branches[0](x) + self.branches[1](x)


def forked() -> Example:
    return Forked(), torch.randn(2, 3, 6, 6)


def scripted() -> Example:
    model, inputs = forked()
    return torch.jit.script(model), inputs


def conditional() -> Example:
    return _around_linear(lambda layer, x: torch.cond(x.sum() > 0, lambda x: layer(x), lambda x: x * 2, (x,)))


def padded() -> Example:
    """PyTorch's fast path gives zeros at the padded positions, and an export does not."""
    model = nn.TransformerEncoder(nn.TransformerEncoderLayer(8, 2, 16, batch_first=True), 1)
    return model, {"src": torch.randn(2, 3, 8), "src_key_padding_mask": torch.tensor([[0, 0, 1], [0, 0, 0]]).bool()}


def unexportable() -> Example:
    return _around_linear(lambda layer, x: torch.special.zeta(layer(x).abs() + 2, 1))


def through_numpy() -> Example:
    """A trace would keep the result as a constant."""
    return _around_linear(lambda layer, x: x + torch.from_numpy(layer(x).detach().numpy().cumsum(1)))


def branching() -> Example:
    """Only a trace can export it."""
    return _around_linear(lambda layer, x: layer(x) if x.abs().sum() > 0 else x)


def gated() -> Example:
    """A trace would leave out the gate."""
    return _around_linear(lambda layer, x: x.sin() if layer(x).abs().sum() > 0 else x)


class Hooked(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body, self.features = nn.Sequential(nn.Linear(8, 8), nn.Tanh()), {}
        self.body[0].register_forward_hook(lambda _, __, output: self.features.update(first=output))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        self.body(x)
        return self.features["first"]


def hooked() -> Example:
    return Hooked(), torch.randn(2, 8)


def small_rms_norm() -> Example:
    """Its default epsilon depends on the data type."""
    return nn.RMSNorm(64), 0.005 * torch.randn(4, 64)


def zero() -> Example:
    return _around_linear(lambda layer, x: layer(x) * 0)


def masked() -> Example:
    return _around_linear(lambda layer, x: layer(x).masked_fill(x > 0, -1e9))


def _on_one_thread(layer: nn.Module, x: torch.Tensor) -> torch.Tensor:
    assert (torch.get_num_threads(), len(x)) == (1, 3)
    assert not torch.compiler.is_compiling()
    return layer(x)


def self_willed(**_: Any) -> Example:
    """It would take a batch size and ignore it. It sets its own threads and gradient mode, and compiles itself."""
    torch.set_num_threads(2)
    torch.set_grad_enabled(False)
    model, inputs = _around_linear(_on_one_thread)
    model.compile(backend="eager")
    return nn.Sequential(torch.compile(model, backend="eager")), inputs


def from_a_program() -> Example:
    model, inputs = casting()
    return torch.export.export(model, inputs).module(), inputs


def with_dropout() -> Example:
    return nn.Sequential(nn.Linear(8, 8), nn.Dropout(0.5)), (torch.randn(2, 8),)


def noisy() -> Example:
    return _around_linear(lambda layer, x: layer(x) + torch.randn_like(x))


# Faulty ones


def off_by_a_thousandth() -> Example:
    return _around_linear(lambda layer, x: layer(x) * (1 if x.dtype == torch.float64 else 1.001))


def faded_and_wrong() -> Example:
    return _around_linear(lambda layer, x: layer(x) * (1e-12 if x.dtype == torch.float64 else 2e-12))


def _with_wrong_gradient(layer: nn.Module, x: torch.Tensor) -> torch.Tensor:
    y = layer(x).relu()
    return y if x.dtype == torch.float64 else y + 0.01 * (y - y.detach())


def wrong_gradient() -> Example:
    return _around_linear(_with_wrong_gradient)


def without_inputs() -> nn.Module:
    return nn.Linear(8, 8)


def raising() -> Example:
    return nn.Linear(8, 8 // 0), ()


def misshapen() -> Example:
    return nn.Linear(8, 8), (torch.randn(2, 7),)


def crashing() -> Example:
    return _around_linear(lambda layer, x: os.abort())


def write_programs(folder: Path) -> None:
    model, inputs = casting()
    program = torch.export.export(model, inputs, dynamic_shapes={"arguments": ({0: torch.export.Dim("batch")},)})
    torch.export.save(program, folder / "whole.pt2")
    content = (folder / "whole.pt2").read_bytes()
    (folder / "short.pt2").write_bytes(content[: len(content) // 2])
    program.example_inputs = None
    torch.export.save(program, folder / "bare.pt2")
    torch.save(model.state_dict(), folder / "weights.pt2")
    (folder / "text.pt2").write_text("no model")
    with zipfile.ZipFile(folder / "compiled.pt2", "w") as archive:  # laid out as a package, which takes long to compile
        archive.writestr("compiled/data/aotinductor/model/wrapper.cpp", "")


if __name__ == "__main__":
    write_programs(Path(sys.argv[1]))
