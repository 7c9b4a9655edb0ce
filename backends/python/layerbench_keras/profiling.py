"""Profiles a Keras model under the names of its layers."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import keras
from layerbench_worker.framework import Profiled
from layerbench_worker.job import Job
from layerbench_worker.marks import marking_calls
from layerbench_worker.protocol import Json

#: For the ops outside all layers, such as those of a loss.
TOP_LEVEL = "(top level)"


def profile_by_layer(
    job: Job, names: Mapping[Any, str], top_name: str, trains: bool, calls: int, before_call: Callable[[], None]
) -> Json:
    """`names` are those of layers and operations. Those without one count as a part of their caller."""
    by_id = {id(layer): name for layer, name in names.items()}
    marking = functools.partial(marking_calls, keras.Operation, "__call__", by_id)
    time_calls = functools.partial(job.time_calls, before_call)
    scopes = {layer.name: name for layer, name in names.items()}
    return job.framework.profile(Profiled(job.program, time_calls, marking, top_name, trains, scopes=scopes), calls)
