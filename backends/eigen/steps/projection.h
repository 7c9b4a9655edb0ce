/// An op's first input times its second, plus a bias: a dense layer, or the input's part of a recurrent one.
#pragma once

#include "backends/eigen/steps/bias.h"
#include "backends/eigen/steps/packed_factor.h"

namespace layerbench::eigen {

class Projection
{
public:
    Projection(ProductSizes sizes, const KernelTensors& tensors, Operand bias, OutputKernel outputKernel = {});

    void apply(float* output);
    void differentiate(float* outputGradient) const;
    KernelName name() const;

private:
    Matrix asInput(float* elements) const { return {elements, m_sizes.rows, m_sizes.depth}; }
    Matrix asKernel(float* elements) const { return {elements, m_sizes.depth, m_sizes.columns}; }
    Matrix asOutput(float* elements) const { return {elements, m_sizes.rows, m_sizes.columns}; }
    bool goesByTiles() const { return m_factor.packing() != Packing::ByEigen; }
    void finish(Range rows, Index share) const;

    ProductSizes m_sizes;
    Operand m_input;
    Operand m_kernel;
    Bias m_bias;
    OutputKernel m_outputKernel;
    PackedFactor m_factor;
    Partition m_rows;
};

} // namespace layerbench::eigen
