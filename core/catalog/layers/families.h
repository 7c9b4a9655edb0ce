/// The layer families, each defined in the file of its name.
#pragma once

#include "core/catalog/layer.h"

namespace layerbench {

Family activationLayers();
Family attentionLayers();
Family convolutionLayers();
Family coreLayers();
Family normalizationLayers();
Family poolingLayers();
Family recurrentLayers();
Family tensorOperations();

} // namespace layerbench
