"""Seeded models that move, combine and reduce tensors in any order, so that ops meet operands in every layout."""

import math
import random
from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper


class Chain:
    """Each step takes the last value. Its methods with a leading `add_` are the steps."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.numbers = np.random.default_rng(seed)
        self.shape = [self.random.choice([1, 2, 3, 4, 6, 8]) for _ in range(self.random.randint(2, 5))]
        self.first = seed % 2  # every other model leaves the examples' axis alone, for the most part
        self.last = "x"
        self.shapes = {"x": self.shape}
        graph = helper.make_graph([], "chain", [helper.make_tensor_value_info("x", 1, self.shape)], [])
        self.model = helper.make_model(graph, ir_version=10, opset_imports=[helper.make_opsetid("", 22)])

    def constant(self, array: Any) -> str:
        name = f"c{len(self.model.graph.initializer)}"
        self.model.graph.initializer.append(numpy_helper.from_array(np.asarray(array), name))
        return name

    def weight(self, shape: list[int], low: float = -1) -> str:
        return self.constant(self.numbers.uniform(low, 1, shape).astype(np.float32))

    def apply(self, kind: str, *others: str, first: str = "", **attributes: Any) -> None:
        name = f"v{len(self.model.graph.node)}"
        inputs = [first, self.last] if first else [self.last, *others]
        self.model.graph.node.append(helper.make_node(kind, inputs, [name], **attributes))
        inferred = onnx.shape_inference.infer_shapes(self.model, strict_mode=True).graph.value_info[-1]
        self.last = name
        self.shape = self.shapes[name] = [size.dim_value for size in inferred.type.tensor_type.shape.dim]

    def axis(self) -> int:
        return self.random.randrange(self.first, len(self.shape)) - self.random.choice([0, len(self.shape)])

    def each(self, count: int, low: int, high: int) -> list[int]:
        return [self.random.randint(low, high) for _ in range(count)]

    def is_image(self) -> bool:
        return 3 <= len(self.shape) <= 5

    def add_transpose(self) -> None:
        moved = range(self.first, len(self.shape))
        self.apply("Transpose", perm=[*range(self.first), *self.random.sample(moved, len(moved))])

    def add_reshape(self) -> None:
        shape, rest = self.shape[: self.first], math.prod(self.shape[self.first :])
        for _ in range(self.random.randint(0, 3)):
            shape.append(self.random.choice([size for size in range(1, 13) if rest % size == 0]))
            rest //= shape[-1]
        self.apply("Reshape", self.constant([*shape, -1]))

    def add_expansion(self) -> None:
        if self.random.random() < 0.5:
            self.apply("Tile", self.constant(self.each(len(self.shape), 1, 2)))
        else:
            self.apply("Expand", self.constant([3 if size == 1 else 1 for size in self.shape]))

    def add_slice(self) -> None:
        axis = self.axis()
        start, step = self.random.randrange(min(self.shape[axis], 8)), self.random.choice([1, 1, 2, 3, -1])
        end = 2**63 - 1 if step > 0 else -(2**63)
        self.apply("Slice", *(self.constant([number]) for number in (start, end, axis, step)))

    def add_gather(self) -> None:
        axis = self.axis()
        positions = self.numbers.integers(-self.shape[axis], self.shape[axis], self.random.randint(1, 3))
        self.apply("Gather", self.constant(positions), axis=axis)

    def add_pad(self) -> None:
        mode = self.random.choice(["constant", "constant", "edge", "reflect"])
        pads = [self.random.randint(0, min(1, size - 1)) for size in 2 * self.shape]
        pads[0] = pads[len(self.shape)] = pads[0] * (1 - self.first)
        self.apply("Pad", self.constant(pads), self.constant(np.float32(self.random.choice([0, 0.5]))), mode=mode)

    def add_concatenation(self) -> None:
        alike = [name for name, shape in self.shapes.items() if shape == self.shape]
        repeated = np.broadcast_to(self.numbers.uniform(-1, 1, self.shape[1:]), self.shape).astype(np.float32)
        self.apply("Concat", first=self.random.choice([*alike, self.constant(repeated)]), axis=self.axis())

    def add_arithmetic(self) -> None:
        shape = [self.random.choice([1, size]) for size in self.shape][self.random.randrange(len(self.shape)) :]
        fitting = [
            name
            for name, other in self.shapes.items()
            if all(1 in pair or pair[0] == pair[1] for pair in zip(other[::-1], self.shape[::-1], strict=False))
        ]
        other = self.random.choice([self.weight(shape), self.random.choice(fitting)])
        kind = self.random.choice(["Add", "Add", "Mul", "Mul", "Sub", "Max"])
        self.apply(kind, other, first=self.random.choice(["", other]))

    def add_activation(self) -> None:
        self.apply(self.random.choice(["Relu", "Tanh", "Sigmoid", "Neg", "Gelu", "HardSwish", "Softplus"]))

    def add_reduction(self) -> None:
        axes = sorted({self.axis() % len(self.shape) for _ in range(self.random.randint(1, 3))})
        keeps = int(len(axes) + self.first == len(self.shape) or self.random.random() < 0.5)
        self.apply(self.random.choice(["ReduceMean", "ReduceMax", "ReduceSum"]), self.constant(axes), keepdims=keeps)

    def add_softmax(self) -> None:
        self.apply(self.random.choice(["Softmax", "LogSoftmax"]), axis=self.axis())

    def add_norm(self) -> None:
        axis, kind = self.axis(), self.random.randrange(3)
        if kind == 0 or not self.is_image():
            weights = self.weight(self.shape[axis:]), self.weight(self.shape[axis:])
            self.apply("LayerNormalization", *weights, axis=axis, epsilon=0.1)
        else:
            channels = [self.weight(self.shape[1:2], 0.5) for _ in range(2 * kind)]
            self.apply("InstanceNormalization" if kind == 1 else "BatchNormalization", *channels, epsilon=0.1)

    def add_product(self) -> None:
        batch = self.random.choice([[], [], self.shape[:-2]])
        self.apply("MatMul", self.weight([*batch, self.shape[-1], self.random.choice([1, 4, 6])]))

    def add_convolution(self) -> None:
        if not self.is_image():
            return
        rank, channels = len(self.shape) - 2, self.shape[1]
        sizes, strides, dilations = self.each(rank, 1, 3), self.each(rank, 1, 2), self.each(rank, 1, 2)
        extents = [(size - 1) * dilation + 1 for size, dilation in zip(sizes, dilations, strict=True)]
        window: dict[str, Any] = {"strides": strides, "dilations": dilations}
        if self.random.random() < 0.3:
            pads = [self.random.randint(0, (extent - 1) // 2) for extent in 2 * extents]
            extras = [self.random.randrange(stride) for stride in strides]
            self.apply("ConvTranspose", self.weight([channels, 4, *sizes]), pads=pads, output_padding=extras, **window)
            return
        groups = self.random.choice([1, channels, math.gcd(channels, 2)])
        pads = [extent // 2 + self.random.randint(0, 1) for extent in 2 * extents]
        weights = self.weight([2 * groups, channels // groups, *sizes]), self.weight([2 * groups])
        self.apply("Conv", *weights, group=groups, pads=pads, **window)

    def add_pooling(self) -> None:
        if not self.is_image():
            return
        sizes = [self.random.randint(1, min(3, size)) for size in self.shape[2:]]
        window: dict[str, Any] = {"kernel_shape": sizes, "strides": self.each(len(sizes), 1, 3)}
        window |= {"pads": [self.random.randrange(size) for size in 2 * sizes], "ceil_mode": self.random.randint(0, 1)}
        if self.random.random() < 0.5:
            self.apply("MaxPool", **window)
        else:
            counts_padding = self.random.randint(0, 1)
            if counts_padding:
                window["pads"] = 2 * len(sizes) * [min(window["pads"][0], min(sizes) - 1)]
            self.apply("AveragePool", count_include_pad=counts_padding, **window)

    def add_resize(self) -> None:
        if len(self.shape) == 4:
            scales = np.array([1, 1, *self.each(2, 1, 3)], np.float32)
            self.apply("Resize", "", self.constant(scales), mode=self.random.choice(["nearest", "linear"]))


def random_model(seed: int) -> Any:
    chain = Chain(seed)
    steps: list[Callable[[], None]] = [getattr(chain, name) for name in dir(chain) if name.startswith("add_")]
    steps += 2 * [chain.add_transpose, chain.add_reshape, chain.add_arithmetic]
    while len(chain.shapes) < 8 and math.prod(chain.shape) < 40_000:
        chain.random.choice(steps)()
    for name in dict.fromkeys([chain.last, chain.random.choice(list(chain.shapes)[1:])]):
        chain.model.graph.output.append(helper.make_tensor_value_info(name, 1, chain.shapes[name]))
    return chain.model
