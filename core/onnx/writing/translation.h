/// One of our graphs on its way into ONNX: which tensor of the model holds each of ours, and in what layout.
#pragma once

#include "core/graph/graph.h"
#include "core/onnx/writing/node_list.h"

namespace layerbench::writing {

struct Value
{
    Name name;
    Shape shape; ///< ours
    Layout layout;

    std::size_t rank() const { return shape.size(); }
    Shape storedShape() const { return reordered(shape, layout); }
    /// Another tensor of this shape and layout.
    Value like(Name other) const { return {std::move(other), shape, layout}; }
};

/// A node that is being written.
struct Step
{
    const Node& node;
    std::vector<Value> inputs;
    Shape shape;   ///< of its output
    Layout wanted; ///< by the ops that read its output

    Value result(Name name, Layout layout) const { return {std::move(name), shape, std::move(layout)}; }
    Value plainResult(Name name) const { return result(std::move(name), plainLayout(shape.size())); }
};

/// A cache of keys or values, [batch, key heads, positions, size]. The model has an input and an output for it, which
/// its user binds to the same memory.
struct Cache
{
    Name input;
    Name output;
    Shape shape;
    Index context = 0;
    Numbers given; ///< the first `context` positions of each head
};

class Translation : public NodeList
{
public:
    Translation(const Graph& graph, Index opset, int threads);

    const Graph& graph() const { return m_graph; }
    Index opset() const { return m_opset; }
    int threads() const { return m_threads; }

    void define(TensorId tensor, Value value) { m_values[tensor] = std::move(value); }
    const Value& valueOf(TensorId tensor) const { return m_values[tensor]; }

    /// The node that makes the tensor, if it is of this kind. An op may read past such a node and do its work too:
    /// what was written for it is dropped unless another op reads it.
    template <typename Kind>
    const Node* makerOf(TensorId tensor) const
    {
        const Node* node = m_makers[tensor];
        return node && std::holds_alternative<Kind>(node->op) ? node : nullptr;
    }

    std::vector<Cache>& caches() { return m_caches; }
    /// What makes each weight that has a quantisation.
    std::map<TensorId, std::function<QuantizedKernel()>>& kernels() { return m_kernels; }

    Value arranged(const Value& value, const Layout& layout);
    /// Moves no element if some layout allows that.
    Value reshaped(const Value& value, const Shape& shape);
    /// The elements in our order, as a tensor of this shape.
    Name plain(const Value& value, const Shape& shape);
    /// So that it broadcasts against a tensor in this layout.
    Name aligned(const Value& value, const Layout& layout);
    /// For an op that takes any layout: that of the largest operand, which is the dearest to rearrange.
    Layout commonLayout(const Step& step) const;

private:
    const Graph& m_graph;
    Index m_opset;
    int m_threads;
    std::vector<Value> m_values;
    std::vector<const Node*> m_makers;
    std::vector<Cache> m_caches;
    std::map<TensorId, std::function<QuantizedKernel()>> m_kernels;
};

} // namespace layerbench::writing
