#include "backends/eigen/arrays.h"
#include "backends/eigen/buffers.h"
#include "backends/eigen/kernels.h"

namespace layerbench::eigen {
namespace {

class GatherKernel : public Kernel
{
public:
    explicit GatherKernel(const KernelTensors& tensors)
        : m_ids(hostBuffer(*tensors.inputs[0]).data<std::int32_t>(), tensors.inputs[0]->size()),
          m_table(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_columns(tensors.inputs[1]->shape()[1]),
          m_outputRows(std::ssize(m_ids), m_columns),
          m_tableRows(tensors.inputs[1]->shape()[0],
                      m_columns + static_cast<double>(tensors.output->size()) / tensors.inputs[1]->shape()[0])
    {
    }

    void forward() override
    {
        m_outputRows.forEach([&](Index i, Index) { row(m_output.values, i) = row(m_table.values, m_ids[i]); });
    }

    void backward() override
    {
        // Each thread owns some rows of the table, so repeated ids need no lock.
        m_tableRows.run([&](Range owned, Index) {
            std::fill_n(m_table.gradient + owned.first * m_columns, owned.count * m_columns, 0.0F);
            for (Index i = 0; i < std::ssize(m_ids); ++i) {
                if (m_ids[i] >= owned.first && m_ids[i] < owned.end())
                    row(m_table.gradient, m_ids[i]) += row(m_output.gradient, i);
            }
        });
    }

    std::string implementation() const override { return "host loop: an array copy per id"; }

private:
    Array row(float* matrix, Index number) const { return {matrix + number * m_columns, m_columns}; }

    std::span<const std::int32_t> m_ids;
    Operand m_table;
    Operand m_output;
    Index m_columns;
    Partition m_outputRows;
    Partition m_tableRows;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Gather& /*op*/, const KernelTensors& tensors)
{
    return std::make_unique<GatherKernel>(tensors);
}

} // namespace layerbench::eigen
