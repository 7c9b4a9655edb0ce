#include "backends/reference/judge.h"

#include "backends/reference/evaluation.h"
#include "backends/reference/matrix.h"
#include "backends/reference/optimizer.h"
#include "backends/runtime/rewriting/examples.h"
#include "backends/runtime/service/requested_graph.h"
#include "core/graph/bulk_data.h"
#include "core/graph/cost.h"
#include "core/graph/weight_scales.h"
#include "core/protocol/case_data.h"

#include <cmath>
#include <limits>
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

bool hasUnboundedRecurrence(const Graph& graph)
{
    const auto isUnbounded = [](const auto& op) {
        if constexpr (std::is_base_of_v<ops::Recurrence, std::decay_t<decltype(op)>>)
            return hasUnboundedState(op);
        else
            return false;
    };
    return std::ranges::any_of(graph.nodes, [&](const Node& node) { return std::visit(isUnbounded, node.op); });
}

/// The same seeded elements of each tensor in every run.
std::vector<Numbers> probesOf(Evaluation& evaluation)
{
    constexpr std::size_t mostElements = 512;
    std::vector<Numbers> probes(evaluation.graph().tensors.size());
    for (TensorId tensor = 0; tensor < probes.size(); ++tensor) {
        const Numbers& value = evaluation.value(tensor);
        for (std::size_t i = 0; i < std::min(value.size(), mostElements); ++i)
            probes[tensor].push_back(value[value.size() > mostElements ? randomBits(tensor, i) % value.size() : i]);
    }
    return probes;
}

/// How far rounding can move an element of each tensor. It is never zero, so that exact ties are within reach.
Numbers reachesOf(const std::vector<Numbers>& exact, std::vector<Numbers> rounded)
{
    constexpr double deviations = 4;
    Numbers reaches(exact.size(), std::numeric_limits<double>::min());
    for (std::size_t tensor = 0; tensor < exact.size(); ++tensor) {
        Numbers& errors = rounded[tensor];
        std::ranges::transform(errors, exact[tensor], errors.begin(), std::minus());
        if (!errors.empty())
            reaches[tensor] = std::max(reaches[tensor], deviations * rootMeanSquare(errors));
    }
    return reaches;
}

/// Activations larger than pixels saturate a model's gates and its softmax, which then magnify errors.
bool haveRunAway(const std::vector<Numbers>& probes)
{
    constexpr double largestOrdinary = 200;
    return std::ranges::any_of(
        probes, [](const Numbers& each) { return !each.empty() && rootMeanSquare(each) > largestOrdinary; });
}

/// Raises each tensor's slack to a multiple of how far it has moved in another run.
void widenSlacks(std::vector<TensorSketch>& exact, const std::vector<TensorSketch>& moved, double margin)
{
    for (std::size_t i = 0; i < exact.size(); ++i) {
        if (exact[i].finite && moved[i].finite)
            exact[i].slack = std::max({exact[i].slack, moved[i].slack, margin * distanceBetween(exact[i], moved[i])});
    }
}

/// One case on the examples that are compared.
class Computation
{
public:
    Computation(const Graph& whole, const Question& question)
        : m_question(question),
          m_whole(whole),
          m_scope{.examples = chooseExamples(whole, question.pass, question.flopBudget), .steps = question.steps},
          m_subset(m_scope.examples.empty() ? whole : withExamples(whole, std::ssize(m_scope.examples)))
    {
        for (Node& node : m_subset.nodes) {
            if (auto* noise = std::get_if<ops::Noise>(&node.op))
                noise->examples = m_scope.examples;
        }
    }

    Answer answer()
    {
        // Errors build up in a model, and an optimizer magnifies those of gradients near zero.
        const bool errorsBuildUp =
            m_whole.training ||
            (m_whole.isModel && (m_question.pass != Pass::Forward || m_question.type != DataType::F32));
        constexpr double mostModelFlops = 4e11;
        const double affordableRuns = m_whole.isModel ? mostModelFlops / costOf(m_subset, m_question.pass).flops : 3;
        if (affordableRuns < (errorsBuildUp ? 3 : 1))
            throw unsupported("It would take minutes. A smaller batch can be checked.");

        Outcome exact = outcomeOf(Run::Exact);
        if (errorsBuildUp)
            allowForBuiltUpErrors(exact);
        else if (affordableRuns >= 2 && m_whole.isModel && haveRunAway(exact.probes))
            widenSlacks(exact.sketches, outcomeOf(Run::Rounded).sketches, roundingMargin);
        else if (affordableRuns >= 2 && mayRoundBeyondTolerance(exact.sketches))
            allowForRoundingBeyondTolerance(exact.sketches);
        if (!m_whole.has<ops::QuantizedLinear>())
            return {m_scope, std::move(exact.sketches)};
        allowForRoundedActivations(exact.sketches);
        return {m_scope, std::move(exact.sketches), outcomeOf(Run::Unquantized).sketches};
    }

private:
    enum class Run {
        Exact,
        Rounded,            ///< with errors like those of the judged type
        Crossed,            ///< exact, but on the other side of every kink that those errors could reach
        RoundedActivations, ///< with the errors of quantised products that round their activations too
        Unquantized,        ///< exact, with the weights as they were before they were quantised
    };

    struct Outcome
    {
        std::vector<TensorSketch> sketches;
        std::vector<Numbers> probes;
    };

    /// A contender's errors are other ones than those that we add, and may be larger.
    static constexpr double roundingMargin = 3;

    void allowForBuiltUpErrors(Outcome& exact)
    {
        Outcome rounded = outcomeOf(Run::Rounded);
        widenSlacks(exact.sketches, rounded.sketches, roundingMargin);
        if (!m_whole.isModel || m_question.pass == Pass::Forward)
            return;
        // One flipped ReLU or maximum moves a gradient far more than all rounding does, and it is chance whether our
        // errors flip the same one as a contender's. A contender can flip only some of these, so little margin will do.
        constexpr double crossingMargin = 1.25;
        const Outcome crossed = outcomeOf(Run::Crossed, reachesOf(exact.probes, std::move(rounded.probes)));
        widenSlacks(exact.sketches, crossed.sketches, crossingMargin);
    }

    /// In f32 that takes a state which magnifies errors, or a tensor of so few sums that all may be small by chance.
    bool mayRoundBeyondTolerance(const std::vector<TensorSketch>& exact) const
    {
        constexpr Index few = 4;
        return m_question.type != DataType::F32 || hasUnboundedRecurrence(m_subset) ||
               std::ranges::any_of(exact, [](const TensorSketch& tensor) { return tensor.size <= few; });
    }

    /// The tolerance is there for ordinary rounding, so only what exceeds it becomes slack.
    void allowForRoundingBeyondTolerance(std::vector<TensorSketch>& exact)
    {
        widenSlacks(exact, outcomeOf(Run::Rounded).sketches, roundingMargin);
        for (TensorSketch& tensor : exact)
            tensor.slack = std::max(tensor.slack - toleranceOf(m_question.type) * tensor.norm, 0.0);
        // A sum that is small by chance is still checked, whereas a chaotic state has no right answer.
        if (!hasUnboundedRecurrence(m_subset))
            exact[0].slack = std::min(exact[0].slack, exact[0].norm / 3);
    }

    void allowForRoundedActivations(std::vector<TensorSketch>& exact)
    {
        const std::vector<TensorSketch> moved = outcomeOf(Run::RoundedActivations).sketches;
        for (std::size_t i = 0; i < exact.size(); ++i) {
            if (!exact[i].finite || !moved[i].finite)
                continue;
            // The errors of a few elements can all be large by chance.
            const double margin = roundingMargin * (1 + 1 / std::sqrt(static_cast<double>(exact[i].size)));
            exact[i].activationSlack = margin * distanceBetween(exact[i], moved[i]);
        }
    }

    Numbers numbersOf(const SeededTensor& given, Run run = Run::Exact) const
    {
        if (m_whole.tensors[given.tensor].type == DataType::I32) {
            const std::vector ids = givenRows<std::int32_t>(m_whole, given, m_question.tensorFolder, m_scope.examples);
            return {ids.begin(), ids.end()};
        }
        std::vector elements = givenRows<float>(m_whole, given, m_question.tensorFolder, m_scope.examples);
        const std::optional<Quantization> quantization =
            run == Run::Unquantized ? std::nullopt : m_whole.tensors[given.tensor].quantization;
        if (quantization)
            QuantizedKernel(*quantization, m_whole.tensors[given.tensor].shape, elements).dequantizeInto(elements);
        Numbers numbers;
        reserveTransient(numbers, elements.size());
        numbers.assign(elements.begin(), elements.end());
        if (!quantization && storedAs(m_question.type) != DataType::F32)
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

    Outcome outcomeOf(Run run, Numbers reaches = {})
    {
        Evaluation evaluation(m_subset, m_question.pass, m_question.type);
        if (run == Run::Rounded)
            evaluation.addRoundingErrors();
        if (run == Run::RoundedActivations)
            evaluation.roundActivations();
        evaluation.crossKinks(std::move(reaches));
        const std::vector<SeededTensor> given = seededTensors(m_whole);
        for (const SeededTensor& each : given)
            evaluation.value(each.tensor) = numbersOf(each, run);
        OptimizerState optimizer;
        for (Index step = 1; step <= m_scope.steps; ++step) {
            evaluation.forward();
            // In a model, nearly every output depends on some kink. Its slack allows for them.
            if (m_question.pass != Pass::Forward)
                differentiate(evaluation, run == Run::Exact && step == 1 && !m_whole.isModel);
            if (m_whole.training)
                optimizer.step(evaluation, run == Run::Rounded ? WeightPrecision::Single : WeightPrecision::Double);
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
        return {std::move(all), probesOf(evaluation)};
    }

    const Question& m_question;
    const Graph& m_whole;
    CheckScope m_scope;
    Graph m_subset;
    std::map<TensorId, Numbers> m_exactGradients;
};

} // namespace

Answer computeAnswer(const Graph& graph, const Question& question)
{
    requireRunnable(graph, question.pass);
    return Computation(graph, question).answer();
}

} // namespace layerbench::reference
