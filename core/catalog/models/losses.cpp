#include "core/catalog/models/losses.h"

namespace layerbench {
namespace {

Loss lossFor(const Graph& graph, TensorId output)
{
    const Op& op = std::ranges::find(graph.nodes, output, &Node::output)->op;
    const auto* unary = std::get_if<ops::Unary>(&op);
    const auto* softmax = std::get_if<ops::Softmax>(&op);
    if (unary && unary->function == UnaryFunction::Sigmoid)
        return Loss::BinaryCrossEntropy;
    return softmax && softmax->axes.first + 1 == graph.tensors[output].shape.size() ? Loss::CategoricalCrossEntropy
                                                                                    : Loss::SquaredError;
}

TensorId addTerms(GraphBuilder& builder, Loss loss, TensorId output, TensorId target)
{
    using enum BinaryFunction;
    const auto weightedLog = [&](TensorId weight, TensorId probability) {
        return builder.add(ops::Binary{Multiply}, {builder.add(ops::Unary{UnaryFunction::Log}, {probability}), weight});
    };
    if (loss == Loss::SquaredError)
        return builder.add(ops::Unary{UnaryFunction::Square}, {builder.add(ops::Binary{Subtract}, {output, target})});
    TensorId terms = weightedLog(target, output);
    if (loss == Loss::BinaryCrossEntropy) {
        const TensorId otherTarget = builder.add(ops::Affine{-1, 1}, {target});
        terms =
            builder.add(ops::Binary{Add}, {terms, weightedLog(otherTarget, builder.add(ops::Affine{-1, 1}, {output}))});
    }
    return builder.add(ops::Affine{-1}, {terms});
}

} // namespace

std::vector<TensorId> addLosses(GraphBuilder& builder, const std::vector<TensorId>& outputs, Optimizer optimizer)
{
    Graph& graph = builder.graph();
    const bool isPerExample = std::ranges::any_of(graph.tensors, &TensorInfo::perExample);
    Training training{optimizer};
    std::vector<TensorId> terms;
    for (const TensorId output : outputs) {
        const Loss loss = training.losses.emplace_back(lossFor(graph, output));
        const Shape shape = builder.shape(output);
        const auto classes = static_cast<double>(loss == Loss::CategoricalCrossEntropy ? shape.back() : 1);
        const TensorId target = builder.addInput(shape);
        graph.tensors[target].differentiable = false;
        graph.tensors[target].perExample = isPerExample;
        // Soft labels, which no amount of training drives a probability to 0 or 1 for.
        if (loss != Loss::SquaredError)
            builder.setDistribution(target, loss == Loss::BinaryCrossEntropy
                                                ? Distribution{0.05, 0.95}
                                                : Distribution{0.1 / classes, 1.9 / classes});
        terms.push_back(addTerms(builder, loss, output, target));
        graph.tensors[terms.back()].fixed = {static_cast<float>(classes / static_cast<double>(elementCount(shape)))};
    }
    graph.training = training;
    return terms;
}

} // namespace layerbench
