/// Walks a graph with the reference kernels. It shares no code with the executor whose results it judges.
#pragma once

#include "backends/reference/kernels.h"
#include "core/protocol/answer.h"

namespace layerbench::reference {

class Evaluation
{
public:
    Evaluation(Graph graph, Pass pass, DataType judgedType = DataType::F32);

    const Graph& graph() const { return m_graph; }
    /// Inputs and weights are set through this. Ids are held as numbers too.
    Numbers& value(TensorId tensor) { return m_values[tensor]; }
    const Numbers& gradient(TensorId tensor) const { return m_gradients[tensor]; }

    void forward();
    /// After forward(): the outputs that depend on a value which rests on a kink.
    std::vector<ElementRange> outputsOnKinks();
    /// With a gradient for each output.
    void backward(std::vector<Numbers> upstreams);

    /// From now on, each op's results and gradients are a little off, by as much as the judged type's rounding.
    void addRoundingErrors() { m_rounds = true; }
    /// From now on, quantised products are as far off as rounding their activations to 8 bits would make them.
    void roundActivations() { m_roundsActivations = true; }
    /// From now on, an op's derivative comes from the other side of each kink that its tensors could reach. There is a
    /// distance for each tensor.
    void crossKinks(Numbers reaches) { m_reaches = std::move(reaches); }

private:
    OpData dataOf(const Node& node);
    void differentiate(const Node& node);

    Graph m_graph;
    Pass m_pass;
    DataType m_judgedType;
    bool m_rounds = false;
    bool m_roundsActivations = false;
    Numbers m_reaches;
    std::vector<Numbers> m_values;
    std::vector<Numbers> m_gradients;
    std::vector<std::vector<bool>> m_onKink; ///< per tensor
};

} // namespace layerbench::reference
