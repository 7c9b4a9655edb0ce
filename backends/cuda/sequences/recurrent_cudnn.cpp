#include "backends/cuda/cudnn/descriptors.h"
#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

using CellKind = ops::Recurrent::Cell;

/// cuDNN's GRU is Keras's with `reset_after`.
cudnnRNNMode_t cellModeOf(const ops::Recurrent& op)
{
    const bool isTanh = op.activation == UnaryFunction::Tanh;
    if (op.cell == CellKind::Simple && (isTanh || op.activation == UnaryFunction::Relu))
        return isTanh ? CUDNN_RNN_TANH : CUDNN_RNN_RELU;
    if ((op.cell == CellKind::Lstm || op.cell == CellKind::Gru) && isTanh &&
        op.gateActivation == UnaryFunction::Sigmoid)
        return op.cell == CellKind::Lstm ? CUDNN_LSTM : CUDNN_GRU;
    throw unsupported("cuDNN has no such recurrent cell.");
}

/// What the three calls share. Sequences are [steps, batch, size], in the order in which they are gone through.
struct Network
{
    using Sequence = std::shared_ptr<cudnnRNNDataStruct>;

    cudnnHandle_t handle = nullptr;
    std::shared_ptr<cudnnDropoutStruct> dropout;
    std::shared_ptr<cudnnRNNStruct> cell;
    Sequence inputs;
    Sequence outputs;
    TensorDescriptor state;
    const std::int32_t* lengths = nullptr;
    View x;
    View y;
    View weights;
    std::size_t weightBytes = 0;
    std::size_t workspaceBytes = 0;
    void* workspace = nullptr; ///< its own, since it carries results from the first backward call to the second
    std::size_t reserveBytes = 0;
    void* reserve = nullptr;
};

class RecurrentCalls
{
public:
    RecurrentCalls(Program& program, const ops::Recurrent& op, const KernelTensors& tensors, cudnnRNNAlgo_t algorithm)
        : m_program(program),
          m_op(op),
          m_tensors(tensors),
          m_algorithm(algorithm),
          m_sizes(recurrentSizes(tensors.inputs[0]->shape(), tensors.inputs[2]->shape()))
    {
        describeCell();
        Network& network = *m_network;
        const std::vector lengths(m_sizes.batch, static_cast<std::int32_t>(m_sizes.steps));
        network.inputs = describeSequence(m_sizes.features, lengths);
        network.outputs = describeSequence(m_sizes.units, lengths);
        network.lengths = program.uploaded(lengths);
        network.y = program.allocate({m_sizes.steps, m_sizes.batch, m_sizes.units});
        network.state = describeTensor(network.y.part(0, 0, 1));

        check(cudnnGetRNNWeightSpaceSize(network.handle, network.cell.get(), &network.weightBytes),
              "cudnnGetRNNWeightSpaceSize");
        network.weights = allocateWeights();
        check(cudnnGetRNNTempSpaceSizes(network.handle, network.cell.get(), forwardMode(), network.inputs.get(),
                                        &network.workspaceBytes, &network.reserveBytes),
              "cudnnGetRNNTempSpaceSizes");
        if (!tensors.training())
            network.reserveBytes = 0;
        network.workspace = program.allocateBytes(network.workspaceBytes);
        network.reserve = program.allocateBytes(network.reserveBytes);
    }

    void addForward()
    {
        m_program.prepare(m_tensors.isConstant(1), [&] {
            forEachWeight(m_network->weights, m_tensors.inputs,
                          [&](const View& keras, const View& packed) { addCopy(m_program, keras, packed); });
        });
        m_network->x = addDenseCopy(m_program, byStep(viewOf(m_tensors.inputs[0]), m_op.reverse));
        m_program.addCall(isPersistent() ? "cudnnRNNForward:persistent" : "cudnnRNNForward:standard",
                          [network = m_network, mode = forwardMode()] {
                              const Network& n = *network;
                              check(cudnnRNNForward(n.handle, n.cell.get(), mode, n.lengths, n.inputs.get(),
                                                    n.x.array.data, n.outputs.get(), n.y.array.data, n.state.get(),
                                                    nullptr, nullptr, n.state.get(), nullptr, nullptr, n.weightBytes,
                                                    n.weights.array.data, n.workspaceBytes, n.workspace, n.reserveBytes,
                                                    n.reserve),
                                    "cudnnRNNForward");
                          });
        addCopy(m_program, asOutput(m_network->y), viewOf(m_tensors.output));
    }

    void addBackward()
    {
        // The steps that are no part of the output keep their gradient of zero.
        const View upstream = m_program.allocate(m_network->y.shape);
        addCopy(m_program, viewOf(m_tensors.outputGradient), asOutput(upstream));
        const View gradient = m_program.allocate(m_network->x.shape);
        m_program.addCall("cudnnRNNBackwardData", [network = m_network, dy = upstream.array, dx = gradient.array] {
            const Network& n = *network;
            check(cudnnRNNBackwardData_v8(n.handle, n.cell.get(), n.lengths, n.outputs.get(), n.y.array.data, dy.data,
                                          n.inputs.get(), dx.data, n.state.get(), nullptr, nullptr, nullptr,
                                          n.state.get(), nullptr, nullptr, nullptr, n.weightBytes, n.weights.array.data,
                                          n.workspaceBytes, n.workspace, n.reserveBytes, n.reserve),
                  "cudnnRNNBackwardData_v8");
        });
        addCopy(m_program, gradient, byStep(viewAt(m_tensors.inputGradients, 0), m_op.reverse));

        if (!m_tensors.inputGradients[1])
            return;
        const View sums = allocateWeights();
        m_program.addClear(sums);
        m_program.addCall("cudnnRNNBackwardWeights", [network = m_network, dw = sums.array] {
            const Network& n = *network;
            check(cudnnRNNBackwardWeights_v8(n.handle, n.cell.get(), CUDNN_WGRAD_MODE_ADD, n.lengths, n.inputs.get(),
                                             n.x.array.data, n.state.get(), nullptr, n.outputs.get(), n.y.array.data,
                                             n.weightBytes, dw.data, n.workspaceBytes, n.workspace, n.reserveBytes,
                                             n.reserve),
                  "cudnnRNNBackwardWeights_v8");
        });
        forEachWeight(sums, m_tensors.inputGradients,
                      [&](const View& keras, const View& packed) { addCopy(m_program, packed, keras); });
    }

private:
    bool isPersistent() const { return m_algorithm != CUDNN_RNN_ALGO_STANDARD; }
    bool hasBias() const { return m_tensors.inputs.size() > 3; }
    cudnnDataType_t type() const { return cudnnTypeOf(m_program.context().dataType()); }
    cudnnForwardMode_t forwardMode() const
    {
        return m_tensors.training() ? CUDNN_FWD_MODE_TRAINING : CUDNN_FWD_MODE_INFERENCE;
    }

    static View byStep(const View& sequence, bool isReversed)
    {
        const View steps = sequence.withAxesSwapped(0, 1);
        return isReversed ? steps.reversed(0) : steps;
    }

    /// The part of cuDNN's hidden states that is the op's output, in its shape.
    View asOutput(const View& hidden) const
    {
        if (!m_op.returnSequences)
            return hidden.slice(0, m_sizes.steps - 1);
        return (m_op.reverse && m_op.keepsOrder ? hidden.reversed(0) : hidden).withAxesSwapped(0, 1);
    }

    View allocateWeights()
    {
        const std::size_t width = bytesOf(m_program.context().dataType());
        return m_program.allocate({static_cast<Index>((m_network->weightBytes + width - 1) / width)});
    }

    void describeCell()
    {
        Network& network = *m_network;
        const cudnnRNNMode_t mode = cellModeOf(m_op);
        if (type() == CUDNN_DATA_BFLOAT16 && cudnnGetVersion() < 91300)
            throw unsupported("cuDNN has recurrent cells in bf16 from version 9.13 on.");
        const int mostPersistentUnits = (m_op.cell == CellKind::Simple ? 2 : 1) * (m_tensors.training() ? 128 : 192);
        if (isPersistent() && m_sizes.units > mostPersistentUnits)
            throw unsupported("The weights do not fit into the registers of one multiprocessor.");
        network.handle = m_program.context().cudnn();
        network.dropout =
            createShared<cudnnDestroyDropoutDescriptor>("cudnnCreateDropoutDescriptor", cudnnCreateDropoutDescriptor);
        check(cudnnSetDropoutDescriptor(network.dropout.get(), network.handle, 0, nullptr, 0, 0),
              "cudnnSetDropoutDescriptor");
        network.cell = createShared<cudnnDestroyRNNDescriptor>("cudnnCreateRNNDescriptor", cudnnCreateRNNDescriptor);
        const auto units = static_cast<std::int32_t>(m_sizes.units);
        check(cudnnSetRNNDescriptor_v8(network.cell.get(), m_algorithm, mode,
                                       hasBias() ? CUDNN_RNN_DOUBLE_BIAS : CUDNN_RNN_NO_BIAS, CUDNN_UNIDIRECTIONAL,
                                       CUDNN_LINEAR_INPUT, type(), CUDNN_DATA_FLOAT, mathTypeOf(m_program.context()),
                                       static_cast<std::int32_t>(m_sizes.features), units, units, 1,
                                       network.dropout.get(), CUDNN_RNN_PADDED_IO_DISABLED),
              "cudnnSetRNNDescriptor_v8");
    }

    Network::Sequence describeSequence(Index size, const std::vector<std::int32_t>& lengths) const
    {
        auto sequence =
            createShared<cudnnDestroyRNNDataDescriptor>("cudnnCreateRNNDataDescriptor", cudnnCreateRNNDataDescriptor);
        check(cudnnSetRNNDataDescriptor(sequence.get(), type(), CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED,
                                        static_cast<int>(m_sizes.steps), static_cast<int>(m_sizes.batch),
                                        static_cast<int>(size), lengths.data(), nullptr),
              "cudnnSetRNNDataDescriptor");
        return sequence;
    }

    /// Calls `pair` with each part of Keras's weights and its place among cuDNN's. Only a GRU has a second bias, so
    /// cuDNN's stays zero for the other cells.
    void forEachWeight(const View& space, const std::vector<Tensor*>& weights,
                       const std::function<void(const View& keras, const View& packed)>& pair) const
    {
        const Index gates = gateCount(m_op.cell);
        const Index units = m_sizes.units;
        const bool isGru = m_op.cell == CellKind::Gru;
        const TensorDescriptor matrixShape = emptyTensorDescriptor();
        const TensorDescriptor biasShape = emptyTensorDescriptor();
        for (Index part = 0; part < 2 * gates; ++part) {
            const Index side = part / gates;
            const Index gate = part % gates;
            // Keras has a GRU's update gate first, and cuDNN the reset gate.
            const auto layer = static_cast<std::int32_t>(side * gates + (isGru && gate < 2 ? 1 - gate : gate));
            Array matrix = space.array;
            Array bias = space.array;
            check(cudnnGetRNNWeightParams(m_network->handle, m_network->cell.get(), 0, m_network->weightBytes,
                                          space.array.data, layer, matrixShape.get(), &matrix.data, biasShape.get(),
                                          &bias.data),
                  "cudnnGetRNNWeightParams");
            pair(viewAt(weights, 1 + side).part(1, gate * units, units).withAxesSwapped(0, 1),
                 {matrix, {units, side == 0 ? m_sizes.features : units}});
            if (hasBias() && (side == 0 || isGru))
                pair(viewAt(weights, 3).reshaped({isGru ? 2 * gates : gates, units}).slice(0, part), {bias, {units}});
        }
    }

    Program& m_program;
    const ops::Recurrent& m_op;
    const KernelTensors& m_tensors;
    cudnnRNNAlgo_t m_algorithm;
    RecurrentSizes m_sizes;
    std::shared_ptr<Network> m_network = std::make_shared<Network>();
};

} // namespace

void planCudnnRecurrent(Program& program, const ops::Recurrent& op, const KernelTensors& tensors)
{
    const auto addWith = [&](cudnnRNNAlgo_t algorithm) {
        RecurrentCalls calls(program, op, tensors, algorithm);
        calls.addForward();
        if (!tensors.training())
            return;
        program.beginBackward();
        calls.addBackward();
    };
    program.addFastest(
        {[&] { addWith(CUDNN_RNN_ALGO_STANDARD); }, [&] { addWith(CUDNN_RNN_ALGO_PERSIST_STATIC_SMALL_H); }});
}

} // namespace layerbench::cuda
