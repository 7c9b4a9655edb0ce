#include "core/onnx/reading/patterns/patterns.h"

#include "core/graph/node_names.h"
#include "core/onnx/reading/draft/view.h"

#include <cmath>
#include <ranges>

namespace layerbench::onnx_reading {
namespace {

/// An offset is not moved past another op, since it may be there to round.
Replacement oneAffineOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    const auto* outer = draft.opOf<ops::Affine>(tensor);
    const auto* inner = outer ? draft.opOf<ops::Affine>(draft.operand(tensor)) : nullptr;
    if (!inner || inner->offset != 0)
        return std::nullopt;
    const double factor = inner->factor * outer->factor;
    if (std::abs(factor) > std::numeric_limits<float>::max() || std::abs(factor) < std::numeric_limits<float>::min())
        return std::nullopt;
    return draft.add(ops::Affine{factor, outer->offset}, {draft.operand(draft.operand(tensor))});
}

Replacement oneTransposeOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    if (!draft.opOf<ops::Transpose>(tensor))
        return std::nullopt;
    const View view = tracedView(draft, tensor);
    return view.tensor == draft.source(draft.operand(tensor)) ? Replacement() : dense(draft, view);
}

/// Such as a class token and the positions' embeddings.
Replacement oneConstantTermOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    for (const auto [sum, outer] : eitherWay(draft, tensor, BinaryFunction::Add)) {
        for (const auto [term, inner] : eitherWay(draft, sum, BinaryFunction::Add)) {
            if (draft.isWeight(outer) && draft.isWeight(inner) && draft[outer].shape == draft[inner].shape &&
                !around.isShared(sum))
                return draft.add(ops::Binary{}, {term, draft.add(ops::Binary{}, {inner, outer})});
        }
    }
    return std::nullopt;
}

constexpr std::array patterns{
    oneAffineOf,
    oneTransposeOf,
    oneConstantTermOf,
    squareOf,
    gatedActivationOf,
    geluOf,
    centeredFirstOf,
    axisNormOf,
    normWithWeightOf,
    productWithBiasOf,
    narrowedProductOf,
    productWithFactorOf,
    productBeforeRowFactorsOf,
    attentionOf,
};

/// The ops that `replaced` needs and `replacement` does not, from the last. An operand's id is below its reader's.
std::vector<TensorId> absorbedOps(const Draft& draft, TensorId replaced, TensorId replacement)
{
    std::map<TensorId, bool, std::greater<>> isKept{{replaced, false}};
    isKept[replacement] = true;
    std::vector<TensorId> absorbed;
    while (!std::ranges::all_of(isKept | std::views::values, std::identity())) {
        const auto [tensor, kept] = *isKept.begin();
        isKept.erase(isKept.begin());
        for (const TensorId operand : draft[tensor].operands)
            isKept[operand] |= kept;
        if (!kept && draft[tensor].op)
            absorbed.push_back(tensor);
    }
    return absorbed;
}

/// Those of the products come first, and those of the ops that only move data count only if there are no others.
std::vector<std::string> namesOfAbsorbed(const Draft& draft, std::vector<TensorId> absorbed)
{
    const auto rankOf = [&](TensorId tensor) {
        if (draft.opOf<ops::Linear>(tensor) || draft.opOf<ops::MatMul>(tensor) || draft.opOf<ops::Convolution>(tensor))
            return 0;
        return draft.opOf<ops::Reshape>(tensor) || draft.opOf<ops::Transpose>(tensor) ? 2 : 1;
    };
    std::ranges::sort(absorbed, {}, [&](TensorId tensor) { return std::pair(rankOf(tensor), tensor); });
    std::vector<std::string> names;
    for (const TensorId tensor : absorbed) {
        if (rankOf(tensor) == 2 && !names.empty())
            break;
        for (const std::string& name : draft[tensor].names)
            addUsersName(names, name);
    }
    return names;
}

TensorId withFirstPattern(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    const TensorId first = draft.end();
    for (const auto pattern : patterns) {
        if (const Replacement replacement = pattern(around, tensor)) {
            const TensorId successor = draft.reshaped(*replacement, draft[tensor].shape);
            const std::vector<std::string> names = namesOfAbsorbed(draft, absorbedOps(draft, tensor, successor));
            draft.nameOps(first, names);
            if (successor < first) // ops that cancel out leave none to carry their names
                draft.addNames(successor, names);
            return successor;
        }
    }
    draft.nameOps(first, draft[tensor].names); // what a pattern has tried out may be found again by a later one
    return tensor;
}

std::vector<TensorId> afterOnePass(Draft& draft, std::vector<TensorId> outputs)
{
    const std::vector<TensorId> order = draft.inOrder(outputs);
    Surroundings around{draft};
    for (const TensorId tensor : order) {
        for (const TensorId operand : draft[tensor].operands)
            around.readers[operand].push_back(tensor);
    }
    for (const TensorId output : outputs)
        around.readers[output].push_back(output);

    std::map<TensorId, TensorId> successors;
    const auto succeeded = [&](std::vector<TensorId> tensors) {
        std::ranges::transform(tensors, tensors.begin(), [&](TensorId tensor) { return successors.at(tensor); });
        return tensors;
    };
    for (const TensorId tensor : order) {
        const std::vector<TensorId> operands = succeeded(draft[tensor].operands);
        const TensorId first = draft.end();
        const TensorId renewed = operands == draft[tensor].operands ? tensor : draft.add(*draft[tensor].op, operands);
        draft.nameOps(first, draft[tensor].names);
        const TensorId successor = successors[tensor] = withFirstPattern(around, renewed);
        if (successor != tensor) {
            const std::vector<TensorId> inherited = around.readers[tensor];
            std::ranges::copy(inherited, std::back_inserter(around.readers[successor]));
        }
    }
    return succeeded(std::move(outputs));
}

} // namespace

std::vector<TensorId> simplified(Draft& draft, std::vector<TensorId> outputs)
{
    // A pattern may show only once the readers have been counted anew. Exports need about three passes.
    constexpr int mostPasses = 8;
    std::vector<TensorId> before;
    for (int pass = 0; pass < mostPasses && outputs != before; ++pass) {
        before = outputs;
        outputs = afterOnePass(draft, before);
    }
    return outputs;
}

std::vector<OperandPair> eitherWay(const Draft& draft, TensorId tensor, BinaryFunction function)
{
    if (!draft.isMadeBy(tensor, function))
        return {};
    return {{draft.operand(tensor, 0), draft.operand(tensor, 1)}, {draft.operand(tensor, 1), draft.operand(tensor, 0)}};
}

} // namespace layerbench::onnx_reading
