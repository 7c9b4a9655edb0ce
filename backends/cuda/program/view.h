/// Tensors in device memory, and ways of walking through them.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "backends/runtime/engine/engine.h"

namespace layerbench::cuda {

/// Dense and row-major.
struct DeviceTensor : Tensor
{
    /// A tensor and its views share this, so all of them follow when the memory is replaced.
    using Storage = std::shared_ptr<std::shared_ptr<void>>;

    DeviceTensor(const TensorInfo& tensorInfo, DataType type, Storage given)
        : Tensor(tensorInfo, type), storage(std::move(given))
    {
    }

    Storage storage;
};

/// It owns nothing. The default one stands for an operand that is absent, and so does all that is made from it.
struct View
{
    Array array;
    Shape shape;
    Shape strides;

    View() = default;
    /// Dense and row-major.
    View(Array elements, Shape sizes);

    explicit operator bool() const { return static_cast<bool>(array); }
    Index size() const { return elementCount(shape); }
    std::size_t byteSize() const { return bytesOf(array.type, size()); }
    float* singles() const { return static_cast<float*>(array.data); }

    /// Of a dense view.
    View reshaped(Shape sizes) const { return {array, std::move(sizes)}; }
    /// Axis i becomes what axis `axes[i]` was.
    View permuted(const std::vector<std::size_t>& axes) const;
    View withAxesSwapped(std::size_t first, std::size_t second) const;
    View reversed(std::size_t axis) const;
    /// Some neighbouring positions of one axis.
    View part(std::size_t axis, Index first, Index count) const;
    /// One position of an axis, without that axis.
    View slice(std::size_t axis, Index position) const;
    /// The steps along each axis of a shape that the view broadcasts to.
    Shape stridesIn(const Shape& target) const;
};

/// These give an absent view for a null tensor, and for an operand that the op does not have.
View viewOf(const Tensor* tensor);
View viewAt(const std::vector<Tensor*>& tensors, std::size_t position);

/// Several views that are walked through together, along as few axes as will do.
class Walk
{
public:
    /// Each list of strides has one for every axis of the shape.
    Walk(const Shape& shape, const std::vector<Shape>& strides);

    /// The outermost axis first.
    const Shape& shape() const { return m_shape; }
    const Shape& strides(std::size_t number) const { return m_strides[number]; }

    Axes axes() const;
    Strided strided(std::size_t number, const Array& array) const;
    /// Takes an axis out, for a kernel to go along by itself.
    void remove(std::size_t axis);

private:
    Shape m_shape;
    std::vector<Shape> m_strides;
};

/// Innermost first.
PerAxis perAxis(const Shape& numbers);

/// The width, if every array starts on such a pack and it divides every one of the sizes and strides; or else 1.
int widthFor(std::initializer_list<Array> arrays, const Shape& multiples, int width = packWidth);

} // namespace layerbench::cuda
