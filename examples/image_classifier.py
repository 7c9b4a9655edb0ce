"""A model to time with LayerBench: a small image classifier, on PyTorch and, through an export, on the other backends.

layerbench run --model examples/image_classifier.py:small_net --batch 16 --dim size=64,128 \
    --backends pytorch,onnxruntime,onednn
"""

import torch
from torch import nn


def _stage(inputs: int, outputs: int) -> nn.Module:
    """Halves the image's height and width."""
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel_size=3, padding=1, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
        nn.MaxPool2d(2),
    )


def small_net(batch: int = 1, size: int = 64) -> tuple[nn.Module, tuple[torch.Tensor]]:
    """Gives the model and its example inputs. `--batch` and `--dim` set the parameters.

    Build it in f32 on the CPU, and load your own weights here. LayerBench seeds the random generators first, and sets
    the device, the data type and eval mode afterwards.
    """
    model = nn.Sequential(
        _stage(3, 32),
        _stage(32, 64),
        _stage(64, 128),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(128, 10),
    )
    return model, (torch.rand(batch, 3, size, size),)
