#include "backends/eigen/projection.h"

namespace layerbench::eigen {
namespace {

/// With fewer rows, the threads share the columns, so that each reads only its own part of the weights.
constexpr Index fewestRowsPerThread = 32;
/// With fewer, packing all weights in each call costs more than tiles gain.
constexpr Index rowsToRepayPacking = 256;

Index rowsPerTile(ProductSizes sizes)
{
    constexpr Index cachedOutputs = 32768;
    return std::clamp<Index>(cachedOutputs / sizes.columns, 192, 1024);
}

} // namespace

Projection::Projection(ProductSizes sizes, const KernelTensors& tensors, Operand bias, OutputKernel outputKernel)
    : m_sizes(sizes),
      m_input(inputOf(tensors, 0)),
      m_kernel(inputOf(tensors, 1)),
      m_bias(bias, sizes.rows, sizes.columns),
      m_outputKernel(std::move(outputKernel)),
      m_rows(sizes.rows, costOf(sizes) / sizes.rows,
             sizes.rows >= fewestRowsPerThread * availableThreads() ? sizes.rows : 1)
{
    const bool repays = tensors.isConstant(1) || (tensors.mode != Mode::Eager && sizes.rows >= rowsToRepayPacking);
    if (repays && !isVector(sizes))
        m_packed.emplace(asKernel(m_kernel.values), sizes.rows, tensors.isConstant(1));
}

void Projection::apply(float* output)
{
    const Matrix result = asOutput(output);
    const Matrix input = asInput(m_input.values);
    if (!m_packed) {
        const Partition passes(m_sizes.rows, m_sizes.columns);
        passes.run([&](Range rows, Index) { fillRows(result.rowsIn(rows), m_bias.values()); });
        multiply(result, input, asKernel(m_kernel.values), Update::Add);
        if (m_outputKernel)
            passes.run([&](Range rows, Index share) { finish(rows, share); });
        return;
    }
    m_packed->refresh(asKernel(m_kernel.values));
    m_rows.run([&](Range rows, Index share) {
        forEachTile(rows, rowsPerTile(m_sizes), [&](Range tile) {
            fillRows(result.rowsIn(tile), m_bias.values());
            m_packed->addProduct(result.rowsIn(tile), input.rowsIn(tile));
            finish(tile, share);
        });
    });
}

void Projection::differentiate(float* outputGradient) const
{
    const Matrix upstream = asOutput(outputGradient);
    if (m_input.gradient)
        multiply(asInput(m_input.gradient), upstream, asKernel(m_kernel.values).transposed());
    if (m_kernel.gradient)
        multiply(asKernel(m_kernel.gradient), asInput(m_input.values).transposed(), upstream);
    m_bias.differentiate(outputGradient);
}

std::string Projection::name() const
{
    const std::string product = m_packed ? "gebp per tile (packed weights)" : productName(m_sizes);
    return m_bias.values() ? "composed: bias, " + product : product;
}

void Projection::finish(Range rows, Index share) const
{
    if (m_outputKernel)
        m_outputKernel(rows.times(m_sizes.columns), share);
}

} // namespace layerbench::eigen
