#include "core/protocol/answer.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace layerbench {
namespace {

constexpr double negligibleShare = 0.01;
constexpr double inputScale = 1;

double distance(const TensorSketch& left, const TensorSketch& right)
{
    double squares = 0;
    for (std::size_t i = 0; i < left.values.size(); ++i)
        squares += (left.values[i] - right.values[i]) * (left.values[i] - right.values[i]);
    return std::max(std::sqrt(squares), std::abs(left.norm - right.norm));
}

} // namespace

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
    std::vector<AnswerPart> parts{{"output_0", graph.output}};
    const auto addGradients = [&](const std::string& prefix, const std::vector<TensorId>& tensors) {
        int number = 0;
        for (const TensorId tensor : tensors) {
            if (graph.tensors[tensor].differentiable)
                parts.push_back({prefix + std::to_string(number++), tensor, true});
        }
    };
    if (pass == Pass::Backward) {
        addGradients("input_gradient_", graph.inputs);
        addGradients("weight_gradient_", graph.weights);
    }
    return parts;
}

Deviation deviationFrom(const Answer& reference, const Answer& answer)
{
    double scale = inputScale;
    for (const TensorSketch& expected : reference.tensors)
        scale = std::max(scale, expected.norm);

    Deviation worst;
    for (const TensorSketch& expected : reference.tensors) {
        const auto actual = std::ranges::find(answer.tensors, expected.name, &TensorSketch::name);
        const bool found = actual != answer.tensors.end();
        if (!found || !actual->finite || actual->size != expected.size ||
            actual->values.size() != expected.values.size()) {
            return {std::numeric_limits<double>::infinity(), expected.name, !found || actual->finite};
        }
        const double error = distance(expected, *actual) / std::max(expected.norm, negligibleShare * scale);
        if (worst.tensor.empty() || error > worst.error)
            worst = {error, expected.name};
    }
    return worst;
}

} // namespace layerbench
