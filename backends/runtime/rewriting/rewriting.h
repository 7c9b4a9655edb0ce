/// The fusions across a model's layers that need nothing of a backend: they only change the graph and its weights.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"

#include <functional>

namespace layerbench {

/// A batch norm that the product before it has taken over. The product keeps its kernel, and gets a new bias.
struct FoldedNorm
{
    Node norm;
    TensorId kernel = 0;
    std::optional<TensorId> oldBias;
    TensorId bias = 0;
};

/// Makes zero padding a part of the window that reads it. Tells whether there was any.
bool foldPaddings(Graph& graph, Pass pass);

/// For inference alone.
std::vector<FoldedNorm> foldNorms(Graph& graph);

struct FoldedWeights
{
    std::vector<float> kernel;
    std::vector<float> bias;
};
FoldedWeights foldedWeights(const FoldedNorm& fold, const std::function<std::vector<float>(TensorId)>& numbersOf);

} // namespace layerbench
