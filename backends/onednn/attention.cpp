#include "backends/onednn/kernels.h"
#include "backends/onednn/steps.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace layerbench::onednn {
namespace {

constexpr int keyAxis = 3;

/// [batch, heads, positions, size]: the products read and write each head where it lies.
View byHead(const Tensor* tensor)
{
    return denseView(tensor, tensor->shape()).withAxesSwapped(1, 2);
}

/// What is added to the scores, so that no query sees a later key.
View causalMask(Program& program, const AttentionSizes& sizes)
{
    View mask = program.filled({1, 1, sizes.queries, sizes.keys}, -std::numeric_limits<float>::infinity());
    for (Index query = 0; query < sizes.queries; ++query)
        std::fill_n(mask.data + query * sizes.keys, std::min(query + 1, sizes.keys), 0.0F);
    return mask;
}

} // namespace

/// oneDNN offers attention as one kernel only through its Graph API, which fuses.
void plan(Program& program, const ops::Attention& op, const KernelTensors& tensors)
{
    program.markComposed();
    const AttentionSizes sizes = attentionSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape());
    const auto scale = static_cast<float>(1 / std::sqrt(static_cast<double>(sizes.keySize)));
    const View query = byHead(tensors.inputs[0]);
    const View key = byHead(tensors.inputs[1]);
    const View value = byHead(tensors.inputs[2]);
    const View scores = program.allocate(Shape{sizes.batch, sizes.heads, sizes.queries, sizes.keys});

    ProductOptions scoring;
    scoring.postOps = scaling(scale);
    // A single key is never hidden, and a mask of one column would bring the reference matmul.
    if (op.causal && sizes.keys > 1) {
        const View mask = causalMask(program, sizes);
        scoring.postOperands = {{DNNL_ARG_ATTR_MULTIPLE_POST_OP(scoring.postOps.len()) | DNNL_ARG_SRC_1, mask}};
        scoring.postOps.append_binary(dnnl::algorithm::binary_add, mask.layout);
    }
    addProduct(program, query, key.transposed(), scores, scoring);
    addSoftmax(program, scores, scores, keyAxis);
    addProduct(program, scores, value, byHead(tensors.output));
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = byHead(tensors.outputGradient);
    const View scoreGradient = program.allocate(scores.layout);
    ProductOptions scaled;
    scaled.postOps = scaling(scale);
    addProduct(program, scores.transposed(), upstream, byHead(tensors.inputGradients[2]));
    addProduct(program, upstream, value.transposed(), scoreGradient);
    addSoftmaxGradient(program, scores, scoreGradient, scoreGradient, keyAxis);
    addProduct(program, scoreGradient, key, byHead(tensors.inputGradients[0]), scaled);
    addProduct(program, scoreGradient.transposed(), query, byHead(tensors.inputGradients[1]), scaled);
}

} // namespace layerbench::onednn
