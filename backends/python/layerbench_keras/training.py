"""The losses and optimizers of the train pass."""

import dataclasses
from collections.abc import Callable
from typing import Any

import keras
from keras import ops
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import Json, unsupported

from .framework import Subject

#: Each gives the terms whose mean is Keras's loss of that name, so that a check can leave some of them out.
_TERMS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "mean_squared_error": lambda output, target: ops.square(output - target),
    "binary_crossentropy": lambda output, target: -(target * ops.log(output) + (1 - target) * ops.log(1 - output)),
    "categorical_crossentropy": lambda output, target: -target * ops.log(output),
}


def with_losses(subject: Subject, losses: list[str]) -> Subject:
    """Takes a target for each output as its last inputs."""

    def apply(*tensors: Tensor) -> Any:
        outputs, targets = subject.apply(*tensors[: -len(losses)]), tensors[-len(losses) :]
        if not subject.has_several_outputs:
            return _TERMS[losses[0]](outputs, targets[0])
        return tuple(_TERMS[name](*pair) for name, *pair in zip(losses, outputs, targets, strict=True))

    return dataclasses.replace(subject, apply=apply)


def optimizer_for(subject: Subject, training: Json) -> Any:
    """Keras has one Adam, which is as fused as the mode makes it."""
    if not subject.trainable:
        raise unsupported("It has no weights to train.")
    if keras.config.dtype_policy().compute_dtype != "float32":
        raise unsupported("Training in a half type would need a copy of the weights in f32.")
    kind = keras.optimizers.SGD if training["optimizer"] == "SGD" else keras.optimizers.Adam
    optimizer = kind(learning_rate=training["learning_rate"])
    optimizer.build(subject.trainable)
    return optimizer


def restart(optimizer: Any) -> None:
    for variable in optimizer.variables:
        if variable.name != "learning_rate":
            variable.assign(ops.zeros(variable.shape, variable.dtype))
