#include "backends/reference/reference_service.h"

#include "backends/reference/evaluation.h"
#include "backends/runtime/case_data.h"
#include "core/graph/cost.h"

#include <set>

namespace layerbench::reference {
namespace {

/// Always the last example, where a library's remainder loop works; the others are seeded.
std::vector<Index> chooseExamples(const Graph& graph, Pass pass, double flopBudget)
{
    const TensorInfo& output = graph.tensors[graph.output];
    const Index total = output.shape[0];
    constexpr double elementBudget = 4e7; // for the ops that move much and compute little
    double elements = 0;
    for (const TensorInfo& tensor : graph.tensors)
        elements += tensor.role == TensorRole::Weight ? 0 : static_cast<double>(elementCount(tensor.shape));
    const double affordable = static_cast<double>(total) *
                              std::min(flopBudget / std::max(costOf(graph, pass).flops, 1.0), elementBudget / elements);
    // Two at least, or a gradient that is not summed over the examples would go unnoticed.
    if (!output.perExample || std::max(affordable, 2.0) >= static_cast<double>(total))
        return {};

    std::set<Index> examples{total - 1};
    for (std::uint64_t draw = 0; std::ssize(examples) < std::max<Index>(2, static_cast<Index>(affordable)); ++draw)
        examples.insert(static_cast<Index>(randomBits(seedOf(SeedStream::Examples), draw) % total));
    return {examples.begin(), examples.end()};
}

Numbers seededNumbers(const TensorInfo& info, std::uint64_t seed, const std::vector<Index>& examples, DataType type)
{
    if (info.type == ElementType::Int32) {
        const std::vector ids = seededRows<std::int32_t>(info, seed, examples);
        return {ids.begin(), ids.end()};
    }
    const std::vector elements = seededRows<float>(info, seed, examples);
    Numbers numbers(elements.size());
    std::ranges::transform(elements, numbers.begin(), [type](float element) { return roundedTo(type, element); });
    return numbers;
}

} // namespace

Answer computeAnswer(const Case& layerCase, Pass pass, double flopBudget, DataType type)
{
    const Graph whole = lower(layerCase);
    Answer answer{.scope = {.examples = chooseExamples(whole, pass, flopBudget)}};
    const std::vector<Index>& examples = answer.scope.examples;

    Case subset = layerCase;
    for (std::size_t i = 0; i < subset.inputs.size(); ++i) {
        if (!examples.empty() && whole.tensors[whole.inputs[i]].perExample)
            subset.inputs[i][0] = std::ssize(examples);
    }
    Evaluation evaluation(lower(subset), pass, type);
    for (const SeededTensor& seeded : seededTensors(whole))
        evaluation.value(seeded.tensor) = seededNumbers(whole.tensors[seeded.tensor], seeded.seed, examples, type);

    evaluation.forward();
    if (pass == Pass::Backward) {
        answer.scope.silenced = evaluation.outputsOnKinks();
        Numbers upstream = seededNumbers(whole.tensors[whole.output], seedOf(SeedStream::Upstream), examples, type);
        silence(std::span(upstream), answer.scope.silenced);
        evaluation.backward(std::move(upstream));
    }
    for (const AnswerPart& part : answerParts(whole, pass)) {
        const Numbers& numbers = part.gradient ? evaluation.gradient(part.tensor) : evaluation.value(part.tensor);
        answer.tensors.push_back(sketchOf<double>(part.name, numbers));
    }
    return answer;
}

Description ReferenceService::handle(const HelloRequest& request)
{
    m_judgedType = dataTypeNamed(request.contender.value_or(Contender()).dataType);
    return {.name = "reference", .devices = {{std::string(cpuDevice)}}, .dataTypes = dataTypeNames.all()};
}

Prepared ReferenceService::handle(const PrepareRequest& request)
{
    m_prepared = request;
    return {"host loop in double precision"};
}

Answer ReferenceService::handle(const CheckRequest& /*request*/)
{
    if (!m_prepared)
        throw InputError("No case is prepared.");
    return computeAnswer(parseCase(m_prepared->caseText), m_prepared->pass, defaultFlopBudget, m_judgedType);
}

Measured ReferenceService::handle(const MeasureRequest& /*request*/)
{
    throw unsupported("The reference judges, and is not timed.");
}

Released ReferenceService::handle(const ReleaseRequest& /*request*/)
{
    m_prepared.reset();
    return {};
}

} // namespace layerbench::reference
