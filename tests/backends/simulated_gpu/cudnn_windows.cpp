/// Convolution and pooling.
#include "tests/backends/simulated_gpu/cudnn.h"

namespace layerbench::simulated {
namespace {

/// What every algorithm needs. It is more than the worker reserves by itself.
constexpr std::size_t convolutionWorkspace = (std::size_t{32} << 20) + 512;

bool agreesWithCudnn(cudnnStatus_t status, const std::array<int, CUDNN_DIM_MAX>& sizes, const Shape& ours)
{
    ++counts().comparedShapes;
    return status == CUDNN_STATUS_SUCCESS && std::equal(ours.begin(), ours.end(), sizes.begin());
}

struct Convolution
{
    enum Part : std::uint8_t { Image, Kernel, Result };

    Convolution(cudnnTensorDescriptor_t x, cudnnFilterDescriptor_t w, cudnnConvolutionDescriptor_t convolution,
                cudnnTensorDescriptor_t y)
        : parts{elementsOf(x), {}, elementsOf(y)}
    {
        const int rank = static_cast<int>(parts[Image].shape.size());
        const std::vector<int> list(rank - 2);
        sliding = {parts[Image].shape, parts[Result].shape, list, list, list, list};
        std::array<int, CUDNN_DIM_MAX> sizes{};
        cudnnDataType_t type{};
        cudnnTensorFormat_t format{};
        cudnnConvolutionMode_t mode{};
        int length = 0;
        cudnnGetFilterNdDescriptor(w, rank, &type, &format, &length, sizes.data());
        Elements& kernel = parts[Kernel] = denseElements(typeOf(type), {sizes.begin(), sizes.begin() + length});
        sliding.window.assign(sizes.begin() + 2, sizes.begin() + length);
        if (format == CUDNN_TENSOR_NHWC) {
            for (int axis = 2; axis < length; ++axis)
                kernel.strides[axis] *= kernel.shape[1];
            kernel.strides[1] = 1;
            time = libraryTime();
        }
        cudnnGetConvolutionNdDescriptor(convolution, rank - 2, &length, sliding.padding.data(), sliding.strides.data(),
                                        sliding.dilations.data(), &mode, &type);
        cudnnGetConvolutionGroupCount(convolution, &groups);
        if (!agreesWithCudnn(cudnnGetConvolutionNdForwardOutputDim(convolution, x, w, rank, sizes.data()), sizes,
                             parts[Result].shape) ||
            mode != CUDNN_CROSS_CORRELATION)
            status = CUDNN_STATUS_BAD_PARAM;
        else if (behaves("fussy") && format == CUDNN_TENSOR_NHWC)
            status = CUDNN_STATUS_NOT_SUPPORTED;
    }

    Numbers compute(Part written, const std::array<const void*, 3>& memory) const
    {
        std::array<Numbers, 3> numbers;
        for (const Part part : {Image, Kernel, Result})
            numbers[part] = part == written ? Numbers(elementCount(parts[part].shape)) : parts[part].read(memory[part]);
        const Index batch = parts[Image].shape[0];
        const Index filters = parts[Kernel].shape[0];
        const Index channels = parts[Kernel].shape[1];
        const auto spaceOf = [&](Part part) { return elementCount(std::span(parts[part].shape).subspan(2)); };
        const std::array space{spaceOf(Image), spaceOf(Kernel), spaceOf(Result)};
        sliding.forEachTap([&](Index result, Index source, Index tap) {
            for (Index plane = 0; plane < batch * filters; ++plane) {
                const Index filter = plane % filters;
                const Index firstChannel = (plane / filters * groups + filter / (filters / groups)) * channels;
                for (Index channel = 0; channel < channels; ++channel) {
                    const std::array terms{&numbers[Image][(firstChannel + channel) * space[Image] + source],
                                           &numbers[Kernel][(filter * channels + channel) * space[Kernel] + tap],
                                           &numbers[Result][plane * space[Result] + result]};
                    *terms[written] += *terms[(written + 1) % 3] * *terms[(written + 2) % 3];
                }
            }
        });
        return numbers[written];
    }

    cudnnStatus_t run(cudnnHandle_t handle, Part written, std::array<const void*, 3> memory, const void* alpha,
                      const void* beta, void* workspace, std::size_t bytes,
                      const std::function<void(Numbers&)>& epilogue = {}) const
    {
        if (status != CUDNN_STATUS_SUCCESS || bytes < workspaceBytes())
            return status != CUDNN_STATUS_SUCCESS ? status : CUDNN_STATUS_BAD_PARAM;
        const Index operations =
            elementCount(parts[Result].shape) * (elementCount(parts[Kernel].shape) / parts[Kernel].shape[0]);
        return enqueue(
            handle, static_cast<double>(operations),
            [=, *this, factor = factorAt(alpha), kept = factorAt(beta)] {
                requireAllocated(workspace, bytes);
                Numbers numbers = compute(written, memory);
                if (epilogue)
                    epilogue(numbers);
                parts[written].write(const_cast<void*>(memory[written]), numbers, factor, kept);
            },
            time);
    }

    static std::size_t workspaceBytes() { return behaves("small") ? 0 : convolutionWorkspace; }

    cudnnStatus_t size(std::size_t* bytes) const
    {
        *bytes = workspaceBytes();
        return status;
    }

    /// The fastest algorithm fails where there is more than one to give.
    template <typename Performance>
    cudnnStatus_t find(int wanted, int* count, Performance* trials, std::size_t bytes) const
    {
        *count = std::min(wanted, 2);
        trials[0] = {.status = CUDNN_STATUS_NOT_SUPPORTED};
        trials[*count - 1] = {.algo = static_cast<decltype(Performance::algo)>(1),
                              .status = bytes < workspaceBytes() ? CUDNN_STATUS_NOT_SUPPORTED : status};
        return status == CUDNN_STATUS_BAD_PARAM ? status : CUDNN_STATUS_SUCCESS;
    }

    std::array<Elements, 3> parts;
    Sliding sliding;
    int groups = 1;
    Ticks time{2};
    cudnnStatus_t status = CUDNN_STATUS_SUCCESS;
};

struct Pooling
{
    Pooling(cudnnPoolingDescriptor_t pooling, cudnnTensorDescriptor_t x, cudnnTensorDescriptor_t y)
        : input(elementsOf(x)), output(elementsOf(y))
    {
        const int rank = static_cast<int>(input.shape.size());
        const std::vector<int> ones(rank - 2, 1);
        sliding = {input.shape, output.shape, ones, ones, ones, ones};
        cudnnNanPropagation_t nan{};
        int length = 0;
        cudnnGetPoolingNdDescriptor(pooling, rank - 2, &mode, &nan, &length, sliding.window.data(),
                                    sliding.padding.data(), sliding.strides.data());
        std::array<int, CUDNN_DIM_MAX> sizes{};
        isValid =
            agreesWithCudnn(cudnnGetPoolingNdForwardOutputDim(pooling, x, rank, sizes.data()), sizes, output.shape) &&
            mode != CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING;
    }

    Trace pooled(const Trace& x) const
    {
        const Index planes = input.shape[0] * input.shape[1];
        Trace y(elementCount(output.shape));
        Numbers taps(y.size());
        sliding.forEachTap([&](Index result, Index source, Index /*tap*/) {
            for (Index plane = 0; plane < planes; ++plane) {
                const Index at = plane * (std::ssize(y) / planes) + result;
                const Traced term = x[plane * (std::ssize(x) / planes) + source];
                if (++taps[at] == 1 || (mode == CUDNN_POOLING_MAX && term.value > y[at].value))
                    y[at] = term;
                else if (mode != CUDNN_POOLING_MAX)
                    y[at] = y[at] + (term - y[at]) * Traced{1 / taps[at]};
            }
        });
        return y;
    }

    Elements input;
    Elements output;
    Sliding sliding;
    cudnnPoolingMode_t mode{};
    bool isValid = false;
};

} // namespace
} // namespace layerbench::simulated

using namespace layerbench;
using namespace layerbench::simulated;
using TensorShape = cudnnTensorDescriptor_t;
using FilterShape = cudnnFilterDescriptor_t;
using Slide = cudnnConvolutionDescriptor_t;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cudnnStatus_t cudnnGetConvolutionForwardWorkspaceSize(cudnnHandle_t, TensorShape x, FilterShape w, Slide slide,
                                                      TensorShape y, cudnnConvolutionFwdAlgo_t, std::size_t* bytes)
{
    return Convolution(x, w, slide, y).size(bytes);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataWorkspaceSize(cudnnHandle_t, FilterShape w, TensorShape y, Slide slide,
                                                           TensorShape x, cudnnConvolutionBwdDataAlgo_t,
                                                           std::size_t* bytes)
{
    return Convolution(x, w, slide, y).size(bytes);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterWorkspaceSize(cudnnHandle_t, TensorShape x, TensorShape y, Slide slide,
                                                             FilterShape w, cudnnConvolutionBwdFilterAlgo_t,
                                                             std::size_t* bytes)
{
    return Convolution(x, w, slide, y).size(bytes);
}

cudnnStatus_t cudnnFindConvolutionForwardAlgorithmEx(cudnnHandle_t, TensorShape x, const void*, FilterShape w,
                                                     const void*, Slide slide, TensorShape y, void*, int wanted,
                                                     int* count, cudnnConvolutionFwdAlgoPerf_t* trials, void*,
                                                     std::size_t bytes)
{
    return Convolution(x, w, slide, y).find(wanted, count, trials, bytes);
}

cudnnStatus_t cudnnFindConvolutionBackwardDataAlgorithmEx(cudnnHandle_t, FilterShape w, const void*, TensorShape y,
                                                          const void*, Slide slide, TensorShape x, void*, int wanted,
                                                          int* count, cudnnConvolutionBwdDataAlgoPerf_t* trials, void*,
                                                          std::size_t bytes)
{
    return Convolution(x, w, slide, y).find(wanted, count, trials, bytes);
}

cudnnStatus_t cudnnFindConvolutionBackwardFilterAlgorithmEx(cudnnHandle_t, TensorShape x, const void*, TensorShape y,
                                                            const void*, Slide slide, FilterShape w, void*, int wanted,
                                                            int* count, cudnnConvolutionBwdFilterAlgoPerf_t* trials,
                                                            void*, std::size_t bytes)
{
    return Convolution(x, w, slide, y).find(wanted, count, trials, bytes);
}

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void* alpha, TensorShape xShape, const void* x,
                                      FilterShape wShape, const void* w, Slide slide, cudnnConvolutionFwdAlgo_t,
                                      void* workspace, std::size_t bytes, const void* beta, TensorShape yShape, void* y)
{
    return Convolution(xShape, wShape, slide, yShape)
        .run(handle, Convolution::Result, {x, w, y}, alpha, beta, workspace, bytes);
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void* alpha, FilterShape wShape, const void* w,
                                           TensorShape yShape, const void* dy, Slide slide,
                                           cudnnConvolutionBwdDataAlgo_t, void* workspace, std::size_t bytes,
                                           const void* beta, TensorShape xShape, void* dx)
{
    return Convolution(xShape, wShape, slide, yShape)
        .run(handle, Convolution::Image, {dx, w, dy}, alpha, beta, workspace, bytes);
}

cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void* alpha, TensorShape xShape, const void* x,
                                             TensorShape yShape, const void* dy, Slide slide,
                                             cudnnConvolutionBwdFilterAlgo_t, void* workspace, std::size_t bytes,
                                             const void* beta, FilterShape wShape, void* dw)
{
    return Convolution(xShape, wShape, slide, yShape)
        .run(handle, Convolution::Kernel, {x, dw, dy}, alpha, beta, workspace, bytes);
}

cudnnStatus_t cudnnConvolutionBiasActivationForward(cudnnHandle_t handle, const void* alpha, TensorShape xShape,
                                                    const void* x, FilterShape wShape, const void* w, Slide slide,
                                                    cudnnConvolutionFwdAlgo_t, void* workspace, std::size_t bytes,
                                                    const void* zFactor, TensorShape zShape, const void* z,
                                                    TensorShape biasShape, const void* bias,
                                                    cudnnActivationDescriptor_t, TensorShape yShape, void* y)
{
    if (behaves("fussy"))
        return CUDNN_STATUS_NOT_SUPPORTED;
    const auto epilogue = [=, added = elementsOf(zShape), perFilter = elementsOf(biasShape),
                           share = factorAt(zFactor)](Numbers& sums) {
        const Numbers others = added.read(z);
        const Numbers offsets = perFilter.read(bias);
        const Index space = elementCount(std::span(added.shape).subspan(2));
        for (Index i = 0; i < std::ssize(sums); ++i)
            sums[i] = std::max(sums[i] + share * others[i] + offsets.at(i / space % added.shape[1]), 0.0);
    };
    constexpr float nothingKept = 0;
    return Convolution(xShape, wShape, slide, yShape)
        .run(handle, Convolution::Result, {x, w, y}, alpha, &nothingKept, workspace, bytes, epilogue);
}

cudnnStatus_t cudnnPoolingForward(cudnnHandle_t handle, cudnnPoolingDescriptor_t window, const void* alpha,
                                  TensorShape xShape, const void* x, const void* beta, TensorShape yShape, void* y)
{
    const Pooling pooling(window, xShape, yShape);
    if (!pooling.isValid)
        return CUDNN_STATUS_BAD_PARAM;
    if (behaves("fussy")) // an error, where the others refuse
        return CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE;
    return enqueue(handle, 0, [=, factor = factorAt(alpha), kept = factorAt(beta)] {
        beginTracing();
        pooling.output.write(y, valuesOf(pooling.pooled(traced(pooling.input.read(x)))), factor, kept);
    });
}

cudnnStatus_t cudnnPoolingBackward(cudnnHandle_t handle, cudnnPoolingDescriptor_t window, const void* alpha,
                                   TensorShape yShape, const void* y, TensorShape, const void* dy, TensorShape xShape,
                                   const void* x, const void* beta, TensorShape, void* dx)
{
    return enqueueUnlessFussy(
        handle, [=, pooling = Pooling(window, xShape, yShape), factor = factorAt(alpha), kept = factorAt(beta)] {
            beginTracing();
            const Trace inputs = traced(pooling.input.read(x));
            const Trace outputs = pooling.pooled(inputs);
            requireNear(pooling.output.read(y), valuesOf(outputs), "The pooled images are not those of the input.");
            pooling.input.write(dx, differentiate(outputs, pooling.output.read(dy))(inputs), factor, kept);
        });
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
