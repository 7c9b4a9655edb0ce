#include "backends/cuda/cudnn/descriptors.h"

#include <numeric>

namespace layerbench::cuda {

cudnnDataType_t cudnnTypeOf(DataType type)
{
    return type == DataType::Bf16 ? CUDNN_DATA_BFLOAT16 : type == DataType::F16 ? CUDNN_DATA_HALF : CUDNN_DATA_FLOAT;
}

cudnnMathType_t mathTypeOf(const Context& context)
{
    if (context.dataType() != DataType::F32)
        return CUDNN_TENSOR_OP_MATH;
    return context.allowsTf32() ? CUDNN_DEFAULT_MATH : CUDNN_FMA_MATH;
}

std::vector<int> intsOf(const Shape& numbers)
{
    if (std::ranges::any_of(numbers, [](Index number) { return number > maximumElementCount; }))
        throw unsupported("cuDNN takes sizes of 31 bits.");
    return {numbers.begin(), numbers.end()};
}

TensorDescriptor emptyTensorDescriptor()
{
    return createShared<cudnnDestroyTensorDescriptor>("cudnnCreateTensorDescriptor", cudnnCreateTensorDescriptor);
}

TensorDescriptor describeTensor(const View& view)
{
    TensorDescriptor descriptor = emptyTensorDescriptor();
    check(cudnnSetTensorNdDescriptor(descriptor.get(), cudnnTypeOf(view.array.type),
                                     static_cast<int>(view.shape.size()), intsOf(view.shape).data(),
                                     intsOf(view.strides).data()),
          "cudnnSetTensorNdDescriptor");
    return descriptor;
}

Shape withHeight(Shape images)
{
    if (images.size() == 3)
        images.insert(images.begin() + 1, 1);
    return images;
}

Window withHeight(Window window)
{
    if (window.size() == 1)
        window.insert(window.begin(), WindowAxis{});
    return window;
}

View channelsSecond(const View& images)
{
    std::vector<std::size_t> axes(images.shape.size());
    std::iota(axes.begin(), axes.end(), 0);
    std::rotate(axes.begin() + 1, axes.end() - 1, axes.end());
    return images.permuted(axes);
}

bool isEvenlyPadded(const WindowAxis& axis, Index size, Index results)
{
    const Index room = size + 2 * axis.padBefore - axis.extent();
    return axis.padBefore >= 0 && room >= 0 && room / axis.stride + 1 == results;
}

} // namespace layerbench::cuda
