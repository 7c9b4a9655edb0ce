#include "core/catalog/case.h"

#include "core/catalog/layers/catalog.h"
#include "core/catalog/layers/shared_lowering.h"
#include "core/catalog/model_lowering.h"
#include "core/catalog/models/losses.h"
#include "core/catalog/models/networks.h"
#include "core/catalog/pasted_line.h"
#include "core/catalog/training_mode.h"
#include "core/graph/node_names.h"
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

/// Null for a name that is no model's.
ModelPointer findModel(const std::string& name, const Models& known)
{
    for (const Models* models : {&known, &builtInModels()}) {
        for (const ModelPointer& model : *models) {
            if (lowerCase(model->layer.name) == lowerCase(name))
                return model;
        }
    }
    if (const std::size_t mark = name.find('#'); mark != std::string::npos) {
        for (const ModelPointer& model : known) {
            if (model->layer.name.starts_with(name.substr(0, mark + 1))) {
                throw InputError(translate("Catalog", "'%1' holds %2, not %3. Its layers, its dropout or what is "
                                                      "frozen differ, so it does other work.")
                                     .arg(model->fileName, model->layer.name, name));
            }
        }
        throw InputError(
            translate("Catalog", "%1 is a model from a file. Name that file with --model, or open it in the window.")
                .arg(name));
    }
    return nullptr;
}

/// Lowering finds the faults. Where only Keras can run a layer, the same layer without that argument has them too.
void requireLegal(const Case& layerCase)
{
    if (!whyKerasOnly(layerCase)) {
        lower(layerCase);
        return;
    }
    GraphBuilder sizes;
    for (const Shape& shape : layerCase.inputs)
        sizes.addInput(shape);
    const std::string argument = kerasOnlyArgumentOf(callOf(layerCase)).value_or("");
    if (const std::string name = argument.substr(0, argument.find('=')); !name.empty() && name != "data_format")
        requireLegal(caseOf(*layerCase.layer, withoutArguments(callOf(layerCase), {name}).arguments, layerCase.inputs));
}

/// Of a line in Keras 3's terms.
Case checkedCase(const CaseSyntax& syntax, const Models& known)
{
    const ModelPointer model = findModel(syntax.layer.name, known);
    const Layer& layer = model ? model->layer : findLayer(syntax.layer.name);
    try {
        Case parsed = caseOf(layer, syntax.layer.arguments, syntax.inputs);
        parsed.model = model;
        if (!syntax.optimizer.empty())
            parsed.optimizer = optimizerNames.parse(syntax.optimizer, translate("Catalog", "Unknown optimizer '%1'."));
        requireLegal(parsed);
        return parsed;
    } catch (const InputError& error) {
        throw InputError(layer.name + ": " + error.what());
    }
}

} // namespace

std::string Case::text() const
{
    std::vector<std::string> shapes;
    shapes.reserve(inputs.size());
    for (const Shape& shape : inputs)
        shapes.push_back(shapeText(shape));
    return callText(callOf(*this)) + '@' + joined(shapes, ",") +
           (optimizer ? " with " + optimizerNames.of(*optimizer) : "");
}

Models modelsOf(const std::vector<Case>& cases)
{
    Models models;
    for (const Case& each : cases) {
        if (each.model && each.model->isFromFile() && std::ranges::count(models, each.model) == 0)
            models.push_back(each.model);
    }
    return models;
}

Case caseOf(const Layer& layer, const std::vector<Argument>& arguments, const std::vector<Shape>& inputs)
{
    checkInputs(layer, inputs);
    return {&layer, Arguments(layer.parameters, arguments, inputs[0].size()), inputs};
}

Case parseCase(std::string_view text, const Models& known)
{
    return readPastedLine(parseCaseSyntax(text), [&](const CaseSyntax& syntax) { return checkedCase(syntax, known); });
}

std::optional<std::string> whyKerasOnly(const Case& layerCase)
{
    std::optional<std::string> lack = kerasOnlyArgumentOf(callOf(layerCase));
    if (lack)
        *lack += '.';
    if (layerCase.model && layerCase.model->kerasOnly)
        lack = layerCase.model->kerasOnly->lack;
    return lack ? std::optional("Only the Keras backends run it. LayerBench has no ops for " + *lack) : std::nullopt;
}

bool hasKerasOnlyCase(const std::vector<Case>& cases)
{
    return std::ranges::any_of(cases, [](const Case& each) { return whyKerasOnly(each).has_value(); });
}

void requireOps(const Case& layerCase)
{
    if (const std::optional<std::string> why = whyKerasOnly(layerCase))
        throw InputError(*why);
}

Graph lower(const Case& layerCase, Pass pass)
{
    requireOps(layerCase);
    GraphBuilder builder(pass);
    std::vector<TensorId> inputs;
    for (const Shape& shape : layerCase.inputs) {
        inputs.push_back(builder.addInput(shape));
        builder.graph().tensors[inputs.back()].differentiable = pass != Pass::Train;
    }
    std::vector<TensorId> outputs =
        layerCase.model ? lowerModel(builder, *layerCase.model, inputs)
                        : std::vector{lowerStep(builder, layerCase, inputs, 0, !isNoiseLayer(callOf(layerCase)))};
    if (findArgument(layerCase.arguments.canonical(), "return_state"))
        outputs.push_back(layerCase.arguments.flag("return_sequences") ? addLastStep(builder, outputs[0]) : outputs[0]);
    // Each output is a tensor of its own.
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        if (std::ranges::count(inputs, *output) > 0 || std::find(outputs.begin(), output, *output) != output)
            *output = builder.add(ops::Reshape{builder.shape(*output)}, {*output});
    }
    nameNewNodes(builder.graph(), layerCase.layer->name);
    if (pass == Pass::Train) {
        outputs = addLosses(builder, outputs, layerCase.optimizer.value_or(Optimizer::Adam));
        nameNewNodes(builder.graph(), "loss");
    }
    return std::move(builder).finish(outputs);
}

} // namespace layerbench
