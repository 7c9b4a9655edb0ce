#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"
#include "backends/onednn/windows/convolution.h"

namespace layerbench::onednn {
namespace {

/// Two lines of pixels, whose products are summed channel by channel.
struct LinePair
{
    const float* input = nullptr;
    const float* upstream = nullptr;
    Index inputStep = 0;
    Index upstreamStep = 0;
    Index pixels = 0;
};

template <Index width>
void accumulateChannels(const LinePair& lines, Index channel, float* totals)
{
    constexpr Index chains = 4; // independent sums, so that none waits for the one before
    std::array<std::array<float, width>, chains> sums{};
    const auto addPixel = [&](Index pixel, std::array<float, width>& sum) {
        const float* input = lines.input + pixel * lines.inputStep + channel;
        const float* upstream = lines.upstream + pixel * lines.upstreamStep + channel;
#pragma omp simd
        for (Index i = 0; i < width; ++i)
            sum[i] += input[i] * upstream[i];
    };
    Index pixel = 0;
    for (; pixel + chains <= lines.pixels; pixel += chains) {
        for (Index chain = 0; chain < chains; ++chain)
            addPixel(pixel + chain, sums[chain]);
    }
    for (; pixel < lines.pixels; ++pixel)
        addPixel(pixel, sums[0]);
    for (Index i = 0; i < width; ++i)
        totals[channel + i] += sums[0][i] + sums[1][i] + sums[2][i] + sums[3][i];
}

/// The kernel's gradient, for dense [batch, height, width, channels].
struct KernelGradientLoop
{
    Window window;
    Shape inputShape;
    Shape outputShape;

    /// Adds the terms of one line of the output.
    void accumulateLine(Index line, const float* input, const float* upstream, float* gradient) const
    {
        const WindowAxis& down = window[0];
        const WindowAxis& across = window[1];
        const Index channels = inputShape[3];
        const Index top = line % outputShape[1] * down.stride - down.padBefore;
        const Span rows = spanWithin(inputShape[1], top, down.dilation, down.size);
        for (Index column = 0; column < across.size; ++column) {
            const Index left = column * across.dilation - across.padBefore;
            const Span pixels = spanWithin(inputShape[2], left, across.stride, outputShape[2]);
            for (Index row = rows.first; row < rows.end && pixels.first < pixels.end; ++row) {
                const Index inputLine = line / outputShape[1] * inputShape[1] + top + row * down.dilation;
                const LinePair lines{input +
                                         (inputLine * inputShape[2] + left + pixels.first * across.stride) * channels,
                                     upstream + (line * outputShape[2] + pixels.first) * channels,
                                     across.stride * channels, channels, pixels.end - pixels.first};
                float* totals = gradient + (row * across.size + column) * channels;
                Index channel = 0;
                for (; channel + fewestLanes <= channels; channel += fewestLanes)
                    accumulateChannels<fewestLanes>(lines, channel, totals);
                for (; channel < channels; ++channel)
                    accumulateChannels<1>(lines, channel, totals);
            }
        }
    }
};

void addKernelGradientLoop(Program& program, const Window& window, const View& input, const View& upstream,
                           const View& gradient)
{
    const Index shares = omp_get_max_threads();
    const Index size = tapCount(window) * input.shape()[3];
    const View partial = program.allocate(Shape{shares, size});
    const KernelGradientLoop loop{window, input.shape(), upstream.shape()};
    const Index work = upstream.size() / shares * tapCount(window);
    program.addHostLoop([=](Index /*round*/) {
        const Index lines = loop.outputShape[0] * loop.outputShape[1];
        loops::forEachItem(shares, work, [&](Index share) {
            float* totals = partial.data() + share * size;
            std::fill_n(totals, size, 0.0F);
            for (Index line = lines * share / shares; line < lines * (share + 1) / shares; ++line)
                loop.accumulateLine(line, input.data(), upstream.data(), totals);
        });
    });
    addSum(program, partial, gradient.reshaped({1, size}));
}

} // namespace

/// oneDNN's depthwise kernels want images, and one filter for each channel. So each channel is first repeated for
/// each of its filters.
void planDepthwise(Program& program, const ops::Convolution& op, const KernelTensors& tensors, const Epilogue& epilogue)
{
    const Window window = withSpatialRank(op.window, 2);
    const Shape outputShape = withSpatialRank(tensors.output->shape(), 2);
    Shape inputShape = withSpatialRank(tensors.inputs[0]->shape(), 2);
    inputShape.back() = op.filters;
    const Shape single{tensors.inputs[0]->size(), 1};
    const Shape repeated{single[0], op.filters / op.groups};
    const auto stage = [&](const Tensor* tensor) {
        return repeated == single || !tensor ? denseView(tensor, inputShape) : program.allocate(inputShape);
    };
    const auto asKernel = [&](const Tensor* kernel) { return kernelView(kernel, window, op.filters, op.filters); };

    const View input = stage(tensors.inputs[0]);
    if (repeated != single) {
        program.markComposed();
        addExpansion(program, denseView(tensors.inputs[0], single), input.reshaped(repeated));
    }
    ConvolutionSteps<ConvolutionPrimitives> steps(program, window, asKernel(tensors.inputs[1]),
                                                  denseView(optionalAt(tensors.inputs, 2), {op.filters}),
                                                  changesOf(tensors, 1));
    steps.addForward(forwardKind(tensors), input.asImages(), denseView(tensors.output, outputShape).asImages(),
                     epilogue);
    if (!tensors.training())
        return;

    program.beginBackward();
    const View upstream = denseView(tensors.outputGradient, outputShape);
    const View inputGradient = stage(tensors.inputGradients[0]);
    steps.addInputGradient(upstream.asImages(), inputGradient.asImages());
    addSum(program, inputGradient.reshaped(repeated), denseView(tensors.inputGradients[0], single));

    if (!tensors.inputGradients[1])
        return;
    const View biasGradient = denseView(optionalAt(tensors.inputGradients, 2), {op.filters});
    if (steps.weightGradientGrade(input.asImages(), upstream.asImages()) == Grade::Specialized) {
        steps.addWeightGradients(input.asImages(), upstream.asImages(), asKernel(tensors.inputGradients[1]),
                                 biasGradient);
        return;
    }
    // The fallback makes a matrix of patches for each channel.
    addKernelGradientLoop(program, window, input, upstream, denseView(tensors.inputGradients[1]));
    addSum(program, upstream, biasGradient);
}

} // namespace layerbench::onednn
