#include "core/planning/workloads/memory_demand.h"

#include "core/graph/slice_size.h"

#include <numeric>
#include <utility>

namespace layerbench {
namespace {

template <typename... Kinds>
bool isOneOf(const Node& node)
{
    return (std::holds_alternative<Kinds>(node.op) || ...);
}

bool isAddition(const Node& node)
{
    const auto* binary = std::get_if<ops::Binary>(&node.op);
    return binary && binary->function == BinaryFunction::Add;
}

class DemandCounter
{
public:
    DemandCounter(const Graph& graph, Pass pass)
        : m_graph(graph),
          m_hasGradients(pass != Pass::Forward),
          m_storages(graph.tensors.size()),
          m_lastReaders(graph.tensors.size()),
          m_isIntermediate(graph.tensors.size())
    {
        std::iota(m_storages.begin(), m_storages.end(), 0);
        for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
            const Node& node = graph.nodes[number];
            if (node.isReshape())
                m_storages[node.output] = m_storages[node.inputs[0]];
            m_isIntermediate[node.output] = !node.isReshape();
            const std::size_t last = isKeptForGradients(node) ? graph.nodes.size() : number;
            for (const TensorId input : node.inputs)
                m_lastReaders[m_storages[input]] = std::max(m_lastReaders[m_storages[input]], last);
        }
    }

    MemoryDemand demand() &&
    {
        countGiven();
        countOutputs();
        for (const Node& node : m_graph.nodes) {
            if (m_isIntermediate[node.output])
                add(m_demand.intermediates, m_demand.largestIntermediate, node.output);
        }
        if (m_hasGradients)
            countGradients();
        m_demand.live = mostAlive(false);
        m_demand.liveWhenFused = mostAlive(true);
        m_demand.reusesBuffers = m_graph.isModel && !m_hasGradients;
        m_demand.slices = m_hasGradients ? 1 : static_cast<double>(sliceCountOf(m_graph));
        return m_demand;
    }

private:
    double sizeOf(TensorId tensor) const { return static_cast<double>(elementCount(m_graph.tensors[tensor].shape)); }
    bool hasGradient(TensorId tensor) const { return m_hasGradients && m_graph.tensors[tensor].differentiable; }

    bool isKeptForGradients(const Node& node) const
    {
        using namespace ops;
        return hasGradient(node.output) &&
               isOneOf<Convolution, TransposedConvolution, Linear, MatMul, Attention, Recurrent>(node);
    }

    void add(double& total, double& largest, TensorId tensor) const
    {
        total += sizeOf(tensor);
        largest = std::max(largest, sizeOf(tensor));
    }

    void countGiven()
    {
        for (const std::vector<TensorId>* tensors : {&m_graph.inputs, &m_graph.weights, &m_graph.constants}) {
            for (const TensorId tensor : *tensors) {
                const TensorInfo& info = m_graph.tensors[tensor];
                m_demand.largestGiven = std::max(m_demand.largestGiven, sizeOf(tensor));
                if (info.hasFixedSize())
                    m_demand.fixedBytes += static_cast<double>(info.bytesIn(DataType::F32));
                else
                    m_demand.given += sizeOf(tensor);
                if (hasGradient(tensor) && !m_graph.isView())
                    add(m_demand.results, m_demand.largestResult, tensor);
            }
        }
        if (m_graph.training && m_graph.training->optimizer != Optimizer::Sgd) {
            for (const TensorId weight : m_graph.trainableWeights())
                m_demand.results += 2 * sizeOf(weight);
        }
    }

    void countOutputs()
    {
        for (const TensorId output : m_graph.outputs) {
            if (m_hasGradients)
                add(m_demand.given, m_demand.largestGiven, output);
            if (m_isIntermediate[m_storages[output]])
                add(m_demand.results, m_demand.largestResult, output);
            m_isIntermediate[m_storages[output]] = false;
        }
    }

    /// Each reader of a tensor writes a gradient for it, unless it can pass its own on. Each further one needs a sum.
    void countGradients()
    {
        std::vector<int> readers(m_graph.tensors.size());
        std::vector<int> written(m_graph.tensors.size());
        for (const Node& node : m_graph.nodes) {
            for (const TensorId input : node.inputs) {
                const bool isPassedOn = node.isReshape() || (isAddition(node) && sizeOf(input) == sizeOf(node.output));
                written[input] += (isPassedOn ? 0 : 1) + (readers[input]++ > 0 ? 1 : 0);
            }
        }
        for (TensorId tensor = 0; tensor < written.size(); ++tensor) {
            const TensorRole role = m_graph.tensors[tensor].role;
            const int amongResults = role == TensorRole::Input || role == TensorRole::Weight ? 1 : 0;
            if (hasGradient(tensor))
                m_demand.gradients += (written[tensor] - amongResults) * sizeOf(tensor);
        }
        // A result can be a gradient that was passed on, even an upstream one.
        if (m_demand.gradients < 0)
            m_demand.results = std::max(m_demand.results + std::exchange(m_demand.gradients, 0), 0.0);
    }

    double mostAlive(bool isFused) const
    {
        using namespace ops;
        std::vector<double> freedAfter(m_graph.nodes.size() + 1);
        double alive = 0;
        double most = 0;
        for (std::size_t number = 0; number < m_graph.nodes.size(); ++number) {
            const Node& node = m_graph.nodes[number];
            if (m_isIntermediate[node.output]) {
                alive += sizeOf(node.output);
                freedAfter[std::max(m_lastReaders[node.output], number)] += sizeOf(node.output);
            }
            const bool overwrites =
                isFused && isOneOf<Unary, Affine, Rectifier, ops::Elu, Binary, BatchNorm, Pad>(node);
            most = std::max(most, overwrites ? alive - freedAfter[number] : alive);
            alive -= freedAfter[number];
        }
        return most;
    }

    const Graph& m_graph;
    bool m_hasGradients;
    std::vector<TensorId> m_storages;       ///< for each tensor: itself, or the one of which it is a view
    std::vector<std::size_t> m_lastReaders; ///< of each storage
    std::vector<bool> m_isIntermediate;     ///< false for views, and for the storage of an output
    MemoryDemand m_demand;
};

} // namespace

MemoryDemand memoryDemandOf(const Graph& graph, Pass pass)
{
    return DemandCounter(graph, pass).demand();
}

} // namespace layerbench
