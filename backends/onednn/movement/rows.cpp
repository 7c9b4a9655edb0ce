#include "backends/loops/shares.h"
#include "backends/onednn/program/kernels.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

struct Lookup
{
    const std::int32_t* ids = nullptr;
    Index count = 0;
    Index rows = 0;
    Index columns = 0;
};

void gatherRows(Lookup lookup, const Tensor& table, const Tensor& output)
{
    const auto bytes = static_cast<Index>(bytesOf(table.dataType(), lookup.columns));
    const auto* rows = hostBuffer(table).data<std::byte>();
    auto* results = hostBuffer(output).data<std::byte>();
    loops::forEachItem(lookup.count, lookup.columns,
                       [&](Index i) { std::copy_n(rows + lookup.ids[i] * bytes, bytes, results + i * bytes); });
}

/// Each thread owns a range of the table's rows, so that repeated ids need no lock.
void scatterRows(Lookup lookup, const float* upstream, float* gradient)
{
    const Index columns = lookup.columns;
    loops::forEachShare(lookup.rows, columns * (1 + lookup.count / lookup.rows), [&](Index first, Index end) {
        std::fill(gradient + first * columns, gradient + end * columns, 0.0F);
        for (Index i = 0; i < lookup.count; ++i) {
            if (lookup.ids[i] < first || lookup.ids[i] >= end)
                continue;
            float* row = gradient + lookup.ids[i] * columns;
            std::transform(row, row + columns, upstream + i * columns, row, std::plus());
        }
    });
}

/// Copies `source`, but with zeros for the rows of x that are masked.
void addMasking(Program& program, float value, const Tensor& input, const View& source, const View& destination)
{
    program.addHostLoop([=, &input, columns = input.shape().back(), size = input.size()](Index /*round*/) {
        const float* elements = hostBuffer(input).data();
        const float* kept = source.data();
        float* results = destination.data();
        loops::forEachItem(size / columns, columns, [&](Index row) {
            const Index first = row * columns;
            if (std::all_of(elements + first, elements + first + columns, [&](float x) { return x == value; }))
                std::fill_n(results + first, columns, 0.0F);
            else
                std::copy_n(kept + first, columns, results + first);
        });
    });
}

} // namespace

/// oneDNN has no primitive that looks rows up.
void plan(Program& program, const ops::Gather& /*op*/, const KernelTensors& tensors)
{
    const Tensor& ids = *tensors.inputs[0];
    const Tensor& table = *tensors.inputs[1];
    const Lookup lookup{hostBuffer(ids).data<std::int32_t>(), ids.size(), table.shape()[0], table.shape()[1]};
    program.addHostLoopOfAnyType(
        [lookup, &table, &output = *tensors.output](Index /*round*/) { gatherRows(lookup, table, output); });
    if (!tensors.training())
        return;
    program.beginBackward();
    program.addHostLoop([=](Index /*round*/) {
        scatterRows(lookup, hostBuffer(*tensors.outputGradient).data(), hostBuffer(*tensors.inputGradients[1]).data());
    });
}

/// Primitives would read all of each row, where its first element nearly always decides.
void plan(Program& program, const ops::MaskRows& op, const KernelTensors& tensors)
{
    const auto value = static_cast<float>(op.value);
    const Tensor& input = *tensors.inputs[0];
    addMasking(program, value, input, denseView(&input), denseView(tensors.output));
    if (!tensors.training())
        return;
    program.beginBackward();
    addMasking(program, value, input, denseView(tensors.outputGradient), denseView(tensors.inputGradients[0]));
}

} // namespace layerbench::onednn
