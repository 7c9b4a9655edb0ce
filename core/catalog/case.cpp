#include "core/catalog/case.h"

#include "core/catalog/case_syntax.h"
#include "core/catalog/catalog.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

std::string rangeText(std::size_t lowest, std::size_t highest)
{
    return lowest == highest ? std::to_string(lowest) : translate("Catalog", "%1 to %2").arg(lowest, highest);
}

void checkInputs(const Layer& layer, const std::vector<Shape>& inputs)
{
    const InputRule& rule = layer.inputs;
    const std::string& example = layer.preset(ShapeSize::Normal).text;
    if (inputs.empty())
        throw InputError(translate("Catalog", "The input's shape is missing. It follows '@', as in %1.").arg(example));
    if (inputs.size() < rule.fewest || inputs.size() > rule.most) {
        throw InputError(translate("Catalog", "The number of inputs must be %1, not %2. An example: %3.")
                             .arg(rangeText(rule.fewest, rule.most), inputs.size(), example));
    }
    for (const Shape& shape : inputs) {
        if (shape.size() < rule.lowestRank || shape.size() > rule.highestRank) {
            throw InputError(
                translate("Catalog", "An input needs %1 axes, batch included, but '%2' has %3. An example: %4.")
                    .arg(rangeText(rule.lowestRank, rule.highestRank), shapeText(shape), shape.size(), example));
        }
    }
}

} // namespace

std::string Case::text() const
{
    std::vector<std::string> shapes;
    shapes.reserve(inputs.size());
    for (const Shape& shape : inputs)
        shapes.push_back(shapeText(shape));
    return callText({layer->name, arguments.canonical()}) + '@' + joined(shapes, ",");
}

Case parseCase(std::string_view text)
{
    const CaseSyntax syntax = parseCaseSyntax(text);
    const Layer& layer = findLayer(syntax.layer.name);
    try {
        checkInputs(layer, syntax.inputs);
        Case parsed{&layer, Arguments(layer.parameters, syntax.layer.arguments, syntax.inputs[0].size()),
                    syntax.inputs};
        lower(parsed);
        return parsed;
    } catch (const InputError& error) {
        throw InputError(layer.name + ": " + error.what());
    }
}

Graph lower(const Case& layerCase)
{
    GraphBuilder builder;
    std::vector<TensorId> inputs;
    inputs.reserve(layerCase.inputs.size());
    for (const Shape& shape : layerCase.inputs)
        inputs.push_back(builder.addInput(shape));
    TensorId output = layerCase.layer->lower(builder, layerCase.arguments, inputs);
    if (output == inputs[0])
        output = builder.add(ops::Reshape{builder.shape(output)}, {output});
    return std::move(builder).finish(output);
}

} // namespace layerbench
