#include "backends/reference/kernels.h"
#include "core/graph/seeded_draws.h"
#include "core/protocol/failure.h"

#include <cmath>
#include <numbers>

namespace layerbench::reference {
namespace {

/// What one draw does to an element.
struct DrawnLine
{
    double slope = 1;
    double offset = 0;
};

double normalDrawAt(std::uint64_t key, std::uint32_t position)
{
    const NormalPair pair = normalPairAt(key, position - position % 2);
    const double angle = std::numbers::pi * pair.halfTurns;
    return pair.sign * std::sqrt(-2 * std::log(double{pair.share})) *
           (position % 2 == 0 ? std::cos(angle) : std::sin(angle));
}

DrawnLine drawnLineAt(const ops::Noise& op, std::uint64_t key, std::uint32_t position)
{
    if (op.kind == ops::Noise::Kind::Dropout) {
        return drawFraction(drawBits(key, position)) < static_cast<float>(op.rate) ? DrawnLine{0, op.dropped}
                                                                                   : DrawnLine{op.factor, op.offset};
    }
    const double noise = op.deviation * normalDrawAt(key, position);
    return op.kind == ops::Noise::Kind::GaussianFactor ? DrawnLine{1 + noise, 0} : DrawnLine{1, noise};
}

template <typename Visit>
void forEachDrawnLine(const ops::Noise& op, const Shape& shape, const Visit& visit)
{
    if (!op.seed)
        throw unsupported("A case that draws random numbers has no one right answer.");
    const std::uint64_t key = checkedDrawKey(*op.seed);
    const Shape strides = broadcastStrides(op.drawShape, shape);
    const Index perExample = elementCount(op.drawShape) / std::max<Index>(1, std::ssize(op.examples));
    const Index count = elementCount(shape);
    for (Index i = 0; i < count; ++i) {
        Index position = op.drawShape == shape ? i : stridedOffset(i, shape, strides);
        if (!op.examples.empty())
            position = op.examples[position / perExample] * perExample + position % perExample;
        visit(i, drawnLineAt(op, key, static_cast<std::uint32_t>(position)));
    }
}

} // namespace

void forward(const ops::Noise& op, const OpData& data)
{
    forEachDrawnLine(op, data.outputShape,
                     [&](Index i, DrawnLine line) { data.output[i] = line.slope * data.inputs[0][i] + line.offset; });
}

void backward(const ops::Noise& op, const OpData& data)
{
    forEachDrawnLine(op, data.outputShape, [&](Index i, DrawnLine line) {
        data.inputGradients[0][i] += line.slope * data.outputGradient[i];
    });
}

} // namespace layerbench::reference
