#include "core/catalog/layers/catalog.h"

#include "core/catalog/layers/families.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {

const std::vector<Family>& layerFamilies()
{
    static const std::vector<Family> families{
        coreLayers(),           convolutionLayers(),   poolingLayers(),      normalizationLayers(), activationLayers(),
        recurrentLayers(),      attentionLayers(),     languageLayers(),     mergeLayers(),         reshapingLayers(),
        regularizationLayers(), preprocessingLayers(), augmentationLayers(), tensorOperations()};
    return families;
}

namespace {

const std::vector<const Layer*>& everyLayer()
{
    static const std::vector<const Layer*> layers = [] {
        std::vector<const Layer*> all;
        for (const Family& family : layerFamilies()) {
            for (const Layer& layer : family.layers)
                all.push_back(&layer);
        }
        for (const Layer& layer : partLayers())
            all.push_back(&layer);
        return all;
    }();
    return layers;
}

/// Keras takes that axis of the layer's output as it is, whatever its data format.
bool activatesAlongAnAxis(const Call& call)
{
    const Value* activation = findArgument(call.arguments, "activation");
    const std::string text = activation ? lowerCase(valueText(*activation)) : "";
    return text == "glu" || text.find("softmax") != std::string::npos;
}

} // namespace

const Layer* layerNamed(std::string_view name)
{
    static const std::map<std::string, const Layer*> byName = [] {
        std::map<std::string, const Layer*> all;
        for (const Layer* layer : everyLayer()) {
            all[lowerCase(layer->name)] = layer;
            for (const std::string& alias : layer->aliases)
                all[lowerCase(alias)] = layer;
        }
        return all;
    }();
    const auto found = byName.find(lowerCase(name));
    return found == byName.end() ? nullptr : found->second;
}

const Layer& findLayer(std::string_view name)
{
    if (const Layer* layer = layerNamed(name))
        return *layer;
    std::vector<std::string> names(everyLayer().size());
    std::ranges::transform(everyLayer(), names.begin(), &Layer::name);
    return *everyLayer()[findName(name, names, translate("Catalog", "Unknown layer '%1'."))];
}

bool isKerasSpelling(const std::string& name)
{
    const Layer* layer = layerNamed(name);
    return layer && (layer->name == name || std::ranges::count(layer->aliases, name) > 0);
}

std::optional<std::string> kerasOnlyArgumentOf(const Call& call, bool isWrapped)
{
    const Layer* layer = layerNamed(call.name);
    if (!layer)
        return std::nullopt;
    for (const auto& [name, value] : call.arguments) {
        if (const auto* wrapped = value.as<Call>()) {
            if (std::optional<std::string> inner = kerasOnlyArgumentOf(*wrapped, true))
                return inner;
        }
        const auto parameter = std::ranges::find(layer->parameters, name, &Parameter::name);
        if (parameter == layer->parameters.end() || !parameter->fallback || value.isNone() ||
            valueText(value) == valueText(*parameter->fallback))
            continue;
        // These two are lowered around a whole step, which a wrapper's own lowering does not do.
        if (parameter->isKerasOnly || (isWrapped && (name == "data_format" || name == "return_state")) ||
            (name == "data_format" && activatesAlongAnAxis(call)))
            return name + '=' + valueText(value);
    }
    return std::nullopt;
}

bool isKerasLayer(const Layer& layer)
{
    return std::ranges::count(layer.parameters, "trainable", &Parameter::name) > 0;
}

} // namespace layerbench
