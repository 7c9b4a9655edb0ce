/// The tensors that a graph is given, made in the same way by the reference and by the backends that it judges.
#pragma once

#include "core/protocol/answer.h"

#include <algorithm>

namespace layerbench {

struct SeededTensor
{
    TensorId tensor = 0;
    std::uint64_t seed = 0;
    std::string file; ///< within a folder of artifacts; empty for a constant
};

/// The inputs, the weights and the constants.
std::vector<SeededTensor> seededTensors(const Graph& graph);
/// The upstream gradient of each output.
std::vector<SeededTensor> seededUpstreams(const Graph& graph);
/// Those of both that a folder of artifacts holds.
std::vector<SeededTensor> storedTensors(const Graph& graph, Pass pass);

/// The given examples of a per-example tensor; otherwise, or when none are given, the whole tensor.
template <typename Element>
std::vector<Element> seededRows(const TensorInfo& info, std::uint64_t seed, const std::vector<Index>& examples = {});

/// The same, but from the tensor's file where a folder is named. Throws InputError.
template <typename Element>
std::vector<Element> givenRows(const Graph& graph, const SeededTensor& given, const std::string& folder,
                               const std::vector<Index>& examples = {});

/// Of a weight that has a quantisation.
QuantizedKernel givenKernel(const Graph& graph, const SeededTensor& given, const std::string& folder);

/// All elements for no rows.
template <typename Element>
std::vector<Element> rowsOf(const std::vector<Element>& elements, Index rowCount, const std::vector<Index>& rows)
{
    if (rows.empty())
        return elements;
    const Index rowSize = std::ssize(elements) / rowCount;
    std::vector<Element> selected;
    for (const Index row : rows) {
        if (row >= rowCount)
            throw InputError("An example lies outside the batch.");
        selected.insert(selected.end(), elements.begin() + row * rowSize, elements.begin() + (row + 1) * rowSize);
    }
    return selected;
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

/// Turns a weight into its AnswerPart::Kind::Update.
template <typename Number>
void subtractStart(std::span<Number> weight, const std::vector<float>& start, Optimizer optimizer)
{
    for (std::size_t i = 0; i < weight.size(); ++i)
        weight[i] = static_cast<Number>((weight[i] - start[i]) / learningRateOf(optimizer));
}

} // namespace layerbench
