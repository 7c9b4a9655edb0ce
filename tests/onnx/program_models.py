"""Writes the small models and inputs of onnx_program_test.cpp into the current folder."""

import os

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

random = np.random.default_rng(0)


def save(name, nodes, inputs, weights, opset=18, **options):
    graph = helper.make_graph(
        nodes,
        "graph",
        [helper.make_tensor_value_info(*each) for each in inputs],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(random.normal(size=shape).astype("f4"), key) for key, shape in weights.items()],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=9), name, **options)


dense = [helper.make_node("MatMul", ["x", "w"], ["product"]), helper.make_node("Relu", ["product"], ["y"])]
save("dense.onnx", dense, [("x", TensorProto.FLOAT, ["N", 64])], {"w": (64, 32)})
save("fixed.onnx", dense, [("x", TensorProto.FLOAT, [2, 64])], {"w": (64, 32)})
save("future.onnx", dense, [("x", TensorProto.FLOAT, [2, 64])], {"w": (64, 32)}, opset=99)
save(
    "apart.onnx", dense, [("x", TensorProto.FLOAT, [2, 64])], {"w": (64, 32)}, save_as_external_data=True, location="w"
)
save(
    "text.onnx",
    [helper.make_node("Gather", ["table", "ids"], ["y"])],
    [("ids", TensorProto.INT64, ["batch", "seq"])],
    {"table": (50, 8)},
)
save(
    "odd.onnx",
    [helper.make_node("Det", ["x"], ["size"]), helper.make_node("Atan", ["size"], ["y"])],
    [("x", TensorProto.FLOAT, [3, 4, 4])],
    {},
)
save(
    "faded.onnx",
    [
        *dense[:1],
        helper.make_node("Constant", [], ["tiny"], value_float=1e-12),
        helper.make_node("Mul", ["product", "tiny"], ["y"]),
    ],
    [("x", TensorProto.FLOAT, [2, 64])],
    {"w": (64, 32)},
)
save(
    "zero.onnx",
    [*dense[:1], helper.make_node("Sub", ["product", "product"], ["y"])],
    [("x", TensorProto.FLOAT, [2, 64])],
    {"w": (64, 32)},
)
save(
    "masked.onnx",
    [
        *dense[:1],
        helper.make_node("Constant", [], ["mask"], value_floats=[-1e9] + [0.0] * 31),
        helper.make_node("Add", ["product", "mask"], ["y"]),
    ],
    [("x", TensorProto.FLOAT, [2, 64])],
    {"w": (64, 32)},
)
os.mkdir("other")
save("other/dense.onnx", dense, [("x", TensorProto.FLOAT, ["N", 64])], {"w": (64, 32)})
np.save("ids.npy", np.arange(15).reshape(3, 5))
