/// All that the catalogue knows of one layer.
#pragma once

#include "core/catalog/layers/arguments.h"
#include "core/graph/graph_builder.h"

namespace layerbench {

enum class ShapeSize { Small, Normal, Large };
inline constexpr auto shapeSizeNames = enumNames<ShapeSize>("small", "normal", "large");

/// A ready case of a layer.
struct Preset
{
    std::string text;
    std::string origin; ///< the network that the shape comes from
};

using Presets = std::array<Preset, 3>; ///< by ShapeSize

/// The inputs that a layer takes.
struct InputRule
{
    std::size_t fewest = 1;
    std::size_t most = 1;
    std::size_t lowestRank = 1;
    std::size_t highestRank = maximumRank;
};

using Inputs = std::vector<TensorId>;

/// Adds the layer's weights, in Keras's order, and its ops. Returns the output.
using Lowering = TensorId (*)(GraphBuilder& graph, const Arguments& arguments, const Inputs& inputs);

struct Layer
{
    std::string name;
    std::vector<std::string> aliases;
    std::vector<Parameter> parameters; ///< in Keras's order, as far as they can be given by position
    InputRule inputs;
    Lowering lower = nullptr;
    Presets presets;
    std::vector<std::string> columns; ///< the arguments that results show as columns of their own
    std::size_t tokenAxes = 0; ///< of a language model's layer: so many last axes of its first input make one token

    const Preset& preset(ShapeSize size) const { return presets.at(static_cast<std::size_t>(size)); }
};

struct Family
{
    std::string name;
    const char* englishTitle;
    std::vector<Layer> layers;

    std::string title() const { return translate("Catalog", englishTitle).text(); }
};

} // namespace layerbench
