#include "core/planning/workloads/workloads.h"

#include "core/catalog/model_lowering.h"
#include "core/catalog/training_mode.h"

#include <set>
#include <utility>

namespace layerbench {
namespace {

Properties columnsOf(const Case& layerCase)
{
    Properties columns;
    for (const std::string& name : layerCase.layer->columns)
        columns[name] = valueText(layerCase.arguments.value(name));
    if (layerCase.optimizer)
        columns["optimizer"] = optimizerNames.of(*layerCase.optimizer);
    return columns;
}

class Workloads
{
public:
    explicit Workloads(const Selection& selection) : m_selection(selection) {}

    /// A case that names an optimizer is trained, whatever the passes are.
    void addPasses(Case layerCase)
    {
        if (layerCase.optimizer) {
            add(layerCase, Pass::Train);
            return;
        }
        for (const Pass pass : m_selection.passes) {
            if (pass != Pass::Train)
                add(layerCase, pass);
        }
        if (std::ranges::count(m_selection.passes, Pass::Train) == 0)
            return;
        for (const Optimizer optimizer :
             m_selection.optimizers.empty() ? std::vector{Optimizer::Adam} : m_selection.optimizers) {
            layerCase.optimizer = optimizer;
            add(layerCase, Pass::Train);
        }
    }

    /// The layers of breakdowns come last, so that the models' own times come first.
    std::vector<PlannedCase> finish() &&
    {
        for (const auto& [layerCase, pass] : std::exchange(m_parts, {}))
            add(layerCase, pass);
        std::vector<PlannedCase> all;
        all.reserve(m_results.size());
        for (std::size_t i = 0; i < m_results.size(); ++i)
            all.push_back({std::move(m_results[i]), m_demands[i]});
        return all;
    }

private:
    void add(const Case& layerCase, Pass pass)
    {
        if (!m_seen.emplace(layerCase.text(), pass).second)
            return;
        const Graph graph = lower(layerCase, pass);
        m_demands.push_back(memoryDemandOf(graph, pass));
        Result& result = m_results.emplace_back(Result{.caseText = layerCase.text(),
                                                       .layer = layerCase.layer->name,
                                                       .columns = columnsOf(layerCase),
                                                       .pass = pass,
                                                       .status = Status::Ok,
                                                       .cost = costOf(graph, pass)});
        if (const std::optional<std::string> why = pass == Pass::Forward ? std::nullopt : graph.whyNoGradients()) {
            result.status = Status::Unsupported;
            result.reason = {reasons::unsupported, *why};
        }
        if (!layerCase.model)
            return;
        ModelFacts& facts = result.model.emplace(
            ModelFacts{.fileName = layerCase.model->fileName, .epochExamples = layerCase.model->epochExamples});
        for (const TensorId weight : graph.weights)
            facts.parameters += elementCount(graph.tensors[weight].shape);
        if (m_selection.breakdown)
            addParts(facts.parts, layerCase, pass);
    }

    void addParts(std::vector<ModelPart>& parts, const Case& modelCase, Pass pass)
    {
        for (const StepCase& step : stepCases(modelCase, pass)) {
            const bool isForwardOnly = pass != Pass::Forward && !step.hasGradient;
            const Case& given = step.layerCase;
            const Case alone =
                isForwardOnly ? caseOf(*given.layer, forInference(callOf(given)).arguments, given.inputs) : given;
            if (lower(alone).isView())
                continue;
            const ModelPart wanted{.caseText = alone.text(), .isForwardOnly = isForwardOnly};
            auto part = std::ranges::find_if(parts, [&](const ModelPart& each) {
                return each.caseText == wanted.caseText && each.isForwardOnly == isForwardOnly;
            });
            if (part == parts.end()) {
                part = parts.insert(part, wanted);
                m_parts.emplace_back(alone, wanted.passIn(pass));
            }
            part->names.push_back(step.name);
        }
    }

    const Selection& m_selection;
    std::set<std::pair<std::string, Pass>> m_seen;
    std::vector<Result> m_results;
    std::vector<MemoryDemand> m_demands; ///< one for each
    std::vector<std::pair<Case, Pass>> m_parts;
};

} // namespace

std::vector<PlannedCase> workloadsOf(const Selection& selection)
{
    Workloads workloads(selection);
    for (const Case& layerCase : selection.allCases())
        workloads.addPasses(layerCase);
    return std::move(workloads).finish();
}

} // namespace layerbench
