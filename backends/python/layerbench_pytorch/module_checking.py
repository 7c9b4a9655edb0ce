"""The answer that a module is held against: that of a copy in float64, and how far rounding can move it."""

import math
import random
from collections.abc import Iterable
from typing import Any

import torch
from layerbench_worker.framework import Tensor
from layerbench_worker.protocol import FailureError, Json, failure_from, traceback_end, unsupported

from .module_arranging import SAME_OUTPUTS_WITHIN, Arrangement
from .module_example import Example, outputs_agree, outputs_in, tensors_in
from .module_passes import EPSILON, LEARNING_RATE, Step
from .module_rounding import Errors, Watch, in_float64, without_fast_path
from .module_state import undoing_changes
from .tensors import sketch_of

Tensors = dict[str, Tensor]

#: tf32 has the precision of f16.
_JUDGED_TYPES = {"f32": torch.float32, "bf16": torch.bfloat16, "f16": torch.float16, "tf32": torch.float16}
#: Sums across threads may differ in their last digits from call to call. This is a tenth of the check's tolerance.
_REPEATABLE_WITHIN = 1e-5
#: A contender's errors are other ones than those that we add, and may be larger.
_ROUNDING_MARGIN = 3
#: Magnified errors cross more ties and kinks than a contender can, so less margin will do.
_CROSSING_MARGIN = 1.5
_HIGHEST_MASK = -9000
#: The code of a failure to answer, where the other contenders' answers would prove nothing either.
_BLIND = "unchecked"


def numbered(kind: str, tensors: Iterable[Tensor]) -> Tensors:
    return {f"{kind}_{number}": tensor for number, tensor in enumerate(tensors)}


def _generator_states() -> tuple[Any, ...]:
    on_gpu = torch.cuda.get_rng_state().tolist() if torch.cuda.is_initialized() else None
    return torch.get_rng_state().tolist(), on_gpu, random.getstate()


def _outputs_of_spare_call(arrangement: Arrangement) -> list[Tensor]:
    """In training mode, a call changes such buffers as the statistics of batch norms."""
    with undoing_changes(arrangement.example):
        return arrangement.eager_outputs()


def _require_one_answer(arrangement: Arrangement, is_training: bool) -> None:
    """Two calls also show a generator or a state that is out of our sight."""
    states = _generator_states()
    if not (outputs := _outputs_of_spare_call(arrangement)):
        raise unsupported("The model returns no tensors.")
    if _generator_states() != states:
        where = "training, as dropout does, and they differ between types and modes" if is_training else "eval mode"
        raise unsupported(f"The model draws random numbers in {where}.")
    if not outputs_agree(outputs, _outputs_of_spare_call(arrangement), _REPEATABLE_WITHIN):
        raise unsupported("The model returns other numbers in each call.")


def _computed(example: Example, is_training: bool, errors: Errors | None = None) -> Tensors:
    copy = example.copy_on_host(torch.float64)
    if errors:
        for tensor in tensors_in(copy):
            if tensor.is_floating_point() and tensor.layout == torch.strided:
                errors.round(tensor.detach())
    step = Step(copy, copy.call) if is_training else None
    with torch.set_grad_enabled(is_training), in_float64(errors):
        outputs = step() if step else outputs_in(copy.call())
    tensors = numbered("output", outputs) | (step.gradients() if step else {})
    return {name: tensor.detach().double() for name, tensor in tensors.items()}


def _require_no_mask(outputs: list[Tensor]) -> None:
    """A mask is a very low number that stands for minus infinity. It would set the unit of all errors."""
    lowest = min((float(each.min()) for each in outputs if each.numel()), default=0.0)
    if lowest <= _HIGHEST_MASK:
        rest = max(float((each * (each > lowest / 2)).abs().max()) for each in outputs if each.numel())
        if 0 < rest < -lowest / 100:
            detail = f"Its outputs are masked with {lowest:.0e}, beside which errors in the rest would not show."
            raise FailureError("unsupported", _BLIND, detail)


def _first_update(gradient: Tensor) -> Tensor:
    """Adam's first step, over its learning rate."""
    return -gradient / (gradient.abs() + EPSILON)


def _slack_of_update(exact: Tensor, moved: Tensor) -> float:
    """Adam takes a whole step however small a gradient is. Where rounding makes up much of one, any step is right."""
    errors = (moved - exact).abs()
    reach = errors.clamp(min=float(errors.square().mean().sqrt())) * (errors > 0)
    is_unsure = _ROUNDING_MARGIN * reach > exact.abs()
    smooth = ((_first_update(moved) - _first_update(exact)) * ~is_unsure).norm()
    return 2 * math.sqrt(int(is_unsure.sum())) + _ROUNDING_MARGIN * float(smooth)


class _Answer:
    def __init__(self, exact: Tensors, trained: list[Tensor]) -> None:
        self._exact = exact
        self._slacks = dict.fromkeys(exact, 0.0)
        # An update is read off a weight that is stored in f32.
        spacing = torch.finfo(torch.float32).eps / LEARNING_RATE
        self._storing_errors = [spacing * float(weight.detach().norm()) for weight in trained]
        self._update_slacks = [0.0] * len(trained)

    def widen(self, moved: Tensors, margin: float) -> None:
        if [each.shape for each in moved.values()] != [each.shape for each in self._exact.values()]:
            raise unsupported("Rounding alone can change how many elements it selects, and so its outputs' sizes.")
        for name, exact in self._exact.items():
            if math.isfinite(distance := float(torch.dist(exact, moved[name]))):
                self._slacks[name] = max(self._slacks[name], margin * distance)
        for number, slack in enumerate(self._update_slacks):
            name = f"weight_gradient_{number}"
            if moved[name].isfinite().all():
                self._update_slacks[number] = max(slack, _slack_of_update(self._exact[name], moved[name]))

    def sketches(self) -> list[Json]:
        sketches = [sketch_of(name, tensor) | {"slack": self._slacks[name]} for name, tensor in self._exact.items()]
        for number, slack in enumerate(self._update_slacks):
            update = _first_update(self._exact[f"weight_gradient_{number}"])
            sketches.append(sketch_of(f"weight_update_{number}", update))
            sketches[-1]["slack"] = slack + self._storing_errors[number]
        return sketches


def _answer_of(arrangement: Arrangement, pass_name: str, judged_type: str) -> Json:
    example, is_training = arrangement.example, pass_name != "forward"
    _require_one_answer(arrangement, is_training)
    with Watch() as watch:
        outputs = _outputs_of_spare_call(arrangement)
    if watch.packs_sequences:
        with without_fast_path():
            if not outputs_agree(outputs, _outputs_of_spare_call(arrangement), SAME_OUTPUTS_WITHIN):
                raise unsupported("Its outputs at padded positions differ between PyTorch's fast path and all others.")
    exact = _computed(example, is_training)
    if not all(each.isfinite().all() for each in exact.values()):
        raise unsupported("The model returns NaN or infinity in float64.")
    _require_no_mask([tensor for name, tensor in exact.items() if name.startswith("output")])
    answer = _Answer(exact, Step(example, example.call).weights if pass_name == "train" else [])

    # A module may compute in a narrower type by itself.
    types = {_JUDGED_TYPES[judged_type], *(watch.data_types & set(_JUDGED_TYPES.values()))}
    dtype = max(types, key=lambda each: torch.finfo(each).eps)
    answer.widen(_computed(example, is_training, Errors(dtype, 1, seed=1)), _ROUNDING_MARGIN)
    # One swap in a top-k, or one flipped ReLU in a gradient, counts for more than all rounding, and it is chance
    # whether our errors cause the same one as a contender's. Larger errors in both directions cause all that it can.
    if watch.chooses or is_training:
        scale = 16 if dtype == torch.float32 else 4
        for signed in (scale, -scale):
            answer.widen(_computed(example, is_training, Errors(dtype, signed, seed=2)), _CROSSING_MARGIN)

    sketches = answer.sketches()
    if sketches[0]["slack"] > sketches[0]["norm"] / 2:
        cause = ", by changing which elements it selects" if watch.chooses else ""
        raise unsupported(f"Rounding alone can change its output by half in this data type{cause}.")
    return {"tensors": sketches}


def direct_answer(arrangement: Arrangement, pass_name: str, judged_type: str, file: str) -> Json:
    """For the next call of the module, which is left as it was."""
    try:
        # A part that is compiled by itself, as torch.cond is, would never be compiled again once we had watched it.
        with torch.compiler.set_stance("force_eager"):
            return _answer_of(arrangement, pass_name, judged_type)
    except FailureError:
        raise
    except Exception as error:
        failure = failure_from(error, "unsupported", "", f"It does not run in float64. {traceback_end(error, file)}")
        # A want of memory for the copy, too, costs only the check.
        raise unsupported(failure.detail) from error
