/// The memory that kernels work on: their tensors, and buffers that are planned once.
#pragma once

#include "backends/eigen/arrays/threads.h"
#include "backends/runtime/engine/host_engine.h"

namespace layerbench::eigen {

inline constexpr Index floatsPerCacheLine = 16;
/// A few runs of this many elements stay in the first-level cache from one expression to the next.
inline constexpr Index cachedElements = 2048;

/// Where a tensor's elements are now. In eager mode they move between calls, so no kernel keeps a plain pointer.
class Storage
{
public:
    Storage() = default;
    explicit Storage(const HostBuffer& memory) : m_memory(&memory) {}

    operator float*() const { return m_memory->data(); }

private:
    static inline const HostBuffer none;
    const HostBuffer* m_memory = &none;
};

/// A tensor's elements and their gradient. Either is null where there is none.
struct Operand
{
    Storage values;
    Storage gradient;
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
    /// For as long as the buffer stays where it is.
    Operand asOperand() const { return {Storage(m_memory)}; }

private:
    HostBuffer m_memory;
};

/// A buffer for each share of a partition, on cache lines of its own.
class Scratch
{
public:
    Scratch(Index shares, Index size);
    Scratch(const Partition& partition, Index size) : Scratch(partition.shares(), size) {}

    float* of(Index share) const { return m_buffer.data() + share * m_stride; }
    /// The buffer of a share, set to zero.
    float* cleared(Index share) const;
    /// Writes the sum of all shares' buffers, unless `sum` is null.
    void sumInto(float* sum) const { reduceInto(sum, {0, m_size}, Reduction::Sum); }
    void reduceInto(float* result, Range elements, Reduction reduction) const;

private:
    Index m_shares;
    Index m_size;
    Index m_stride;
    Buffer m_buffer;
};

/// What a reduction of no elements gives.
float neutralOf(Reduction reduction);
/// Reduces two runs into the first, element by element. For a mean it adds.
void combine(Reduction reduction, float* totals, float* terms, Index count);

} // namespace layerbench::eigen
