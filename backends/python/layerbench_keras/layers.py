"""Builds the real Keras layer or model that a `prepare` request spells out, or the op for a case that has no layer."""

import inspect
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import keras
import numpy as np
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json, unsupported

from . import language, quantized
from .framework import Subject
from .margins import with_margins
from .operations import OPERATIONS, OWN_LAYERS, Operation, unary

#: Arguments that a case lists with the layer's, but that Keras takes in the call.
_CALL_ARGUMENTS = ("use_causal_mask", "return_attention_scores", "mask", "attention_mask")


@dataclass(frozen=True)
class Step:
    """One call of a layer. Tensors are numbered: first the inputs, and then the output of each step."""

    call: Operation
    inputs: Sequence[int]
    #: Symbolic tensors, with the shapes and types of its inputs.
    operands: Sequence[Any]
    #: How often TimeDistributed calls the layer that it wraps.
    repeats: int = 1


@dataclass(frozen=True)
class Built:
    subject: Subject
    #: In Keras's order.
    layers: list[Any]
    #: The same layers one by one and in training mode, with the numbers of the outputs.
    steps: Sequence[Step] = ()
    outputs: Sequence[int] = ()
    #: The user's names of the layers and operations.
    names: dict[Any, str] = field(default_factory=dict)

    @property
    def weights(self) -> list[Any]:
        return [weight for layer in self.layers for weight in quantized.weights_of(layer)]


class _Blank(keras.initializers.Initializer):  # type: ignore[misc]
    """The weights are overwritten anyway, and Keras's own initializers take longer than all other set-up."""

    def __call__(self, shape: tuple[int, ...], dtype: str = "float32") -> Tensor:
        return keras.ops.convert_to_tensor(np.zeros(shape, np.float32), dtype)

    def get_config(self) -> Json:
        return {}


def _argument(name: str, value: Any, initializer: object) -> Any:
    if isinstance(value, dict):  # a wrapper may copy its layer through a configuration, which knows only Keras's own
        return construct(value["layer"], value["arguments"], initializer and "zeros")
    if name.endswith("activation") or name == "function":
        return unary(value)
    return tuple(_argument(name, each, initializer) for each in value) if isinstance(value, list) else value


def _stack(arguments: Json, initializer: object) -> Any:
    layers = [_argument("layer", arguments["layer"], initializer)]
    for _ in range(arguments["depth"] - 1):
        layers += [keras.layers.Dropout(arguments["dropout"])] if "dropout" in arguments else []
        layers.append(_argument("layer", arguments["layer"], initializer))
    return keras.Sequential(layers)


def construct(name: str, arguments: Json, initializer: object = None) -> Any:
    """Without an initializer, each weight has Keras's own."""
    if name == "Stack":
        return _stack(arguments, initializer)
    kind: Any = OWN_LAYERS.get(name) or language.LAYERS.get(name) or getattr(keras.layers, name, None)
    if kind is None:
        raise unsupported(f"Keras {keras.__version__} has no layer {name}.")
    if "ZeroPadding" not in name and not isinstance(arguments.get("padding", ""), str):
        return with_margins(construct(name, arguments | {"padding": "valid"}, initializer), arguments["padding"])
    parameters = inspect.signature(kind.__init__).parameters if initializer else ()
    blanks = {each: initializer for each in parameters if each.endswith("_initializer")}
    given = {key: _argument(key, value, initializer) for key, value in arguments.items() if key != "trainable"}
    make: Any = quantized.dense if name == "Dense" else kind
    return make(**blanks, **given)


def is_frozen(call: Json) -> bool:
    arguments = call["arguments"]
    wrapped = [each for each in arguments.values() if isinstance(each, dict)]
    return arguments.get("trainable") is False or any(map(is_frozen, wrapped))


def subject_of(apply: Operation, layers: list[Any], frozen: list[Any], is_random: bool, outputs: int = 1) -> Subject:
    """Freezes layers that are built by now, since a constructor's `trainable` misses those that it builds later."""
    for layer in frozen:
        layer.trainable = False
    fixed = [weight for layer in frozen for weight in layer.weights]
    fixed_ids = set(map(id, fixed))
    return Subject(
        apply,
        [weight for layer in layers for weight in layer.trainable_weights],
        [each for layer in layers for each in layer.non_trainable_variables if id(each) not in fixed_ids],
        is_random,
        outputs > 1,
        fixed,
    )


def element_type(description: Json) -> str:
    return "int32" if description["dtype"] == "i32" else str(keras.config.dtype_policy().compute_dtype)


def caller(layer: Any, input_count: int, options: Json) -> Operation:
    """A layer as a function of its input tensors."""
    attends = "query" in inspect.signature(layer.call).parameters
    if not attends and input_count > 1:
        return lambda *tensors: layer(list(tensors), **options)
    if attends and input_count == 1:
        return lambda query: layer(query, query, **options)
    return lambda *tensors: layer(*tensors, **options)


def split_arguments(call: Json) -> tuple[Json, Json]:
    arguments = dict(call["arguments"])
    return arguments, {key: arguments.pop(key) for key in _CALL_ARGUMENTS if key in arguments}


def _training_step(layer: Any, options: Json, inputs: Sequence[int], operands: Sequence[Any]) -> Step:
    inner, depth = layer, 0
    while isinstance(inner, keras.layers.TimeDistributed):
        inner, depth = inner.layer, depth + 1
    if "training" in inspect.signature(layer.call).parameters:
        options = {**options, "training": True}
    return Step(caller(layer, len(operands), options), inputs, operands, math.prod(operands[0].shape[1 : 1 + depth]))


def _build_model(description: Json, inputs: list[Json], is_training: bool, is_random: bool) -> Built:
    """Only from the names of Keras's own layers, whose arguments the catalogue has checked."""
    tensors = [keras.Input(batch_shape=each["shape"], dtype=element_type(each)) for each in inputs]
    owners: dict[int, Any] = {}
    steps = []
    for step in description["steps"]:
        arguments, options = split_arguments(step)
        operands = [tensors[number] for number in step["inputs"]]
        if step["layer"] in OPERATIONS:
            steps.append(Step(OPERATIONS[step["layer"]](arguments), step["inputs"], operands))
            tensors.append(steps[-1].call(*operands))
            continue
        if step["owner"] not in owners:
            owners[step["owner"]] = construct(step["layer"], arguments, _Blank())
        tensors.append(caller(owners[step["owner"]], len(operands), options)(*operands))
        if is_random:
            steps.append(_training_step(owners[step["owner"]], options, step["inputs"], operands))

    outputs = tuple(tensors[number] for number in description["outputs"])
    model = keras.Model(tuple(tensors[: len(inputs)]), outputs if len(outputs) > 1 else outputs[0])
    ordered = [owners[number] for number in sorted(owners)]
    frozen = [owners[number] for number in sorted({step["owner"] for step in description["steps"] if is_frozen(step)})]
    subject = subject_of(lambda *given: model(given, training=is_training), ordered, frozen, is_random, len(outputs))
    names: dict[Any, str] = {}
    for step, tensor in zip(description["steps"], tensors[len(inputs) :], strict=True):
        names.setdefault(tensor._keras_history.operation, step.get("name") or step["layer"])
    return Built(subject, ordered, steps if is_random else (), description["outputs"], names)


def without_cudnn(described: Any) -> Any:
    """A request, or a part of one, with `use_cudnn=False` for each LSTM and GRU in it."""
    if isinstance(described, list):
        return [without_cudnn(each) for each in described]
    if not isinstance(described, dict):
        return described
    changed = {key: without_cudnn(value) for key, value in described.items()}
    if changed.get("layer") in ("LSTM", "GRU"):
        changed["arguments"]["use_cudnn"] = False
    return changed


def build(request: Json, inputs: list[Json]) -> Built:
    is_training = request["pass"] != "forward"
    is_random = request["random"] or "drawing_steps" in request
    if "model" in request:
        return _build_model(request["model"], inputs, is_training, is_random)
    name, (arguments, options) = request["layer"], split_arguments(request)
    if name in OPERATIONS:
        return Built(Subject(OPERATIONS[name](arguments)), [])
    if is_training and not request["has_backward"]:
        raise unsupported("It has no backward pass.")

    layer = construct(name, arguments, _Blank())
    if (is_training or request["random"]) and "training" in inspect.signature(layer.call).parameters:
        options["training"] = True
    call = caller(layer, len(inputs), options)
    operands = [keras.KerasTensor(each["shape"], element_type(each)) for each in inputs]
    count = len(keras.tree.flatten(call(*operands)))
    subject = subject_of(call, [layer], [layer] if is_training and is_frozen(request) else [], is_random, count)
    return Built(
        subject,
        [layer],
        [_training_step(layer, options, range(len(inputs)), operands)],
        [len(inputs)],
        {layer: name},
    )
