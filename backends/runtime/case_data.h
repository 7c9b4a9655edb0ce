/// The seeded data of a graph, made in the same way by the reference and by the backends that it judges.
#pragma once

#include "core/protocol/answer.h"

#include <algorithm>

namespace layerbench {

struct SeededTensor
{
    TensorId tensor = 0;
    std::uint64_t seed = 0;
};

/// The inputs and the weights.
inline std::vector<SeededTensor> seededTensors(const Graph& graph)
{
    std::vector<SeededTensor> tensors;
    tensors.reserve(graph.inputs.size() + graph.weights.size());
    for (std::size_t i = 0; i < graph.inputs.size(); ++i)
        tensors.push_back({graph.inputs[i], seedOf(SeedStream::Input, i)});
    for (std::size_t i = 0; i < graph.weights.size(); ++i)
        tensors.push_back({graph.weights[i], seedOf(SeedStream::Weight, i)});
    return tensors;
}

/// The given examples of a per-example tensor; otherwise, or when none are given, the whole tensor.
template <typename Element>
std::vector<Element> seededRows(const TensorInfo& info, std::uint64_t seed, const std::vector<Index>& examples = {})
{
    const bool whole = examples.empty() || !info.perExample;
    const std::vector<Index> rows = whole ? std::vector<Index>{0} : examples;
    const Index rowSize = elementCount(info.shape) / (whole ? 1 : info.shape[0]);
    std::vector<Element> elements(rows.size() * rowSize);
    for (std::size_t i = 0; i < rows.size(); ++i)
        fillSeeded(std::span(elements).subspan(i * rowSize, rowSize), seed, info.distribution, rows[i] * rowSize);
    return elements;
}

template <typename Number>
void silence(std::span<Number> upstream, const std::vector<ElementRange>& ranges)
{
    for (const ElementRange& range : ranges) {
        if (range.first + range.count > std::ssize(upstream))
            throw InputError("A silenced range lies outside the output.");
        std::ranges::fill(upstream.subspan(range.first, range.count), 0);
    }
}

} // namespace layerbench
