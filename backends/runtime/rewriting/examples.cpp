#include "backends/runtime/rewriting/examples.h"

#include "core/graph/shape_inference.h"

namespace layerbench {
namespace {

/// A reshape may merge the examples with other axes, or follow a transpose. But as many elements lie outside their axis
/// after it as before, which tells the axis that has them.
void shrinkTarget(Shape& target, const Shape& whole, const Shape& part)
{
    const auto shrunk = std::ranges::mismatch(whole, part).in1;
    if (shrunk == whole.end())
        return;
    const Index outside = elementCount({whole.begin(), shrunk});
    Index upToHere = 1;
    for (Index& size : target) {
        upToHere *= size;
        if (upToHere > outside) {
            size = size * part[shrunk - whole.begin()] / *shrunk;
            break;
        }
    }
    if (elementCount(target) != elementCount(part))
        throw InputError("A reshape mixes examples that the graph calls independent.");
}

} // namespace

Graph withExamples(const Graph& whole, Index count)
{
    Graph graph = whole;
    for (const TensorId input : graph.inputs) {
        if (graph.tensors[input].perExample)
            graph.tensors[input].shape[0] = count;
    }
    for (Node& node : graph.nodes) {
        const std::vector<Shape> inputs = graph.shapesOf(node.inputs);
        if (auto* reshape = std::get_if<ops::Reshape>(&node.op))
            shrinkTarget(reshape->shape, whole.tensors[node.inputs[0]].shape, inputs[0]);
        if (auto* noise = std::get_if<ops::Noise>(&node.op))
            std::ranges::transform(noise->drawShape, inputs[0], noise->drawShape.begin(), std::ranges::min);
        graph.tensors[node.output].shape = inferShape(node.op, inputs);
    }
    return graph;
}

} // namespace layerbench
