/// Lowers a model layer by layer.
#pragma once

#include "core/catalog/case.h"

namespace layerbench {

/// Gives the outputs. Throws InputError, which names the layer.
std::vector<TensorId> lowerModel(GraphBuilder& builder, const Model& model, const Inputs& inputs, Pass pass);

/// Each step of a model's case, as a case of its own.
std::vector<Case> stepCases(const Case& modelCase);

} // namespace layerbench
