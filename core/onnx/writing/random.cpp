/// The ops that draw anew in each call.
#include "core/onnx/writing/op_writers.h"
#include "core/protocol/failure.h"

namespace layerbench::writing {
namespace {

/// The runtime's Dropout starts a linear congruential generator from the next seed in each call. Masks of fewer
/// elements are then measurably alike from call to call.
constexpr Index fewestDropoutElements = 4096;

Name addUniform(Translation& model, const Shape& shape, double low, double high)
{
    return model.add("RandomUniform", {}, {{"shape", shape}, {"low", low}, {"high", high}});
}

bool suitsDropoutNode(const Translation& model, const ops::Noise& op, const Step& step)
{
    const bool isPlain = op.drawShape == step.shape && op.offset == 0 && op.dropped == 0;
    // Builds of the runtime for inference alone may remove any other Dropout, even in training mode.
    const bool makesOutput = std::ranges::count(model.graph().outputs, step.node.output) > 0;
    return isPlain && op.factor == 1 / (1 - op.rate) && makesOutput &&
           elementCount(step.shape) >= fewestDropoutElements;
}

Name addDropout(Translation& model, const ops::Noise& op, const Step& step)
{
    const Value& x = step.inputs[0];
    if (suitsDropoutNode(model, op, step))
        return model.add("Dropout", {x.name, model.scalar(op.rate), model.truth()});
    const Name draws = addUniform(model, reordered(op.drawShape, x.layout), 0, 1);
    const Name isKept = model.add("Cast", {model.add("Greater", {draws, model.scalar(op.rate)})},
                                  {{"to", Index{onnx::TensorProto::FLOAT}}});
    Name scaled = model.add("Mul", {x.name, addAffine(model, isKept, op.factor, 0)});
    if (op.offset == 0 && op.dropped == 0)
        return scaled;
    return model.add("Add", {scaled, addAffine(model, isKept, op.offset - op.dropped, op.dropped)});
}

/// [pixels, 2]: how far across and down from the centre each pixel lies.
Name addPixelOffsets(Translation& model, Index height, Index width)
{
    return model.constant("pixels", {height * width, 2}, [=] {
        std::vector<float> offsets;
        for (Index pixel = 0; pixel < height * width; ++pixel) {
            const Index row = pixel / width;
            offsets.push_back(static_cast<float>(2 * (pixel % width) - (width - 1)) / 2);
            offsets.push_back(static_cast<float>(2 * row - (height - 1)) / 2);
        }
        return offsets;
    });
}

/// [batch, height, width, 2]: the point that each pixel shows, where the image's edges are at -1 and 1.
Name addTurnedGrid(Translation& model, const ops::RandomRotation& op, const Shape& shape)
{
    const Index batch = shape[0];
    const Name angles = addUniform(model, {batch, 1}, op.lowestAngle, op.highestAngle);
    const Name cosine = model.add("Cos", {angles});
    const Name sine = model.add("Sin", {angles});
    const Name entries = model.add("Concat", {cosine, sine, model.add("Neg", {sine}), cosine}, {{"axis", 1}});
    const Name perPixel = model.floats({2 / static_cast<float>(shape[2]), 2 / static_cast<float>(shape[1])});
    const Name matrices = model.add("Mul", {model.reshape(entries, {batch, 4}, {batch, 2, 2}), perPixel});
    return model.reshape(model.add("MatMul", {addPixelOffsets(model, shape[1], shape[2]), matrices}),
                         {batch, shape[1] * shape[2], 2}, {batch, shape[1], shape[2], 2});
}

/// GridSample cannot wrap. So the first row and column are repeated after the last, and the points are brought inside.
Name addWrappedSample(Translation& model, const Value& x, const Name& grid)
{
    Name image = x.name;
    for (const Index axis : {2, 3}) {
        const Name first =
            model.add("Slice", {image, model.integers({0}), model.integers({1}), model.integers({axis})});
        image = model.add("Concat", {image, first}, {{"axis", axis}});
    }
    const auto centreOf = [](Index size) { return static_cast<float>(size - 1) / static_cast<float>(2 * size); };
    const Name periods =
        model.add("Add", {addAffine(model, grid, 0.5, 0), model.floats({centreOf(x.shape[2]), centreOf(x.shape[1])})});
    const Name inside = addAffine(model, model.add("Sub", {periods, model.add("Floor", {periods})}), 2, -1);
    return model.add("GridSample", {image, inside}, {{"padding_mode", "border"}, {"align_corners", 1}});
}

} // namespace

Value write(Translation& model, const ops::Noise& op, const Step& step)
{
    if (op.seed)
        throw unsupported("ONNX's random ops cannot be given the draws that the check of a model needs.");
    const Value& x = step.inputs[0];
    if (op.kind == ops::Noise::Kind::Dropout)
        return x.like(addDropout(model, op, step));
    const bool isFactor = op.kind == ops::Noise::Kind::GaussianFactor;
    const Name draws = model.add(
        "RandomNormal", {},
        {{"shape", reordered(op.drawShape, x.layout)}, {"mean", isFactor ? 1.0 : 0.0}, {"scale", op.deviation}});
    return x.like(model.add(isFactor ? "Mul" : "Add", {x.name, draws}));
}

Value write(Translation& model, const ops::Uniform& op, const Step& step)
{
    return step.plainResult(addUniform(model, op.shape, 0, 1));
}

Value write(Translation& model, const ops::RandomRotation& op, const Step& step)
{
    using enum ops::RandomRotation::Fill;
    static const std::map<ops::RandomRotation::Fill, std::string> paddings{
        {Reflect, "reflection"}, {Constant, "zeros"}, {Nearest, "border"}};
    const Value x = model.arranged(step.inputs[0], channelsFirst(4));
    const Name grid = addTurnedGrid(model, op, x.shape);
    if (op.fill == Wrap)
        return x.like(addWrappedSample(model, x, grid));
    const double fill = op.fill == Constant ? op.fillValue : 0;
    const Name sampled =
        model.add("GridSample", {addAffine(model, x.name, 1, -fill), grid}, {{"padding_mode", paddings.at(op.fill)}});
    return x.like(addAffine(model, sampled, 1, fill));
}

} // namespace layerbench::writing
