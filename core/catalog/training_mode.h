/// What sets a layer's training apart from its inference: frozen weights, dropout and noise.
#pragma once

#include "core/catalog/case.h"

#include <set>

namespace layerbench {

/// Nor do the layers that it wraps keep them.
Call withoutArguments(Call call, const std::set<std::string>& names);

// These take calls with named arguments, and look into the layers that they wrap.

/// Whether it is a dropout or noise layer, which inference leaves out.
bool isNoiseLayer(const Call& call);
bool isFrozen(const Call& call);
/// Whether freezing it can change anything.
bool mayHaveWeights(const Call& call);
/// Without the arguments that inference has no use for.
Call forInference(Call call);

/// Without its dropout, noise and freezing, and under the same name.
Model forInference(Model model);

/// Lowers a single layer or a step of a model: freezes its weights, and seeds its draws if `isSeeded`.
TensorId lowerStep(GraphBuilder& builder, const Case& layerCase, const Inputs& inputs, std::size_t step, bool isSeeded);

Call callOf(const Case& layerCase);

} // namespace layerbench
