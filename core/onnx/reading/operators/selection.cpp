#include "core/onnx/reading/operators/selection.h"

#include "core/graph/op_geometry.h"
#include "core/onnx/reading/draft/arithmetic.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

constexpr float minusInfinity = -std::numeric_limits<float>::infinity();

/// Whether no op that turns finite numbers into others lies between it and the inputs, or the products and
/// normalizations before it. Their results are taken to be finite, as in any model that works.
bool staysFinite(const Draft& draft, TensorId last)
{
    std::set<TensorId> seen;
    for (std::vector open{last}; !open.empty();) {
        const TensorId tensor = open.back();
        open.pop_back();
        if (!seen.insert(tensor).second || draft.opOf<ops::Linear>(tensor) || draft.opOf<ops::MatMul>(tensor) ||
            draft.opOf<ops::Convolution>(tensor) || draft.opOf<ops::AxisNorm>(tensor))
            continue;
        if (draft.isMadeBy(tensor, UnaryFunction::Log) || draft.isMadeBy(tensor, UnaryFunction::Sqrt) ||
            draft.isMadeBy(tensor, UnaryFunction::Exp) || draft.isMadeBy(tensor, BinaryFunction::Divide))
            return false;
        if (draft.isWeight(tensor) &&
            !std::ranges::all_of(draft[tensor].numbers(), [](float number) { return std::isfinite(number); }))
            return false;
        open.insert(open.end(), draft[tensor].operands.begin(), draft[tensor].operands.end());
    }
    return true;
}

/// Zero where it is true, and minus infinity elsewhere.
View infiniteMaskOf(Values& values, const View& truths)
{
    Draft& draft = values.draft();
    if (!draft.isWeight(truths.tensor))
        return truths.of(*values.infiniteMasks.insert(mapped(draft, UnaryFunction::Log, truths).tensor).first);
    std::vector<float> terms = draft[truths.tensor].numbers();
    std::ranges::transform(terms, terms.begin(), [](float truth) { return std::log(truth); });
    return truths.of(draft.addWeight(draft[truths.tensor].shape, std::move(terms)));
}

bool leavesEachRowAKey(const DraftTensor& mask)
{
    const std::vector<float> terms = mask.numbers();
    for (auto row = terms.begin(); row != terms.end(); row += mask.shape.back()) {
        if (!std::isfinite(*std::max_element(row, row + mask.shape.back())))
            return false;
    }
    return true;
}

/// A softmax gives NaN in just the rows that its mask hides whole. So the mask is made finite, and those rows cleared.
std::optional<TensorId> softmaxWithClearedRows(Values& values, TensorId softmax)
{
    constexpr double hidden = -1e30; // beyond any score, and within the range of bf16
    Draft& draft = values.draft();
    const TensorId sum = draft.operand(softmax);
    const Shape& shape = draft[sum].shape;
    const AxisSplit rows = splitAround(shape, draft.opOf<ops::Softmax>(softmax)->axes);
    if (!draft.isMadeBy(sum, BinaryFunction::Add) || rows.inner != 1 || rows.size != shape.back())
        return std::nullopt;
    for (const std::size_t side : {0U, 1U}) {
        const TensorId scores = draft.operand(sum, side);
        const TensorId mask = draft.operand(sum, 1 - side);
        if (!staysFinite(draft, scores))
            continue;
        if (draft.isWeight(mask) && leavesEachRowAKey(draft[mask]))
            return softmax;
        if (!values.infiniteMasks.contains(draft.source(mask)))
            continue;
        const TensorId truths = draft.reshaped(draft.operand(draft.source(mask)), draft[mask].shape);
        const TensorId masked = draft.add(ops::Binary{}, {scores, draft.add(ops::Affine{-hidden, hidden}, {truths})});
        const TensorId hasKeys = draft.add(ops::Reduce{Reduction::Maximum, {draft[truths].shape.size() - 1}}, {truths});
        return draft.add(ops::Binary{BinaryFunction::Multiply}, {draft.add(*draft[softmax].op, {masked}), hasKeys});
    }
    return std::nullopt;
}

/// Where(IsNaN(x), 0, x)
void readNanGuard(Call& call)
{
    Draft& draft = call.draft();
    const View tested = *call.value().view;
    const View kept = call.view(2);
    const Shape shape = kept.shape();
    call.refuseIf(shape != call.shape() || dense(draft, tested) != dense(draft, kept) ||
                      draft.scalarOf(call.view(1).tensor) != 0.0F || call.shape(1).size() > shape.size() ||
                      elementCount(call.shape(1)) > 1,
                  "on IsNaN, other than to turn a NaN into zero");
    if (staysFinite(draft, kept.tensor)) {
        call.give(kept);
        return;
    }
    const std::optional<TensorId> cleared =
        draft.opOf<ops::Softmax>(kept.tensor) ? softmaxWithClearedRows(call.values(), kept.tensor) : std::nullopt;
    call.refuseIf(!cleared, "on IsNaN, other than behind a masked softmax");
    call.give(kept.of(*cleared));
}

View selected(Call& call, const std::array<View, 2>& truths, const std::array<View, 2>& choices)
{
    Draft& draft = call.draft();
    const auto holds = [&](std::size_t side, float number) { return draft.scalarOf(choices[side].tensor) == number; };
    const auto termOf = [&](std::size_t side) {
        call.refuseIf(!staysFinite(draft, choices[side].tensor), "on numbers that may not be finite");
        return combined(draft, BinaryFunction::Multiply, choices[side], truths[side]);
    };
    for (const std::size_t side : {0U, 1U}) {
        if (holds(1 - side, minusInfinity) && staysFinite(draft, choices[side].tensor))
            return combined(draft, BinaryFunction::Add, choices[side], infiniteMaskOf(call.values(), truths[side]));
    }
    if (holds(0, 0) || holds(1, 0))
        return termOf(holds(1, 0) ? 0 : 1);
    return combined(draft, BinaryFunction::Add, termOf(0), termOf(1));
}

} // namespace

View negated(Draft& draft, const View& view)
{
    return mapped(draft, ops::Affine{-1, 1}, view);
}

void readWhere(Call& call)
{
    if (call.value().isNanTest) {
        readNanGuard(call);
        return;
    }
    Draft& draft = call.draft();
    const View truths = withoutRepeats(draft, call.anyView());
    const Shape shape = broadcastShape(call.shape(), broadcastShape(call.shape(1), call.shape(2)).value()).value();
    call.give(expanded(selected(call, {truths, negated(draft, truths)},
                                {withoutRepeats(draft, call.view(1)), withoutRepeats(draft, call.view(2))}),
                       shape));
}

} // namespace layerbench::onnx_reading
