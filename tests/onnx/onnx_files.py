"""Makes the files that onnx_files_test.cpp gives to the worker: onnx_files.py FOLDER."""

import logging
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import external_data_helper, numpy_helper, parser
from onnxruntime import quantization

HEADER = '<ir_version: 8, opset_import: ["" : 17, "ai.onnx.ml" : 3, "local" : 1]>'

# The models that only hand their inputs back show what those were.
GRAPHS = {
    "echo": "(float[batch, 3] pixels) => (float[batch, 3] y) { y = Identity(pixels) }",
    "echo_ids": "(int64[n] ids) => (int64[n] y) { y = Identity(ids) }",
    "echo_text": "(string[n] text) => (string[n] y) { y = Identity(text) }",
    "pair": "(float[n] left, float[n] right) => (float[n] y) { y = Add(left, right) }",
    "stale_shape": "(float[batch, 3] x, int64[2] shape) => (float[1, 3] y) { y = Reshape(x, shape) }",
    "no_rank": "(float[] x) => (float[] y) { y = Relu(x) }",
    "named_sizes": """(int64[Batch_Size, seq] a, float[other, past] b, float[Batch_Size, total] c) => (float[] y)
        { y = Identity(c) }""",
    "unnamed_sizes": "(float[?, ?, 3] a, float[n, 2] b, float[m, m] c) => (float[] y) { y = Identity(a) }",
    "text_inputs": """(int64[2, 40] words, int64[2, 40] kinds, int64[2, 40] position_ids, int64[2, 40] keep,
        float[2, 40] attention_mask, int64[2, 40] shifted)
        => (int64[2, 40] words, int64[2, 40] kinds, int64[2, 40] position_ids, int64[2, 40] keep,
            float[2, 40] attention_mask, int64[2, 40] shifted, float[] a, float[] b, float[] c, float[] d, float[] e)
        <float one = {1}, int64 ten = {10}> {
            flat = Flatten(words)
            a = local.Embed(table_20x4, flat)
            b = Gather(table_2x4, kinds)
            c = Gather(table_64x4, position_ids)
            kept = Cast<to = 1>(keep)
            d = Sub(one, kept)
            moved = Add(shifted, ten)
            e = Gather(table_20x4, moved)
        }
        <domain: "local", opset_import: ["" : 17]> Embed (table, ids) => (rows) { rows = Gather(table, ids) }""",
    "number_inputs": """(float[99] logged, int32[99] divisor, uint8[500] image, int64[2] shape, int32[2] steps,
        float[5, 2, 3] x) => (float[99] logged, int32[99] divisor, uint8[500] image, int32[2] steps, float[] a,
        int32[99] b, float[] c, float[] d) {
            a = Log(logged)
            b = Div(divisor, divisor)
            c = Reshape(x, shape)
            d = RNN<hidden_size = 4>(x, weight_1x4x3, weight_1x4x4, "", steps)
        }""",
    "size_inputs": """(float[seq, batch, 2] x, int64[batch] x_lens, int64[1] n) => (int64[batch] x_lens, float[] y,
        int64[] counted) <int64[1] first = {0}, int64 zero = {0}, int64 one = {1}> {
            y = Slice(x, first, n)
            count = Squeeze(n)
            counted = Range(zero, count, one)
        }""",
    "no_inputs": "() => (float[2] y) { y = Constant<value = float[2] {3, 4}>() }",
    "default_input": "(float[2] x, float[2] bias) => (float[2] y) <float[2] bias = {10, 20}> { y = Mul(bias, bias) }",
    "types": """(bool[3] a, float16[3] b, double[3] c, string[3] d, int8[3] e, float f, float[0, 3] g)
        => (float[0, 3] q, bool[3] k, float16[3] l, double[3] m, float[3] n, string[3] o, float p, int8[3] r) {
            k = Not(a) l = Neg(b) m = Sqrt(c) n = Cast<to = 1>(d) o = Identity(d) p = Exp(f) q = Relu(g) r = Abs(e)
        }""",
    "loop": """(int64 trips, bool go, int64[3] ids) => (float[3, 4] y, float[?, 3, 4] all) {
            start = Gather(table_20x4, ids)
            y, all = Loop(trips, go, start) <body = step (int64 i, bool on, float[3, 4] old)
                => (bool still, float[3, 4] new, float[3, 4] each) {
                    still = Identity(on)
                    new = If(on) <then_branch = yes () => (float[3, 4] t) { t = MatMul(old, weight_4x4) },
                                  else_branch = no () => (float[3, 4] e) { e = Gather(table_2x4, ids) }>
                    each = Identity(new)
                }>
        }""",
    "sequences": """(float[2, 3] x, seq(float[2]) given) => (seq(float[1, 3]) parts, seq(map(int64, float)) classes,
        float[2] first) <int64 zero = {0}> {
            parts = SplitToSequence(x)
            classes = ai.onnx.ml.ZipMap<classlabels_int64s = [7, 8, 9]>(x)
            first = SequenceAt(given, zero)
        }""",
    "random": "(float[9] x) => (float[9] y) { noise = RandomNormalLike(x) y = Add(x, noise) }",
    "infinite": """(float[2] x) => (float[4] y) <float[4] a = {1, -1, 0, 6}, float[4] b = {0, 0, 0, 2}>
        { y = Div(a, b) }""",
    "infinite_wrong": """(float[2] x) => (float[4] y) <float[4] a = {1, 1, 0, 6}, float[4] b = {0, 0, 0, 2}>
        { y = Div(a, b) }""",
    "custom_op": "(float[2] x) => (float[2] y) { y = local.Mystery(x) }",
}

LAYERS = 6


def model_of(text: str) -> Any:
    """A name such as weight_4x3 or table_20x4 stands for a seeded initializer of that shape."""
    model = parser.parse_model(f"{HEADER} model {text}")
    words = "".join(letter if letter.isalnum() or letter == "_" else " " for letter in text).split()
    for number, name in enumerate(dict.fromkeys(word for word in words if word.startswith(("weight_", "table_")))):
        shape = [int(size) for size in name.split("_")[1].split("x")]
        values = np.random.default_rng(number).normal(size=shape) * np.sqrt(2 / np.prod(shape[1:]))
        model.graph.initializer.append(numpy_helper.from_array(values.astype(np.float32), name))
    return model


def network(results: str = "float[2, 32] y", ending: str = "y = Identity(scores)") -> Any:
    """Convolutions with shortcuts, and a product."""
    layers = "".join(
        f"c{i} = Conv<pads = [1, 1, 1, 1]>(h{i}, weight_16x16x3x3_{i}) r{i} = Relu(c{i}) h{i + 1} = Add(r{i}, h{i}) "
        for i in range(LAYERS)
    )
    return model_of(
        f"""(float[2, 16, 8, 8] h0) => ({results}) {{
            {layers} flat = Flatten(h{LAYERS}) scores = MatMul(flat, weight_1024x32) {ending} }}"""
    )


def with_fault(model: Any, channels: int) -> Any:
    """Some channels of one convolution are lost, as a kernel's wrong remainder loop would lose them."""
    faulty = onnx.ModelProto.FromString(model.SerializeToString())
    weight = next(each for each in faulty.graph.initializer if each.name.startswith("weight_16x16x3x3_3") and each.dims)
    values = numpy_helper.to_array(weight).copy()
    values[-channels:] = 0
    weight.CopyFrom(numpy_helper.from_array(values, weight.name))
    return faulty


def in_half(model: Any) -> Any:
    for weight in model.graph.initializer:
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), weight.name))
    for value in [*model.graph.input, *model.graph.output]:
        value.type.tensor_type.elem_type = onnx.TensorProto.FLOAT16
    return model


class Calibration:
    def __init__(self) -> None:
        images = np.random.default_rng(1).uniform(-1, 1, (4, 2, 16, 8, 8)).astype(np.float32)
        self.batches: Iterator[dict[str, Any]] = ({"h0": image} for image in images)

    def get_next(self) -> dict[str, Any] | None:
        return next(self.batches, None)


def write_networks() -> None:
    onnx.save(network(), "single.onnx")
    onnx.save(in_half(network()), "half.onnx")
    for name, opset in [("oldest", 7), ("newest", 22)]:
        model = network()
        model.opset_import[0].version = opset
        onnx.save(model, f"{name}.onnx")
    onnx.save(network("int64[2, 1, 8, 8] y", f"y = ArgMax<axis = 1>(h{LAYERS})"), "classes.onnx")
    # Each score comes twice, by two roads, so that rounding decides their order.
    ranking = f"""twice = Add(h{LAYERS}, h{LAYERS}) doubled = Flatten(twice) again = MatMul(doubled, weight_1024x32)
        once = Add(scores, scores) both = Concat<axis = 1>(once, again) count = Constant<value = int64[1] {{20}}>()
        best, places = TopK(both, count)"""
    onnx.save(network("float[2, 20] best, int64[2, 20] places", ranking), "ranked.onnx")
    fading = "tiny = Constant<value_float = 1e-12>() y = Mul(scores, tiny)"
    onnx.save(network(ending=fading), "faded.onnx")
    widened = model_of(
        """(float[2, 2] x) => (float[2, 2] y) <float16[2, 2] w = {15360, 15360, 0, 15360}>
        { wide = Cast<to = 1>(w) y = MatMul(x, wide) }"""
    )
    onnx.save(widened, "widened.onnx")
    logging.disable(logging.WARNING)
    unsigned = {"activation_type": quantization.QuantType.QUInt8, "weight_type": quantization.QuantType.QUInt8}
    for name, form in [("qdq", quantization.QuantFormat.QDQ), ("qoperator", quantization.QuantFormat.QOperator)]:
        quantization.quantize_static("single.onnx", f"{name}.onnx", Calibration(), quant_format=form, **unsigned)
    quantization.quantize_dynamic("single.onnx", "dynamic.onnx", weight_type=quantization.QuantType.QUInt8)
    picking = "count = Constant<value = int64[1] {1}>() best, place = TopK(scores, count) y = Sub(scores, best)"
    onnx.save(network(ending=picking), "picking.onnx")
    quantization.quantize_dynamic("picking.onnx", "routed.onnx", weight_type=quantization.QuantType.QUInt8)
    for name in ["single", "faded", "oldest", "newest", "half", "classes", "ranked", "qdq", "qoperator", "dynamic"]:
        is_quantised = name in ["qdq", "qoperator", "dynamic"]
        onnx.save(with_fault(onnx.load(f"{name}.onnx"), 2 if is_quantised else 1), f"{name}_wrong.onnx")


def write_external() -> None:
    """Four tensors of 1, 10, 100 and 1000 are added up, and each is stored in another part of the model."""
    text = """() => (float[2] y) <float[2] a = {1, 1}, bool yes = {1}> {
            b = Constant<value = float[2] {10, 10}>()
            c = If(yes) <then_branch = one () => (float[2] t) <float[2] inner = {100, 100}> { t = Identity(inner) },
                         else_branch = other () => (float[2] e) { e = Identity(a) }>
            d = local.Thousand()
            y = Sum(a, b, c, d)
        }
        <domain: "local", opset_import: ["" : 17]> Thousand () => (z) {
            z = Constant<value = float[2] {1000, 1000}>()
        }"""
    Path("models/data").mkdir(parents=True)

    def save(name: str, **locations: str) -> None:
        model = model_of(text)
        graph = model.graph
        tensors = {
            "graph": graph.initializer[0],
            "constant": graph.node[0].attribute[0].t,
            "subgraph": graph.node[1].attribute[0].g.initializer[0],
            "function": model.functions[0].node[0].attribute[0].t,
        }
        for place, tensor in tensors.items():
            data = numpy_helper.to_array(tensor).tobytes()
            Path(f"models/data/{place}.bin").write_bytes(b"skip" + data)
            tensor.ClearField("float_data")
            tensor.raw_data = data
            external_data_helper.set_external_data(tensor, locations.get(place, f"data/{place}.bin"), 4, len(data))
            tensor.ClearField("raw_data")
        Path(f"models/{name}.onnx").write_bytes(model.SerializeToString())

    save("external")
    onnx.save(network(), "models/network.onnx", save_as_external_data=True, location="network.bin")
    Path("beside.bin").write_bytes(bytes(12))
    Path("models/short.bin").write_bytes(bytes(11))
    Path("models/link.bin").symlink_to("../beside.bin")
    Path("models/up").symlink_to("..")
    for place in ["graph", "constant", "subgraph", "function"]:
        save(f"parent_{place}", **{place: "../beside.bin"})
    others = {"absolute": str(Path("beside.bin").resolve()), "linked_folder": "up/beside.bin", "folder": "data"}
    for name, location in {**others, "link": "link.bin", "missing": "gone.bin", "short": "short.bin"}.items():
        save(name, graph=location)


def write_bad_files() -> None:
    whole = Path("single.onnx").read_bytes()
    for name, content in {
        "empty": b"",
        "cut": whole[: len(whole) // 2],
        "pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
        "page": b"<!DOCTYPE html><html></html>",
        "zip": b"PK\3\4" + bytes(40),
        "words": b"This is no model.\n",
        "huge": whole[:2],
    }.items():
        Path(f"{name}.onnx").write_bytes(content)
    os.truncate("huge.onnx", 2**31 + 1)  # which takes no room
    os.mkfifo("pipe.onnx")
    Path("folder.onnx").mkdir()
    model = model_of(GRAPHS["echo"])
    model.ir_version = 60
    onnx.save(model, "later_ir.onnx")
    model.opset_import[0].version = 70
    onnx.save(model, "later_opset.onnx")


def write_arrays() -> None:
    rows = np.arange(6).reshape(2, 3)
    for name, array in {
        **{kind: rows.astype(kind) for kind in ["float64", "float32", "float16", "int64", "uint8"]},
        "big_endian": rows.astype(">f4"),
        "fortran": np.asfortranarray(rows.astype(np.float32)),
        "tenths": rows / 10,
        "flat": rows.ravel(),
        "turned": rows.T,
        "two": np.array([2, 3]),
        "halves": np.array([0.5, 1.5]),
        "objects": np.array([{}, None]),
        "unicode": np.array(["a", "größer", "大", "🙂"]),
        "utf8": np.array([text.encode() for text in ["a", "größer", "大", "🙂"]]),
    }.items():
        np.save(f"{name}.npy", array)
    Path("cut.npy").write_bytes(Path("float32.npy").read_bytes()[:-1])


def main(folder: str) -> None:
    os.chdir(folder)
    for name, text in GRAPHS.items():
        model = model_of(text)
        if name == "named_sizes":  # the text format cannot spell a formula
            model.graph.input[2].type.tensor_type.shape.dim[1].dim_param = "past + 2*seq"
        onnx.save(model, f"{name}.onnx")
    write_networks()
    write_external()
    write_bad_files()
    write_arrays()


if __name__ == "__main__":
    main(*sys.argv[1:])
