#include "core/check/own_draws.h"

#include "core/check/draws.h"
#include "core/check/preparation.h"
#include "core/text/strings.h"

#include <cmath>
#include <map>

namespace layerbench {
namespace {

/// The random layer that draws as this op does, at a shape that gives enough draws in few calls.
std::string probeTextOf(const ops::Noise& op, bool sharesDraws)
{
    const auto text = [](const char* call, double number) {
        return Message(call).arg(numberText(number)) + "@32x4x128";
    };
    const double variance = op.deviation * op.deviation;
    if (op.kind == ops::Noise::Kind::GaussianAddition)
        return text("GaussianNoise(%1)", op.deviation);
    if (op.kind == ops::Noise::Kind::GaussianFactor)
        return text("GaussianDropout(%1)", std::min(variance / (1 + variance), 0.99));
    if (op.dropped != 0)
        return text("AlphaDropout(%1)", op.rate);
    return text(sharesDraws ? "SpatialDropout1D(%1)" : "Dropout(%1)", op.rate);
}

/// One for each way of drawing, since each costs a compilation. It has the strongest noise of that way.
std::vector<std::string> probeTextsOf(const Graph& graph)
{
    std::map<std::string, std::pair<double, std::string>> strongest;
    if (!graph.omission.empty())
        strongest["Dropout"] = {0, probeTextOf({.rate = 0.5}, false)};
    for (const Node& node : graph.nodes) {
        if (const auto* op = std::get_if<ops::Noise>(&node.op)) {
            const std::string text = probeTextOf(*op, op->drawShape != graph.tensors[node.output].shape);
            auto& known = strongest[text.substr(0, text.find('('))];
            known = std::max(known, std::pair(op->rate + op->deviation, text));
        }
    }
    std::vector<std::string> texts;
    texts.reserve(strongest.size());
    for (const auto& [name, probe] : strongest)
        texts.push_back(probe.second);
    return texts;
}

/// So many calls of a right program all give the same outputs less than once in ten million times, if a sixteenth of
/// some op's draws matter, and at least one. Most of them may not, as behind a ReLU.
double callsToSeeAChange(const Graph& graph)
{
    constexpr double logOfOdds = -16.2;
    double calls = 8;
    for (const Node& node : graph.nodes) {
        const auto* op = std::get_if<ops::Noise>(&node.op);
        if (!op || op->kind != ops::Noise::Kind::Dropout)
            continue;
        const double mattering = std::max(1.0, static_cast<double>(elementCount(op->drawShape)) / 16);
        calls = std::max(calls, std::ceil(logOfOdds / (mattering * std::log(std::max(op->rate, 1 - op->rate)))));
    }
    // The size of a recurrent mask is not known here.
    return graph.omission.empty() ? calls : std::max(calls, 200.0);
}

std::optional<Reason> faultOfRenewal(const Graph& graph, DataType type, const Oracle::Ask& ask)
{
    const auto outputsOf = [&](bool ownDraws) {
        Answer answer = ask({.ownDraws = ownDraws});
        std::erase_if(answer.tensors, [](const TensorSketch& tensor) { return !tensor.name.starts_with("output"); });
        return answer;
    };
    const Answer first = outputsOf(true);
    for (const TensorSketch& tensor : first.tensors) {
        if (!tensor.finite)
            return Reason{reasons::notFinite, Message("The tensor is %1.").arg(tensor.name)};
    }
    constexpr double mostCalls = 400;
    const double needed = callsToSeeAChange(graph);
    for (Index call = 0; static_cast<double>(call) < std::min(needed, mostCalls); ++call) {
        if (!std::ranges::equal(first.tensors, outputsOf(true).tensors, {}, &TensorSketch::values,
                                &TensorSketch::values))
            return std::nullopt;
    }
    // Unless other draws give other outputs, the draws may simply not matter.
    if (needed > mostCalls || deviationFrom(outputsOf(false), first).error <= toleranceOf(type))
        return std::nullopt;
    return Reason{reasons::mismatch,
                  Message("%1 calls of the timed code give the same outputs, so it does not draw anew.")
                      .arg(static_cast<Index>(needed) + 1)};
}

} // namespace

std::optional<Reason> faultOfOwnDraws(const Description& worker, const Graph& graph, DataType type,
                                      const Oracle::Ask& ask)
{
    if (graph.drawingSteps.empty() || worker.seededDraws != SeededDraws::Copy)
        return std::nullopt;
    if (std::optional<Reason> fault = faultOfRenewal(graph, type, ask))
        return fault;
    for (const std::string& text : probeTextsOf(graph)) {
        const Case probe = parseCase(text);
        const std::optional<DrawCheck> check = DrawCheck::of(lower(probe, Pass::Backward), Pass::Backward);
        if (!check)
            continue;
        const Answer answer =
            ask({.scope = check->scope(), .probe = tailoredTo(worker, prepareRequestFor(probe, Pass::Backward))});
        if (const std::optional<Reason> wrong = check->judge(answer, type).wrong)
            return Reason{wrong->code, Message("Its own draws, in %1: %2").arg(probe.text(), wrong->detail)};
    }
    return std::nullopt;
}

} // namespace layerbench
