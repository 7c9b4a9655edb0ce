"""Small configurations of the architectures whose exports must run on our own backends."""

from collections.abc import Iterator
from typing import Any

import torch
import transformers
from torchvision import models
from torchvision.models.efficientnet import MBConvConfig


class Tupled(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, inner: Any, names: list[str]) -> None:
        super().__init__()
        self.inner = inner
        self.names = names

    def forward(self, *inputs: Any) -> tuple[Any, ...]:
        result = self.inner(**dict(zip(self.names, inputs, strict=True)))
        return (result,) if isinstance(result, torch.Tensor) else (result.last_hidden_state, result.pooler_output)


def as_if_trained(module: Any) -> Any:
    """New biases are zeros and new scales ones, which would hide a mistake in them."""
    with torch.no_grad():
        for name, tensor in module.state_dict().items():
            if tensor.is_floating_point() and tensor.dim() > 1:
                tensor.normal_(0, tensor[0].numel() ** -0.5)
            elif tensor.is_floating_point():
                tensor.uniform_(*((0.5, 1.5) if name.endswith(("weight", "var")) else (-0.5, 0.5)))
    return module.eval()


def architectures() -> Iterator[tuple[str, Any, dict[str, Any], list[tuple[str, int]]]]:
    """Gives each one's name, module, inputs, and exporters with their opsets."""
    torch.manual_seed(1)
    images = torch.randn(3, 3, 32, 32)
    words = {
        "input_ids": torch.randint(0, 50, (3, 7)),
        "attention_mask": (torch.arange(7) < torch.tensor([[7], [4], [1]])).long(),
        "token_type_ids": torch.randint(0, 2, (3, 7)),
    }
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 24}
    mobile_stages = [[1, 8, 1, 1], [6, 16, 2, 2]]
    efficient_stages = [MBConvConfig(1, 3, 1, 8, 8, 1), MBConvConfig(6, 5, 2, 8, 16, 2)]
    convolutional = [("dynamo", 18), ("script", 11)]
    attending = [("dynamo", 18), ("unoptimised", 20), ("dynamo", 23), ("script", 14), ("script", 20)]

    def bert(attention: str) -> Any:
        return transformers.BertModel(transformers.BertConfig(vocab_size=50, attn_implementation=attention, **sizes))

    def vit(attention: str) -> Any:
        config = transformers.ViTConfig(image_size=32, patch_size=8, attn_implementation=attention, **sizes)
        return transformers.ViTModel(config)

    resnet = models.ResNet(models.resnet.Bottleneck, [2, 1, 1, 1], 10, width_per_group=4)
    for name, module, inputs, exports in [
        # onnxscript 0.5's optimiser gives one bias to two convolutions that read the same tensor.
        ("resnet", resnet, {"x": images}, [("unoptimised", 18), ("script", 11)]),
        ("mobilenet", models.MobileNetV2(10, 0.5, mobile_stages), {"x": images}, convolutional),
        ("efficientnet", models.EfficientNet(efficient_stages, 0.2, num_classes=10), {"x": images}, convolutional),
        ("torchvision_vit", models.VisionTransformer(32, 8, 2, 2, 16, 24, num_classes=10), {"x": images}, attending),
        ("vit", vit("sdpa"), {"pixel_values": images}, attending),
        ("vit_eager", vit("eager"), {"pixel_values": images}, [("script", 11)]),
        ("bert", bert("sdpa"), words, attending),
        ("bert_eager", bert("eager"), words, [("dynamo", 18), ("script", 14)]),
    ]:
        yield name, as_if_trained(Tupled(module, list(inputs))), inputs, exports
