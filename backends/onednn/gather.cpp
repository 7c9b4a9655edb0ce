#include "backends/onednn/kernels.h"

#include <omp.h>

#include <algorithm>

namespace layerbench::onednn {
namespace {

/// Fewer elements are copied before a second thread has woken.
constexpr Index parallelElements = 16384;

struct Lookup
{
    const std::int32_t* ids = nullptr;
    Index count = 0;
    Index rows = 0;
    Index columns = 0;
};

void gatherRows(Lookup lookup, const float* table, float* output)
{
    const Index columns = lookup.columns;
#pragma omp parallel for schedule(static) if (lookup.count * columns > parallelElements)
    for (Index i = 0; i < lookup.count; ++i)
        std::copy_n(table + lookup.ids[i] * columns, columns, output + i * columns);
}

/// Each thread owns a range of the table's rows, so that repeated ids need no lock.
void scatterRows(Lookup lookup, const float* upstream, float* gradient)
{
    const Index columns = lookup.columns;
#pragma omp parallel if ((lookup.count + lookup.rows) * columns > parallelElements)
    {
        const Index first = lookup.rows * omp_get_thread_num() / omp_get_num_threads();
        const Index end = lookup.rows * (omp_get_thread_num() + 1) / omp_get_num_threads();
        std::fill(gradient + first * columns, gradient + end * columns, 0.0F);
        for (Index i = 0; i < lookup.count; ++i) {
            if (lookup.ids[i] < first || lookup.ids[i] >= end)
                continue;
            float* row = gradient + lookup.ids[i] * columns;
            std::transform(row, row + columns, upstream + i * columns, row, std::plus());
        }
    }
}

} // namespace

/// oneDNN has no primitive that looks rows up.
void plan(Program& program, const ops::Gather& /*op*/, const KernelTensors& tensors)
{
    const Tensor& ids = *tensors.inputs[0];
    const Tensor& table = *tensors.inputs[1];
    const Lookup lookup{hostBuffer(ids).data<std::int32_t>(), ids.size(), table.shape()[0], table.shape()[1]};
    program.addHostLoop(
        std::bind_front(gatherRows, lookup, hostBuffer(table).data(), hostBuffer(*tensors.output).data()));
    if (!tensors.training())
        return;
    program.beginBackward();
    program.addHostLoop(std::bind_front(scatterRows, lookup, hostBuffer(*tensors.outputGradient).data(),
                                        hostBuffer(*tensors.inputGradients[1]).data()));
}

} // namespace layerbench::onednn
