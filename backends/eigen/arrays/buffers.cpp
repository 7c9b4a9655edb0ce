#include "backends/eigen/arrays/buffers.h"

#include "backends/eigen/arrays/arrays.h"

namespace layerbench::eigen {
namespace {

Storage elementsOf(const Tensor* tensor)
{
    return tensor ? Storage(hostBuffer(*tensor)) : Storage();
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
    Array(data(), size).setConstant(value);
}

Scratch::Scratch(Index shares, Index size)
    : m_shares(shares), m_size(size), m_stride(roundUp(size, floatsPerCacheLine)), m_buffer(m_shares * m_stride)
{
}

float* Scratch::cleared(Index share) const
{
    std::fill_n(of(share), m_size, 0.0F);
    return of(share);
}

void Scratch::reduceInto(float* result, Range elements, Reduction reduction) const
{
    if (!result)
        return;
    Partition(elements.count, m_shares).inBlocks(cachedElements, [&](Range block, Index) {
        const Index first = elements.first + block.first;
        std::copy_n(of(0) + first, block.count, result + block.first);
        for (Index share = 1; share < m_shares; ++share)
            combine(reduction, result + block.first, of(share) + first, block.count);
    });
}

float neutralOf(Reduction reduction)
{
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (reduction == Reduction::Maximum)
        return -infinity;
    return reduction == Reduction::Minimum ? infinity : 0;
}

void combine(Reduction reduction, float* totals, float* terms, Index count)
{
    Array result(totals, count);
    if (reduction == Reduction::Maximum)
        result = result.max(Array(terms, count));
    else if (reduction == Reduction::Minimum)
        result = result.min(Array(terms, count));
    else
        result += Array(terms, count);
}

} // namespace layerbench::eigen
