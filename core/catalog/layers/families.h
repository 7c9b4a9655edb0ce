/// The layer families, each defined in the file of its name.
#pragma once

#include "core/catalog/layers/layer.h"

namespace layerbench {

Family activationLayers();
Family attentionLayers();
Family augmentationLayers();
Family convolutionLayers();
Family coreLayers();
Family languageLayers();
Family mergeLayers();
Family normalizationLayers();
Family poolingLayers();
Family preprocessingLayers();
Family recurrentLayers();
Family regularizationLayers();
Family reshapingLayers();
Family tensorOperations();

/// In no family, so that they are neither listed nor part of "all layers".
const std::vector<Layer>& partLayers();

// These are long enough for files of their own.
Layer einsumDense();
Layer timeDistributed();

} // namespace layerbench
