#include "core/onnx/writing/translation.h"

namespace layerbench::writing {

Translation::Translation(const Graph& graph, Index opset, int threads)
    : m_graph(graph), m_opset(opset), m_threads(threads), m_values(graph.tensors.size()), m_makers(graph.tensors.size())
{
    for (const Node& node : graph.nodes)
        m_makers[node.output] = &node;
}

Value Translation::arranged(const Value& value, const Layout& layout)
{
    return {transpose(value.name, value.storedShape(), reordered(inverseOf(value.layout), layout)), value.shape,
            layout};
}

Value Translation::reshaped(const Value& value, const Shape& shape)
{
    if (elementCount(value.shape) != elementCount(shape)) {
        throw InputError(Message("The graph has a tensor of %1 where an op needs one of %2.")
                             .arg(shapeText(value.shape), shapeText(shape)));
    }
    const std::optional<Layout> layout = layoutAfterReshape(value.shape, value.layout, shape);
    if (!layout)
        return reshaped(arranged(value, plainLayout(value.rank())), shape);
    return {reshape(value.name, value.storedShape(), reordered(shape, *layout)), shape, *layout};
}

Name Translation::plain(const Value& value, const Shape& shape)
{
    return arranged(reshaped(value, shape), plainLayout(shape.size())).name;
}

Name Translation::aligned(const Value& value, const Layout& layout)
{
    // The runtime's fusions look for a bias with one axis.
    if (std::ranges::is_sorted(layout))
        return plain(value, value.shape);
    Shape shape = value.shape;
    shape.insert(shape.begin(), layout.size() - shape.size(), 1);
    return arranged(reshaped(value, shape), layout).name;
}

Layout Translation::commonLayout(const Step& step) const
{
    const auto claim = [&](const Value& value) {
        const bool counts = value.rank() == step.shape.size() && !numbersOf(value.name);
        return std::pair(counts ? elementCount(value.shape) : 0, !std::ranges::is_sorted(value.layout));
    };
    const Value& largest = *std::ranges::max_element(step.inputs, {}, claim);
    return claim(largest).first > 0 ? largest.layout : plainLayout(step.shape.size());
}

} // namespace layerbench::writing
