/// Goes over all layers of a Keras 3 model once, to order their weights and to find those that are unknown.
#pragma once

#include "core/text/json.h"

namespace layerbench::keras {

/// Each layer's ModelStep::owner, by its path through the nested models.
using LayerOwners = std::map<std::string, std::size_t>;

/// Throws InputError, or UnknownLayers.
LayerOwners surveyLayers(const Json& model);

} // namespace layerbench::keras
