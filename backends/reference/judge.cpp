#include "backends/reference/judge.h"

#include "backends/reference/evaluation.h"
#include "backends/reference/optimizer.h"
#include "backends/runtime/requested_case.h"
#include "core/graph/cost.h"
#include "core/protocol/case_data.h"

#include <cmath>
#include <set>

namespace layerbench::reference {
namespace {

/// Always the last example, where a library's remainder loop works; the others are seeded.
std::vector<Index> chooseExamples(const Graph& graph, Pass pass, double flopBudget)
{
    const TensorInfo& output = graph.tensors[graph.outputs[0]];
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

/// One case on the examples that are compared.
class Computation
{
public:
    Computation(Case layerCase, const Question& question)
        : m_question(question),
          m_whole(graphToRun(layerCase, question.pass)),
          m_scope{.examples = chooseExamples(m_whole, question.pass, question.flopBudget), .steps = question.steps}
    {
        for (std::size_t i = 0; i < layerCase.inputs.size(); ++i) {
            if (!m_scope.examples.empty() && m_whole.tensors[m_whole.inputs[i]].perExample)
                layerCase.inputs[i][0] = std::ssize(m_scope.examples);
        }
        m_subset = lower(layerCase, question.pass);
        for (Node& node : m_subset.nodes) {
            if (auto* noise = std::get_if<ops::Noise>(&node.op))
                noise->examples = m_scope.examples;
        }
    }

    Answer answer()
    {
        // Errors build up in a model, and an optimizer magnifies those of gradients near zero.
        const bool hasSlack =
            m_whole.training ||
            (m_whole.isModel && (m_question.pass != Pass::Forward || m_question.type != DataType::F32));
        constexpr double mostModelFlops = 4e11;
        if (m_whole.isModel && costOf(m_subset, m_question.pass).flops * (hasSlack ? 3 : 1) > mostModelFlops)
            throw unsupported("It would take minutes. A smaller batch can be checked.");

        std::vector<TensorSketch> exact = sketches(0);
        for (const int sign : hasSlack ? std::vector{1, -1} : std::vector<int>()) {
            const std::vector<TensorSketch> perturbed = sketches(sign);
            constexpr double margin = 3;
            for (std::size_t i = 0; i < exact.size(); ++i) {
                if (exact[i].finite && perturbed[i].finite)
                    exact[i].slack = std::max(
                        {exact[i].slack, perturbed[i].slack, margin * distanceBetween(exact[i], perturbed[i])});
            }
        }
        return {m_scope, std::move(exact)};
    }

private:
    Numbers numbersOf(const SeededTensor& given) const
    {
        if (m_whole.tensors[given.tensor].type == ElementType::Int32) {
            const std::vector ids = givenRows<std::int32_t>(m_whole, given, m_question.tensorFolder, m_scope.examples);
            return {ids.begin(), ids.end()};
        }
        const std::vector elements = givenRows<float>(m_whole, given, m_question.tensorFolder, m_scope.examples);
        Numbers numbers(elements.size());
        std::ranges::transform(elements, numbers.begin(),
                               [this](float element) { return roundedTo(m_question.type, element); });
        return numbers;
    }

    void differentiate(Evaluation& evaluation, bool findsKinks)
    {
        if (findsKinks)
            m_scope.silenced = evaluation.outputsOnKinks();
        std::vector<Numbers> upstreams;
        for (const SeededTensor& given : seededUpstreams(m_whole))
            upstreams.push_back(numbersOf(given));
        silence(std::span(upstreams[0]), m_scope.silenced);
        evaluation.backward(std::move(upstreams));
    }

    /// Adam takes a whole step however small a gradient is. So where rounding makes up much of one, as of a bias before
    /// a batch norm, any step is right. The first gradient that it is given for a weight is the exact one.
    double slackOfSigns(TensorId weight, const Numbers& gradient)
    {
        const Numbers& exact = m_exactGradients.try_emplace(weight, gradient).first->second;
        double unsure = 0;
        for (std::size_t i = 0; i < exact.size(); ++i)
            unsure += 3 * std::abs(gradient[i] - exact[i]) > std::abs(exact[i]) ? 1 : 0;
        return std::sqrt(unsure) * static_cast<double>(m_scope.steps);
    }

    std::vector<TensorSketch> sketches(int sign)
    {
        Evaluation evaluation(m_subset, m_question.pass, m_question.type);
        evaluation.perturb(sign);
        const std::vector<SeededTensor> given = seededTensors(m_whole);
        for (const SeededTensor& each : given)
            evaluation.value(each.tensor) = numbersOf(each);
        OptimizerState optimizer;
        for (Index step = 1; step <= m_scope.steps; ++step) {
            evaluation.forward();
            // In a model, nearly every output depends on some kink. Its slack allows for them.
            if (m_question.pass != Pass::Forward)
                differentiate(evaluation, sign == 0 && step == 1 && !m_whole.isModel);
            if (m_whole.training)
                optimizer.step(evaluation, sign != 0 ? WeightPrecision::Single : WeightPrecision::Double);
        }

        std::vector<TensorSketch> all;
        for (const AnswerPart& part : answerParts(m_whole, m_question.pass)) {
            if (part.kind == AnswerPart::Kind::Update) {
                const SeededTensor& weight = *std::ranges::find(given, part.tensor, &SeededTensor::tensor);
                subtractStart(std::span(evaluation.value(part.tensor)),
                              givenRows<float>(m_whole, weight, m_question.tensorFolder), m_whole.training->optimizer);
            }
            const bool isGradient = part.kind == AnswerPart::Kind::Gradient;
            all.push_back(sketchOf<double>(part.name, isGradient ? evaluation.gradient(part.tensor)
                                                                 : evaluation.value(part.tensor)));
            if (part.kind == AnswerPart::Kind::Update && m_whole.training->optimizer != Optimizer::Sgd)
                all.back().slack = slackOfSigns(part.tensor, evaluation.gradient(part.tensor));
        }
        return all;
    }

    const Question& m_question;
    Graph m_whole;
    Graph m_subset;
    CheckScope m_scope;
    std::map<TensorId, Numbers> m_exactGradients;
};

} // namespace

Answer computeAnswer(const Case& layerCase, const Question& question)
{
    return Computation(layerCase, question).answer();
}

} // namespace layerbench::reference
