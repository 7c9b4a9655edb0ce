#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"
#include "backends/reference/scalar_functions.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

namespace layerbench::reference {
namespace {

struct Tap
{
    Index number = 0; ///< within the window
    Index pixel = 0;  ///< of the source, counted across the batch
};

/// Calls `work(pixel, taps)` for each pixel of `placed`, with those of its taps that fall inside `source`.
template <typename Work>
void forEachPlacement(const Window& window, const Shape& source, const Shape& placed, Work work)
{
    const Index pixels = elementCount(placed) / placed.back();
    std::vector<Tap> taps;
    std::vector<Tap> refined;
    for (Index pixel = 0; pixel < pixels; ++pixel) {
        Index pixelsPerStep = pixels / placed[0];
        taps.assign(1, {0, pixel / pixelsPerStep});
        for (std::size_t i = 0; i < window.size(); ++i) {
            const WindowAxis& axis = window[i];
            const Index inputSize = source[i + 1];
            pixelsPerStep /= placed[i + 1];
            const Index start = pixel / pixelsPerStep % placed[i + 1] * axis.stride - axis.padBefore;
            // With `same` padding, a window can be far larger than the input.
            const Index first = std::max<Index>(0, (axis.dilation - 1 - start) / axis.dilation);
            refined.clear();
            for (const Tap& tap : taps) {
                for (Index k = first; k < axis.size && start + k * axis.dilation < inputSize; ++k)
                    refined.push_back({tap.number * axis.size + k, tap.pixel * inputSize + start + k * axis.dilation});
            }
            taps.swap(refined);
        }
        work(pixel, taps);
    }
}

/// Calls `work(input, kernel, output, count)` for each input element and the `count` neighbouring weights and outputs
/// that it meets.
template <typename Work>
void forEachTerm(const ops::Convolution& op, const OpData& data, Work work)
{
    const Index channels = data.shapes[0].back();
    const Index groupChannels = channels / op.groups;
    const Index groupFilters = op.filters / op.groups;
    forEachPlacement(op.window, data.shapes[0], data.outputShape, [&](Index pixel, const std::vector<Tap>& taps) {
        for (const Tap& tap : taps) {
            for (Index group = 0; group < op.groups; ++group) {
                for (Index channel = 0; channel < groupChannels; ++channel) {
                    work(tap.pixel * channels + group * groupChannels + channel,
                         (tap.number * groupChannels + channel) * op.filters + group * groupFilters,
                         pixel * op.filters + group * groupFilters, groupFilters);
                }
            }
        }
    });
}

/// Calls `work(input, kernel, output)` for each output element and the first of the input elements and weights, one
/// per channel, that one tap brings to it.
template <typename Work>
void forEachTerm(const ops::TransposedConvolution& op, const OpData& data, Work work)
{
    const Index channels = data.shapes[0].back();
    forEachPlacement(op.window, data.outputShape, data.shapes[0], [&](Index pixel, const std::vector<Tap>& taps) {
        for (const Tap& tap : taps) {
            for (Index filter = 0; filter < op.filters; ++filter)
                work(pixel * channels, (tap.number * op.filters + filter) * channels, tap.pixel * op.filters + filter);
        }
    });
}

/// Calls `work(output, input, share)` for each term of each mean.
template <typename Work>
void forEachTerm(const ops::AveragePool& op, const OpData& data, Work work)
{
    const Index channels = data.shapes[0].back();
    forEachPlacement(op.window, data.shapes[0], data.outputShape, [&](Index pixel, const std::vector<Tap>& taps) {
        const double share = 1 / static_cast<double>(taps.size());
        for (const Tap& tap : taps) {
            for (Index channel = 0; channel < channels; ++channel)
                work(pixel * channels + channel, tap.pixel * channels + channel, share);
        }
    });
}

/// Calls `work(output, input, lead)`: the input element that wins, and by how much. Where that lead is within
/// the reach of kinks, the runner-up stands in its place.
template <typename Work>
void forEachMaximum(const ops::MaxPool& op, const OpData& data, Work work)
{
    const Index channels = data.shapes[0].back();
    const std::span<const double> input = data.inputs[0];
    forEachPlacement(op.window, data.shapes[0], data.outputShape, [&](Index pixel, const std::vector<Tap>& taps) {
        for (Index channel = 0; channel < channels; ++channel) {
            Index best = taps.front().pixel * channels + channel;
            Index runnerUp = best;
            double second = -std::numeric_limits<double>::infinity();
            for (const Tap& tap : std::span(taps).subspan(1)) {
                const Index candidate = tap.pixel * channels + channel;
                const Index loser = input[candidate] > input[best] ? std::exchange(best, candidate) : candidate;
                if (input[loser] > second) {
                    runnerUp = loser;
                    second = input[loser];
                }
            }
            const double lead = input[best] - second;
            work(pixel * channels + channel, lead < data.kinkReach ? runnerUp : best, lead);
        }
    });
}

} // namespace

void forward(const ops::Convolution& op, const OpData& data)
{
    forEachTerm(op, data, [&](Index input, Index kernel, Index output, Index count) {
        const double x = data.inputs[0][input];
        for (Index i = 0; i < count; ++i)
            data.output[output + i] += x * data.inputs[1][kernel + i];
    });
    if (data.inputs.size() > 2)
        addToEachRow(data.output, data.inputs[2]);
}

void backward(const ops::Convolution& op, const OpData& data)
{
    forEachTerm(op, data, [&](Index input, Index kernel, Index output, Index count) {
        const double x = data.inputs[0][input];
        double sum = 0;
        for (Index i = 0; i < count; ++i) {
            sum += data.outputGradient[output + i] * data.inputs[1][kernel + i];
            data.inputGradients[1][kernel + i] += data.outputGradient[output + i] * x;
        }
        data.inputGradients[0][input] += sum;
    });
    if (data.inputs.size() > 2)
        addSumOfRows(data.inputGradients[2], data.outputGradient);
}

void forward(const ops::TransposedConvolution& op, const OpData& data)
{
    const Index channels = data.shapes[0].back();
    forEachTerm(op, data, [&](Index input, Index kernel, Index output) {
        const double* x = &data.inputs[0][input];
        data.output[output] += std::transform_reduce(x, x + channels, &data.inputs[1][kernel], 0.0);
    });
    if (data.inputs.size() > 2)
        addToEachRow(data.output, data.inputs[2]);
}

void backward(const ops::TransposedConvolution& op, const OpData& data)
{
    const Index channels = data.shapes[0].back();
    forEachTerm(op, data, [&](Index input, Index kernel, Index output) {
        const double upstream = data.outputGradient[output];
        for (Index i = 0; i < channels; ++i) {
            data.inputGradients[0][input + i] += upstream * data.inputs[1][kernel + i];
            data.inputGradients[1][kernel + i] += upstream * data.inputs[0][input + i];
        }
    });
    if (data.inputs.size() > 2)
        addSumOfRows(data.inputGradients[2], data.outputGradient);
}

void forward(const ops::AveragePool& op, const OpData& data)
{
    forEachTerm(op, data,
                [&](Index output, Index input, double share) { data.output[output] += share * data.inputs[0][input]; });
}

void backward(const ops::AveragePool& op, const OpData& data)
{
    forEachTerm(op, data, [&](Index output, Index input, double share) {
        data.inputGradients[0][input] += share * data.outputGradient[output];
    });
}

void forward(const ops::MaxPool& op, const OpData& data)
{
    forEachMaximum(op, data, [&](Index output, Index input, double lead) {
        data.output[output] = data.inputs[0][input];
        (*data.onKink)[output] = lead < kinkMargin(data.judgedType);
    });
}

void backward(const ops::MaxPool& op, const OpData& data)
{
    forEachMaximum(op, data, [&](Index output, Index input, double /*lead*/) {
        data.inputGradients[0][input] += data.outputGradient[output];
    });
}

} // namespace layerbench::reference
