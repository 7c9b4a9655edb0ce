/// The memory that kernels work on: their tensors, and buffers that are planned once.
#pragma once

#include "backends/eigen/threads.h"
#include "backends/runtime/host_engine.h"

namespace layerbench::eigen {

inline constexpr Index floatsPerCacheLine = 16;
/// A few runs of this many elements stay in the first-level cache from one expression to the next.
inline constexpr Index cachedElements = 2048;

/// A tensor's elements and their gradient. Either is null where there is none.
struct Operand
{
    float* values = nullptr;
    float* gradient = nullptr;
};

/// Empty when the op has no such input.
Operand inputOf(const KernelTensors& tensors, std::size_t number);
Operand outputOf(const KernelTensors& tensors);

/// Floats that start as zeros.
class Buffer
{
public:
    explicit Buffer(Index size, float value = 0);

    float* data() const { return m_memory.data(); }

private:
    HostBuffer m_memory;
};

/// A buffer for each share of a partition, on cache lines of its own.
class Scratch
{
public:
    Scratch(const Partition& partition, Index size);

    float* of(Index share) const { return m_buffer.data() + share * m_stride; }
    /// The buffer of a share, set to zero.
    float* cleared(Index share) const;
    /// Writes the sum of all shares' buffers, or of these elements of them.
    void sumInto(float* sum) const { sumInto(sum, {0, m_size}); }
    void sumInto(float* sum, Range elements) const;

private:
    Index m_shares;
    Index m_size;
    Index m_stride;
    Buffer m_buffer;
};

} // namespace layerbench::eigen
