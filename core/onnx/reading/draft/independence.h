/// Proves that a graph's examples do not affect each other, which lets an executor run a few of them at a time.
#pragma once

#include "core/graph/graph.h"

namespace layerbench::onnx_reading {

/// Marks the inputs and outputs as per example if every tensor but the weights is made of equal parts along its first
/// axis, one for each example, and no op mixes those parts or has a weight that fits only the whole batch.
void markIndependentExamples(Graph& graph);

} // namespace layerbench::onnx_reading
