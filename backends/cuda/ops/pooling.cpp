#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

/// Numbers of the spatial axes, with `absent` for those that there are fewer than three.
template <typename Numbers, typename Field = std::identity>
Voxel voxelOf(const Numbers& numbers, int absent, Field field = {})
{
    Voxel voxel{absent, absent, absent};
    std::ranges::transform(
        numbers, voxel.end() - std::ssize(numbers), [](Index number) { return static_cast<int>(number); }, field);
    return voxel;
}

Images imagesOf(const Tensor* tensor)
{
    const Shape& shape = tensor->shape();
    return {viewOf(tensor).array, static_cast<int>(shape.front()),
            voxelOf(std::span(shape).subspan(1, shape.size() - 2), 1), static_cast<int>(shape.back())};
}

void addCudnnPooling(Program& program, const Window& given, bool averages, const KernelTensors& tensors)
{
    const Window window = withHeight(given);
    const auto images = [](const Tensor* tensor) {
        return channelsSecond(viewOf(tensor).reshaped(withHeight(tensor->shape())));
    };
    const View input = images(tensors.inputs[0]);
    const View output = images(tensors.output);
    Shape sizes;
    Shape padding;
    Shape strides;
    for (std::size_t axis = 0; axis < window.size(); ++axis) {
        const WindowAxis& slide = window[axis];
        if (slide.dilation > 1 || slide.padBefore >= slide.size ||
            !isEvenlyPadded(slide, input.shape[2 + axis], output.shape[2 + axis]))
            throw unsupported("cuDNN pools only adjacent taps, and pads both ends alike.");
        sizes.push_back(slide.size);
        padding.push_back(slide.padBefore);
        strides.push_back(slide.stride);
    }
    const auto pooling =
        createShared<cudnnDestroyPoolingDescriptor>("cudnnCreatePoolingDescriptor", cudnnCreatePoolingDescriptor);
    check(cudnnSetPoolingNdDescriptor(pooling.get(),
                                      averages ? CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING : CUDNN_POOLING_MAX,
                                      CUDNN_NOT_PROPAGATE_NAN, static_cast<int>(window.size()), intsOf(sizes).data(),
                                      intsOf(padding).data(), intsOf(strides).data()),
          "cudnnSetPoolingNdDescriptor");
    const TensorDescriptor x = describeTensor(input);
    const TensorDescriptor y = describeTensor(output);
    cudnnHandle_t handle = program.context().cudnn();
    program.addCall("cudnnPoolingForward", [=] {
        check(cudnnPoolingForward(handle, pooling.get(), &one, x.get(), input.array.data, &zero, y.get(),
                                  output.array.data),
              "cudnnPoolingForward");
    });
    if (!tensors.training())
        return;

    program.beginBackward();
    const Array upstream = viewOf(tensors.outputGradient).array;
    const Array gradient = viewAt(tensors.inputGradients, 0).array;
    program.addCall("cudnnPoolingBackward", [=] {
        check(cudnnPoolingBackward(handle, pooling.get(), &one, y.get(), output.array.data, y.get(), upstream.data,
                                   x.get(), input.array.data, &zero, x.get(), gradient.data),
              "cudnnPoolingBackward");
    });
}

void addOwnPooling(Program& program, const Window& window, bool averages, const KernelTensors& tensors)
{
    PoolingGeometry geometry{.large = imagesOf(tensors.inputs[0]),
                             .small = imagesOf(tensors.output),
                             .width = widthFor({}, {tensors.output->shape().back()}),
                             .extents = voxelOf(window, 1, &WindowAxis::extent),
                             .strides = voxelOf(window, 1, &WindowAxis::stride),
                             .dilations = voxelOf(window, 1, &WindowAxis::dilation),
                             .padding = voxelOf(window, 0, &WindowAxis::padBefore),
                             .averages = averages};
    if (tensors.training() && !averages)
        geometry.winners =
            static_cast<std::int32_t*>(program.allocateBytes(tensors.output->size() * sizeof(std::int32_t)));
    program.add(Pooling{geometry});
    if (!tensors.training())
        return;
    program.beginBackward();
    geometry.large = imagesOf(tensors.inputGradients[0]);
    geometry.small = imagesOf(tensors.outputGradient);
    program.add(PoolingGradient{geometry});
}

void planPooling(Program& program, const Window& window, bool averages, const KernelTensors& tensors)
{
    program.addFastest({[&] { addCudnnPooling(program, window, averages, tensors); },
                        [&] { addOwnPooling(program, window, averages, tensors); }});
}

} // namespace

void plan(Program& program, const ops::MaxPool& op, const KernelTensors& tensors)
{
    planPooling(program, op.window, false, tensors);
}

void plan(Program& program, const ops::AveragePool& op, const KernelTensors& tensors)
{
    planPooling(program, op.window, true, tensors);
}

void plan(Program& program, const ops::Upsample& op, const KernelTensors& tensors)
{
    const auto geometry = [&](const Tensor* large, const Tensor* small) {
        return EnlargingGeometry{imagesOf(large), imagesOf(small), widthFor({}, {large->shape().back()}),
                                 voxelOf(op.factors, 1), op.interpolates};
    };
    program.add(Enlarging{geometry(tensors.output, tensors.inputs[0])});
    if (!tensors.training())
        return;
    program.beginBackward();
    program.add(EnlargingGradient{geometry(tensors.outputGradient, tensors.inputGradients[0])});
}

} // namespace layerbench::cuda
