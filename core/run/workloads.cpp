#include "core/run/workloads.h"

#include "core/catalog/model_lowering.h"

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
        if (graph.training && graph.trainableWeights().empty()) {
            result.status = Status::Unsupported;
            result.reason = {reasons::unsupported, "It has no weights to train."};
        }
        if (!layerCase.model)
            return;
        ModelFacts& facts = result.model.emplace(
            ModelFacts{.fileName = layerCase.model->fileName, .epochExamples = layerCase.model->epochExamples});
        for (const TensorId weight : graph.weights)
            facts.parameters += elementCount(graph.tensors[weight].shape);
        if (m_selection.breakdown)
            addParts(facts.parts, layerCase, passOfParts(pass));
    }

    void addParts(std::vector<ModelPart>& parts, const Case& modelCase, Pass pass)
    {
        const std::vector<Case> cases = stepCases(modelCase);
        for (std::size_t step = 0; step < cases.size(); ++step) {
            if (lower(cases[step]).isView())
                continue;
            auto part = std::ranges::find(parts, cases[step].text(), &ModelPart::caseText);
            if (part == parts.end()) {
                part = parts.insert(part, {cases[step].text()});
                m_parts.emplace_back(cases[step], pass);
            }
            part->names.push_back(modelCase.model->steps[step].name);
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
