/// Every layer that can be measured.
#pragma once

#include "core/catalog/layers/layer.h"

namespace layerbench {

const std::vector<Family>& layerFamilies();

/// By name or alias, in any letter case. Throws InputError, which suggests the nearest name.
const Layer& findLayer(std::string_view name);

/// As opposed to a tensor operation.
bool isKerasLayer(const Layer& layer);

} // namespace layerbench
