/// Lowers a model layer by layer.
#pragma once

#include "core/catalog/case.h"

namespace layerbench {

/// Gives the outputs. Throws InputError, which names the layer.
std::vector<TensorId> lowerModel(GraphBuilder& builder, const Model& model, const Inputs& inputs);

struct StepCase
{
    std::string name;
    Case layerCase;
    bool hasGradient = false; ///< whether one reaches it in the model's pass
};

/// Each step that a model's case runs in this pass, as a case of its own.
std::vector<StepCase> stepCases(const Case& modelCase, Pass pass = Pass::Forward);

} // namespace layerbench
