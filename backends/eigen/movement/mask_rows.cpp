#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/chunks.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

class MaskRowsKernel : public Kernel
{
public:
    MaskRowsKernel(const ops::MaskRows& op, const KernelTensors& tensors)
        : m_value(op.value),
          m_columns(tensors.output->shape().back()),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_rows(tensors.output->size() / m_columns, m_columns)
    {
    }

    void forward() override { copyKeptRows(m_output.values, m_input.values); }
    void backward() override { copyKeptRows(m_input.gradient, m_output.gradient); }
    KernelName implementation() const override
    {
        return KernelName::hostLoop("an array comparison and a copy per row");
    }

private:
    void copyKeptRows(float* target, const float* source) const
    {
        m_rows.forEach([&](Index row, Index) {
            const Index first = row * m_columns;
            if ((Array(m_input.values + first, m_columns) == m_value).all())
                std::fill_n(target + first, m_columns, 0.0F);
            else
                copyRun(target + first, source + first, m_columns);
        });
    }

    float m_value;
    Index m_columns;
    Operand m_input;
    Operand m_output;
    Partition m_rows;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::MaskRows& op, const KernelTensors& tensors)
{
    return std::make_unique<MaskRowsKernel>(op, tensors);
}

} // namespace layerbench::eigen
