#include "core/catalog/layers/catalog.h"

#include "core/catalog/layers/families.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {

const std::vector<Family>& layerFamilies()
{
    static const std::vector<Family> families{
        coreLayers(),          convolutionLayers(),  poolingLayers(),   normalizationLayers(), activationLayers(),
        recurrentLayers(),     attentionLayers(),    mergeLayers(),     reshapingLayers(),     regularizationLayers(),
        preprocessingLayers(), augmentationLayers(), tensorOperations()};
    return families;
}

const Layer& findLayer(std::string_view name)
{
    const std::string wanted = lowerCase(name);
    std::vector<const Layer*> layers;
    std::vector<std::string> names;
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers) {
            if (std::ranges::count(layer.aliases, wanted, lowerCase) > 0)
                return layer;
            layers.push_back(&layer);
            names.push_back(layer.name);
        }
    }
    return *layers[findName(name, names, translate("Catalog", "Unknown layer '%1'."))];
}

bool isKerasLayer(const Layer& layer)
{
    return std::ranges::count(layer.parameters, "trainable", &Parameter::name) > 0;
}

} // namespace layerbench
