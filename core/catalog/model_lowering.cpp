#include "core/catalog/model_lowering.h"

#include "core/catalog/layers/catalog.h"
#include "core/catalog/training_mode.h"
#include "core/graph/node_names.h"
#include "core/graph/weight_scales.h"

#include <set>
#include <utility>

namespace layerbench {
namespace {

class ModelLowering
{
public:
    ModelLowering(GraphBuilder& builder, const Model& given, const Inputs& inputs)
        : m_builder(builder), m_graph(builder.graph()), m_tensors(inputs)
    {
        const Model model = builder.isTraining() ? given : forInference(given);
        for (const ModelStep& step : model.steps) {
            const Message complaint("%1 (%2): %3");
            try {
                add(step);
            } catch (const UnfitShapes& error) {
                throw UnfitShapes(complaint.arg(step.name, step.call.name, error.what()));
            } catch (const InputError& error) {
                throw InputError(complaint.arg(step.name, step.call.name, error.what()));
            }
        }
        m_builder.shareWeights({});
        for (const auto& [owner, weights] : m_weights)
            m_graph.weights.insert(m_graph.weights.end(), weights.begin(), weights.end());
        for (const std::size_t output : model.outputs)
            m_outputs.push_back(m_tensors[output]);
        requireEveryUse();
        for (const TensorId input : inputs) {
            TensorInfo& info = m_graph.tensors[input];
            info.perExample =
                m_isPerExample && std::ranges::all_of(inputs, [this](TensorId each) { return keepsBatch(each); });
            info.distribution.isZipf = model.readsWords && info.type == DataType::I32;
        }
        m_graph.isModel = true;
        scaleWeights(m_graph);
    }

    const std::vector<TensorId>& outputs() const { return m_outputs; }
    const std::vector<StepCase>& cases() const { return m_cases; }

private:
    void add(const ModelStep& step)
    {
        Inputs inputs;
        for (const std::size_t input : step.inputs)
            inputs.push_back(m_tensors[input]);
        const Layer& layer = findLayer(step.call.name);
        static const std::set<std::string> operations{"Binary", "MatMul", "Reduce", "Slice", "Unary"};
        if (layer.name != step.call.name || (!isKerasLayer(layer) && !operations.contains(layer.name)))
            throw InputError(translate("Models", "It is no layer of Keras.").text());
        const Case layerCase = caseOf(layer, step.call.arguments, m_graph.shapesOf(inputs));
        requireOps(layerCase);
        if (findArgument(layerCase.arguments.canonical(), "return_state"))
            throw InputError(translate("Models", "A step has only one output.").text());
        const bool freezes = isFrozen(callOf(layerCase));

        const std::size_t firstNode = m_graph.nodes.size();
        const auto [owned, isNew] = m_weights.try_emplace(step.owner);
        m_builder.shareWeights(owned->second);
        m_tensors.push_back(lowerStep(m_builder, layerCase, inputs, m_cases.size(), true));
        nameNewNodes(m_graph, step.name.empty() ? layer.name : step.name);
        m_cases.push_back(
            {step.name, layerCase, m_builder.isTraining() && m_graph.tensors[m_tensors.back()].differentiable});
        if (m_frozen.try_emplace(step.owner, freezes).first->second != freezes ||
            (!isNew && m_graph.weights != owned->second))
            throw InputError(translate("Models", "It shares its weights with a layer of another kind.").text());
        owned->second = std::exchange(m_graph.weights, {});

        bool isPerExample =
            std::ranges::all_of(inputs, [this](TensorId input) { return m_builder.isPerExample(input); });
        for (const Argument& argument : layerCase.arguments.canonical()) {
            // A batch size that is spelled out fits no other batch.
            if (argument.name == "noise_shape" && !argument.value.as<Tuple>()->front().isNone())
                isPerExample = false;
        }
        for (const Node& node : std::span(m_graph.nodes).subspan(firstNode)) {
            if (const auto* norm = std::get_if<ops::BatchNorm>(&node.op))
                isPerExample = (!m_builder.isTraining() || norm->isFrozen) && norm->axis > 0;
            if (node.isRandom() && !std::holds_alternative<ops::Noise>(node.op))
                throw InputError(
                    translate("Models", "It draws random numbers, so the model could not be checked.").text());
        }
        m_isPerExample = m_isPerExample && isPerExample && keepsBatch(m_tensors.back());
        for (TensorInfo& tensor : m_graph.tensors)
            tensor.perExample = false;
    }

    bool keepsBatch(TensorId tensor) const
    {
        return m_graph.tensors[tensor].shape[0] == m_graph.tensors[m_tensors[0]].shape[0];
    }

    /// A gradient reaches only what is used, and only a table can use ids.
    void requireEveryUse()
    {
        std::vector<int> readings = m_graph.readings();
        for (const TensorId output : m_outputs)
            ++readings[output];
        for (const TensorId input : m_graph.inputs)
            m_graph.tensors[input].differentiable &= readings[input] > 0;
        const auto isIds = [this](TensorId tensor) { return m_graph.tensors[tensor].type == DataType::I32; };
        bool misusesIds = std::ranges::any_of(m_outputs, isIds);
        for (const Node& node : m_graph.nodes) {
            if (readings[node.output] == 0)
                throw InputError(translate("Models", "A layer's output leads to no output of the model.").text());
            misusesIds |= !std::holds_alternative<ops::Gather>(node.op) && !isIds(node.output) &&
                          std::ranges::any_of(node.inputs, isIds);
        }
        if (misusesIds)
            throw InputError(translate("Models", "An input serves both as an Embedding's ids and as numbers.").text());
    }

    GraphBuilder& m_builder;
    Graph& m_graph;
    std::vector<TensorId> m_tensors;                        ///< by the model's numbers
    std::map<std::size_t, std::vector<TensorId>> m_weights; ///< by owner
    std::map<std::size_t, bool> m_frozen;                   ///< likewise
    std::vector<TensorId> m_outputs;
    std::vector<StepCase> m_cases;
    bool m_isPerExample = true;
};

} // namespace

std::vector<TensorId> lowerModel(GraphBuilder& builder, const Model& model, const Inputs& inputs)
{
    return ModelLowering(builder, model, inputs).outputs();
}

std::vector<StepCase> stepCases(const Case& modelCase, Pass pass)
{
    GraphBuilder builder(pass);
    Inputs inputs;
    for (const Shape& shape : modelCase.inputs) {
        inputs.push_back(builder.addInput(shape));
        builder.graph().tensors[inputs.back()].differentiable = pass != Pass::Train;
    }
    return ModelLowering(builder, *modelCase.model, inputs).cases();
}

} // namespace layerbench
