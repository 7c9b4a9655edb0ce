#include "core/run/variants/variant_outputs.h"

#include "core/workers/worker_process.h"

#include <cmath>

namespace layerbench {

std::optional<double> outputDifference(const Answer& base, const Answer& other)
{
    const auto areAlike = [](const TensorSketch& left, const TensorSketch& right) {
        return left.finite && right.finite && left.size == right.size && left.values.size() == right.values.size();
    };
    if (base.tensors.empty() || !std::ranges::equal(base.tensors, other.tensors, areAlike))
        return std::nullopt;
    double distance = 0;
    double norm = 0;
    for (std::size_t index = 0; index < base.tensors.size(); ++index) {
        distance = std::hypot(distance, distanceBetween(base.tensors[index], other.tensors[index]));
        norm = std::hypot(norm, base.tensors[index].norm);
    }
    if (distance == 0)
        return 0;
    return std::isfinite(distance / norm) ? std::optional(distance / norm) : std::nullopt;
}

void VariantOutputs::take(Result& result, WorkerProcess& worker, const Graph& graph)
{
    // Random draws would differ even between equal variants.
    if (std::ranges::any_of(graph.nodes, &Node::isRandom))
        return;
    try {
        Answer answer = worker.ask(CheckRequest{});
        if (result.isUnchecked() && outputDifference(answer, worker.ask(CheckRequest{})) != 0)
            return;
        m_taken.push_back({&result, std::move(answer), graph.shapesOf(graph.inputs)});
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
            const bool mayShareInputs = base.inputs.empty() || other.inputs.empty() || base.inputs == other.inputs;
            if (&other != &base && other.result->contender == base.result->contender && mayShareInputs)
                other.result->variant.value().outputDifference = outputDifference(base.answer, other.answer);
        }
    }
}

} // namespace layerbench
