/// Lets the intermediate tensors of an inference take turns in a few buffers, which then stay in the caches.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

class BufferPool
{
public:
    BufferPool(Engine& engine, const Graph& graph);

    /// False for a tensor that outlives the call, or that has a view which does.
    bool serves(TensorId tensor) const { return m_lastReaders[tensor] < m_nodeCount; }

    /// The smallest buffer of at least so many elements that no node from this one on will read.
    const Tensor& vacantFor(std::size_t node, Index elements);
    /// Says that the buffer holds this tensor now.
    void occupy(const Tensor& buffer, TensorId tensor);

    /// The buffer that holds or held the tensor, or that of which it is a view. Null if there is none.
    const Tensor* bufferOf(TensorId tensor) const;
    /// The tensor's buffer, if no node after this one reads it.
    const Tensor* lastReadBy(std::size_t node, TensorId tensor) const;

private:
    struct Buffer
    {
        std::unique_ptr<Tensor> tensor;
        std::size_t vacantFrom = 0; ///< a node
    };

    Engine& m_engine;
    std::size_t m_nodeCount;
    std::vector<std::size_t> m_lastReaders; ///< of each tensor or its views
    std::vector<TensorId> m_viewed;         ///< for each tensor: itself, or the one whose storage it has
    std::map<TensorId, const Tensor*> m_homes;
    std::vector<Buffer> m_buffers; ///< from the smallest
};

} // namespace layerbench
