/// Reads an ONNX model as our op graph, with the file's own weights.
#pragma once

#include "core/graph/graph.h"
#include "core/onnx/reading/operators/source.h"

namespace layerbench {

/// The graph's outputs are the model's, in its order and layout. Its inputs and weights are written into the folder,
/// which becomes its tensor folder. Throws unsupported(), which names every kind of op that our graph lacks.
Graph readOnnx(const OnnxSource& source, const std::string& tensorFolder);

} // namespace layerbench
