#include "core/onnx/reading/draft/finishing.h"

#include "core/graph/graph_builder.h"
#include "core/graph/node_names.h"
#include "core/graph/npy/npy.h"
#include "core/onnx/reading/draft/independence.h"
#include "core/protocol/case_data.h"
#include "core/protocol/failure.h"
#include "core/text/strings.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

/// A call writes each output, also one that is an input, a constant or another output.
void giveOwnStorage(Draft& draft, std::vector<TensorId>& outputs)
{
    std::map<TensorId, TensorId> latestCopies;
    for (TensorId& output : outputs) {
        const TensorId source = draft.source(output);
        const auto [latest, isFirst] = latestCopies.try_emplace(source, output);
        if (isFirst && draft[source].op)
            continue;
        const TensorId original = draft.reshaped(latest->second, draft[output].shape);
        output = latest->second = draft.add(ops::Unary{UnaryFunction::Identity}, {original});
    }
}

/// An engine can merge an op only with the one just before it, and only if nothing else reads that one's output.
std::vector<TensorId> orderForFusion(const Draft& draft, const std::vector<TensorId>& outputs)
{
    std::map<TensorId, int> readings;
    for (const TensorId tensor : draft.inOrder(outputs)) {
        for (const TensorId operand : draft[tensor].operands)
            ++readings[operand];
    }
    for (const TensorId output : outputs)
        ++readings[output];
    const auto claimOf = [&](TensorId tensor) {
        return std::tuple(readings[tensor] == 1 && draft.source(tensor) == tensor && draft[tensor].op,
                          draft[tensor].depth);
    };
    return draft.inOrder(outputs, [&](TensorId left, TensorId right) { return claimOf(left) < claimOf(right); });
}

void writeInput(const DraftInput& input, const Shape& shape, const std::string& path)
{
    constexpr double largestExactInteger = 1 << std::numeric_limits<float>::digits;
    const std::vector<double> numbers = input.given->numbers();
    const auto require = [&](const auto& holds, const std::string& what) {
        if (!std::ranges::all_of(numbers, holds))
            throw unsupported(Message("The op graph takes only %1 in the input '%2'.").arg(what, input.name));
    };
    if (input.idCount > 0) {
        require([&](double id) { return id >= 0 && id < static_cast<double>(input.idCount); },
                Message("ids from 0 to %1").arg(input.idCount - 1));
        writeNpy<std::int32_t>(path, shape, std::vector<std::int32_t>(numbers.begin(), numbers.end()));
        return;
    }
    // Libraries differ in what they make of the others, and selecting by a product with zero relies on this.
    require([](double number) { return std::isfinite(number); }, "finite numbers");
    if (input.given->type != onnx::TensorProto::FLOAT)
        require([](double number) { return std::abs(number) <= largestExactInteger; }, "integers up to 2^24");
    writeNpy<float>(path, shape, std::vector<float>(numbers.begin(), numbers.end()));
}

} // namespace

Graph finishedGraph(Draft& draft, std::vector<TensorId> outputs, const std::string& tensorFolder)
{
    giveOwnStorage(draft, outputs);
    std::vector<TensorId> order = orderForFusion(draft, outputs);
    std::ranges::stable_sort(order, {}, [&](TensorId tensor) {
        return draft[tensor].input ? draft[tensor].input->number : std::numeric_limits<std::size_t>::max();
    });
    if (order.empty() || !draft[order.front()].input)
        throw unsupported("No output depends on an input's values, so the op graph would have nothing to compute.");

    // The graph's tensor i is the draft's order[i].
    GraphBuilder builder;
    std::map<TensorId, TensorId> places;
    const auto placed = [&](std::vector<TensorId> tensors) {
        std::ranges::transform(tensors, tensors.begin(), [&](TensorId tensor) { return places.at(tensor); });
        return tensors;
    };
    for (const TensorId id : order) {
        const DraftTensor& tensor = draft[id];
        if (tensor.op)
            places[id] = builder.add(*tensor.op, placed(tensor.operands));
        else
            places[id] = tensor.input ? builder.addInput(tensor.shape) : builder.addWeight(tensor.shape, {});
        nameNewNodes(builder.graph(), tensor.names.empty() ? "output" : joined(tensor.names, nodeNameSeparator));
        if (tensor.input && tensor.input->idCount > 0)
            builder.makeIds(places[id], tensor.input->idCount);
    }
    Graph graph = std::move(builder).finish(placed(outputs));
    graph.isModel = true;
    markIndependentExamples(graph);

    for (const SeededTensor& stored : storedTensors(graph, Pass::Forward)) {
        const DraftTensor& tensor = draft[order[stored.tensor]];
        const std::string path = tensorFolder + '/' + stored.file;
        if (tensor.input)
            writeInput(*tensor.input, tensor.shape, path);
        else
            writeNpy<float>(path, tensor.shape, tensor.numbers());
    }
    return graph;
}

} // namespace layerbench::onnx_reading
