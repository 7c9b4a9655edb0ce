#include "backends/eigen/steps/projection.h"

namespace layerbench::eigen {
namespace {

/// With fewer rows, the threads share the columns, so that each reads only its own part of the weights.
constexpr Index fewestRowsPerThread = 32;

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
      m_factor(asKernel(m_kernel.values),
               tensors.mode == Mode::Eager ? Packing::ByEigen : packingFor(sizes, tensors.isConstant(1))),
      m_rows(sizes.rows, costOf(sizes) / sizes.rows,
             sizes.rows >= fewestRowsPerThread * availableThreads() ? sizes.rows : 1)
{
}

void Projection::apply(float* output)
{
    const Matrix result = asOutput(output);
    const Matrix input = asInput(m_input.values);
    if (!goesByTiles()) {
        const Partition passes(m_sizes.rows, m_sizes.columns);
        passes.run([&](Range rows, Index) { fillRows(result.rowsIn(rows), m_bias.values()); });
        multiply(result, input, asKernel(m_kernel.values), Update::Add);
        if (m_outputKernel)
            passes.run([&](Range rows, Index share) { finish(rows, share); });
        return;
    }
    m_factor.refresh(asKernel(m_kernel.values));
    m_rows.run([&](Range rows, Index share) {
        forEachTile(rows, rowsPerTile(m_sizes), [&](Range tile) {
            fillRows(result.rowsIn(tile), m_bias.values());
            m_factor.addProduct(result.rowsIn(tile), input.rowsIn(tile));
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

KernelName Projection::name() const
{
    const std::string product = goesByTiles() ? "gebp per tile (packed weights)" : productName(m_sizes);
    return m_bias.values() ? KernelName::composed("bias, " + product) : KernelName{product};
}

void Projection::finish(Range rows, Index share) const
{
    if (m_outputKernel)
        m_outputKernel(rows.times(m_sizes.columns), share);
}

} // namespace layerbench::eigen
