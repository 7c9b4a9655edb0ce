/// Softmax, batch normalization, and the two normalizations of the graph interface.
#include "tests/backends/simulated_gpu/cudnn_graph.h"

#include <algorithm>

namespace layerbench::simulated {
namespace {

/// Elements with one statistic are a group. Both functions take an element's position.
struct Norm
{
    Index groups = 1;
    std::function<Index(Index)> groupOf;
    std::function<Index(Index)> weightOf;
    double epsilon = 0;
    bool centers = true;

    Trace means;
    Trace inverses;

    void measure(const Trace& x)
    {
        const Traced share{static_cast<double>(groups) / static_cast<double>(x.size())};
        means = inverses = Trace(groups);
        for (Index i = 0; centers && i < std::ssize(x); ++i)
            means[groupOf(i)] = means[groupOf(i)] + x[i] * share;
        for (Index i = 0; i < std::ssize(x); ++i)
            inverses[groupOf(i)] =
                inverses[groupOf(i)] + (x[i] - means[groupOf(i)]) * (x[i] - means[groupOf(i)]) * share;
        invertVariances();
    }

    void invertVariances()
    {
        for (Traced& variance : inverses) {
            const double inverse = 1 / std::sqrt(variance.value + epsilon);
            variance = derived(inverse, variance, -inverse * inverse * inverse / 2);
        }
    }

    Trace applied(Trace x, const Trace& gamma, const Trace& beta) const
    {
        for (Index i = 0; i < std::ssize(x); ++i)
            x[i] = (x[i] - means[groupOf(i)]) * inverses[groupOf(i)] * gamma.at(weightOf(i)) + beta.at(weightOf(i));
        return x;
    }
};

/// The memory of a norm's call. Null pointers are not used.
struct NormCall
{
    Norm norm;
    Elements data;
    Elements weights;
    const void* x = nullptr;
    const void* gamma = nullptr;
    const void* means = nullptr;
    const void* inverses = nullptr;

    Elements statistics() const { return denseElements(DataType::F32, {norm.groups}); }
    Trace weightsAt(const void* memory) const
    {
        return traced(memory ? weights.read(memory) : Numbers(elementCount(weights.shape)));
    }

    void forward(const void* beta, void* y)
    {
        beginTracing();
        const Trace input = traced(data.read(x));
        norm.measure(input);
        data.write(y, valuesOf(norm.applied(input, weightsAt(gamma), weightsAt(beta))));
        if (means)
            statistics().write(const_cast<void*>(means), valuesOf(norm.means));
        if (inverses)
            statistics().write(const_cast<void*>(inverses), valuesOf(norm.inverses));
    }

    void backward(const void* dy, void* dx, void* gammaGradient, void* betaGradient)
    {
        beginTracing();
        const Trace input = traced(data.read(x));
        const Trace scales = weightsAt(gamma);
        const Trace shifts = weightsAt(nullptr);
        norm.measure(input);
        if (norm.centers)
            requireNear(statistics().read(means), valuesOf(norm.means), "The saved means are not those of the input.");
        // They hold epsilon, which the graph interface does not give again.
        const Numbers saved = statistics().read(inverses);
        for (Index group = 0; group < norm.groups; ++group)
            norm.inverses[group] =
                derived(saved[group], norm.inverses[group], std::pow(saved[group] / norm.inverses[group].value, 3));
        const auto gradientsOf = differentiate(norm.applied(input, scales, shifts), data.read(dy));
        data.write(dx, gradientsOf(input));
        weights.write(gammaGradient, gradientsOf(scales));
        if (betaGradient)
            weights.write(betaGradient, gradientsOf(shifts));
    }
};

NormCall batchNormOf(cudnnTensorDescriptor_t xShape, cudnnTensorDescriptor_t weightShape, double epsilon, const void* x,
                     const void* gamma, const void* means, const void* inverses)
{
    const Elements data = elementsOf(xShape);
    const auto channelOf = [space = elementCount(std::span(data.shape).subspan(2)), channels = data.shape[1]](Index i) {
        return i / space % channels;
    };
    return {{data.shape[1], channelOf, channelOf, epsilon}, data, elementsOf(weightShape), x, gamma, means, inverses};
}

/// Divides each line's terms by their sum, or for the gradient takes that away.
cudnnStatus_t enqueueSoftmax(cudnnHandle_t handle, cudnnSoftmaxMode_t mode, cudnnTensorDescriptor_t shape,
                             const void* given, const void* upstream, void* result)
{
    return enqueueUnlessFussy(handle, [=, all = elementsOf(shape)] {
        Numbers numbers = all.read(given);
        const Numbers factors = upstream ? all.read(upstream) : Numbers();
        const Index perExample = std::ssize(numbers) / all.shape[0];
        const Index inner = mode == CUDNN_SOFTMAX_MODE_CHANNEL ? perExample / all.shape[1] : 1;
        const auto lineOf = [&](Index i) { return i / perExample * inner + i % inner; };
        Numbers sums(all.shape[0] * inner);
        for (Index i = 0; i < std::ssize(numbers); ++i)
            sums[lineOf(i)] += upstream ? numbers[i] * factors[i] : std::exp(numbers[i]);
        for (Index i = 0; i < std::ssize(numbers); ++i)
            numbers[i] =
                upstream ? numbers[i] * (factors[i] - sums[lineOf(i)]) : std::exp(numbers[i]) / sums[lineOf(i)];
        all.write(result, numbers);
    });
}

} // namespace

std::function<void()> workOfNorm(const Described& op, const Described& pack)
{
    const auto address = [&](cudnnBackendAttributeName_t name) {
        return op.has(name) ? addressOf(op[name], pack) : nullptr;
    };
    const auto callOf = [&](auto mode, auto x, auto gamma, auto means, auto inverses) {
        const auto elements = [&](cudnnBackendAttributeName_t name) { return elementsOf(op[name]); };
        const Index size = elements(x).shape[1];
        const Norm norm{elements(x).shape[0], [=](Index i) { return i / size; }, [=](Index i) { return i % size; }, 1,
                        op.number(mode) == CUDNN_LAYER_NORM};
        return NormCall{norm,           elements(x),    elements(gamma),  address(x),
                        address(gamma), address(means), address(inverses)};
    };
    if (op.kind == CUDNN_BACKEND_OPERATION_NORM_FORWARD_DESCRIPTOR) {
        NormCall call = callOf(CUDNN_ATTR_OPERATION_NORM_FWD_MODE, CUDNN_ATTR_OPERATION_NORM_FWD_XDESC,
                               CUDNN_ATTR_OPERATION_NORM_FWD_SCALE_DESC, CUDNN_ATTR_OPERATION_NORM_FWD_MEAN_DESC,
                               CUDNN_ATTR_OPERATION_NORM_FWD_INV_VARIANCE_DESC);
        call.norm.epsilon = factorAt(address(CUDNN_ATTR_OPERATION_NORM_FWD_EPSILON_DESC));
        return [call, beta = address(CUDNN_ATTR_OPERATION_NORM_FWD_BIAS_DESC),
                y = address(CUDNN_ATTR_OPERATION_NORM_FWD_YDESC)]() mutable { call.forward(beta, y); };
    }
    return [call = callOf(CUDNN_ATTR_OPERATION_NORM_BWD_MODE, CUDNN_ATTR_OPERATION_NORM_BWD_XDESC,
                          CUDNN_ATTR_OPERATION_NORM_BWD_SCALE_DESC, CUDNN_ATTR_OPERATION_NORM_BWD_MEAN_DESC,
                          CUDNN_ATTR_OPERATION_NORM_BWD_INV_VARIANCE_DESC),
            dy = address(CUDNN_ATTR_OPERATION_NORM_BWD_DYDESC), dx = address(CUDNN_ATTR_OPERATION_NORM_BWD_DXDESC),
            gamma = address(CUDNN_ATTR_OPERATION_NORM_BWD_DSCALE_DESC),
            beta = address(CUDNN_ATTR_OPERATION_NORM_BWD_DBIAS_DESC)]() mutable { call.backward(dy, dx, gamma, beta); };
}

} // namespace layerbench::simulated

using namespace layerbench;
using namespace layerbench::simulated;
using TensorShape = cudnnTensorDescriptor_t;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cudnnStatus_t cudnnSoftmaxForward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t, cudnnSoftmaxMode_t mode, const void*,
                                  TensorShape shape, const void* x, const void*, TensorShape, void* y)
{
    return enqueueSoftmax(handle, mode, shape, x, nullptr, y);
}

cudnnStatus_t cudnnSoftmaxBackward(cudnnHandle_t handle, cudnnSoftmaxAlgorithm_t, cudnnSoftmaxMode_t mode, const void*,
                                   TensorShape shape, const void* y, TensorShape, const void* dy, const void*,
                                   TensorShape, void* dx)
{
    return enqueueSoftmax(handle, mode, shape, y, dy, dx);
}

cudnnStatus_t cudnnBatchNormalizationForwardInference(cudnnHandle_t handle, cudnnBatchNormMode_t, const void*,
                                                      const void*, TensorShape shape, const void* x, TensorShape,
                                                      void* y, TensorShape weights, const void* gamma, const void* beta,
                                                      const void* means, const void* variances, double epsilon)
{
    return enqueueUnlessFussy(
        handle, [=, call = batchNormOf(shape, weights, epsilon, x, gamma, nullptr, nullptr)]() mutable {
            beginTracing();
            call.norm.means = call.weightsAt(means);
            call.norm.inverses = call.weightsAt(variances);
            call.norm.invertVariances();
            call.data.write(
                y, valuesOf(call.norm.applied(traced(call.data.read(x)), call.weightsAt(gamma), call.weightsAt(beta))));
        });
}

cudnnStatus_t cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize(cudnnHandle_t, cudnnBatchNormMode_t,
                                                                       cudnnBatchNormOps_t, TensorShape, TensorShape,
                                                                       TensorShape, TensorShape,
                                                                       cudnnActivationDescriptor_t, std::size_t* bytes)
{
    *bytes = 100;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetBatchNormalizationBackwardExWorkspaceSize(cudnnHandle_t, cudnnBatchNormMode_t,
                                                                cudnnBatchNormOps_t, TensorShape, TensorShape,
                                                                TensorShape, TensorShape, TensorShape, TensorShape,
                                                                cudnnActivationDescriptor_t, std::size_t* bytes)
{
    *bytes = 200;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetBatchNormalizationTrainingExReserveSpaceSize(cudnnHandle_t, cudnnBatchNormMode_t,
                                                                   cudnnBatchNormOps_t, cudnnActivationDescriptor_t,
                                                                   TensorShape, std::size_t* bytes)
{
    *bytes = 0;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnBatchNormalizationForwardTrainingEx(cudnnHandle_t handle, cudnnBatchNormMode_t, cudnnBatchNormOps_t,
                                                       const void*, const void*, TensorShape shape, const void* x,
                                                       TensorShape, const void*, TensorShape, void* y,
                                                       TensorShape weights, const void* gamma, const void* beta, double,
                                                       void*, void*, double epsilon, void* means, void* inverses,
                                                       cudnnActivationDescriptor_t, void* workspace, std::size_t, void*,
                                                       std::size_t)
{
    return enqueueUnlessFussy(handle,
                              [=, call = batchNormOf(shape, weights, epsilon, x, gamma, means, inverses)]() mutable {
                                  requireAllocated(workspace, 100);
                                  call.forward(beta, y);
                              });
}

cudnnStatus_t cudnnBatchNormalizationBackwardEx(cudnnHandle_t handle, cudnnBatchNormMode_t, cudnnBatchNormOps_t,
                                                const void*, const void*, const void*, const void*, TensorShape shape,
                                                const void* x, TensorShape, const void*, TensorShape, const void* dy,
                                                TensorShape, void*, TensorShape, void* dx, TensorShape weights,
                                                const void* gamma, const void*, void* gammaGradient, void* betaGradient,
                                                double epsilon, const void* means, const void* inverses,
                                                cudnnActivationDescriptor_t, void* workspace, std::size_t, void*,
                                                std::size_t)
{
    return enqueueUnlessFussy(handle,
                              [=, call = batchNormOf(shape, weights, epsilon, x, gamma, means, inverses)]() mutable {
                                  requireAllocated(workspace, 200);
                                  call.backward(dy, dx, gammaGradient, betaGradient);
                              });
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
