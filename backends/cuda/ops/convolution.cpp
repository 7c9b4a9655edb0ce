#include "backends/cuda/ops/convolution.h"

#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {

ConvolutionSteps::ConvolutionSteps(Program& program, const Window& window, Index groups, const Shape& image,
                                   const Shape& result, ImageLayout layout)
    : m_program(program),
      m_layout(layout),
      m_groups(groups),
      m_window(withHeight(window)),
      m_image(withHeight(image)),
      m_result(withHeight(result)),
      m_padded(m_image),
      m_shifts(m_image.size())
{
    for (std::size_t axis = 1; axis <= m_window.size(); ++axis) {
        WindowAxis& slide = m_window[axis - 1];
        if (isEvenlyPadded(slide, m_image[axis], m_result[axis]))
            continue;
        const Index even = std::max<Index>(0, std::min(slide.padBefore, slide.padAfter));
        m_shifts[axis] = slide.padBefore - even;
        m_padded[axis] += slide.padBefore + slide.padAfter - 2 * even;
        slide.padBefore = slide.padAfter = even;
    }
    // Only the shapes and the data type are described.
    const Array anywhere{program.context().workspace(), program.context().dataType()};
    m_calls.emplace(program, m_window, groups, inLayout(anywhere, m_padded), inLayout(anywhere, m_result), layout);
}

Array ConvolutionSteps::addKernel(const View& kernel, bool isConstant)
{
    Array packed;
    m_program.prepare(isConstant, [&] { packed = addDenseCopy(m_program, reordered(kernel)).array; });
    return packed;
}

Array ConvolutionSteps::addImage(const View& image)
{
    if (!isPadded())
        return converted(image.reshaped(m_image));
    const View padded = m_program.allocate(m_padded);
    addPadding(m_program, image.reshaped(m_image), m_shifts, padded);
    return converted(padded);
}

Array ConvolutionSteps::addResult(const View& result)
{
    return converted(result.reshaped(m_result));
}

void ConvolutionSteps::addForward(Array image, Array kernel, const View& result, const View& reluBias)
{
    addWriting(result.reshaped(m_result), [&](Array written) {
        if (reluBias)
            m_calls->addWithBiasAndRelu(image, kernel, reluBias, written);
        else
            m_calls->add(ConvolutionCalls::Direction::Forward, image, kernel, written);
    });
}

void ConvolutionSteps::addImageGradient(Array resultGradient, Array kernel, const View& gradient)
{
    if (!gradient)
        return;
    const View padded = isPadded() ? m_program.allocate(m_padded) : gradient.reshaped(m_image);
    addWriting(padded, [&](Array written) {
        m_calls->add(ConvolutionCalls::Direction::ImageGradient, written, kernel, resultGradient);
    });
    Shape back = m_shifts;
    std::ranges::transform(back, back.begin(), std::negate());
    if (isPadded())
        addPadding(m_program, padded, back, gradient.reshaped(m_image));
}

void ConvolutionSteps::addKernelGradient(Array image, Array resultGradient, const View& gradient)
{
    if (!gradient)
        return;
    const View packed = m_program.allocate(reordered(gradient).shape);
    m_calls->add(ConvolutionCalls::Direction::KernelGradient, image, packed.array, resultGradient);
    addCopy(m_program, packed, reordered(gradient));
}

View ConvolutionSteps::inLayout(Array array, const Shape& shape) const
{
    const View channelsLast = channelsSecond({array, shape});
    return m_layout == ImageLayout::ChannelsLast ? channelsLast : channelsLast.reshaped(channelsLast.shape);
}

Array ConvolutionSteps::converted(const View& images)
{
    return m_layout == ImageLayout::ChannelsLast ? images.array : addDenseCopy(m_program, channelsSecond(images)).array;
}

void ConvolutionSteps::addWriting(const View& images, const std::function<void(Array)>& write)
{
    if (m_layout == ImageLayout::ChannelsLast) {
        write(images.array);
        return;
    }
    const Array staged = m_program.allocate(images.shape).array;
    write(staged);
    addCopy(m_program, inLayout(staged, images.shape), channelsSecond(images));
}

View ConvolutionSteps::reordered(const View& kernel) const
{
    const View stored = kernel.reshaped({tapCount(m_window), m_image.back() / m_groups, m_result.back()});
    return m_layout == ImageLayout::ChannelsLast ? stored.permuted({2, 0, 1}) : stored.permuted({2, 1, 0});
}

void addInEitherLayout(Program& program, const std::function<void(ImageLayout)>& addSteps)
{
    program.addFastest({[&] { addSteps(ImageLayout::ChannelsLast); }, [&] { addSteps(ImageLayout::ChannelsFirst); }});
}

void plan(Program& program, const ops::Convolution& op, const KernelTensors& tensors, Tail tail)
{
    const View input = viewOf(tensors.inputs[0]);
    const View bias = viewAt(tensors.inputs, 2);
    addInEitherLayout(program, [&](ImageLayout layout) {
        ConvolutionSteps steps(program, op.window, op.groups, input.shape, tensors.output->shape(), layout);
        const Array kernel = steps.addKernel(viewOf(tensors.inputs[1]), tensors.isConstant(1));
        const Array image = steps.addImage(input);
        const auto withEpilogue = [&] {
            if (!bias || activationOf(tail) != UnaryFunction::Relu)
                throw unsupported("cuDNN's epilogue is a bias and ReLU.");
            steps.addForward(image, kernel, viewOf(tail.back().tensors.output), bias);
            addReluGradient(program, tensors, tail);
        };
        const auto withOwnKernel = [&] {
            steps.addForward(image, kernel, viewOf(tensors.output));
            addBiasAndTail(program, tensors, bias, tail);
        };
        program.addFastest({withEpilogue, withOwnKernel});
        if (!tensors.training())
            return;

        program.beginBackward();
        const View upstream = viewOf(tensors.outputGradient);
        const Array resultGradient = steps.addResult(upstream);
        steps.addImageGradient(resultGradient, kernel, viewAt(tensors.inputGradients, 0));
        steps.addKernelGradient(image, resultGradient, viewAt(tensors.inputGradients, 1));
        addSum(program, upstream, viewAt(tensors.inputGradients, 2));
    });
}

void plan(Program& program, const ops::TransposedConvolution& op, const KernelTensors& tensors, Tail tail)
{
    const View input = viewOf(tensors.inputs[0]);
    addInEitherLayout(program, [&](ImageLayout layout) {
        ConvolutionSteps steps(program, op.window, 1, tensors.output->shape(), input.shape, layout);
        const Array kernel = steps.addKernel(viewOf(tensors.inputs[1]), tensors.isConstant(1));
        const Array small = steps.addResult(input);
        steps.addImageGradient(small, kernel, viewOf(tensors.output));
        addBiasAndTail(program, tensors, viewAt(tensors.inputs, 2), tail);
        if (!tensors.training())
            return;

        program.beginBackward();
        const View upstream = viewOf(tensors.outputGradient);
        const Array large = steps.addImage(upstream);
        if (const View gradient = viewAt(tensors.inputGradients, 0))
            steps.addForward(large, kernel, gradient);
        steps.addKernelGradient(large, small, viewAt(tensors.inputGradients, 1));
        addSum(program, upstream, viewAt(tensors.inputGradients, 2));
    });
}

} // namespace layerbench::cuda
