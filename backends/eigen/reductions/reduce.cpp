#include "backends/eigen/arrays/channels.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// Longer rows are reduced like columns: in stages, and by several threads if need be.
constexpr Index longestReducedRow = 8192;

auto onesWhereEqual(const Array& x, const auto& extreme)
{
    return whereZero(x - extreme, Eigen::ArrayXf::Ones(x.size()));
}

/// Elements that tie for an extreme share its gradient evenly, as in Keras.
class ReduceKernel : public Kernel
{
public:
    ReduceKernel(const ops::Reduce& op, const KernelTensors& tensors)
        : m_reduction(op.reduction),
          m_split(splitAround(tensors.inputs[0]->shape(), op.axes)),
          m_weight(op.reduction == Reduction::Mean ? 1.0 / m_split.size : 1),
          m_input(inputOf(tensors, 0)),
          m_output(outputOf(tensors)),
          m_slices(reducesRows() ? Partition(m_split.outer, m_split.size)
                                 : Partition::ofDivisible(m_split.outer, m_split.size * m_split.inner))
    {
        for (Index share = 0; !reducesRows() && share < m_slices.shares(); ++share)
            m_rooms.push_back({Channels({m_split.size, m_split.inner}, 1, m_slices.mostSharesWithin())});
    }

    void forward() override
    {
        m_slices.forEach([&](Index slice, Index share) {
            if (reducesRows())
                m_output.values[slice] = reduced(inputAt(m_input.values, slice));
            else
                reduceColumns(slice, m_rooms[share].columns);
        });
    }

    void backward() override
    {
        m_slices.forEach([&](Index slice, Index share) {
            if (reducesRows())
                differentiateRow(slice);
            else
                differentiateColumns(slice, m_rooms[share]);
        });
    }

    KernelName implementation() const override
    {
        return reducesRows() ? KernelName{"array reduction per row"}
                             : KernelName::composed("an array expression per row");
    }

private:
    struct Room
    {
        Channels columns;
        Buffer extremes = columns.makeCoefficients();
        Buffer upstream = columns.makeCoefficients();
    };

    bool reducesRows() const { return m_split.inner == 1 && m_split.size <= longestReducedRow; }
    bool selects() const { return m_reduction == Reduction::Maximum || m_reduction == Reduction::Minimum; }
    Array inputAt(float* tensor, Index slice) const
    {
        return arrayOf(tensor, Range{slice, 1}.times(m_split.size * m_split.inner));
    }
    Array outputAt(float* tensor, Index slice) const { return arrayOf(tensor, Range{slice, 1}.times(m_split.inner)); }

    float reduced(const Array& row) const
    {
        if (!selects())
            return row.sum() * m_weight;
        return m_reduction == Reduction::Maximum ? row.maxCoeff() : row.minCoeff();
    }

    void differentiateRow(Index slice) const
    {
        Array gradient = inputAt(m_input.gradient, slice);
        if (selects()) {
            gradient = onesWhereEqual(inputAt(m_input.values, slice), m_output.values[slice]);
            gradient *= m_output.gradient[slice] / gradient.sum();
        } else {
            gradient.setConstant(m_output.gradient[slice] * m_weight);
        }
    }

    void reduceColumns(Index slice, const Channels& columns) const
    {
        float* x = inputAt(m_input.values, slice).data();
        columns.accumulate(
            [&](const MixedRun& run) { combine(m_reduction, run.sums, x + run.elements.first, run.elements.count); },
            m_reduction);
        Array result = outputAt(m_output.values, slice);
        columns.readSum(0, result.data(), m_reduction);
        if (m_reduction == Reduction::Mean)
            result *= m_weight;
    }

    void differentiateColumns(Index slice, const Room& room) const
    {
        const Channels& columns = room.columns;
        float* gradient = inputAt(m_input.gradient, slice).data();
        Array upstream = outputAt(room.upstream.data(), 0);
        if (!selects()) {
            upstream = outputAt(m_output.gradient, slice) * m_weight;
            columns.spread(room.upstream);
            columns.forEachRun([&](const MixedRun& run) { run.of(gradient) = run.coefficient(room.upstream); });
            return;
        }
        float* x = inputAt(m_input.values, slice).data();
        outputAt(room.extremes.data(), 0) = outputAt(m_output.values, slice);
        columns.spread(room.extremes);
        columns.accumulate(
            [&](const MixedRun& run) { run.addTo(0, onesWhereEqual(run.of(x), run.coefficient(room.extremes))); });
        columns.readSum(0, upstream.data());
        upstream = outputAt(m_output.gradient, slice) / upstream;
        columns.spread(room.upstream);
        columns.forEachRun([&](const MixedRun& run) {
            run.of(gradient) = whereZero(run.of(x) - run.coefficient(room.extremes), run.coefficient(room.upstream));
        });
    }

    Reduction m_reduction;
    AxisSplit m_split;
    float m_weight; ///< of each element of a sum
    Operand m_input;
    Operand m_output;
    Partition m_slices;
    std::vector<Room> m_rooms; ///< per share
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Reduce& op, const KernelTensors& tensors)
{
    return std::make_unique<ReduceKernel>(op, tensors);
}

} // namespace layerbench::eigen
