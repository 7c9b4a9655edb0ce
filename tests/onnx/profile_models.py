"""Makes the files that onnx_profile_test.cpp gives to the worker: profile_models.py FOLDER."""

import logging
import os
import sys

import onnx
from onnx_files import model_of
from onnxruntime import quantization

GRAPHS = {
    "residual": """(float[1, 16, 8, 8] x) => (float[1, 16, 8, 8] y) {
        [first] a = Conv<pads = [1, 1, 1, 1]>(x, weight_16x16x3x3_1)
        [first_gate] b = Relu(a)
        [second] c = Conv<pads = [1, 1, 1, 1]>(b, weight_16x16x3x3_2)
        [shortcut] d = Add(c, b)
        [second_gate] e = Relu(d)
        [third] y = Conv(e, weight_16x16x1x1) }""",
    "dense": """(float[256, 512] x) => (float[256, 2] y)
        <float root = {1.4142135}, float one = {1}, float half = {0.5}> {
        [huge] a = MatMul(x, weight_512x2048)
        [narrow] b = MatMul(a, weight_2048x4)
        [divide] c = Div(b, root)
        [erf] d = Erf(c)
        [shift] e = Add(d, one)
        [weigh] f = Mul(b, e)
        [halve] g = Mul(f, half)
        [head] h = Gemm(g, weight_4x2, weight_2)
        y = Softmax(h) }""",
    "looping": """(float[64, 64] x) => (float[64, 64] y) <int64 count = {20}, bool go = {1}> {
        [before] a = Tanh(x)
        [loop] y = Loop(count, go, a) <body = body (int64 i, bool on, float[64, 64] h)
                                            => (bool still, float[64, 64] k) {
            still = Identity(on)
            [inner] k = MatMul(h, weight_64x64) }> }""",
    # These hand their inputs back. Seeded inputs go by the order of their names.
    "ab": "(float[3] a, float[3] b) => (float[3] y, float[3] z) { y = Identity(a) z = Identity(b) }",
    "dc": "(double[3] d, double[3] c) => (double[3] y, double[3] z) { y = Identity(d) z = Identity(c) }",
    "sum": "(float[2, 3] a, float[2, 3] b) => (float[2, 3] y, float[2, 3] z) { y = Sub(a, b) z = Relu(b) }",
    "sum_swapped": "(float[2, 3] b, float[2, 3] a) => (float[2, 3] z, float[2, 3] y) { y = Sub(a, b) z = Relu(b) }",
    "wide_table": "(int64[1, 50] ids) => (float[1, 50, 2] y) { y = Gather(table_1000x2, ids) }",
    "narrow_table": "(int64[1, 50] ids) => (float[1, 50, 2] y) { y = Gather(table_10x2, ids) }",
    "many_ids": "(int64[50] ids) => (int64[50] y, float[] z) { y = Identity(ids) z = Gather(table_1000x2, ids) }",
    "few_ids": "(int32[50] ids) => (int32[50] y, float[] z) { y = Identity(ids) z = Gather(table_10x2, ids) }",
}


def main(folder: str) -> None:
    os.chdir(folder)
    for name, text in GRAPHS.items():
        onnx.save(model_of(text), f"{name}.onnx")
    logging.disable(logging.WARNING)
    for name in ("dense", "residual"):
        quantization.quantize_dynamic(f"{name}.onnx", f"{name}_int8.onnx", weight_type=quantization.QuantType.QUInt8)


if __name__ == "__main__":
    main(*sys.argv[1:])
