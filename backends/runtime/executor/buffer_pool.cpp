#include "backends/runtime/executor/buffer_pool.h"

#include <numeric>

namespace layerbench {

BufferPool::BufferPool(Engine& engine, const Graph& graph)
    : m_engine(engine),
      m_nodeCount(graph.nodes.size()),
      m_lastReaders(graph.tensors.size()),
      m_viewed(graph.tensors.size())
{
    std::iota(m_viewed.begin(), m_viewed.end(), 0);
    for (const Node& node : graph.nodes) {
        if (node.isReshape())
            m_viewed[node.output] = m_viewed[node.inputs[0]];
    }
    for (const TensorId output : graph.outputs)
        m_lastReaders[output] = m_nodeCount;
    for (std::size_t number = m_nodeCount; number-- > 0;) {
        const Node& node = graph.nodes[number];
        const std::size_t last = node.isReshape() ? m_lastReaders[node.output] : number;
        for (const TensorId input : node.inputs)
            m_lastReaders[input] = std::max(m_lastReaders[input], last);
    }
}

const Tensor& BufferPool::vacantFor(std::size_t node, Index elements)
{
    const auto isLargeEnough = [&](const Buffer& buffer) { return buffer.tensor->size() >= elements; };
    const auto first = std::ranges::find_if(m_buffers, isLargeEnough);
    const auto vacant =
        std::find_if(first, m_buffers.end(), [&](const Buffer& buffer) { return buffer.vacantFrom <= node; });
    if (vacant != m_buffers.end())
        return *vacant->tensor;
    return *m_buffers.insert(first, Buffer{m_engine.allocate({.shape = {elements}})})->tensor;
}

void BufferPool::occupy(const Tensor& buffer, TensorId tensor)
{
    std::ranges::find_if(m_buffers, [&](const Buffer& each) { return each.tensor.get() == &buffer; })->vacantFrom =
        m_lastReaders[tensor] + 1;
    m_homes[tensor] = &buffer;
}

const Tensor* BufferPool::bufferOf(TensorId tensor) const
{
    const auto home = m_homes.find(m_viewed[tensor]);
    return home == m_homes.end() ? nullptr : home->second;
}

const Tensor* BufferPool::lastReadBy(std::size_t node, TensorId tensor) const
{
    return m_lastReaders[m_viewed[tensor]] == node ? bufferOf(tensor) : nullptr;
}

} // namespace layerbench
