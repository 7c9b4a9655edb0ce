#include "backends/cuda/cudnn/convolution_calls.h"

namespace layerbench::cuda {
namespace {

using Direction = ConvolutionCalls::Direction;

struct DirectionNames
{
    std::string call;
    std::vector<std::string_view> algorithms; ///< in the order of cuDNN's numbers
    int nonfusedWinograd;
};

const DirectionNames& namesOf(Direction direction)
{
    static const std::array<DirectionNames, 3> names{{
        {"cudnnConvolutionForward",
         {"implicit_gemm", "implicit_precomp_gemm", "gemm", "direct", "fft", "fft_tiling", "winograd",
          "winograd_nonfused"},
         CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED},
        {"cudnnConvolutionBackwardData",
         {"0", "1", "fft", "fft_tiling", "winograd", "winograd_nonfused"},
         CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED},
        {"cudnnConvolutionBackwardFilter",
         {"0", "1", "fft", "3", "winograd", "winograd_nonfused", "fft_tiling"},
         CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED},
    }};
    return names.at(static_cast<std::size_t>(direction));
}

} // namespace

ConvolutionCalls::ConvolutionCalls(Program& program, const Window& window, Index groups, const View& image,
                                   const View& result, ImageLayout layout)
    : m_program(program),
      m_window(window),
      m_groups(groups),
      m_layout(layout),
      m_question(Message("convolution of %1 to %2 in layout %3 and %4 groups")
                     .arg(shapeText(image.shape), shapeText(result.shape), static_cast<int>(layout), groups)),
      m_resultShape(result.shape),
      m_image(describeTensor(image)),
      m_result(describeTensor(result)),
      m_filter(createShared<cudnnDestroyFilterDescriptor>("cudnnCreateFilterDescriptor", cudnnCreateFilterDescriptor))
{
    for (const WindowAxis& axis : window)
        m_question += ' ' + shapeText(Shape{axis.size, axis.stride, axis.dilation, axis.padBefore});
    Shape sizes{result.shape[1], image.shape[1] / groups};
    std::ranges::transform(window, std::back_inserter(sizes), &WindowAxis::size);
    check(cudnnSetFilterNdDescriptor(m_filter.get(), cudnnTypeOf(image.array.type),
                                     layout == ImageLayout::ChannelsLast ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW,
                                     static_cast<int>(sizes.size()), intsOf(sizes).data()),
          "cudnnSetFilterNdDescriptor");
}

void ConvolutionCalls::add(Direction direction, Array image, Array kernel, Array result)
{
    const Choice& choice = choose(direction, image.data, kernel.data, result.data);
    const DirectionNames& names = namesOf(direction);
    const auto call = [=, &context = m_program.context(), x = m_image, w = m_filter, y = m_result] {
        cudnnConvolutionDescriptor_t convolution = choice.convolution.get();
        if (direction == Direction::Forward) {
            return cudnnConvolutionForward(context.cudnn(), &one, x.get(), image.data, w.get(), kernel.data,
                                           convolution, static_cast<cudnnConvolutionFwdAlgo_t>(choice.algorithm),
                                           choice.workspace->get(), choice.workspaceBytes, &zero, y.get(), result.data);
        }
        if (direction == Direction::ImageGradient) {
            return cudnnConvolutionBackwardData(
                context.cudnn(), &one, w.get(), kernel.data, y.get(), result.data, convolution,
                static_cast<cudnnConvolutionBwdDataAlgo_t>(choice.algorithm), choice.workspace->get(),
                choice.workspaceBytes, &zero, x.get(), image.data);
        }
        return cudnnConvolutionBackwardFilter(
            context.cudnn(), &one, x.get(), image.data, y.get(), result.data, convolution,
            static_cast<cudnnConvolutionBwdFilterAlgo_t>(choice.algorithm), choice.workspace->get(),
            choice.workspaceBytes, &zero, w.get(), kernel.data);
    };
    m_program.addCall(nameOf(names.call, direction), [call, &names] { check(call(), names.call); });
}

void ConvolutionCalls::addWithBiasAndRelu(Array image, Array kernel, const View& bias, Array result)
{
    const Choice& choice = choose(Direction::Forward, image.data, kernel.data, result.data);
    Shape biasShape(m_resultShape.size(), 1);
    biasShape[1] = bias.size();
    const auto relu = createShared<cudnnDestroyActivationDescriptor>("cudnnCreateActivationDescriptor",
                                                                     cudnnCreateActivationDescriptor);
    check(cudnnSetActivationDescriptor(relu.get(), CUDNN_ACTIVATION_RELU, CUDNN_NOT_PROPAGATE_NAN, 0),
          "cudnnSetActivationDescriptor");
    // The call adds a tensor z times a factor, here zero. That must not be the result, which a check fills with NaN.
    const Array z = m_program.allocate(m_resultShape).array;
    const auto call = [=, &context = m_program.context(), x = m_image, w = m_filter, y = m_result,
                       b = describeTensor(bias.reshaped(biasShape))] {
        check(cudnnConvolutionBiasActivationForward(context.cudnn(), &one, x.get(), image.data, w.get(), kernel.data,
                                                    choice.convolution.get(),
                                                    static_cast<cudnnConvolutionFwdAlgo_t>(choice.algorithm),
                                                    choice.workspace->get(), choice.workspaceBytes, &zero, y.get(),
                                                    z.data, b.get(), bias.array.data, relu.get(), y.get(), result.data),
              "cudnnConvolutionBiasActivationForward");
    };
    m_program.addCall(nameOf("cudnnConvolutionBiasActivationForward", Direction::Forward), call);
}

ConvolutionCalls::ConvolutionDescriptor ConvolutionCalls::describeConvolution() const
{
    const auto listOf = [&](Index WindowAxis::* field) {
        Shape numbers(m_window.size());
        std::ranges::transform(m_window, numbers.begin(), field);
        return intsOf(numbers);
    };
    auto convolution = createShared<cudnnDestroyConvolutionDescriptor>("cudnnCreateConvolutionDescriptor",
                                                                       cudnnCreateConvolutionDescriptor);
    check(cudnnSetConvolutionNdDescriptor(convolution.get(), static_cast<int>(m_window.size()),
                                          listOf(&WindowAxis::padBefore).data(), listOf(&WindowAxis::stride).data(),
                                          listOf(&WindowAxis::dilation).data(), CUDNN_CROSS_CORRELATION,
                                          CUDNN_DATA_FLOAT),
          "cudnnSetConvolutionNdDescriptor");
    check(cudnnSetConvolutionGroupCount(convolution.get(), static_cast<int>(m_groups)),
          "cudnnSetConvolutionGroupCount");
    check(cudnnSetConvolutionMathType(convolution.get(), mathTypeOf(m_program.context())),
          "cudnnSetConvolutionMathType");
    return convolution;
}

std::string ConvolutionCalls::nameOf(std::string_view call, Direction direction) const
{
    return Message("%1:%2%3").arg(call, namesOf(direction).algorithms.at(m_choices.at(direction).algorithm),
                                  m_layout == ImageLayout::ChannelsFirst ? " (channels first)" : "");
}

template <typename Performance, typename Find, typename Size>
ConvolutionCalls::Choice ConvolutionCalls::choiceOf(Direction direction, Find find, Size size) const
{
    constexpr int mathTypes = 16;
    Context& context = m_program.context();
    const int answer = context.choices().answerTo(m_question + ' ' + namesOf(direction).call, [&] {
        const auto best = search<Performance>(direction, find, size);
        return static_cast<int>(best.algo) * mathTypes + static_cast<int>(best.mathType);
    });
    Choice choice{describeConvolution(), answer / mathTypes};
    // In single precision the math type stays, since it is what keeps TF32 off.
    if (context.dataType() != DataType::F32)
        check(cudnnSetConvolutionMathType(choice.convolution.get(), static_cast<cudnnMathType_t>(answer % mathTypes)),
              "cudnnSetConvolutionMathType");
    check(size(choice.convolution.get(), static_cast<decltype(Performance::algo)>(choice.algorithm),
               &choice.workspaceBytes),
          "The workspace of " + namesOf(direction).call);
    choice.workspace = context.workspaceOf(choice.workspaceBytes);
    return choice;
}

template <typename Performance, typename Find, typename Size>
Performance ConvolutionCalls::search(Direction direction, Find find, Size size) const
{
    using Algorithm = decltype(Performance::algo);
    Context& context = m_program.context();
    const DirectionNames& names = namesOf(direction);
    const ConvolutionDescriptor convolution = describeConvolution();
    const std::size_t limit = searchWorkspaceLimit();
    std::size_t trialBytes = 0;
    for (int number = 0; number < std::ssize(names.algorithms); ++number) {
        std::size_t bytes = 0;
        if (size(convolution.get(), static_cast<Algorithm>(number), &bytes) == CUDNN_STATUS_SUCCESS && bytes <= limit)
            trialBytes = std::max(trialBytes, bytes);
    }

    // Each algorithm may come twice: with tensor cores, and without. The fastest is the first.
    std::vector<Performance> trials(2 * names.algorithms.size());
    int count = 0;
    {
        const DeviceMemory workspace = context.allocate(trialBytes);
        check(find(convolution.get(), static_cast<int>(trials.size()), &count, trials.data(), workspace.get(),
                   trialBytes),
              "The search for " + names.call);
        context.synchronize();
    }
    // Winograd's larger transforms lose more digits than a check allows.
    const bool isSingle = context.dataType() == DataType::F32;
    const bool allowsNonfused =
        isSingle && !context.allowsTf32() && std::ranges::max(m_window, {}, &WindowAxis::size).size <= 3;
    // The algorithms that are not deterministic add their terms to the result itself, and so in a half type.
    trials.resize(count);
    if (!isSingle)
        std::ranges::stable_partition(
            trials, [](const Performance& trial) { return trial.determinism == CUDNN_DETERMINISTIC; });
    for (const Performance& trial : trials) {
        if (trial.status != CUDNN_STATUS_SUCCESS || (!allowsNonfused && trial.algo == names.nonfusedWinograd))
            continue;
        if (!isSingle)
            check(cudnnSetConvolutionMathType(convolution.get(), trial.mathType), "cudnnSetConvolutionMathType");
        if (std::size_t bytes = 0; size(convolution.get(), trial.algo, &bytes) == CUDNN_STATUS_SUCCESS)
            return trial;
    }
    // An algorithm that did not fit the workspace is no error.
    for (const Performance& trial : trials) {
        if (!isRefusal(trial.status) && trial.status != CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED)
            check(trial.status, "The search for " + names.call);
    }
    throw unsupported(Message("%1 has no algorithm for this convolution.").arg(names.call));
}

const ConvolutionCalls::Choice& ConvolutionCalls::choose(Direction direction, void* image, void* kernel, void* result)
{
    if (m_choices.contains(direction))
        return m_choices[direction];
    cudnnHandle_t handle = m_program.context().cudnn();
    cudnnTensorDescriptor_t x = m_image.get();
    cudnnFilterDescriptor_t w = m_filter.get();
    cudnnTensorDescriptor_t y = m_result.get();
    if (direction == Direction::Forward) {
        return m_choices[direction] = choiceOf<cudnnConvolutionFwdAlgoPerf_t>(
                   direction,
                   [&](auto convolution, auto... rest) {
                       return cudnnFindConvolutionForwardAlgorithmEx(handle, x, image, w, kernel, convolution, y,
                                                                     result, rest...);
                   },
                   [&](auto convolution, auto... rest) {
                       return cudnnGetConvolutionForwardWorkspaceSize(handle, x, w, convolution, y, rest...);
                   });
    }
    if (direction == Direction::ImageGradient) {
        return m_choices[direction] = choiceOf<cudnnConvolutionBwdDataAlgoPerf_t>(
                   direction,
                   [&](auto convolution, auto... rest) {
                       return cudnnFindConvolutionBackwardDataAlgorithmEx(handle, w, kernel, y, result, convolution, x,
                                                                          image, rest...);
                   },
                   [&](auto convolution, auto... rest) {
                       return cudnnGetConvolutionBackwardDataWorkspaceSize(handle, w, y, convolution, x, rest...);
                   });
    }
    return m_choices[direction] = choiceOf<cudnnConvolutionBwdFilterAlgoPerf_t>(
               direction,
               [&](auto convolution, auto... rest) {
                   return cudnnFindConvolutionBackwardFilterAlgorithmEx(handle, x, image, y, result, convolution, w,
                                                                        kernel, rest...);
               },
               [&](auto convolution, auto... rest) {
                   return cudnnGetConvolutionBackwardFilterWorkspaceSize(handle, x, y, convolution, w, rest...);
               });
}

} // namespace layerbench::cuda
