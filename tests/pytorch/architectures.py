"""Ten well-known architectures, made from their configurations. Nothing is downloaded.

Each function is one for `--model`. With `tiny`, it has the same kinds of layers, but few and narrow ones.
As a script, it exports them as a user would: architectures.py FOLDER [NAME...] [--tiny]
"""

import argparse
from collections import OrderedDict
from pathlib import Path
from typing import Any

import torch
from torch import nn

Example = tuple[nn.Module, Any]


def _images(batch: int, size: int) -> torch.Tensor:
    return torch.rand(batch, 3, size, size) * 2 - 1


def _fit_statistics(norm: nn.BatchNorm2d, inputs: tuple[torch.Tensor]) -> None:
    """The same for all channels, but for some noise. Each channel's own would make a deep random model chaotic."""
    power = inputs[0].square().mean()
    norm.running_mean.uniform_(-0.1, 0.1).mul_(power.sqrt())
    norm.running_var.uniform_(0.8, 1.2).mul_(power)


@torch.no_grad()
def _enlivened(model: nn.Module, *sample: Any) -> nn.Module:
    """Gives it weights with which every layer bears on the output. Batch norms are fitted to the sample.

    As they come, some heads and scales are zero, and activations fade layer by layer, so any answer would pass a check.
    """
    for name, weight in model.named_parameters():
        if name.endswith("layer_scale"):
            weight.uniform_(0.3, 0.7)
        elif weight.dim() > 1:
            bound = (3 / weight[0].numel()) ** 0.5
            weight.uniform_(-bound, bound)
        else:
            weight.uniform_(-0.1, 0.1).add_(0 if name.endswith("bias") else 1)
    model.eval()
    norms = [each for each in model.modules() if isinstance(each, nn.BatchNorm2d)]
    if hooks := [norm.register_forward_pre_hook(_fit_statistics) for norm in norms]:
        model(*sample)
    for hook in hooks:
        hook.remove()
    return model


def _on_images(model: nn.Module, batch: int, size: int) -> Example:
    """The inputs are drawn last, so that the weights are the same for every batch size."""
    return _enlivened(model, _images(1, size)), (_images(batch, size),)


def _tiny_resnet() -> nn.Module:
    from torchvision.models.resnet import Bottleneck, ResNet

    return ResNet(Bottleneck, [2, 1, 1, 1], num_classes=10, width_per_group=4)


def _tiny_mobilenet() -> nn.Module:
    from torchvision.models import MobileNetV2

    return MobileNetV2(10, 0.25, [[1, 16, 1, 1], [6, 32, 2, 2], [6, 64, 1, 2]])


def resnet50(batch: int = 1, tiny: bool = False) -> Example:
    from torchvision import models

    return _on_images(_tiny_resnet() if tiny else models.resnet50(), batch, 64 if tiny else 224)


def mobilenet_v2(batch: int = 1, tiny: bool = False) -> Example:
    from torchvision import models

    return _on_images(_tiny_mobilenet() if tiny else models.mobilenet_v2(), batch, 32 if tiny else 224)


def efficientnet_b0(batch: int = 1, tiny: bool = False) -> Example:
    from torchvision.models import efficientnet

    if not tiny:
        return _on_images(efficientnet.efficientnet_b0(), batch, 224)
    stages = [efficientnet.MBConvConfig(1, 3, 1, 8, 8, 1), efficientnet.MBConvConfig(6, 5, 2, 8, 16, 2)]
    return _on_images(efficientnet.EfficientNet(stages, dropout=0.2, num_classes=10), batch, 32)


def vit(batch: int = 1, tiny: bool = False) -> Example:
    """ViT-B/16."""
    from torchvision import models

    if not tiny:
        return _on_images(models.vit_b_16(), batch, 224)
    model = models.VisionTransformer(32, 8, num_layers=2, num_heads=2, hidden_dim=32, mlp_dim=64, num_classes=10)
    return _on_images(model, batch, 32)


def bert(batch: int = 1, tiny: bool = False) -> Example:
    """BERT-base on 128 tokens."""
    from transformers import BertConfig, BertModel

    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    config = BertConfig(vocab_size=100, **sizes) if tiny else BertConfig()
    model, shape = _enlivened(BertModel(config)), (batch, 16 if tiny else 128)
    return model, {
        "input_ids": torch.randint(config.vocab_size, shape),
        "attention_mask": torch.ones(shape, dtype=torch.int64),
        "token_type_ids": torch.randint(config.type_vocab_size, shape),
    }


def faster_rcnn(batch: int = 1, tiny: bool = False) -> Example:
    """A detector, on MobileNetV3 at 320 pixels. It keeps few boxes, since many random ones would have tied scores."""
    from torchvision.models import detection
    from torchvision.models.detection import anchor_utils, faster_rcnn

    if tiny:
        backbone = nn.Sequential(*_tiny_mobilenet().features[:-1])
        backbone.out_channels = 16
        model = detection.FasterRCNN(
            backbone,
            min_size=64,
            max_size=64,
            rpn_anchor_generator=anchor_utils.AnchorGenerator(((16, 32),), ((0.5, 1.0, 2.0),)),
            rpn_post_nms_top_n_test=20,
            box_head=faster_rcnn.TwoMLPHead(16 * 7 * 7, 32),
            box_predictor=faster_rcnn.FastRCNNPredictor(32, 4),
            box_detections_per_img=5,
        )
    else:
        model = detection.fasterrcnn_mobilenet_v3_large_320_fpn(
            weights_backbone=None, box_score_thresh=0.0, box_detections_per_img=10
        )
    return _on_images(model, batch, 64 if tiny else 320)


def llama(batch: int = 1, tiny: bool = False) -> Example:
    """A decoder with grouped-query attention, on a prompt. It returns its key-value cache too."""
    from transformers import LlamaConfig, LlamaForCausalLM

    width = 32 if tiny else 512
    config = LlamaConfig(
        vocab_size=100 if tiny else 32000,
        hidden_size=width,
        intermediate_size=3 * width,
        num_hidden_layers=2 if tiny else 8,
        num_attention_heads=4 if tiny else 8,
        num_key_value_heads=2,
    )
    model = _enlivened(LlamaForCausalLM(config))
    return model, {"input_ids": torch.randint(config.vocab_size, (batch, 16 if tiny else 128))}


def convnext_tiny(batch: int = 1, tiny: bool = False) -> Example:
    from torchvision.models import convnext

    if not tiny:
        return _on_images(convnext.convnext_tiny(), batch, 224)
    stages = [convnext.CNBlockConfig(8, 16, 1), convnext.CNBlockConfig(16, None, 1)]
    return _on_images(convnext.ConvNeXt(stages, num_classes=10), batch, 32)


def deeplabv3(batch: int = 1, tiny: bool = False) -> Example:
    """A segmentation net, on MobileNetV3 at 320 pixels."""
    from torchvision.models.segmentation import deeplabv3

    if not tiny:
        return _on_images(deeplabv3.deeplabv3_mobilenet_v3_large(weights_backbone=None), batch, 320)
    layers = nn.ModuleDict(OrderedDict(features=nn.Sequential(*_tiny_mobilenet().features[:-1])))
    backbone = deeplabv3.IntermediateLayerGetter(layers, {"features": "out"})
    return _on_images(deeplabv3.DeepLabV3(backbone, deeplabv3.DeepLabHead(16, 3, atrous_rates=(2,))), batch, 32)


def whisper(batch: int = 1, tiny: bool = False) -> Example:
    """An encoder and a decoder with the sizes of Whisper's smallest model, on 30 seconds of sound and 32 tokens."""
    from transformers import WhisperConfig, WhisperModel

    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 64}
    both = {f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()}
    config = WhisperConfig(d_model=16, num_mel_bins=8, max_source_positions=16, **both) if tiny else WhisperConfig()
    return _enlivened(WhisperModel(config)), {
        "input_features": torch.rand(batch, config.num_mel_bins, 2 * config.max_source_positions) * 2 - 1,
        "decoder_input_ids": torch.randint(config.vocab_size, (batch, 8 if tiny else 32)),
    }


ARCHITECTURES = {
    each.__name__: each
    for each in (
        resnet50,
        mobilenet_v2,
        efficientnet_b0,
        vit,
        bert,
        faster_rcnn,
        llama,
        convnext_tiny,
        deeplabv3,
        whisper,
    )
}


def export(name: str, tiny: bool, file: Path) -> None:
    torch.manual_seed(0)
    if name == "faster_rcnn":  # it branches on its data and loops over its images, so it is traced at one batch size
        torch.onnx.export(*faster_rcnn(1, tiny), str(file), input_names=["images"], dynamo=False)
        return
    model, inputs = ARCHITECTURES[name](2, tiny)  # the exporter would take a size of 1 for a constant
    if isinstance(inputs, dict):
        shapes = {key: {0: "batch"} for key in inputs}
        model.config.use_cache = False  # the exporter knows no cache objects
        torch.onnx.export(model, (), file, kwargs=inputs, dynamic_shapes=shapes, dynamo=True, verbose=False)
    else:
        shapes = ({0: "batch"},)
        torch.onnx.export(
            model, inputs, file, input_names=["images"], dynamic_shapes=shapes, dynamo=True, verbose=False
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Saves NAME.onnx for each architecture.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(ARCHITECTURES)}; the default is all")
    parser.add_argument("--tiny", action="store_true")
    options = parser.parse_intermixed_args()
    if unknown := set(options.names) - ARCHITECTURES.keys():
        parser.error(f"There is no architecture '{min(unknown)}'.")
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.names or ARCHITECTURES:
        export(name, options.tiny, options.folder / f"{name}.onnx")


if __name__ == "__main__":
    main()
