#include "core/planning/workloads/case_workloads.h"

#include "core/catalog/model_lowering.h"
#include "core/catalog/training_mode.h"
#include "core/check/preparation.h"
#include "core/planning/workloads/keras_only_workload.h"
#include "core/planning/workloads/memory_estimate.h"

#include <set>
#include <utility>

namespace layerbench {
namespace {

class CaseWorkload : public Workload
{
public:
    CaseWorkload(Case layerCase, Pass pass) : m_case(std::move(layerCase)), m_pass(pass) {}

    PrepareRequest request() const override { return prepareRequestFor(m_case, m_pass, graph()); }
    Oracle oracle() const override { return oracleFor(graph(), m_pass); }
    const Case* loweredCase() const override { return &m_case; }
    std::optional<Cost> cost() const override { return costOf(graph(), m_pass); }
    const Graph& graph() const override { return m_graph ? *m_graph : m_graph.emplace(lower(m_case, m_pass)); }
    std::optional<double> memoryFor(const Contender& contender) const override
    {
        return memoryEstimate(m_demand ? *m_demand : m_demand.emplace(memoryDemandOf(graph(), m_pass)), contender);
    }

private:
    Case m_case;
    Pass m_pass;
    // Made on first use, since resuming a long run asks most workloads for neither.
    mutable std::optional<Graph> m_graph;
    mutable std::optional<MemoryDemand> m_demand;
};

Properties columnsOf(const Case& layerCase)
{
    Properties columns = layerCase.sweptValues;
    for (const std::string& name : layerCase.layer->columns)
        columns[name] = valueText(layerCase.arguments.value(name));
    if (layerCase.optimizer)
        columns["optimizer"] = optimizerNames.of(*layerCase.optimizer);
    return columns;
}

class CaseWalk
{
public:
    CaseWalk(const Selection& selection, const WorkloadVisitor& visit) : m_selection(selection), m_visit(visit) {}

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
    void finish()
    {
        for (const auto& [layerCase, pass] : std::exchange(m_parts, {}))
            add(layerCase, pass);
    }

private:
    void add(const Case& layerCase, Pass pass)
    {
        if (!m_seen.emplace(layerCase.text(), pass).second)
            return;
        const std::unique_ptr<Workload> workload = caseWorkload(layerCase, pass);
        const Graph& graph = workload->graph();
        Result result{.caseText = layerCase.text(),
                      .layer = layerCase.layer->name,
                      .kind = layerCase.model ? WorkloadKind::Model : WorkloadKind::Layer,
                      .columns = columnsOf(layerCase),
                      .pass = pass,
                      .status = Status::Ok};
        if (const std::optional<std::string> why = pass == Pass::Forward ? std::nullopt : graph.whyNoGradients()) {
            result.status = Status::Unsupported;
            result.reason = {reasons::unsupported, *why};
        }
        if (layerCase.model) {
            ModelFacts& facts = result.model.emplace(
                ModelFacts{.fileName = layerCase.model->fileName, .epochExamples = layerCase.model->epochExamples});
            for (const TensorId weight : graph.weights)
                facts.parameters += elementCount(graph.tensors[weight].shape);
            if (m_selection.breakdown && !workload->whyKerasOnly())
                addParts(facts.parts, layerCase, pass);
        }
        result.cost = workload->cost();
        m_visit(*workload, result);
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
    const WorkloadVisitor& m_visit;
    std::set<std::pair<std::string, Pass>> m_seen;
    std::vector<std::pair<Case, Pass>> m_parts;
};

} // namespace

std::unique_ptr<Workload> caseWorkload(Case layerCase, Pass pass)
{
    if (whyKerasOnly(layerCase))
        return kerasOnlyWorkload(std::move(layerCase), pass);
    return std::make_unique<CaseWorkload>(std::move(layerCase), pass);
}

void forEachCaseWorkload(const Selection& selection, const WorkloadVisitor& visit)
{
    CaseWalk walk(selection, visit);
    std::vector<Case> cases = selection.allCases();
    // A report tells a chosen case from a mere part of a model by its place: before the model, or after it.
    if (selection.breakdown)
        std::ranges::stable_partition(cases, [](const Case& each) { return !each.model; });
    for (const Case& layerCase : cases)
        walk.addPasses(layerCase);
    walk.finish();
}

} // namespace layerbench
