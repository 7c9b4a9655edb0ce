#include "backends/runtime/rewriting/rewriting.h"

#include <cmath>

namespace layerbench {
namespace {

Node* producerOf(Graph& graph, TensorId tensor)
{
    const auto node = std::ranges::find(graph.nodes, tensor, &Node::output);
    return node == graph.nodes.end() ? nullptr : &*node;
}

/// Null unless zeros at the edges mean the same to the node as padding of its own.
Window* paddableWindowOf(Node& node, const Node* beforePad, Pass pass)
{
    if (auto* convolution = std::get_if<ops::Convolution>(&node.op))
        return &convolution->window;
    const auto* unary = beforePad ? std::get_if<ops::Unary>(&beforePad->op) : nullptr;
    const bool isRectified =
        unary && (unary->function == UnaryFunction::Relu || unary->function == UnaryFunction::Relu6);
    auto* pool = std::get_if<ops::MaxPool>(&node.op);
    return pool && isRectified && pass == Pass::Forward ? &pool->window : nullptr;
}

bool widen(Window& window, const ops::Pad& pad)
{
    Window wider = window;
    bool fits = pad.before.front() == 0 && pad.after.front() == 0 && pad.before.back() == 0 && pad.after.back() == 0;
    for (std::size_t i = 0; i < wider.size(); ++i) {
        WindowAxis& axis = wider[i];
        axis.padBefore += pad.before[i + 1];
        axis.padAfter += pad.after[i + 1];
        fits = fits && std::min(pad.before[i + 1], pad.after[i + 1]) >= 0 &&
               std::max(axis.padBefore, axis.padAfter) < axis.extent();
    }
    if (fits)
        window = wider;
    return fits;
}

} // namespace

bool foldPaddings(Graph& graph, Pass pass)
{
    const std::vector<int> readings = graph.readings();
    std::vector<TensorId> folded;
    for (Node& node : graph.nodes) {
        const Node* before = node.inputs.empty() ? nullptr : producerOf(graph, node.inputs[0]);
        const auto* pad = before ? std::get_if<ops::Pad>(&before->op) : nullptr;
        if (!pad || readings[before->output] > 1)
            continue;
        if (Window* window = paddableWindowOf(node, producerOf(graph, before->inputs[0]), pass);
            window && widen(*window, *pad)) {
            folded.push_back(before->output);
            node.inputs[0] = before->inputs[0];
        }
    }
    return std::erase_if(graph.nodes, [&](const Node& node) { return std::ranges::count(folded, node.output) > 0; }) >
           0;
}

std::vector<FoldedNorm> foldNorms(Graph& graph)
{
    std::vector<int> readings = graph.readings();
    std::vector<FoldedNorm> folds;
    for (auto node = graph.nodes.begin(); node != graph.nodes.end();) {
        const auto* norm = std::get_if<ops::BatchNorm>(&node->op);
        Node* product = norm ? producerOf(graph, node->inputs[0]) : nullptr;
        const Shape shape = graph.tensors[node->output].shape;
        const auto* linear = product ? std::get_if<ops::Linear>(&product->op) : nullptr;
        const bool hasOneAxisOfFilters =
            linear ? graph.tensors[product->inputs[1]].shape.size() == linear->contractedAxes + 1
                   : product && std::holds_alternative<ops::Convolution>(product->op);
        const auto isOwnWeight = [&](TensorId tensor) {
            return graph.tensors[tensor].role == TensorRole::Weight && readings[tensor] == 1;
        };
        if (!hasOneAxisOfFilters || norm->axis + 1 != shape.size() || readings[product->output] > 1 ||
            !std::all_of(product->inputs.begin() + 1, product->inputs.end(), isOwnWeight)) {
            ++node;
            continue;
        }
        FoldedNorm& fold = folds.emplace_back(FoldedNorm{*node, product->inputs[1], {}, graph.tensors.size()});
        if (product->inputs.size() > 2)
            fold.oldBias = product->inputs[2];
        graph.tensors.push_back({.shape = {shape.back()}, .role = TensorRole::Weight});
        readings.push_back(2); // so that a second norm stays an op
        product->inputs = {product->inputs[0], fold.kernel, fold.bias};
        product->output = node->output;
        node = graph.nodes.erase(node);
    }
    return folds;
}

FoldedWeights foldedWeights(const FoldedNorm& fold, const std::function<std::vector<float>(TensorId)>& numbersOf)
{
    const auto& op = std::get<ops::BatchNorm>(fold.norm.op);
    const std::vector<TensorId>& operands = fold.norm.inputs;
    const std::vector<float> mean = numbersOf(operands[operands.size() - 2]);
    const std::vector<float> variance = numbersOf(operands.back());
    const std::size_t channels = mean.size();
    std::vector<float> factors = op.scale ? numbersOf(operands[1]) : std::vector<float>(channels, 1);
    const std::vector<float> beta = op.center ? numbersOf(operands[op.scale ? 2 : 1]) : std::vector<float>(channels);

    FoldedWeights folded{numbersOf(fold.kernel),
                         fold.oldBias ? numbersOf(*fold.oldBias) : std::vector<float>(channels)};
    for (std::size_t channel = 0; channel < channels; ++channel) {
        factors[channel] /= static_cast<float>(std::sqrt(variance[channel] + op.epsilon));
        folded.bias[channel] = (folded.bias[channel] - mean[channel]) * factors[channel] + beta[channel];
    }
    for (std::size_t first = 0; first < folded.kernel.size(); first += channels) {
        for (std::size_t channel = 0; channel < channels; ++channel)
            folded.kernel[first + channel] *= factors[channel];
    }
    return folded;
}

} // namespace layerbench
