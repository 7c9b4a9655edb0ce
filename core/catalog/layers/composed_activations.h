/// Keras's rarer activations, which no library has a kernel for, spelled out in the ops that all have.
#pragma once

#include "core/graph/graph_builder.h"

#include <map>

namespace layerbench {

using ComposedActivation = TensorId (*)(GraphBuilder& graph, TensorId x);

const std::map<std::string, ComposedActivation>& composedActivations();

} // namespace layerbench
