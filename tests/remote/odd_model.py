"""Writes ONNX files into the current folder: one with external data and an awkward path, and two of one name."""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

random = np.random.default_rng(0)


def save(name, **options):
    graph = helper.make_graph(
        [helper.make_node("MatMul", ["x", "w"], ["y"])],
        "graph",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, [2, 64])],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(random.normal(size=(64, 32)).astype("f4"), "w")],
    )
    Path(name).parent.mkdir()
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9), name, **options)


save("-a `touch x`;'b'/m $(touch x).onnx", save_as_external_data=True, location="the weights")
save("old/m.onnx")
save("new/m.onnx")
np.save("x.npy", random.normal(size=(2, 64)).astype("f4"))
