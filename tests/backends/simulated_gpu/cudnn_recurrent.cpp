/// The recurrent cells, by the equations and the numbering of gates in cuDNN's documentation of cudnnRNNMode_t and
/// cudnnGetRNNWeightParams. Each matrix has a row for each unit.
#include "tests/backends/simulated_gpu/cudnn.h"

#include <algorithm>

namespace layerbench::simulated {
namespace {

Traced tanhOf(Traced x)
{
    const double value = std::tanh(x.value);
    return derived(value, x, 1 - value * value);
}

Traced sigmoidOf(Traced x)
{
    const double value = 1 / (1 + std::exp(-x.value));
    return derived(value, x, value * (1 - value));
}

struct Cell
{
    explicit Cell(cudnnRNNDescriptor_t cell)
    {
        cudnnRNNBiasMode_t biasMode{};
        cudnnDataType_t dataType{};
        cudnnGetRNNDescriptor_v8(cell, &algorithm, &mode, &biasMode, nullptr, nullptr, &dataType, nullptr, nullptr,
                                 &features, &units, nullptr, nullptr, nullptr, nullptr);
        hasBias = biasMode == CUDNN_RNN_DOUBLE_BIAS;
        type = typeOf(dataType);
        gates = mode == CUDNN_LSTM ? 4 : mode == CUDNN_GRU ? 3 : 1;
    }

    // The order of the weights is not documented. Here it is backwards, each matrix after its bias.
    Index inputsOf(Index layer) const { return layer < gates ? features : units; }
    Index biasAt(Index layer) const
    {
        return layer == 2 * gates - 1 ? 0 : matrixAt(layer + 1) + units * inputsOf(layer + 1);
    }
    Index matrixAt(Index layer) const { return biasAt(layer) + (hasBias ? units : 0); }
    Elements weights() const { return denseElements(type, {matrixAt(0) + Index{units} * features}); }

    Traced term(const Trace& w, Index layer, Index unit, const Traced* inputs) const
    {
        Traced sum = hasBias ? w[biasAt(layer) + unit] : Traced{};
        const Index row = matrixAt(layer) + unit * inputsOf(layer);
        for (Index i = 0; i < inputsOf(layer); ++i)
            sum = sum + w[row + i] * inputs[i];
        return sum;
    }

    Traced advance(const Trace& w, Index unit, const Traced* x, const Traced* h, Traced& memory) const
    {
        const auto sum = [&](Index gate) { return term(w, gate, unit, x) + term(w, gates + gate, unit, h); };
        if (mode == CUDNN_LSTM) {
            memory = sigmoidOf(sum(1)) * memory + sigmoidOf(sum(0)) * tanhOf(sum(2));
            return sigmoidOf(sum(3)) * tanhOf(memory);
        }
        if (mode == CUDNN_GRU) {
            const Traced update = sigmoidOf(sum(1));
            return (Traced{1} - update) * tanhOf(term(w, 2, unit, x) + sigmoidOf(sum(0)) * term(w, 5, unit, h)) +
                   update * h[unit];
        }
        const Traced total = sum(0);
        return mode == CUDNN_RNN_TANH ? tanhOf(total) : total.value > 0 ? total : Traced{};
    }

    /// Sequences are [steps, batch, size].
    Trace run(const Trace& w, const Trace& x, Index batch) const
    {
        Trace h(batch * units);
        Trace memory(h.size());
        for (Index row = 0; row < std::ssize(x) / features; ++row) {
            for (Index unit = 0; unit < units; ++unit)
                h.push_back(advance(w, unit, &x[row * features], &h[row * units], memory[row % batch * units + unit]));
        }
        return {h.begin() + batch * units, h.end()};
    }

    Ticks time() const { return algorithm == CUDNN_RNN_ALGO_STANDARD ? Ticks(10) : libraryTime(); }

    cudnnRNNAlgo_t algorithm{};
    cudnnRNNMode_t mode{};
    DataType type{};
    bool hasBias = false;
    std::int32_t features = 0;
    std::int32_t units = 0;
    Index gates = 1;
};

Elements sequenceOf(cudnnRNNDataDescriptor_t sequence)
{
    cudnnDataType_t type{};
    cudnnRNNDataLayout_t layout{};
    std::array<int, 3> sizes{};
    double padding = 0;
    cudnnGetRNNDataDescriptor(sequence, &type, &layout, sizes.data(), &sizes[1], &sizes[2], 0, nullptr, &padding);
    require(layout == CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED && sizes[0] > 0, "The sequence is not step by step.");
    return denseElements(typeOf(type), {sizes.begin(), sizes.end()});
}

/// The forward call leaves its input in the reserve space, and the first backward call the weights' gradient in the
/// workspace, both in single precision.
Elements savedAs(Elements elements)
{
    elements.type = DataType::F32;
    return elements;
}

} // namespace
} // namespace layerbench::simulated

using namespace layerbench;
using namespace layerbench::simulated;
using TensorShape = cudnnTensorDescriptor_t;
using SequenceShape = cudnnRNNDataDescriptor_t;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cudnnStatus_t cudnnSetDropoutDescriptor(cudnnDropoutDescriptor_t, cudnnHandle_t, float, void*, std::size_t,
                                        unsigned long long)
{
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetRNNWeightSpaceSize(cudnnHandle_t, cudnnRNNDescriptor_t network, std::size_t* bytes)
{
    const Cell cell(network);
    *bytes = cell.weights().shape[0] * bytesOf(cell.type);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetRNNTempSpaceSizes(cudnnHandle_t, cudnnRNNDescriptor_t network, cudnnForwardMode_t,
                                        SequenceShape x, std::size_t* workspace, std::size_t* reserve)
{
    *workspace = Cell(network).weights().shape[0] * sizeof(float);
    *reserve = elementCount(sequenceOf(x).shape) * sizeof(float);
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnGetRNNWeightParams(cudnnHandle_t, cudnnRNNDescriptor_t network, std::int32_t, std::size_t,
                                      const void* space, std::int32_t layer, TensorShape, void** matrix, TensorShape,
                                      void** bias)
{
    const Cell cell(network);
    const auto at = [&](Index offset) {
        return static_cast<std::byte*>(const_cast<void*>(space)) + offset * bytesOf(cell.type);
    };
    *matrix = at(cell.matrixAt(layer));
    *bias = cell.hasBias ? at(cell.biasAt(layer)) : nullptr;
    return CUDNN_STATUS_SUCCESS;
}

cudnnStatus_t cudnnRNNForward(cudnnHandle_t handle, cudnnRNNDescriptor_t network, cudnnForwardMode_t mode,
                              const std::int32_t* lengths, SequenceShape xShape, const void* x, SequenceShape yShape,
                              void* y, TensorShape, const void*, void*, TensorShape, const void*, void*, std::size_t,
                              const void* weights, std::size_t, void*, std::size_t, void* reserve)
{
    return enqueueUnlessFussy(
        handle,
        [=, cell = Cell(network), inputs = sequenceOf(xShape), outputs = sequenceOf(yShape)] {
            const Index batch = inputs.shape[1];
            require(std::count(lengths, lengths + batch, inputs.shape[0]) == batch,
                    "The lengths on the device differ.");
            beginTracing();
            outputs.write(y, valuesOf(cell.run(traced(cell.weights().read(weights)), traced(inputs.read(x)), batch)));
            if (mode == CUDNN_FWD_MODE_TRAINING)
                savedAs(inputs).write(reserve, inputs.read(x));
        },
        Cell(network).time());
}

cudnnStatus_t cudnnRNNBackwardData_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t network, const std::int32_t*,
                                      SequenceShape yShape, const void* y, const void* dy, SequenceShape xShape,
                                      void* dx, TensorShape, const void*, const void*, void*, TensorShape, const void*,
                                      const void*, void*, std::size_t, const void* weights, std::size_t,
                                      void* workspace, std::size_t, void* reserve)
{
    return enqueueUnlessFussy(
        handle, [=, cell = Cell(network), inputs = sequenceOf(xShape), outputs = sequenceOf(yShape)] {
            beginTracing();
            const Trace w = traced(cell.weights().read(weights));
            const Trace x = traced(savedAs(inputs).read(reserve));
            const Trace hidden = cell.run(w, x, inputs.shape[1]);
            requireNear(outputs.read(y), valuesOf(hidden), "The outputs are not those of the forward call.");
            const auto gradientsOf = differentiate(hidden, outputs.read(dy));
            inputs.write(dx, gradientsOf(x));
            savedAs(cell.weights()).write(workspace, gradientsOf(w));
        });
}

cudnnStatus_t cudnnRNNBackwardWeights_v8(cudnnHandle_t handle, cudnnRNNDescriptor_t network, cudnnWgradMode_t,
                                         const std::int32_t*, SequenceShape xShape, const void* x, TensorShape,
                                         const void*, SequenceShape, const void*, std::size_t, void* gradients,
                                         std::size_t, void* workspace, std::size_t, void* reserve)
{
    return enqueueUnlessFussy(handle, [=, weights = Cell(network).weights(), inputs = sequenceOf(xShape)] {
        requireNear(inputs.read(x), savedAs(inputs).read(reserve), "The inputs are not those of the forward call.");
        weights.write(gradients, savedAs(weights).read(workspace), 1, 1);
    });
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
