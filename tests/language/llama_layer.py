"""Runs transformers' own decoder layer on a folder of tensors: `llama_layer.py KIND FOLDER HEADS KEY_HEADS`.

It saves the output as expected.npy. The weights are in the order that DecoderBlock gives them.
"""

import sys
from pathlib import Path

import numpy as np
import torch
from transformers import AutoConfig, AutoModel, DynamicCache

kind, folder, heads, key_heads = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4])


def load(name):
    return torch.from_numpy(np.load(folder / name)).double()


x = load("inputs/0.npy")
weights = [load(f"weights/{number}.npy") for number in range(len(list((folder / "weights").iterdir())))]
caches = [each for each in weights if each.dim() == 4]
weights = [each for each in weights if each.dim() < 4]
config = AutoConfig.for_model(
    kind,
    hidden_size=x.shape[-1],
    intermediate_size=len(weights[-1]),
    num_attention_heads=heads,
    num_key_value_heads=key_heads,
    head_dim=x.shape[-1] // heads,
    num_hidden_layers=1,
    vocab_size=4,
    rms_norm_eps=1e-6,
    rope_parameters={"rope_type": "default", "rope_theta": 500.0},
)
model = AutoModel.from_config(config, attn_implementation="eager").double().eval()
model.norm = torch.nn.Identity()
layer = model.layers[0]
order = ["input_layernorm", *(f"self_attn.{each}" for each in ("q_proj", "k_proj", "v_proj", "q_norm", "k_norm"))]
order += ["self_attn.o_proj", "post_attention_layernorm", "mlp.gate_proj", "mlp.up_proj", "mlp.down_proj"]
parameters = [each for part in order for name, each in layer.named_parameters() if name.startswith(part + ".")]

with torch.no_grad():
    for parameter, weight in zip(parameters, weights, strict=True):
        parameter.copy_(weight.t())
    cache = DynamicCache(config=config)
    if caches:
        cache.update(*caches, 0)
    output = model(inputs_embeds=x, past_key_values=cache).last_hidden_state
np.save(folder / "expected.npy", output.float().numpy())
