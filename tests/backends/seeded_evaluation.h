/// The reference on a case's own seeded data, for tests that need whole tensors and not sketches.
#pragma once

#include "backends/reference/evaluation.h"
#include "core/catalog/case.h"
#include "core/protocol/case_data.h"

namespace layerbench::testing {

inline reference::Numbers seededNumbers(const TensorInfo& info, std::uint64_t seed)
{
    const auto widened = [](const auto& elements) { return reference::Numbers(elements.begin(), elements.end()); };
    return info.type == DataType::I32 ? widened(seededRows<std::int32_t>(info, seed))
                                      : widened(seededRows<float>(info, seed));
}

inline reference::Numbers seededUpstream(const Graph& graph)
{
    return seededNumbers(graph.tensors[graph.outputs[0]], seedOf(SeedStream::Upstream));
}

/// After its forward().
inline reference::Evaluation seededEvaluation(const std::string& caseText, Pass pass)
{
    reference::Evaluation evaluation(lower(parseCase(caseText)), pass);
    for (const SeededTensor& seeded : seededTensors(evaluation.graph()))
        evaluation.value(seeded.tensor) = seededNumbers(evaluation.graph().tensors[seeded.tensor], seeded.seed);
    evaluation.forward();
    return evaluation;
}

} // namespace layerbench::testing
