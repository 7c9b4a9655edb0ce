/// Writes our op graph as an ONNX model, with the ops and the layout that an exporter would choose.
#pragma once

#include "core/graph/graph.h"
#include "core/protocol/implementation.h"

#include <onnx/onnx_pb.h>

namespace layerbench {

/// A key-value cache. Its input and output follow those of the graph, and are to be bound to the same memory.
struct WrittenCache
{
    std::string input;
    std::string output;
    Shape shape;
    std::vector<float> elements; ///< before the first call
};

struct WrittenOnnx
{
    onnx::ModelProto model;
    /// For each of the graph's inputs and outputs, in order: axis i of the model's tensor is axis [i] of ours.
    /// Images are channels-first there, as a user of the runtime would hand them over.
    std::vector<std::vector<std::size_t>> inputAxes;
    std::vector<std::vector<std::size_t>> outputAxes;
    std::vector<WrittenCache> caches;
    Origin origin = Origin::Library;
};

/// For inference, in an opset up to the given one. The weights are seeded, or come from the folder if one is named.
/// It is written to run fastest on so many threads. Throws unsupported() for an op that ONNX cannot state.
WrittenOnnx writeOnnx(const Graph& graph, Index newestOpset, const std::string& tensorFolder = {}, int threads = 1);

} // namespace layerbench
