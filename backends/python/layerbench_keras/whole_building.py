"""Builds what only Keras can: a layer, a model from its description, or a model from the user's function."""

import copy
import inspect
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from unittest import mock

import keras
import numpy as np
from layerbench_worker import user_code
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import FailureError, Json, unsupported
from layerbench_worker.seeded import Array, Stream, seeded_tensor

from . import layers

MODEL_ERROR = "model_error"
#: Every whole number below it is exact in each data type.
_EXACT_IDS = 256
_OLDEST_SAFE_KERAS = (3, 12)
_ORTHOGONAL = keras.initializers.Orthogonal.__call__


@dataclass(frozen=True)
class Whole:
    layer: Any
    #: Takes the inputs, and gives any nest of tensors.
    call: Callable[..., Any]
    inputs: list[Array]
    #: The positions of those that hold numbers to compute with, as opposed to ids and masks.
    numeric: list[int]

    @property
    def states(self) -> list[Any]:
        """Of its stateful recurrent layers, which Keras does not list among their variables."""
        recurrent = [each for each in self.layer._flatten_layers() if isinstance(each, keras.layers.RNN)]
        return [state for each in recurrent if each.stateful for state in keras.tree.flatten(each.states)]


def _numbers(shape: list[int], number: int) -> Array:
    return seeded_tensor(np, {"shape": shape, "dtype": "f32", "low": -1, "high": 1}, Stream.INPUT, number)


def _ids(shape: list[int], number: int, count: int) -> Array:
    """From 1 up where there is room, since 0 is masked."""
    return 1 + seeded_tensor(np, {"shape": shape, "dtype": "i32", "low": 0, "high": count - 1}, Stream.INPUT, number)


def inner_layers(layer: Any) -> Iterator[Any]:
    for inner in layer.layers if isinstance(layer, keras.Model) else [layer]:
        yield from inner_layers(inner) if isinstance(inner, keras.Model) else [inner]


def _from_call(source: Json, is_training: bool) -> Whole:
    arguments, options = layers.split_arguments(source)
    layer, shapes = layers.construct(source["layer"], arguments), source["shapes"]
    is_table = isinstance(layer, keras.layers.Embedding)
    inputs = [_ids(each, n, layer.input_dim) if is_table else _numbers(each, n) for n, each in enumerate(shapes)]
    keys = shapes[min(1, len(shapes) - 1)][1:2]
    masks = {"mask": shapes[0][:2], "attention_mask": shapes[0][:2] + keys}
    masks = {name: shape for name, shape in masks.items() if options.pop(name, False)}
    if is_training and "training" in inspect.signature(layer.call).parameters:
        options["training"] = True

    def call(*tensors: Tensor) -> Any:
        given = dict(zip(masks, tensors[len(shapes) :], strict=True))
        return layers.caller(layer, len(shapes), options | given)(*tensors[: len(shapes)])

    numeric = [] if is_table else list(range(len(shapes)))
    return Whole(layer, call, inputs + [np.ones(shape, bool) for shape in masks.values()], numeric)


def _tables_of(tensor: Any) -> list[int]:
    """The sizes of the embeddings that look this input up, directly or after steps without weights."""
    sizes, seen, waiting = [], set(), [tensor]
    while waiting:
        current = waiting.pop()
        for node in current._keras_history.operation._outbound_nodes:
            places = [place for place, each in enumerate(node.input_tensors) if each is current]
            if not places or (id(node), places[0]) in seen:
                continue
            seen.add((id(node), places[0]))
            operation = getattr(node.operation, "layer", node.operation)
            if isinstance(operation, keras.layers.Embedding):
                sizes.append(operation.input_dim)
            elif isinstance(operation, keras.Model):
                waiting += operation.inputs[places[0] : places[0] + 1]
            elif not getattr(operation, "weights", None):
                waiting += node.outputs
    return sizes


def _input_entries(config: Json) -> list[Json]:
    """Those of the input layers, in the order of the case's shapes."""
    entries = config["config"]["layers"]
    if config["class_name"] == "Functional":
        names = [each for each in keras.tree.flatten(config["config"]["input_layers"]) if isinstance(each, str)]
        return [next(entry for entry in entries if entry["name"] == name) for name in names]
    if entries[0]["class_name"] != "InputLayer":
        entries.insert(0, {"module": "keras.layers", "class_name": "InputLayer", "config": {}})
    return [entries[0]]


def _retype_inputs(entry: Json) -> None:
    config = entry["config"]
    if entry["class_name"] == "InputLayer" and "float" in (config.get("dtype") or "float"):
        config["dtype"] = keras.config.dtype_policy().compute_dtype
    for inner in config["layers"] if entry["class_name"] in ("Functional", "Sequential") else ():
        _retype_inputs(inner)


def _from_config(source: Json, is_training: bool) -> Whole:
    """The program has made sure that the description holds nothing but Keras's own classes."""
    if tuple(map(int, keras.__version__.split(".")[:2])) < _OLDEST_SAFE_KERAS:
        raise unsupported(f"Loading a model's description safely needs Keras 3.12 or later, not {keras.__version__}.")
    config = copy.deepcopy(source["config"])
    for entry, shape in zip(_input_entries(config), source["shapes"], strict=True):
        entry["config"]["batch_shape"] = shape
    _retype_inputs(config)
    model = keras.saving.deserialize_keras_object(config, safe_mode=True)

    inputs, numeric = [], []
    for number, (tensor, shape) in enumerate(zip(model.inputs, source["shapes"], strict=True)):
        if tensor.dtype == "string":
            raise unsupported("It takes text. Give it a real example, through --model FILE.py:NAME.")
        tables, is_float = _tables_of(tensor), "float" in tensor.dtype
        if is_float and not tables:
            numeric.append(number)
            inputs.append(_numbers(shape, number))
            continue
        count = min([*tables, _EXACT_IDS] if is_float and source["is_half"] else tables, default=2)
        inputs.append(_ids(shape, number, count).astype("float32" if is_float else tensor.dtype))

    def call(*tensors: Tensor) -> Any:
        nest = model.input if len(tensors) > 1 else tensors[0]
        return model(keras.tree.pack_sequence_as(nest, tensors), training=is_training)

    return Whole(model, call, inputs, numeric)


def _resized(array: Array, batch: int) -> Array:
    return np.resize(array, (batch, *array.shape[1:])) if array.ndim else array


def _from_function(source: Json, is_training: bool) -> Whole:
    function, parameters = user_code.function_of(source, MODEL_ERROR), user_code.parameters_of(source)
    own = user_code.taken_by(function, parameters)
    if unknown := sorted(parameters.keys() - own.keys() - {"batch"}):
        raise FailureError("failed", MODEL_ERROR, f"'{source['name']}' has no parameter '{unknown[0]}'.")
    made = function(**own)
    if not (isinstance(made, tuple | list) and len(made) == 2 and isinstance(made[0], keras.layers.Layer)):
        raise FailureError("failed", MODEL_ERROR, f"'{source['name']}' must return a Keras 3 model and its inputs.")
    model, example = made[0], tuple(made[1]) if isinstance(made[1], tuple | list) else (made[1],)
    inputs = [np.asarray(keras.ops.convert_to_numpy(leaf)) for leaf in keras.tree.flatten(example)]
    if "batch" in parameters and "batch" not in own:
        inputs = [_resized(each, parameters["batch"]) for each in inputs]
    options = {"training": is_training} if "training" in inspect.signature(model.call).parameters else {}
    takes_one_nest = len(example) > 1 and isinstance(model, keras.Function)

    def call(*tensors: Tensor) -> Any:
        given = keras.tree.pack_sequence_as(example, tensors)
        return model(list(given), **options) if takes_one_nest else model(*given, **options)

    return Whole(model, call, inputs, [number for number, each in enumerate(inputs) if "float" in each.dtype.name])


def tensors_of(arrays: list[Array]) -> list[Tensor]:
    """Floats get the type that the layers compute in."""
    numbers = keras.config.dtype_policy().compute_dtype
    return [
        keras.ops.cast(keras.ops.convert_to_tensor(each, keras.config.floatx()), numbers)
        if "float" in each.dtype.name
        else keras.ops.convert_to_tensor(each)
        for each in arrays
    ]


def _rescale_in_next_call(layer: Any, kernel: Any) -> None:
    def call(*arguments: Any, **named: Any) -> Any:
        del layer.call
        with mock.patch.dict(vars(layer), activation=keras.activations.linear):
            sums = keras.ops.cast(layer.call(*arguments), "float32")
        size = math.sqrt(float(keras.ops.mean(keras.ops.square(sums))))
        if 0 < size < math.inf:
            kernel.assign(kernel / size)
        return layer.call(*arguments, **named)

    layer.call = call


def keep_activations_ordinary(whole: Whole) -> None:
    """With Keras's initial weights, a deep model's outputs fade until they show nothing of its work. So one call
    scales each dense and convolution kernel to give outputs of size 1."""
    for layer in inner_layers(whole.layer):
        kernels = [weight for weight in layer.weights if weight.name.endswith("kernel")]
        if kernels and hasattr(layer, "activation") and not isinstance(layer, keras.layers.RNN):
            _rescale_in_next_call(layer, kernels[-1])
    whole.call(*tensors_of(whole.inputs))


def _orthogonal_by_way_of_singles(initializer: Any, shape: tuple[int, ...], dtype: str | None = None) -> Tensor:
    """No framework has a QR decomposition in a half type."""
    return keras.ops.cast(_ORTHOGONAL(initializer, shape, "float32"), dtype or keras.config.floatx())


def build(source: Json, is_training: bool) -> Whole:
    """In the data type of Keras's policy. Each call of it makes new layers."""
    random.seed(0)  # from which Keras's initializers take their seeds
    np.random.seed(0)
    make = _from_function if "file" in source else _from_config if "config" in source else _from_call
    with mock.patch.object(keras.initializers.Orthogonal, "__call__", _orthogonal_by_way_of_singles):
        whole = make(source, is_training)
        if not whole.layer.built:
            whole.call(*tensors_of(whole.inputs))
    types = {weight.dtype for weight in whole.layer.weights if "float" in weight.dtype}
    if types and (wanted := keras.config.dtype_policy().variable_dtype) not in types:
        raise unsupported(
            f"It keeps its weights in {min(types)}, as a loaded model does, and does not run in {wanted}."
        )
    if "layer" in source and layers.is_frozen(source):
        whole.layer.trainable = False
    return whole
