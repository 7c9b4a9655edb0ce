#include "core/protocol/answer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

namespace layerbench {
namespace {

constexpr double negligibleShare = 0.01;
constexpr double inputScale = 1;

} // namespace

double distanceBetween(const TensorSketch& left, const TensorSketch& right)
{
    double squares = 0;
    for (std::size_t i = 0; i < left.values.size(); ++i)
        squares += (left.values[i] - right.values[i]) * (left.values[i] - right.values[i]);
    return std::max(std::sqrt(squares), std::abs(left.norm - right.norm));
}

template <typename Number>
TensorSketch sketchOf(std::string name, std::span<const Number> elements)
{
    TensorSketch sketch;
    sketch.name = std::move(name);
    sketch.size = std::ssize(elements);
    double squares = 0;
    if (elements.size() <= sketchSize) {
        sketch.values.assign(elements.begin(), elements.end());
        for (const double element : elements)
            squares += element * element;
    } else {
        sketch.values.resize(sketchSize);
        const std::uint64_t seed = seedOf(SeedStream::Sketch);
        constexpr std::array signs{1.0, -1.0};
        for (std::size_t i = 0; i < elements.size(); ++i) {
            const std::uint64_t bits = randomBits(seed, i);
            const double element = elements[i];
            sketch.values[bits % sketchSize] += signs[bits >> 63] * element;
            squares += element * element;
        }
    }
    sketch.finite = std::isfinite(squares);
    if (sketch.finite)
        sketch.norm = std::sqrt(squares);
    else
        sketch.values.clear();
    return sketch;
}

template TensorSketch sketchOf(std::string, std::span<const float>);
template TensorSketch sketchOf(std::string, std::span<const double>);

std::vector<AnswerPart> answerParts(const Graph& graph, Pass pass)
{
    using enum AnswerPart::Kind;
    std::vector<AnswerPart> parts;
    const auto add = [&](const std::vector<TensorId>& tensors, AnswerPart::Kind kind, const char* name,
                         const char* file) {
        int number = 0;
        for (const TensorId tensor : tensors) {
            if (kind != Value && !graph.tensors[tensor].differentiable)
                continue;
            parts.push_back({Message(name).arg(number), tensor, kind, Message(file).arg(number)});
            ++number;
        }
    };
    add(graph.outputs, Value, "output_%1", "outputs/%1.npy");
    if (pass != Pass::Forward) {
        add(graph.inputs, Gradient, "input_gradient_%1", "gradients/input_%1.npy");
        add(graph.weights, Gradient, "weight_gradient_%1", "gradients/weight_%1.npy");
    }
    if (pass == Pass::Train)
        add(graph.weights, Update, "weight_update_%1", "updated/weight_%1.npy");
    return parts;
}

Deviation deviationFrom(const Answer& reference, const Answer& answer)
{
    // A loss's terms, its gradients and an optimizer's steps are of unrelated sizes.
    const bool trains = !reference.tensors.empty() && reference.tensors.back().name.starts_with("weight_update");
    const auto kindOf = [&](const TensorSketch& tensor) {
        return trains ? tensor.name.substr(0, tensor.name.rfind('_')) : "";
    };
    std::map<std::string, double> scales;
    for (const TensorSketch& expected : reference.tensors)
        scales[kindOf(expected)] = std::max({scales[kindOf(expected)], inputScale, expected.norm});

    Deviation worst;
    for (const TensorSketch& expected : reference.tensors) {
        const auto actual = std::ranges::find(answer.tensors, expected.name, &TensorSketch::name);
        const bool found = actual != answer.tensors.end();
        if (!found || !actual->finite || actual->size != expected.size ||
            actual->values.size() != expected.values.size()) {
            return {std::numeric_limits<double>::infinity(), expected.name, !found || actual->finite};
        }
        const double unit = std::max(expected.norm, negligibleShare * scales[kindOf(expected)]);
        const Deviation deviation{distanceBetween(expected, *actual) / unit, expected.name, true,
                                  expected.slack / unit};
        if (worst.tensor.empty() || deviation.error - deviation.slack > worst.error - worst.slack)
            worst = deviation;
    }
    return worst;
}

} // namespace layerbench
