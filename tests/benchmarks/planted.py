"""Models of architectures.py, each with one layer made slow on purpose, for profile_benchmark.cpp."""

import sys
from pathlib import Path

from torch import nn

sys.path.append(str(Path(__file__).parent.parent / "pytorch"))
import architectures

mobilenet_v2 = architectures.mobilenet_v2
bert = architectures.bert


def slow_mobilenet_v2():
    """`features.9.conv.1.0` convolves across all its channels, and not each by itself."""
    model, inputs = mobilenet_v2()
    block = model.features[9].conv[1]
    block[0] = nn.Conv2d(block[0].in_channels, block[0].out_channels, 3, padding=1, bias=False)
    return model, inputs


def slow_bert():
    """The feed-forward part of `encoder.layer.7` is four times as wide."""
    model, inputs = bert()
    layer = next(module for name, module in model.named_modules() if name.endswith("encoder.layer.7"))
    width = layer.intermediate.dense.in_features
    layer.intermediate.dense = nn.Linear(width, 16 * width)
    layer.output.dense = nn.Linear(16 * width, width)
    return model, inputs
