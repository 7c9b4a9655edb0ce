#include "core/run/variants/variant_outputs.h"

#include "core/protocol/case_data.h"
#include "core/workers/worker_process.h"

#include <cmath>

namespace layerbench {
namespace {

/// Inputs that were rounded to bf16 still count as the same.
constexpr double inputsEqualWithin = 0.01;

bool areAlike(const TensorSketch& left, const TensorSketch& right)
{
    return left.finite && right.finite && left.size == right.size && left.values.size() == right.values.size() &&
           left.shape == right.shape;
}

/// With the shapes that the graph knows, and the names that the model gives them.
std::vector<TensorSketch> describedOutputs(std::vector<TensorSketch> outputs, const Graph& graph, Pass pass,
                                           const std::vector<std::string>& names)
{
    const std::vector<AnswerPart> parts = graph.nodes.empty() ? std::vector<AnswerPart>() : answerParts(graph, pass);
    for (std::size_t index = 0; index < std::min(parts.size(), outputs.size()); ++index)
        outputs[index].shape = graph.tensors[parts[index].tensor].shape;
    if (!names.empty() && names.size() <= outputs.size()) {
        outputs.resize(names.size()); // what follows them only serves the check
        for (std::size_t index = 0; index < names.size(); ++index)
            outputs[index].name = names[index];
    }
    return outputs;
}

} // namespace

std::optional<double> relativeDistance(std::vector<TensorSketch> base, std::vector<TensorSketch> other)
{
    if (std::ranges::is_permutation(base, other, {}, &TensorSketch::name, &TensorSketch::name)) {
        std::ranges::stable_sort(base, {}, &TensorSketch::name);
        std::ranges::stable_sort(other, {}, &TensorSketch::name);
    }
    if (!std::ranges::equal(base, other, areAlike))
        return std::nullopt;
    double distance = 0;
    double norm = 0;
    for (std::size_t index = 0; index < base.size(); ++index) {
        distance = std::hypot(distance, distanceBetween(base[index], other[index]));
        norm = std::hypot(norm, base[index].norm);
    }
    if (distance == 0)
        return 0;
    return std::isfinite(distance / norm) ? std::optional(distance / norm) : std::nullopt;
}

Terminals terminalsOf(const Graph& graph)
{
    std::vector<TensorSketch> inputs;
    for (const SeededTensor& seeded : seededTensors(graph)) {
        if (std::ranges::count(graph.inputs, seeded.tensor) == 0)
            continue;
        const TensorInfo& info = graph.tensors[seeded.tensor];
        std::vector<float> values;
        if (info.type == DataType::I32)
            std::ranges::copy(seededRows<std::int32_t>(info, seeded.seed), std::back_inserter(values));
        else
            values = seededRows<float>(info, seeded.seed);
        inputs.push_back(sketchOf<float>(Message("input_%1").arg(inputs.size()), values));
        inputs.back().shape = info.shape;
    }
    return {std::move(inputs)};
}

void VariantOutputs::take(Result& result, WorkerProcess& worker, const Graph& graph, const Terminals& terminals)
{
    // Random draws would differ even between equal variants.
    if (!terminals.inputs || std::ranges::any_of(graph.nodes, &Node::isRandom))
        return;
    try {
        std::vector<TensorSketch> outputs = worker.ask(CheckRequest{}).tensors;
        if (outputs.empty() ||
            (result.isUnchecked() && relativeDistance(outputs, worker.ask(CheckRequest{}).tensors) != 0))
            return;
        m_taken.push_back({&result, *terminals.inputs,
                           describedOutputs(std::move(outputs), graph, result.pass, terminals.outputNames)});
    } catch (const WorkerLost&) {
        throw;
    } catch (const Failure&) { // NOLINT(bugprone-empty-catch): it has no outputs to give, and its check has said so
    }
}

void VariantOutputs::compare()
{
    for (const Taken& base : m_taken) {
        for (const Taken& other :
             base.result->variant.value().position == 0 ? std::span(m_taken) : std::span<Taken>()) {
            if (&other != &base && other.result->contender == base.result->contender &&
                relativeDistance(base.inputs, other.inputs).value_or(1) <= inputsEqualWithin)
                other.result->variant.value().outputDifference = relativeDistance(base.outputs, other.outputs);
        }
    }
}

} // namespace layerbench
