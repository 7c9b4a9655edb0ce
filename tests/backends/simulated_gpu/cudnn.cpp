#include "tests/backends/simulated_gpu/cudnn.h"

#include <algorithm>

// NOLINTNEXTLINE(readability-identifier-naming): the name is cuDNN's.
struct cudnnContext
{
    cudaStream_t stream = nullptr;
};

namespace layerbench::simulated {
namespace {

struct TraceNode
{
    std::array<Index, 2> operands{};
    std::array<double, 2> slopes{};
};
std::vector<TraceNode> tape(1);

} // namespace

DataType typeOf(cudnnDataType_t type)
{
    return type == CUDNN_DATA_FLOAT ? DataType::F32 : type == CUDNN_DATA_HALF ? DataType::F16 : DataType::Bf16;
}

Elements elementsOf(cudnnTensorDescriptor_t tensor)
{
    cudnnDataType_t type{};
    int rank = 0;
    std::array<int, CUDNN_DIM_MAX> sizes{};
    std::array<int, CUDNN_DIM_MAX> strides{};
    require(cudnnGetTensorNdDescriptor(tensor, CUDNN_DIM_MAX, &type, &rank, sizes.data(), strides.data()) ==
                CUDNN_STATUS_SUCCESS,
            "A tensor is not described.");
    return {typeOf(type), {sizes.begin(), sizes.begin() + rank}, {strides.begin(), strides.begin() + rank}};
}

double factorAt(const void* factor)
{
    return *static_cast<const float*>(factor);
}

cudnnStatus_t enqueue(cudnnHandle_t handle, double operations, std::function<void()> work, Ticks time)
{
    return enqueue(handle->stream, operations, std::move(work), time) == cudaSuccess ? CUDNN_STATUS_SUCCESS
                                                                                     : CUDNN_STATUS_EXECUTION_FAILED;
}

cudnnStatus_t enqueueUnlessFussy(cudnnHandle_t handle, std::function<void()> work, Ticks time)
{
    return behaves("fussy") ? CUDNN_STATUS_NOT_SUPPORTED : enqueue(handle, 0, std::move(work), time);
}

void Sliding::forEachTap(const std::function<void(Index result, Index source, Index tap)>& visit) const
{
    const auto descend = [&](const auto& again, std::size_t axis, Index result, Index source, Index tap) -> void {
        if (axis == window.size()) {
            visit(result, source, tap);
            return;
        }
        for (Index place = 0; place < output[axis + 2]; ++place) {
            for (Index step = 0; step < window[axis]; ++step) {
                const Index position = place * strides[axis] - padding[axis] + step * dilations[axis];
                if (position >= 0 && position < input[axis + 2])
                    again(again, axis + 1, result * output[axis + 2] + place, source * input[axis + 2] + position,
                          tap * window[axis] + step);
            }
        }
    };
    descend(descend, 0, 0, 0, 0);
}

void beginTracing()
{
    tape.resize(1);
}

Traced derived(double value, Traced first, double byFirst, Traced second, double bySecond)
{
    tape.push_back({{first.node, second.node}, {byFirst, bySecond}});
    return {value, std::ssize(tape) - 1};
}

Trace traced(const Numbers& numbers)
{
    Trace all(numbers.size());
    std::ranges::transform(numbers, all.begin(), [](double number) { return derived(number, {}, 0); });
    return all;
}

Numbers valuesOf(const Trace& numbers)
{
    Numbers values(numbers.size());
    std::ranges::transform(numbers, values.begin(), &Traced::value);
    return values;
}

std::function<Numbers(const Trace&)> differentiate(const Trace& outputs, const Numbers& upstream)
{
    Numbers sums(tape.size());
    for (std::size_t i = 0; i < outputs.size(); ++i)
        sums[outputs[i].node] += upstream.at(i);
    for (std::size_t node = tape.size() - 1; node > 0; --node) {
        for (const std::size_t side : {0, 1})
            sums[tape[node].operands[side]] += tape[node].slopes[side] * sums[node];
    }
    return [sums = std::move(sums)](const Trace& numbers) {
        Numbers gradients(numbers.size());
        std::ranges::transform(numbers, gradients.begin(), [&](Traced number) { return sums[number.node]; });
        return gradients;
    };
}

void requireNear(const Numbers& given, const Numbers& expected, const char* what)
{
    require(std::ranges::equal(given, expected,
                               [](double a, double b) { return !(std::abs(a - b) > 0.01 * (1 + std::abs(b))); }),
            what);
}

} // namespace layerbench::simulated

using namespace layerbench;
using namespace layerbench::simulated;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cudnnStatus_t cudnnCreate(cudnnHandle_t* handle)
{
    *handle = new cudnnContext;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnDestroy(cudnnHandle_t handle)
{
    delete handle;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream)
{
    handle->stream = stream;
    return CUDNN_STATUS_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
