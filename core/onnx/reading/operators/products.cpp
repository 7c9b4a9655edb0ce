/// Matrix products, and attention spelt out in them. The patterns make it one op again where ours can do it.
#include "core/onnx/reading/draft/arithmetic.h"
#include "core/onnx/reading/operators/call.h"
#include "core/onnx/reading/operators/selection.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

void readMatMul(Call& call)
{
    // A vector is a matrix with one row or column, which the result then lacks.
    View left = call.view(0);
    View right = call.view(1);
    if (left.rank() == 1)
        left.axes.insert(left.axes.begin(), std::vector<Run>());
    if (right.rank() == 1)
        right.axes.emplace_back();
    View product = multiplied(call.draft(), left, right);
    if (call.shape(0).size() == 1)
        product.axes.erase(product.axes.end() - 2);
    if (call.shape(1).size() == 1)
        product.axes.pop_back();
    call.give(product);
}

void readGemm(Call& call)
{
    Draft& draft = call.draft();
    const View left = call.integer("transA", 0) != 0 ? transposed(call.view(0)) : call.view(0);
    const View right = call.integer("transB", 0) != 0 ? transposed(call.view(1)) : call.view(1);
    View result = mapped(draft, ops::Affine{call.real("alpha", 1)}, multiplied(draft, left, right));
    if (const double beta = call.real("beta", 1); call.has(2) && beta != 0)
        result = combined(draft, BinaryFunction::Add, result, mapped(draft, ops::Affine{beta}, call.view(2)));
    call.give(result);
}

/// [batch, heads, positions, size]
View headsOf(Call& call, int input, const char* countName)
{
    const Index heads = call.integer(countName, 1);
    const Shape& shape = call.shape(input);
    if (shape.size() == 4)
        return call.view(input);
    return withAxisMoved(reshaped(call.draft(), call.view(input), {shape[0], shape[1], heads, shape.at(2) / heads}), 2,
                         1);
}

View withHeadsRepeated(View view, Index heads)
{
    if (const Index repeats = heads / view.shape()[1]; repeats > 1)
        view.axes[1].push_back({repeats, 0});
    return view;
}

View maskedScores(Call& call, View scores)
{
    constexpr float hidden = -1e30F; // beyond any score, and within the range of bf16
    Draft& draft = call.draft();
    const Shape shape = scores.shape();
    if (call.has(3)) {
        View mask = withoutRepeats(draft, call.anyView(3));
        if (call.value(3).type == onnx::TensorProto::BOOL)
            mask = mapped(draft, ops::Affine{hidden}, negated(draft, mask));
        call.refuseIf(call.shape(3).back() != shape[3], "with a mask that is shorter than the keys");
        scores = combined(draft, BinaryFunction::Add, scores, mask);
    }
    if (call.integer("is_causal", 0) == 0)
        return scores;
    std::vector terms(shape[2] * shape[3], hidden);
    for (Index query = 0; query < shape[2]; ++query)
        std::fill_n(terms.begin() + query * shape[3], std::min(query + 1, shape[3]), 0.0F);
    return combined(draft, BinaryFunction::Add, scores,
                    denseView(draft, draft.addWeight({shape[2], shape[3]}, std::move(terms))));
}

void readAttention(Call& call)
{
    Draft& draft = call.draft();
    call.refuseIf(call.has(4) || call.has(5) || call.has(6), "with a cache");
    call.ignore({"qk_matmul_output_mode", "softmax_precision"});
    const View query = headsOf(call, 0, "q_num_heads");
    const Shape shape = query.shape();
    const View key = withHeadsRepeated(headsOf(call, 1, "kv_num_heads"), shape[1]);
    const View value = withHeadsRepeated(headsOf(call, 2, "kv_num_heads"), shape[1]);
    const ops::Affine scaling{call.real("scale", 1 / std::sqrt(shape[3]))};
    View scores = mapped(draft, scaling, multiplied(draft, query, transposed(key)));
    if (const double cap = call.real("softcap", 0); cap != 0) {
        // The specification and the runtime disagree on which comes first.
        call.refuseIf(call.has(3) || call.integer("is_causal", 0) != 0, "with both a mask and softcap");
        scores = mapped(draft, ops::Affine{cap},
                        mapped(draft, UnaryFunction::Tanh, mapped(draft, ops::Affine{1 / cap}, scores)));
    }
    const View weights =
        alongAxes(draft, maskedScores(call, scores), {3}, [](ops::AxisRange axes) { return ops::Softmax{axes}; });
    const View mixed = multiplied(draft, weights, value);
    call.give(call.shape().size() == 4
                  ? mixed
                  : reshaped(draft, withAxisMoved(mixed, 1, 2), {shape[0], shape[2], shape[1] * mixed.shape()[3]}));
}

} // namespace

Operators productOperators()
{
    return {{"Attention", readAttention}, {"Gemm", readGemm}, {"MatMul", readMatMul}};
}

} // namespace layerbench::onnx_reading
