/// Attention that is spelt as a product, a softmax and a product, without a mask or with a causal one.
#include "core/graph/op_geometry.h"
#include "core/onnx/reading/draft/view.h"
#include "core/onnx/reading/patterns/patterns.h"

namespace layerbench::onnx_reading {
namespace {

Shape matrixSizesOf(const Shape& shape)
{
    return shape.size() < 2 ? Shape() : Shape(shape.end() - 2, shape.end());
}

/// Whether a constant term of the scores hides the later keys. Nothing unless it does either that or nothing.
std::optional<bool> hidesLaterKeys(const DraftTensor& mask, const Shape& matrix)
{
    constexpr float hidden = -1e9F; // beyond any score
    const std::vector<float> terms = mask.numbers();
    if (std::ranges::all_of(terms, [](float term) { return term == 0; }))
        return false;
    if (matrixSizesOf(mask.shape) != matrix)
        return std::nullopt;
    for (Index i = 0; i < std::ssize(terms); ++i) {
        const bool isLater = i % matrix[1] > i / matrix[1] % matrix[0];
        if (!(isLater ? terms[i] <= hidden : terms[i] == 0))
            return std::nullopt;
    }
    return true;
}

/// The product that the scores come from, of matrices of these sizes. The op takes over what lies in between.
std::optional<TensorId> productBehind(const Surroundings& around, TensorId scores, const Shape& matrix,
                                      ops::Attention& op)
{
    const Draft& draft = around.draft;
    const TensorId source = draft.source(scores);
    if (!around.isExclusive(scores) || matrixSizesOf(draft[source].shape) != matrix)
        return std::nullopt;
    if (draft.opOf<ops::MatMul>(source))
        return source;
    if (const auto* affine = draft.opOf<ops::Affine>(source); affine && affine->offset == 0) {
        op.scale *= affine->factor;
        return productBehind(around, draft.operand(source), matrix, op);
    }
    for (const auto [unmasked, mask] : eitherWay(draft, source, BinaryFunction::Add)) {
        if (!draft.isWeight(mask) || op.scale != 1 || draft.size(unmasked) != draft.size(source))
            continue;
        if (const std::optional<bool> isCausal = hidesLaterKeys(draft[mask], matrix)) {
            op.causal = op.causal || *isCausal;
            return productBehind(around, unmasked, matrix, op);
        }
    }
    return std::nullopt;
}

/// How many of the matrices [..., positions, size] lie side by side within one position.
Index headCountOf(const View& view)
{
    const std::vector<Run>& positions = view.axes[view.rank() - 2];
    std::vector<Run> matrices = View{view.tensor, {view.axes.begin(), view.axes.end() - 2}}.runs();
    Index heads = 1;
    for (; !positions.empty() && !matrices.empty() && matrices.back().stride < positions.back().stride;
         matrices.pop_back())
        heads *= matrices.back().size;
    return heads;
}

} // namespace

Replacement attentionOf(const Surroundings& around, TensorId tensor)
{
    Draft& draft = around.draft;
    const auto* mixing = draft.opOf<ops::MatMul>(tensor);
    if (!mixing || mixing->transposesLeft || !around.isExclusive(draft.operand(tensor)))
        return std::nullopt;
    const TensorId weights = draft.source(draft.operand(tensor));
    const Shape matrix = matrixSizesOf(draft[draft.operand(tensor)].shape);
    const auto* softmax = draft.opOf<ops::Softmax>(weights);
    const AxisSplit rows = softmax ? splitAround(draft[weights].shape, softmax->axes) : AxisSplit();
    if (!softmax || rows.size != matrix[1] || rows.inner != 1)
        return std::nullopt;
    ops::Attention op;
    const std::optional<TensorId> scores = productBehind(around, draft.operand(weights), matrix, op);
    if (!scores)
        return std::nullopt;

    const ops::MatMul& scoring = *draft.opOf<ops::MatMul>(*scores);
    const auto factorOf = [&](TensorId product, std::size_t number, bool isTransposed) {
        const View view = tracedView(draft, draft.operand(product, number));
        return isTransposed ? transposed(view) : view;
    };
    std::array views{factorOf(*scores, 0, scoring.transposesLeft), factorOf(*scores, 1, !scoring.transposesRight),
                     factorOf(tensor, 1, mixing->transposesRight)};
    const Index matrices = rows.outer / matrix[0];
    const auto countOf = [](const Shape& shape) { return elementCount(std::span(shape).first(shape.size() - 2)); };
    if (countOf(draft[tensor].shape) != matrices ||
        std::ranges::any_of(views, [&](const View& view) { return countOf(view.shape()) != matrices; }))
        return std::nullopt;

    const Index heads = std::max(headCountOf(views[0]), headCountOf(views[1]));
    const Axes headsInside{0, 2, 1, 3};
    std::vector<TensorId> operands;
    for (View& view : views) {
        if (const auto* affine = draft.opOf<ops::Affine>(view.tensor);
            affine && affine->offset == 0 && &view != &views.back()) {
            op.scale *= affine->factor;
            view.tensor = draft.operand(view.tensor);
        }
        const Shape sizes = matrixSizesOf(view.shape());
        const View byHead = reshaped(draft, view, {matrices / heads, heads, sizes[0], sizes[1]});
        operands.push_back(dense(draft, transposed(byHead, headsInside)));
    }
    return dense(draft, transposed(denseView(draft, draft.add(op, operands)), headsInside));
}

} // namespace layerbench::onnx_reading
