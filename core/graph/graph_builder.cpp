#include "core/graph/graph_builder.h"

#include "core/graph/shape_inference.h"

#include <algorithm>
#include <ranges>

namespace layerbench {

TensorId GraphBuilder::addInput(const Shape& shape)
{
    return m_graph.inputs.emplace_back(addTensor({.shape = shape, .role = TensorRole::Input}));
}

TensorId GraphBuilder::addWeight(const Shape& shape, Distribution distribution)
{
    return m_graph.weights.emplace_back(
        addTensor({.shape = shape, .role = TensorRole::Weight, .distribution = distribution}));
}

TensorId GraphBuilder::addUntrainedWeight(const Shape& shape, Distribution distribution)
{
    const TensorId weight = addWeight(shape, distribution);
    m_graph.tensors[weight].differentiable = false;
    return weight;
}

TensorId GraphBuilder::add(const Op& op, const std::vector<TensorId>& inputs)
{
    const auto isDifferentiable = [&](TensorId input) { return m_graph.tensors[input].differentiable; };
    const TensorId output = addTensor({.shape = inferShape(op, m_graph.shapesOf(inputs)),
                                       .differentiable = std::ranges::any_of(inputs, isDifferentiable)});
    m_graph.nodes.push_back({op, inputs, output});
    return output;
}

void GraphBuilder::setDistribution(TensorId tensor, Distribution distribution)
{
    m_graph.tensors[withViewed(tensor).back()].distribution = distribution;
}

void GraphBuilder::makeIds(TensorId input, Index count)
{
    setDistribution(input, {0, static_cast<double>(count)});
    for (const TensorId tensor : withViewed(input)) {
        m_graph.tensors[tensor].type = ElementType::Int32;
        m_graph.tensors[tensor].differentiable = false;
    }
}

void GraphBuilder::markPerExample(TensorId input)
{
    m_graph.tensors[input].perExample = true;
}

Graph GraphBuilder::finish(TensorId output) &&
{
    m_graph.output = output;
    m_graph.tensors[output].role = TensorRole::Output;
    m_graph.tensors[output].perExample = std::ranges::any_of(m_graph.tensors, &TensorInfo::perExample);
    return std::move(m_graph);
}

std::vector<TensorId> GraphBuilder::withViewed(TensorId tensor) const
{
    std::vector tensors{tensor};
    for (const Node& node : std::views::reverse(m_graph.nodes)) {
        if (node.output == tensors.back() && std::holds_alternative<ops::Reshape>(node.op))
            tensors.push_back(node.inputs[0]);
    }
    return tensors;
}

TensorId GraphBuilder::addTensor(TensorInfo info)
{
    if (std::ranges::any_of(info.shape, [](Index size) { return size < 1; }))
        throw InputError(translate("Shapes", "The output would be %1, which is empty.").arg(shapeText(info.shape)));
    if (info.shape.size() > maximumRank) {
        throw InputError(translate("Shapes", "A tensor of %1 has more than the %2 axes that are supported.")
                             .arg(shapeText(info.shape), maximumRank));
    }
    double count = 1; // an integer could overflow
    for (const Index size : info.shape)
        count *= static_cast<double>(size);
    if (count > static_cast<double>(maximumElementCount)) {
        throw InputError(translate("Shapes", "A tensor of %1 is too large: the limit is %2 elements.")
                             .arg(shapeText(info.shape), maximumElementCount));
    }
    m_graph.tensors.push_back(std::move(info));
    return m_graph.tensors.size() - 1;
}

} // namespace layerbench
