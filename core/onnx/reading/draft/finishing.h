/// Turns a draft into a graph and its tensor folder.
#pragma once

#include "core/onnx/reading/draft/draft.h"

namespace layerbench::onnx_reading {

/// Throws unsupported() for an input whose numbers the graph cannot hold.
Graph finishedGraph(Draft& draft, std::vector<TensorId> outputs, const std::string& tensorFolder);

} // namespace layerbench::onnx_reading
