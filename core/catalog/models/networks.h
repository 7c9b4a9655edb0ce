/// The models that are built in. Those of keras.applications have its layers, and its order of weights.
#pragma once

#include "core/catalog/models/model.h"

namespace layerbench {

const Models& builtInModels();

} // namespace layerbench
