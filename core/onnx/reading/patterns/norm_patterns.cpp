/// Layer and RMS normalization that are spelt out in means and roots, and the weights that follow a normalization.
#include "core/graph/op_geometry.h"
#include "core/onnx/reading/draft/view.h"
#include "core/onnx/reading/patterns/patterns.h"

namespace layerbench::onnx_reading {
namespace {

/// Whether `mean` is a mean that, seen in the shape `spread`, broadcasts over just those elements of a tensor of the
/// shape `whole` that it was taken of.
bool isMeanSpreadBack(const Draft& draft, TensorId mean, const Shape& spread, const Shape& whole)
{
    const auto* reduce = draft.opOf<ops::Reduce>(mean);
    if (!reduce || reduce->reduction != Reduction::Mean || spread.size() != whole.size() ||
        draft.size(draft.operand(mean)) != elementCount(whole))
        return false;
    const AxisSplit split = splitAround(draft[draft.operand(mean)].shape, reduce->axes);
    Index stride = 1;
    for (std::size_t axis = whole.size(); axis-- > 0; stride *= whole[axis]) {
        const bool isWithin = stride >= split.inner && stride * whole[axis] <= split.inner * split.size;
        if (spread[axis] != (isWithin ? 1 : whole[axis]))
            return false;
    }
    return elementCount(spread) == draft.size(mean);
}

/// Where `root` is sqrt(mean(x^2) + epsilon): x over that.
Replacement quotientAsNorm(Draft& draft, TensorId x, TensorId root, const Shape& spread)
{
    if (!draft.isMadeBy(root, UnaryFunction::Sqrt))
        return std::nullopt;
    const TensorId sum = draft.source(draft.operand(root));
    const auto* epsilon = draft.opOf<ops::Affine>(sum);
    if (!epsilon || epsilon->factor != 1 || epsilon->offset <= 0)
        return std::nullopt;
    const TensorId variance = draft.source(draft.operand(sum));
    if (!isMeanSpreadBack(draft, variance, spread, draft[x].shape))
        return std::nullopt;
    const TensorId squares = draft.source(draft.operand(variance));
    if (!draft.isMadeBy(squares, UnaryFunction::Square) || draft.source(draft.operand(squares)) != draft.source(x))
        return std::nullopt;

    const Shape& shape = draft[draft.operand(variance)].shape;
    ops::AxisNorm norm{draft.opOf<ops::Reduce>(variance)->axes, epsilon->offset, false, false,
                       ops::AxisNorm::Kind::RootMeanSquare};
    if (const TensorId difference = draft.source(x); draft.isMadeBy(difference, BinaryFunction::Subtract)) {
        const TensorId uncentered = draft.operand(difference, 0);
        const TensorId subtracted = draft.operand(difference, 1);
        const TensorId mean = draft.source(subtracted);
        if (isMeanSpreadBack(draft, mean, draft[subtracted].shape, draft[uncentered].shape) &&
            isMeanSpreadBack(draft, mean, draft[variance].shape, shape) &&
            draft.source(draft.operand(mean)) == draft.source(uncentered)) {
            norm.kind = ops::AxisNorm::Kind::Standard;
            x = uncentered;
        }
    }
    return draft.add(norm, {draft.reshaped(x, shape)});
}

/// `norm` makes the first operand, or what that is a reshape of. Its weights lie along `axes`.
template <typename Norm>
Replacement withNormWeight(Draft& draft, Norm norm, ops::AxisRange axes, OperandPair operands, bool isFactor)
{
    const TensorId normalized = draft.source(operands.first);
    const Shape& shape = draft[normalized].shape;
    const std::span sizes = std::span(shape).subspan(axes.first, axes.count);
    Shape wanted(shape.size(), 1);
    std::ranges::copy(sizes, wanted.begin() + static_cast<std::ptrdiff_t>(axes.first));
    const std::optional<View> weight =
        reshapedInPlace(expanded(denseView(draft, operands.second), draft[operands.first].shape), shape);
    if (norm.center || (isFactor && norm.scale) || !weight || unexpanded(*weight).shape() != wanted)
        return std::nullopt;
    (isFactor ? norm.scale : norm.center) = true;
    std::vector<TensorId> all = draft[normalized].operands;
    all.push_back(draft.reshaped(dense(draft, unexpanded(*weight)), {sizes.begin(), sizes.end()}));
    return draft.add(norm, all);
}

/// A tensor as bias - mean * factor, where the bias is a weight.
struct Shift
{
    TensorId bias = 0;
    TensorId mean = 0;
};

std::optional<Shift> shiftOf(const Draft& draft, TensorId tensor, TensorId factor)
{
    if (!draft.isMadeBy(tensor, BinaryFunction::Subtract) || !draft.isWeight(draft.operand(tensor, 0)))
        return std::nullopt;
    for (const auto [mean, other] : eitherWay(draft, draft.operand(tensor, 1), BinaryFunction::Multiply)) {
        if (other == factor && draft.opOf<ops::Reduce>(draft.source(mean)))
            return Shift{draft.operand(tensor, 0), mean};
    }
    return std::nullopt;
}

} // namespace

/// TensorFlow writes x * factor + (beta - mean * factor), with factor = gamma / deviation. The usual order has the
/// norm.
Replacement centeredFirstOf(const Surroundings& around, TensorId tensor)
{
    using enum BinaryFunction;
    Draft& draft = around.draft;
    const auto apply = [&](BinaryFunction function, TensorId left, TensorId right) {
        return draft.add(ops::Binary{function}, {left, right});
    };
    for (const auto [scaled, rest] : eitherWay(draft, tensor, Add)) {
        for (const auto [x, factor] : eitherWay(draft, scaled, Multiply)) {
            const std::optional<Shift> shift = shiftOf(draft, rest, factor);
            if (!shift || !draft.isMadeBy(factor, Multiply) || !draft.isWeight(draft.operand(factor, 1)))
                continue;
            const TensorId norm = apply(Multiply, apply(Subtract, x, shift->mean), draft.operand(factor, 0));
            return apply(Add, apply(Multiply, norm, draft.operand(factor, 1)), shift->bias);
        }
    }
    return std::nullopt;
}

Replacement axisNormOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    if (draft.isMadeBy(tensor, BinaryFunction::Divide)) {
        const TensorId root = draft.operand(tensor, 1);
        return quotientAsNorm(draft, draft.operand(tensor, 0), draft.source(root), draft[root].shape);
    }
    for (const auto [x, factor] : eitherWay(draft, tensor, BinaryFunction::Multiply)) {
        const TensorId inverse = draft.source(factor);
        if (draft.isMadeBy(inverse, BinaryFunction::Divide) && draft.scalarOf(draft.operand(inverse, 0)) == 1.0F)
            return quotientAsNorm(draft, x, draft.source(draft.operand(inverse, 1)), draft[factor].shape);
    }
    return std::nullopt;
}

Replacement normWithWeightOf(const Surroundings& around, TensorId tensor)
{
    using enum ops::AxisNorm::Kind;
    Draft& draft = around.draft;
    const bool isFactor = draft.isMadeBy(tensor, BinaryFunction::Multiply);
    for (const OperandPair pair : eitherWay(draft, tensor, isFactor ? BinaryFunction::Multiply : BinaryFunction::Add)) {
        if (!draft.isWeight(pair.second) || !around.isExclusive(pair.first) ||
            draft[pair.first].shape != draft[tensor].shape)
            continue;
        const TensorId normalized = draft.source(pair.first);
        if (const auto* norm = draft.opOf<ops::GroupNorm>(normalized))
            return withNormWeight(draft, *norm, {draft[normalized].shape.size() - 1}, pair, isFactor);
        const auto* norm = draft.opOf<ops::AxisNorm>(normalized);
        if (norm && (norm->kind == Standard || (norm->kind == RootMeanSquare && isFactor)))
            return withNormWeight(draft, *norm, norm->axes, pair, isFactor);
    }
    return std::nullopt;
}

} // namespace layerbench::onnx_reading
