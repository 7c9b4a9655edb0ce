"""Writes the ONNX files that onnx_reading_test.cpp reads: reading_cases.py KIND FOLDER [COUNT].

Each case is a folder with model.onnx, inputs/NAME.npy and expected/N.npy. The expected outputs are the ONNX project's
for its node tests, PyTorch's for exports, and otherwise those of ONNX Runtime without optimisations.
"""

import contextlib
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper
from reading_random_models import random_model


class Case(NamedTuple):
    name: str
    model: Any
    inputs: dict[str, Any]
    expected: list[Any]


def answered(name: str, model: Any, inputs: dict[str, Any]) -> Case:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    return Case(name, model, inputs, onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, inputs))


def drawn(value: Any, random: Any) -> Any:
    """Integers are 0 or 1, which suits both ids and masks. A mask hides its last example whole."""
    kind = value.type.tensor_type
    shape = [size.dim_value for size in kind.shape.dim]
    if kind.elem_type == onnx.TensorProto.FLOAT:
        return random.uniform(-1, 1, shape).astype(np.float32)
    numbers = random.integers(0, 2, shape).astype(onnx.helper.tensor_dtype_to_np_dtype(kind.elem_type))
    if value.name == "mask":
        numbers[-1] = 0
    return numbers


def written_cases() -> Iterator[Case]:
    """An input whose name begins with a capital becomes a weight."""
    text = Path(__file__).with_name("reading_models.txt").read_text()
    for opset, graph in re.findall(r"^opset (\d+) (.*?^})", text, re.MULTILINE | re.DOTALL):
        model = onnx.parser.parse_model(f'<ir_version: 10, opset_import: ["" : {opset}]> {graph}')
        random = np.random.default_rng(1)
        inputs = {value.name: drawn(value, random) for value in model.graph.input}
        model = with_constants(model, {name: inputs.pop(name) for name in list(inputs) if name[0].isupper()})
        yield answered(model.graph.name, model, inputs)


def with_constants(model: Any, constants: dict[str, Any]) -> Any:
    changed = onnx.ModelProto.FromString(model.SerializeToString())
    changed.ir_version = max(model.ir_version, 4)
    del changed.graph.input[:]
    changed.graph.input.extend(value for value in model.graph.input if value.name not in constants)
    changed.graph.initializer.extend(numpy_helper.from_array(array, name) for name, array in constants.items())
    return changed


def random_cases(count: int) -> Iterator[Case]:
    for seed in range(count):
        model = random_model(seed)
        inputs = {value.name: drawn(value, np.random.default_rng(seed)) for value in model.graph.input}
        yield answered(f"seed_{seed}", model, inputs)


def node_cases() -> Iterator[Case]:
    """Each also with all inputs but the first as constants, since that is how models have their weights and axes."""
    for folder in sorted((Path(onnx.__file__).parent / "backend/test/data/node").iterdir()):
        model = onnx.load(folder / "model.onnx")
        types = [value.type.tensor_type.elem_type for value in [*model.graph.input, *model.graph.output]]
        if not all(0 < kind < onnx.TensorProto.COMPLEX64 and kind != onnx.TensorProto.STRING for kind in types):
            continue
        inputs, expected = (
            [numpy_helper.to_array(onnx.load_tensor(path)) for path in sorted(folder.glob(f"test_data_set_0/{kind}_*"))]
            for kind in ("input", "output")
        )
        named = [(value.name, array) for value, array in zip(model.graph.input, inputs, strict=False)]
        yield Case(folder.name, model, dict(named), expected)
        if len(named) > 1:
            yield Case(f"{folder.name}_of_constants", with_constants(model, dict(named[1:])), dict(named[:1]), expected)


def exported_cases() -> Iterator[Case]:
    import torch
    from reading_architectures import architectures

    torch.set_num_threads(1)
    for name, module, inputs, exports in architectures():
        with torch.no_grad():
            expected = [output.numpy() for output in module(*inputs.values())]
        axes = {key: {0: "batch", **({1: "sequence"} if value.dim() == 2 else {})} for key, value in inputs.items()}
        for exporter, opset in exports:
            file = io.BytesIO()
            settings = {"input_names": list(inputs), "opset_version": opset}
            arguments = tuple(inputs.values())
            with contextlib.redirect_stdout(sys.stderr):
                if exporter != "script":
                    shapes = [dict.fromkeys(sizes, torch.export.Dim.DYNAMIC) for sizes in axes.values()]
                    settings |= {"dynamic_shapes": [tuple(shapes)], "optimize": exporter == "dynamo"}
                    model = torch.onnx.export(module, arguments, verbose=False, **settings).model_proto
                else:
                    torch.onnx.export(module, arguments, file, dynamo=False, dynamic_axes=axes, **settings)
                    model = onnx.load_from_string(file.getvalue())
            for batch in (1, 3):
                given = {key: value.numpy()[:batch] for key, value in inputs.items()}
                yield Case(
                    f"{name}_{exporter}_{opset}_batch_{batch}", model, given, [each[:batch] for each in expected]
                )


def write(case: Case, folder: Path) -> None:
    for part in ("inputs", "expected"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    onnx.save(case.model, folder / "model.onnx")
    for name, array in case.inputs.items():
        np.save(folder / "inputs" / f"{name}.npy", array)
    for number, array in enumerate(case.expected):
        np.save(folder / "expected" / f"{number}.npy", np.ascontiguousarray(array))


def main(kind: str, folder: str, count: str = "0") -> None:
    kinds = {
        "written": written_cases(),
        "random": random_cases(int(count)),
        "nodes": node_cases(),
        "exported": exported_cases(),
    }
    for case in kinds[kind]:
        write(case, Path(folder, case.name))


if __name__ == "__main__":
    main(*sys.argv[1:])
