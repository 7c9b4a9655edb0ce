#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/arrays/chunks.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

class GatherKernel : public Kernel
{
public:
    explicit GatherKernel(const KernelTensors& tensors)
        : m_ids(hostBuffer(*tensors.inputs[0])),
          m_count(tensors.inputs[0]->size()),
          m_table(inputOf(tensors, 1)),
          m_output(outputOf(tensors)),
          m_columns(tensors.inputs[1]->shape()[1]),
          m_outputRows(m_count, m_columns),
          m_tableRows(tensors.inputs[1]->shape()[0],
                      m_columns + static_cast<double>(tensors.output->size()) / tensors.inputs[1]->shape()[0])
    {
    }

    void forward() override
    {
        m_outputRows.forEach(
            [&](Index i, Index) { copyRun(row(m_output.values, i), row(m_table.values, id(i)), m_columns); });
    }

    void backward() override
    {
        // Each thread owns some rows of the table, so repeated ids need no lock.
        m_tableRows.run([&](Range owned, Index) {
            std::fill_n(m_table.gradient + owned.first * m_columns, owned.count * m_columns, 0.0F);
            for (Index i = 0; i < m_count; ++i) {
                if (id(i) >= owned.first && id(i) < owned.end())
                    addRun(row(m_table.gradient, id(i)), row(m_output.gradient, i), m_columns);
            }
        });
    }

    KernelName implementation() const override { return KernelName::hostLoop("an array copy per id"); }

private:
    Index id(Index number) const { return m_ids.data<std::int32_t>()[number]; }
    float* row(float* matrix, Index number) const { return matrix + number * m_columns; }

    const HostBuffer& m_ids;
    Index m_count;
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
