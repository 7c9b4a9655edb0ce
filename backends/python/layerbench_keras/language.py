"""The layers of language models, which Keras lacks, made of its own layers and ops."""

import math
from collections.abc import Callable
from typing import Any

import keras
import numpy as np
from keras import ops
from layerbench_worker.framework import Tensor

from .quantized import dense

Shape = tuple[int, ...]


def _rotated(x: Tensor, context: int, theta: float) -> Tensor:
    tokens, size = x.shape[1], x.shape[3]
    angles = np.outer(context + np.arange(tokens), theta ** (-np.arange(0, size, 2) / size))[:, None]
    cos, sin = (ops.cast(ops.convert_to_tensor(f(angles).astype(np.float32)), x.dtype) for f in (np.cos, np.sin))
    first, second = ops.split(x, 2, axis=-1)
    return ops.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)


def _projection(units: int, use_bias: bool, **quantization: Any) -> Any:
    return dense(units, use_bias=use_bias, kernel_initializer="zeros", **quantization)


class _KeepsShape(keras.layers.Layer):  # type: ignore[misc]
    def compute_output_shape(self, shape: Shape) -> Shape:
        return shape


class RotaryEmbedding(_KeepsShape):
    def __init__(self, context: int = 0, rope_theta: float = 10000) -> None:
        super().__init__()
        self.context, self.theta = context, float(rope_theta)

    def call(self, x: Tensor) -> Tensor:
        return _rotated(x, self.context, self.theta)


class CachedAttention(keras.layers.Layer):  # type: ignore[misc]
    """It reads the cache where it lies, and leaves it as it is: in Keras, writing one row would copy all of them."""

    def __init__(self, context: int = 0) -> None:
        super().__init__()
        self.context = context

    def build(self, query_shape: Shape, key_shape: Shape) -> None:
        if self.context:
            shape = (key_shape[0], key_shape[2], self.context, key_shape[3])
            self.cached_keys = self.add_weight(shape, "zeros", trainable=False)
            self.cached_values = self.add_weight(shape, "zeros", trainable=False)

    def call(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        batch, tokens, heads, size = query.shape
        key_heads = key.shape[2]
        # The heads that share a key head are the rows of one matrix.
        rows = ops.reshape(ops.transpose(query, (0, 2, 1, 3)), (batch, key_heads, -1, size)) / math.sqrt(size)
        is_seen = np.tile(np.tri(tokens, dtype=bool), (heads // key_heads, 1))
        scores = ops.matmul(rows, ops.transpose(key, (0, 2, 3, 1)))
        if tokens > 1:
            scores = ops.where(is_seen, scores, ops.cast(-3e4, scores.dtype))
        if self.context:
            scores = ops.concatenate([ops.einsum("bhrs,bhps->bhrp", rows, self.cached_keys), scores], axis=-1)
        weights = ops.softmax(scores)
        mixed = ops.matmul(weights[..., self.context :], ops.transpose(value, (0, 2, 1, 3)))
        if self.context:
            mixed = mixed + ops.matmul(weights[..., : self.context], self.cached_values)
        return ops.transpose(ops.reshape(mixed, (batch, heads, tokens, size)), (0, 2, 1, 3))

    def compute_output_shape(self, query_shape: Shape) -> Shape:
        return query_shape


class GatedMLP(_KeepsShape):
    def __init__(
        self,
        intermediate_dim: int,
        activation: Callable[[Tensor], Tensor] = keras.activations.silu,
        use_bias: bool = False,
        **quantization: Any,
    ) -> None:
        super().__init__()
        self.inner, self.activation, self.use_bias, self.quantizing = (
            intermediate_dim,
            activation,
            use_bias,
            quantization,
        )

    def build(self, shape: Shape) -> None:
        self.gate_proj, self.up_proj, self.down_proj = (
            _projection(units, self.use_bias, **self.quantizing) for units in (self.inner, self.inner, shape[-1])
        )
        self.gate_proj.build(shape)
        self.up_proj.build(shape)
        self.down_proj.build((*shape[:-1], self.inner))

    def call(self, x: Tensor) -> Tensor:
        return self.down_proj(self.activation(self.gate_proj(x)) * self.up_proj(x))


class DecoderAttention(_KeepsShape):
    def __init__(
        self,
        num_query_heads: int,
        num_key_value_heads: int | None = None,
        head_dim: int | None = None,
        context: int = 0,
        rope_theta: float = 10000,
        use_qkv_bias: bool = False,
        use_output_bias: bool = False,
        use_qk_norm: bool = False,
        epsilon: float = 1e-6,
        **quantization: Any,
    ) -> None:
        super().__init__()
        self.head_counts = (num_query_heads, *[num_key_value_heads or num_query_heads] * 2)
        self.head_dim, self.context, self.theta, self.epsilon = head_dim, context, float(rope_theta), epsilon
        self.use_qkv_bias, self.use_output_bias, self.use_qk_norm = use_qkv_bias, use_output_bias, use_qk_norm
        self.quantizing = quantization

    def build(self, shape: Shape) -> None:
        heads, key_heads, _ = self.head_counts
        size = self.head_dim or shape[-1] // heads
        self.projections = [
            _projection(count * size, self.use_qkv_bias, **self.quantizing) for count in self.head_counts
        ]
        self.norms = [keras.layers.RMSNormalization(epsilon=self.epsilon) for _ in range(2 * self.use_qk_norm)]
        self.attention = CachedAttention(self.context)
        self.o_proj = _projection(shape[-1], self.use_output_bias, **self.quantizing)
        for projection in self.projections:
            projection.build(shape)
        for norm in self.norms:
            norm.build((*shape[:2], heads, size))
        self.attention.build((*shape[:2], heads, size), (*shape[:2], key_heads, size))
        self.o_proj.build((*shape[:2], heads * size))

    def call(self, x: Tensor) -> Tensor:
        pairs = zip(self.projections, self.head_counts, strict=True)
        query, key, value = (ops.reshape(project(x), (*x.shape[:2], count, -1)) for project, count in pairs)
        if self.use_qk_norm:
            query, key = self.norms[0](query), self.norms[1](key)
        query, key = _rotated(query, self.context, self.theta), _rotated(key, self.context, self.theta)
        return self.o_proj(ops.reshape(self.attention(query, key, value), (*x.shape[:2], -1)))


class DecoderBlock(_KeepsShape):
    def __init__(
        self,
        intermediate_dim: int,
        activation: Callable[[Tensor], Tensor] = keras.activations.silu,
        use_mlp_bias: bool = False,
        model_blocks: int | None = None,
        model_vocabulary: int | None = None,
        **of_attention: Any,
    ) -> None:
        super().__init__()
        epsilon = of_attention.get("epsilon", 1e-6)
        quantization = {key: of_attention[key] for key in ("quantization", "group_size") if key in of_attention}
        self.input_layernorm = keras.layers.RMSNormalization(epsilon=epsilon)
        self.self_attn = DecoderAttention(**of_attention)
        self.post_attention_layernorm = keras.layers.RMSNormalization(epsilon=epsilon)
        self.mlp = GatedMLP(intermediate_dim, activation, use_mlp_bias, **quantization)

    def build(self, shape: Shape) -> None:
        for layer in (self.input_layernorm, self.self_attn, self.post_attention_layernorm, self.mlp):
            layer.build(shape)

    def call(self, x: Tensor) -> Tensor:
        x = x + self.self_attn(self.input_layernorm(x))
        return x + self.mlp(self.post_attention_layernorm(x))


LAYERS: dict[str, type] = {
    each.__name__: each for each in (RotaryEmbedding, CachedAttention, GatedMLP, DecoderAttention, DecoderBlock)
}
