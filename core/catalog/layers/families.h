/// The layer families, each defined in the file of its name.
#pragma once

#include "core/catalog/layers/layer.h"

namespace layerbench {

Family activationLayers();
Family attentionLayers();
Family augmentationLayers();
Family convolutionLayers();
Family coreLayers();
Family mergeLayers();
Family normalizationLayers();
Family poolingLayers();
Family preprocessingLayers();
Family recurrentLayers();
Family regularizationLayers();
Family reshapingLayers();
Family tensorOperations();

// These are long enough for files of their own.
Layer einsumDense();
Layer timeDistributed();

} // namespace layerbench
