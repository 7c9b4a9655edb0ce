/// What a product with constant weights can do at no cost: adding a bias, scaling, and giving only some columns.
#include "core/graph/op_geometry.h"
#include "core/onnx/reading/patterns/patterns.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

bool isProductWithBiasOperand(const Draft& draft, TensorId tensor)
{
    return draft.opOf<ops::Linear>(tensor) || draft.opOf<ops::Convolution>(tensor) ||
           draft.opOf<ops::TransposedConvolution>(tensor);
}

/// Whether its kernel is constant, and has the output's last axis as its own.
bool hasScalableKernel(const Draft& draft, TensorId tensor)
{
    return (draft.opOf<ops::Linear>(tensor) || draft.opOf<ops::Convolution>(tensor)) &&
           draft.isWeight(draft.operand(tensor, 1));
}

bool isOnePerColumn(const Draft& draft, TensorId weight, TensorId product)
{
    const Shape& shape = draft[weight].shape;
    return draft.isWeight(weight) && shape.back() == draft[product].shape.back() && draft.size(weight) == shape.back();
}

/// Beyond this, scaled weights might leave the range of a half type.
bool isModerate(double factor)
{
    constexpr double limit = 256;
    return std::abs(factor) <= limit && std::abs(factor) >= 1 / limit;
}

TensorId withWeightsChanged(Draft& draft, TensorId product, const std::function<TensorId(TensorId)>& changed)
{
    std::vector<TensorId> operands = draft[product].operands;
    std::transform(operands.begin() + 1, operands.end(), operands.begin() + 1, changed);
    return draft.add(*draft[product].op, operands);
}

/// The tensor times a factor that goes into the weights that it comes from, such as the scale of attention's scores.
Replacement scaledAtItsSource(const Surroundings& around, TensorId tensor, double factor)
{
    Draft& draft = around.draft;
    if (around.isShared(tensor))
        return std::nullopt;
    if (hasScalableKernel(draft, tensor))
        return withWeightsChanged(draft, tensor,
                                  [&](TensorId weight) { return draft.add(ops::Affine{factor}, {weight}); });
    if (!draft.opOf<ops::Reshape>(tensor) && !draft.opOf<ops::Transpose>(tensor) && !draft.opOf<ops::MatMul>(tensor))
        return std::nullopt;
    std::vector<TensorId> operands = draft[tensor].operands;
    const Replacement scaled = scaledAtItsSource(around, operands[0], factor);
    if (!scaled)
        return std::nullopt;
    operands[0] = *scaled;
    return draft.add(*draft[tensor].op, operands);
}

} // namespace

Replacement productWithBiasOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    for (const auto [product, term] : eitherWay(draft, tensor, BinaryFunction::Add)) {
        if (!isProductWithBiasOperand(draft, product) || around.isShared(product) ||
            !isOnePerColumn(draft, term, product))
            continue;
        std::vector<TensorId> operands = draft[product].operands;
        // A weight of its own, since the executor folds a batch norm only into weights that nothing else reads.
        const TensorId bias = draft.addWeight({draft.size(term)}, draft[term].numbers);
        if (operands.size() > 2)
            operands[2] = draft.add(ops::Binary{}, {operands[2], bias});
        else
            operands.push_back(bias);
        return draft.add(*draft[product].op, operands);
    }
    return std::nullopt;
}

Replacement productWithFactorOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    if (const auto* affine = draft.opOf<ops::Affine>(tensor);
        affine && affine->offset == 0 && isModerate(affine->factor))
        return scaledAtItsSource(around, draft.operand(tensor), affine->factor);
    for (const auto [product, factor] : eitherWay(draft, tensor, BinaryFunction::Multiply)) {
        if (!hasScalableKernel(draft, product) || around.isShared(product) || !isOnePerColumn(draft, factor, product) ||
            !std::ranges::all_of(draft[factor].numbers(), isModerate))
            continue;
        const TensorId factors = draft.reshaped(factor, {draft.size(factor)});
        return withWeightsChanged(draft, product, [&](TensorId weight) {
            return draft.add(ops::Binary{BinaryFunction::Multiply}, {weight, factors});
        });
    }
    return std::nullopt;
}

/// One product for query, key and value together becomes three, and the copies that would part them go.
Replacement narrowedProductOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    const auto* cut = draft.opOf<ops::Pad>(tensor);
    if (!cut)
        return std::nullopt;
    const TensorId whole = draft.operand(tensor);
    const TensorId product = draft.source(whole);
    if (!draft.opOf<ops::Linear>(product) || (whole != product && around.isShared(product)) ||
        draft.size(tensor) > draft.size(whole) || !around.readers.contains(whole))
        return std::nullopt;
    const auto isCut = [&](TensorId reader) { return draft.opOf<ops::Pad>(reader) != nullptr; };
    const Shape& shape = draft[whole].shape;
    const auto axis = static_cast<std::size_t>(std::ranges::mismatch(shape, draft[tensor].shape).in1 - shape.begin());
    const AxisSplit before = splitAround(shape, {axis});
    const AxisSplit after = splitAround(draft[tensor].shape, {axis});
    const Index columns = draft[product].shape.back();
    if (before.size * before.inner != columns || after.inner != before.inner ||
        !std::ranges::all_of(around.readers.at(whole), isCut))
        return std::nullopt;
    return withWeightsChanged(draft, product, [&](TensorId weight) {
        ops::Pad narrowing{Shape(draft[weight].shape.size()), Shape(draft[weight].shape.size())};
        narrowing.before.back() = cut->before[axis] * after.inner;
        narrowing.after.back() = cut->after[axis] * after.inner;
        return draft.add(narrowing, {weight});
    });
}

/// Attention's weights outnumber its results, so the rows that have no key to look at are cleared in the results.
Replacement productBeforeRowFactorsOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    const auto* product = draft.opOf<ops::MatMul>(tensor);
    if (!product || product->transposesLeft || around.isShared(draft.operand(tensor)))
        return std::nullopt;
    for (const auto [weights, factors] : eitherWay(draft, draft.operand(tensor), BinaryFunction::Multiply)) {
        if (draft.opOf<ops::Softmax>(weights) && draft[factors].shape.back() == 1) {
            return draft.add(ops::Binary{BinaryFunction::Multiply},
                             {draft.add(*product, {weights, draft.operand(tensor, 1)}), factors});
        }
    }
    return std::nullopt;
}

} // namespace layerbench::onnx_reading
