/// The ops whose outputs are fixed sums of input elements. Each lists its terms, and both passes follow that list.
#include "backends/reference/kernels.h"
#include "backends/reference/scalar_functions.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace layerbench::reference {
namespace {

struct Term
{
    Index output = 0;
    Index input = 0;
    double weight = 1;
    std::size_t operand = 0;
};

Shape denseStrides(const Shape& shape)
{
    return broadcastStrides(shape, shape);
}

/// Calls `work(position, coordinates)` for each element.
template <typename Work>
void forEachCoordinate(const Shape& shape, Work work)
{
    Shape coordinates(shape.size());
    const Index count = elementCount(shape);
    for (Index position = 0; position < count; ++position) {
        work(position, coordinates);
        for (std::size_t axis = shape.size(); axis-- > 0;) {
            if (++coordinates[axis] < shape[axis])
                break;
            coordinates[axis] = 0;
        }
    }
}

template <typename Copy, typename Work>
void listTerms(const Copy& /*op*/, const OpData& data, Work work)
{
    for (Index i = 0; i < std::ssize(data.output); ++i)
        work({i, i});
}

template <typename Work>
void listTerms(const ops::Transpose& op, const OpData& data, Work work)
{
    const Shape strides = denseStrides(data.shapes[0]);
    forEachCoordinate(data.outputShape, [&](Index output, const Shape& at) {
        Index input = 0;
        for (std::size_t axis = 0; axis < at.size(); ++axis)
            input += at[axis] * strides[op.axes[axis]];
        work({output, input});
    });
}

template <typename Work>
void listTerms(const ops::Pad& op, const OpData& data, Work work)
{
    const Shape& shape = data.shapes[0];
    forEachCoordinate(data.outputShape, [&](Index output, const Shape& at) {
        Index input = 0;
        for (std::size_t axis = 0; axis < at.size(); ++axis) {
            const Index source = at[axis] - op.before[axis];
            if (source < 0 || source >= shape[axis])
                return;
            input = input * shape[axis] + source;
        }
        work({output, input});
    });
}

template <typename Work>
void listTerms(const ops::Concatenate& op, const OpData& data, Work work)
{
    const Index outer = splitAround(data.outputShape, {op.axis}).outer;
    Index output = 0;
    for (Index slice = 0; slice < outer; ++slice) {
        for (std::size_t operand = 0; operand < data.inputs.size(); ++operand) {
            const Index size = std::ssize(data.inputs[operand]) / outer;
            for (Index i = 0; i < size; ++i)
                work({output++, slice * size + i, 1, operand});
        }
    }
}

template <typename Work>
void listTerms(const ops::Upsample& op, const OpData& data, Work work)
{
    const Shape& shape = data.shapes[0];
    const std::size_t corners = op.interpolates ? std::size_t{1} << op.factors.size() : 1;
    forEachCoordinate(data.outputShape, [&](Index output, const Shape& at) {
        for (std::size_t corner = 0; corner < corners; ++corner) {
            Term term{output, at[0]};
            for (std::size_t i = 0; i < op.factors.size(); ++i) {
                Index source = at[i + 1] / op.factors[i];
                if (op.interpolates) {
                    const double place =
                        (static_cast<double>(at[i + 1]) + 0.5) / static_cast<double>(op.factors[i]) - 0.5;
                    source = static_cast<Index>(std::floor(place)) + static_cast<Index>(corner >> i & 1);
                    term.weight *= 1 - std::abs(place - static_cast<double>(source));
                }
                term.input = term.input * shape[i + 1] + std::clamp<Index>(source, 0, shape[i + 1] - 1);
            }
            term.input = term.input * shape.back() + at.back();
            work(term);
        }
    });
}

/// A maximum or a minimum has one term: the element that wins.
template <typename Work>
void listTerms(const ops::Reduce& op, const OpData& data, Work work)
{
    const AxisSplit split = splitAround(data.shapes[0], op.axes);
    const bool adds = op.reduction == Reduction::Sum || op.reduction == Reduction::Mean;
    const double share = op.reduction == Reduction::Mean ? 1 / static_cast<double>(split.size) : 1;
    const auto rank = [&](Index input) {
        return op.reduction == Reduction::Minimum ? -data.inputs[0][input] : data.inputs[0][input];
    };
    for (Index output = 0; output < std::ssize(data.output); ++output) {
        const Index first = output / split.inner * split.size * split.inner + output % split.inner;
        Index best = first;
        Index runnerUp = first;
        double second = -std::numeric_limits<double>::infinity();
        for (Index input = first; input < first + split.size * split.inner; input += split.inner) {
            if (adds) {
                work({output, input, share});
            } else if (input != first) {
                const Index loser = rank(input) > rank(best) ? std::exchange(best, input) : input;
                runnerUp = rank(loser) > second ? loser : runnerUp;
                second = std::max(second, rank(loser));
            }
        }
        if (!adds) {
            work({output, rank(best) - second < data.kinkReach ? runnerUp : best});
            (*data.onKink)[output] = rank(best) - second < kinkMargin(data.judgedType);
        }
    }
}

template <typename LinearOp>
void forwardTerms(const LinearOp& op, const OpData& data)
{
    listTerms(op, data, [&](const Term& term) {
        data.output[term.output] += term.weight * data.inputs[term.operand][term.input];
    });
}

template <typename LinearOp>
void backwardTerms(const LinearOp& op, const OpData& data)
{
    listTerms(op, data, [&](const Term& term) {
        data.inputGradients[term.operand][term.input] += term.weight * data.outputGradient[term.output];
    });
}

} // namespace

void forward(const ops::Reduce& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Reduce& op, const OpData& data)
{
    backwardTerms(op, data);
}

void forward(const ops::Upsample& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Upsample& op, const OpData& data)
{
    backwardTerms(op, data);
}

void forward(const ops::Reshape& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Reshape& op, const OpData& data)
{
    backwardTerms(op, data);
}

void forward(const ops::Transpose& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Transpose& op, const OpData& data)
{
    backwardTerms(op, data);
}

void forward(const ops::Pad& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Pad& op, const OpData& data)
{
    backwardTerms(op, data);
}

void forward(const ops::Concatenate& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Concatenate& op, const OpData& data)
{
    backwardTerms(op, data);
}

void forward(const ops::Transfer& op, const OpData& data)
{
    forwardTerms(op, data);
}

void backward(const ops::Transfer& op, const OpData& data)
{
    backwardTerms(op, data);
}

} // namespace layerbench::reference
