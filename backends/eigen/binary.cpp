#include "backends/eigen/arrays.h"
#include "backends/eigen/buffers.h"
#include "backends/eigen/kernels.h"

#include <array>

namespace layerbench::eigen {
namespace {

using In = const Array&;
using Out = Array&;
using Derivative = void (*)(Out gradient, In upstream, In left, In right);

struct Formula
{
    BinaryFunction function;
    void (*apply)(Out output, In left, In right);
    std::array<Derivative, 2> derivatives; ///< by the left operand and by the right
};

void passOn(Out gradient, In upstream, In /*left*/, In /*right*/)
{
    gradient = upstream;
}

using enum BinaryFunction;

// Ties go to the left operand.
constexpr Formula formulas[]{
    {Add, [](Out output, In left, In right) { output = left + right; }, {passOn, passOn}},
    {Subtract,
     [](Out output, In left, In right) { output = left - right; },
     {passOn, [](Out gradient, In upstream, In, In) { gradient = -upstream; }}},
    {Multiply,
     [](Out output, In left, In right) { output = left * right; },
     {[](Out gradient, In upstream, In, In right) { gradient = upstream * right; },
      [](Out gradient, In upstream, In left, In) { gradient = upstream * left; }}},
    {Divide,
     [](Out output, In left, In right) { output = left / right; },
     {[](Out gradient, In upstream, In, In right) { gradient = upstream / right; },
      [](Out gradient, In upstream, In left, In right) { gradient = -upstream * left / right.square(); }}},
    {Maximum,
     [](Out output, In left, In right) { output = left.max(right); },
     {[](Out gradient, In upstream, In left, In right) { gradient = upstream - wherePositive(right - left, upstream); },
      [](Out gradient, In upstream, In left, In right) { gradient = wherePositive(right - left, upstream); }}},
    {Minimum,
     [](Out output, In left, In right) { output = left.min(right); },
     {[](Out gradient, In upstream, In left, In right) { gradient = upstream - wherePositive(left - right, upstream); },
      [](Out gradient, In upstream, In left, In right) { gradient = wherePositive(left - right, upstream); }}},
};
static_assert(std::size(formulas) == binaryFunctionNames.names.size());

using Pair = std::array<Index, 2>;

struct Axis
{
    Index size = 1;
    Pair strides{1, 1}; ///< of the operands; zero where one is broadcast
};

/// The output's axes, innermost first. Neighbours that broadcast alike are merged, which makes the rows long.
std::vector<Axis> mergedAxes(const KernelTensors& tensors)
{
    const Shape& shape = tensors.output->shape();
    const Shape left = broadcastStrides(tensors.inputs[0]->shape(), shape);
    const Shape right = broadcastStrides(tensors.inputs[1]->shape(), shape);
    std::vector<Axis> axes;
    for (Index i = std::ssize(shape) - 1; i >= 0; --i) {
        if (shape[i] == 1)
            continue;
        const Axis inner = axes.empty() ? Axis{} : axes.back();
        if (!axes.empty() && left[i] == inner.strides[0] * inner.size && right[i] == inner.strides[1] * inner.size)
            axes.back().size *= shape[i];
        else
            axes.push_back({shape[i], {left[i], right[i]}});
    }
    return axes.empty() ? std::vector<Axis>(1) : axes;
}

class BinaryKernel : public Kernel
{
public:
    BinaryKernel(const ops::Binary& op, const KernelTensors& tensors)
        : m_formula(*std::ranges::find(formulas, op.function, &Formula::function)),
          m_inputs{inputOf(tensors, 0), inputOf(tensors, 1)},
          m_output(outputOf(tensors)),
          m_size(tensors.output->size()),
          m_inputSizes{tensors.inputs[0]->size(), tensors.inputs[1]->size()},
          m_axes(mergedAxes(tensors)),
          m_lines(divideRoundingUp(m_size, floatsPerCacheLine), floatsPerCacheLine, mostShares(tensors.training())),
          m_repeated(m_lines, std::min(m_size, cachedElements)),
          m_terms(m_lines, std::min(m_size, cachedElements)),
          m_sums{Scratch(m_lines, summedSize(0)), Scratch(m_lines, summedSize(1))}
    {
    }

    void forward() override
    {
        m_lines.run([&](Range lines, Index share) {
            forEachRun(lines, [&](Range run, Pair at) {
                Array output = arrayOf(m_output.values, run);
                m_formula.apply(output, operand(0, at, run.count, share), operand(1, at, run.count, share));
            });
        });
    }

    void backward() override
    {
        m_lines.run([&](Range lines, Index share) {
            const std::array sums{m_sums[0].cleared(share), m_sums[1].cleared(share)};
            forEachRun(lines, [&](Range run, Pair at) {
                const Array left = operand(0, at, run.count, share);
                const Array right = operand(1, at, run.count, share);
                for (const int side : {0, 1}) {
                    Array terms(isBroadcast(side) ? m_terms.of(share) : m_inputs[side].gradient + at[side], run.count);
                    m_formula.derivatives[side](terms, arrayOf(m_output.gradient, run), left, right);
                    if (m_axes[0].strides[side] == 0)
                        sums[side][at[side]] += terms.sum();
                    else if (isBroadcast(side))
                        Array(sums[side] + at[side], run.count) += terms;
                }
            });
        });
        for (const int side : {0, 1}) {
            if (isBroadcast(side))
                m_sums[side].sumInto(m_inputs[side].gradient);
        }
    }

    std::string implementation() const override
    {
        return isBroadcast(0) || isBroadcast(1) ? "composed: an array expression per row" : "array expression";
    }

private:
    bool isBroadcast(int side) const { return m_inputSizes[side] < m_size; }
    Index summedSize(int side) const { return m_inputs[side].gradient && isBroadcast(side) ? m_inputSizes[side] : 0; }

    /// Each share sums a broadcast gradient in a copy of its own. Together, the copies must not outgrow the output.
    Index mostShares(bool training) const
    {
        return training ? m_size / std::max({summedSize(0), summedSize(1), Index{1}}) : m_size;
    }

    /// Calls `work(run, at)` for runs of the output within one row, with the positions of their first operands.
    template <typename Work>
    void forEachRun(Range lines, const Work& work) const
    {
        const Index end = std::min(lines.end() * floatsPerCacheLine, m_size);
        Index first = lines.first * floatsPerCacheLine;
        std::array<Index, maximumRank> position{};
        Index rest = first;
        for (std::size_t i = 0; rest > 0; ++i) {
            position[i] = rest % m_axes[i].size;
            rest /= m_axes[i].size;
        }
        while (first < end) {
            Pair at{};
            for (std::size_t i = 0; i < m_axes.size(); ++i)
                at = {at[0] + position[i] * m_axes[i].strides[0], at[1] + position[i] * m_axes[i].strides[1]};
            const Index count = std::min({cachedElements, end - first, m_axes[0].size - position[0]});
            work(Range{first, count}, at);
            first += count;
            position[0] += count;
            for (std::size_t i = 0; i + 1 < m_axes.size() && position[i] == m_axes[i].size; ++i) {
                position[i] = 0;
                ++position[i + 1];
            }
        }
    }

    /// At most one operand is constant along a row, so one buffer serves both.
    Array operand(int side, Pair at, Index count, Index share) const
    {
        float* values = m_inputs[side].values + at[side];
        if (m_axes[0].strides[side] != 0)
            return {values, count};
        std::fill_n(m_repeated.of(share), count, *values);
        return {m_repeated.of(share), count};
    }

    const Formula& m_formula;
    std::array<Operand, 2> m_inputs;
    Operand m_output;
    Index m_size;
    Pair m_inputSizes;
    std::vector<Axis> m_axes;
    Partition m_lines; ///< the output's cache lines
    Scratch m_repeated;
    Scratch m_terms;
    std::array<Scratch, 2> m_sums;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Binary& op, const KernelTensors& tensors)
{
    return std::make_unique<BinaryKernel>(op, tensors);
}

} // namespace layerbench::eigen
