/// What the simulated calls of cuDNN share.
#pragma once

#include "tests/backends/simulated_gpu/device.h"

#include <cudnn.h>

#include <cmath>

namespace layerbench::simulated {

DataType typeOf(cudnnDataType_t type);
Elements elementsOf(cudnnTensorDescriptor_t tensor);
double factorAt(const void* factor);

cudnnStatus_t enqueue(cudnnHandle_t handle, double operations, std::function<void()> work, Ticks time = libraryTime());
/// For the calls that the worker can do without.
cudnnStatus_t enqueueUnlessFussy(cudnnHandle_t handle, std::function<void()> work, Ticks time = libraryTime());

/// Calls `visit(result, input, tap)` with the positions within their images, for each tap that lies on the input.
struct Sliding
{
    Shape input;
    Shape output;
    std::vector<int> window;
    std::vector<int> padding;
    std::vector<int> strides;
    std::vector<int> dilations;

    void forEachTap(const std::function<void(Index result, Index source, Index tap)>& visit) const;
};

/// A number that remembers how it was computed. So a call is defined by its forward pass, and its gradients follow.
struct Traced
{
    double value = 0;
    Index node = 0; ///< zero for a constant
};
using Trace = std::vector<Traced>;

/// Forgets all earlier numbers.
void beginTracing();
Trace traced(const Numbers& numbers);
Traced derived(double value, Traced first, double byFirst, Traced second = {}, double bySecond = 0);
Numbers valuesOf(const Trace& numbers);
/// Gives a function that tells the gradients of any traced numbers.
std::function<Numbers(const Trace&)> differentiate(const Trace& outputs, const Numbers& upstream);

inline Traced operator+(Traced a, Traced b)
{
    return derived(a.value + b.value, a, 1, b, 1);
}
inline Traced operator-(Traced a, Traced b)
{
    return derived(a.value - b.value, a, 1, b, -1);
}
inline Traced operator*(Traced a, Traced b)
{
    return derived(a.value * b.value, a, b.value, b, a.value);
}

/// What a backward call is given must be what the forward call wrote.
void requireNear(const Numbers& given, const Numbers& expected, const char* what);

} // namespace layerbench::simulated
