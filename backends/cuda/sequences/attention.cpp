#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

View byHead(const View& view)
{
    return view.withAxesSwapped(1, 2);
}

/// Two batches of products around a softmax. The heads that share a key head are the rows of one matrix, so that the
/// products themselves sum the gradients of the keys and values. Those are [batch, key heads, positions, size], and the
/// first query is at the position `context`.
void planComposedAttention(Program& program, const ops::Attention& op, const KernelTensors& tensors, const View& keys,
                           const View& values, Index context = 0)
{
    program.markComposed();
    AttentionSizes sizes = attentionSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape());
    sizes.keys += context;
    const Index tiles = sizes.batch * sizes.keyHeads;
    const Index rows = sizes.heads / sizes.keyHeads * sizes.queries;
    const auto asMatrices = [&](const View& heads) {
        return heads.reshaped({tiles, heads.size() / tiles / heads.shape.back(), heads.shape.back()});
    };
    const auto read = [&](const Tensor* tensor) { return asMatrices(addDenseCopy(program, byHead(viewOf(tensor)))); };
    const auto stage = [&](const Tensor* tensor) {
        return tensor ? asMatrices(program.allocate(tensor->shape())) : View{};
    };
    const auto write = [&](const View& matrices, const Tensor* tensor) {
        if (tensor)
            addCopy(program, byHead(matrices.reshaped(byHead(viewOf(tensor)).shape)), viewOf(tensor));
    };

    const View scores = program.allocate({tiles, rows, sizes.keys});
    Factors scoring{{read(tensors.inputs[0]), asMatrices(addDenseCopy(program, keys))}, scores};
    Factors mixing{{scores, asMatrices(addDenseCopy(program, values))}, stage(tensors.output)};
    const ProductPlan first =
        planMatMul({.transposesRight = true}, scoring.inputs[0].shape, scoring.inputs[1].shape, tensors.training());
    const ProductPlan second = planMatMul({}, scores.shape, mixing.inputs[1].shape, tensors.training());
    const SoftmaxLines lines{
        {tiles * rows, sizes.keys}, static_cast<float>(op.scale), op.causal ? sizes.queries : 0, context};
    addProducts(program, first, first.forward, scoring);
    program.add(Softmax{lines, scores.array, scores.array});
    addProducts(program, second, second.forward, mixing);
    write(mixing.output, tensors.output);
    if (!tensors.training())
        return;

    program.beginBackward();
    const View gradient = program.allocate(scores.shape);
    mixing.outputGradient = read(tensors.outputGradient);
    mixing.inputGradients = {gradient, stage(tensors.inputGradients[2])};
    scoring.outputGradient = gradient;
    scoring.inputGradients = {stage(tensors.inputGradients[0]), stage(tensors.inputGradients[1])};
    addProducts(program, second, second.backward, mixing);
    program.add(SoftmaxGradient{lines, scores.array, gradient.array, gradient.array});
    addProducts(program, first, first.backward, scoring);
    write(scoring.inputGradients[0], tensors.inputGradients[0]);
    write(scoring.inputGradients[1], tensors.inputGradients[1]);
    write(mixing.inputGradients[1], tensors.inputGradients[2]);
}

} // namespace

void plan(Program& program, const ops::Attention& op, const KernelTensors& tensors)
{
    const View keys = byHead(viewOf(tensors.inputs[1]));
    const View values = byHead(viewOf(tensors.inputs[2]));
    program.addFirstSupported({[&] { planCudnnAttention(program, op, tensors, keys, values); },
                               [&] { planComposedAttention(program, op, tensors, keys, values); }});
}

void plan(Program& program, const ops::CachedAttention& op, const KernelTensors& tensors)
{
    const AttentionSizes sizes = cachedAttentionSizes(tensors.inputShapes());
    const Index context = sizes.keys - sizes.queries;
    const auto addAppending = [&](std::size_t slot) {
        View cache = program.allocate({sizes.batch, sizes.keyHeads, sizes.keys, sizes.keySize});
        if (context > 0)
            program.prepare(true,
                            [&] { addCopy(program, viewOf(tensors.inputs[slot + 2]), cache.part(2, 0, context)); });
        addCopy(program, byHead(viewOf(tensors.inputs[slot])), cache.part(2, context, sizes.queries));
        return cache;
    };
    const View keys = addAppending(1);
    const View values = addAppending(2);
    const ops::Attention causal{true, op.scale};
    const auto composed = [&] { planComposedAttention(program, causal, tensors, keys, values, context); };
    // cuDNN's mask knows no offset. But a single token sees all positions, and needs none.
    const auto fused = [&] { planCudnnAttention(program, {false, op.scale}, tensors, keys, values); };
    if (context == 0)
        plan(program, causal, tensors);
    else if (sizes.queries == 1)
        program.addFastest({fused, composed});
    else
        composed();
}

} // namespace layerbench::cuda
