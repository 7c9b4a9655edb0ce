#include "backends/onnxruntime/output_sketches.h"

#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench::ort {
namespace {

bool isFiniteNumber(double number)
{
    return std::isfinite(number);
}

std::vector<double> allNumbersOf(const std::vector<OnnxTensor>& output)
{
    std::vector<double> all;
    for (const OnnxTensor& tensor : output) {
        for (const std::string& text : tensor.strings)
            all.push_back(std::ldexp(static_cast<double>(std::stoull(shortHash(text), nullptr, 16) % 65521), -16) + 1);
        if (tensor.type == onnx::TensorProto::STRING)
            continue;
        std::vector<double> numbers = tensor.numbers();
        if (output.size() == 1)
            return numbers;
        all.insert(all.end(), numbers.begin(), numbers.end());
    }
    return all;
}

/// A stand-in of this size neither hides the other elements nor is hidden by them.
double typicalSizeOf(const std::vector<double>& numbers)
{
    double squares = 0;
    double count = 0;
    for (const double number : numbers) {
        if (std::isfinite(number)) {
            squares += number * number;
            ++count;
        }
    }
    return squares > 0 ? std::sqrt(squares / count) : 1;
}

} // namespace

bool areFinite(const OutputTensors& outputs)
{
    return std::ranges::all_of(outputs, [](const std::vector<OnnxTensor>& output) {
        return std::ranges::all_of(allNumbersOf(output), isFiniteNumber);
    });
}

std::vector<double> comparableNumbers(const std::vector<OnnxTensor>& output, const std::vector<OnnxTensor>& plain)
{
    std::vector<double> numbers = allNumbersOf(output);
    if (std::ranges::all_of(numbers, isFiniteNumber))
        return numbers;
    const std::vector<double> right = allNumbersOf(plain);
    const double size = typicalSizeOf(right);
    for (std::size_t i = 0; i < std::min(numbers.size(), right.size()); ++i) {
        if (std::isnan(numbers[i]) && std::isnan(right[i]))
            numbers[i] = 3 * size;
        else if (std::isinf(numbers[i]) && numbers[i] == right[i])
            numbers[i] = std::copysign(2 * size, right[i]);
    }
    return numbers;
}

TensorSketch sketchInOrder(std::size_t output, const std::vector<double>& numbers)
{
    return sketchOf<double>(Message("output_%1").arg(output), numbers);
}

TensorSketch sketchOfQuantiles(std::size_t output, std::vector<double> numbers)
{
    constexpr std::size_t count = 256;
    std::vector<double> quantiles(count, std::ranges::all_of(numbers, isFiniteNumber) ? 0 : NAN);
    if (!numbers.empty() && std::isfinite(quantiles[0])) {
        std::ranges::sort(numbers);
        for (std::size_t i = 0; i < count; ++i)
            quantiles[i] = numbers[(2 * i + 1) * numbers.size() / (2 * count)];
    }
    return sketchOf<double>(Message("quantiles_%1").arg(output), quantiles);
}

std::vector<TensorSketch> sketchesOf(const OutputTensors& outputs, const std::vector<bool>& ranked,
                                     const OutputTensors& plain)
{
    const std::vector<OnnxTensor> none;
    std::vector<TensorSketch> sketches;
    std::vector<TensorSketch> quantiles;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        std::vector<double> numbers = comparableNumbers(outputs[i], plain.empty() ? none : plain[i]);
        sketches.push_back(sketchInOrder(i, numbers));
        if (outputs[i].size() == 1)
            sketches.back().shape = outputs[i][0].shape;
        if (ranked.at(i))
            quantiles.push_back(sketchOfQuantiles(i, std::move(numbers)));
    }
    std::ranges::move(quantiles, std::back_inserter(sketches));
    return sketches;
}

Terminals terminalsOf(const onnx::GraphProto& graph, const NamedTensors& inputs)
{
    Terminals terminals;
    std::vector<TensorSketch>& sketches = terminals.inputs.emplace();
    for (const onnx::ValueInfoProto& input : graph.input()) {
        if (const auto tensor = inputs.find(input.name()); tensor != inputs.end()) {
            sketches.push_back(sketchOf<double>(input.name(), allNumbersOf({tensor->second})));
            sketches.back().shape = tensor->second.shape;
        }
    }
    for (const onnx::ValueInfoProto& output : graph.output())
        terminals.outputNames.push_back(output.name());
    return terminals;
}

} // namespace layerbench::ort
