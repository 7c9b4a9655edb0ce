#include "backends/eigen/buffers.h"

#include "backends/eigen/arrays.h"

namespace layerbench::eigen {
namespace {

float* elementsOf(const Tensor* tensor)
{
    return tensor ? hostBuffer(*tensor).data() : nullptr;
}

std::size_t bytesOf(Index floats)
{
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(floats, sizeof(float), &bytes))
        throw std::bad_alloc();
    return bytes;
}

} // namespace

Operand inputOf(const KernelTensors& tensors, std::size_t number)
{
    if (number >= tensors.inputs.size())
        return {};
    return {elementsOf(tensors.inputs[number]), elementsOf(tensors.inputGradients[number])};
}

Operand outputOf(const KernelTensors& tensors)
{
    return {elementsOf(tensors.output), elementsOf(tensors.outputGradient)};
}

Buffer::Buffer(Index size, float value) : m_memory(bytesOf(size))
{
    std::fill_n(data(), size, value);
}

Scratch::Scratch(const Partition& partition, Index size)
    : m_shares(partition.shares()),
      m_size(size),
      m_stride(divideRoundingUp(size, floatsPerCacheLine) * floatsPerCacheLine),
      m_buffer(m_shares * m_stride)
{
}

float* Scratch::cleared(Index share) const
{
    std::fill_n(of(share), m_size, 0.0F);
    return of(share);
}

void Scratch::sumInto(float* sum, Range elements) const
{
    Partition(elements.count, m_shares).run([&](Range range, Index) {
        forEachBlock(range, cachedElements, [&](Range block) {
            Array total = arrayOf(sum, block);
            total = arrayOf(of(0) + elements.first, block);
            for (Index share = 1; share < m_shares; ++share)
                total += arrayOf(of(share) + elements.first, block);
        });
    });
}

} // namespace layerbench::eigen
