/// Activations and arithmetic on single elements.
#include "core/onnx/reading/draft/arithmetic.h"
#include "core/onnx/reading/operators/call.h"
#include "core/text/strings.h"

#include <cmath>

namespace layerbench::onnx_reading {
namespace {

/// The ops follow each other on the first input.
void giveMapped(const Call& call, std::initializer_list<Op> chain)
{
    View view = call.view();
    for (const Op& op : chain)
        view = mapped(call.draft(), op, view);
    call.give(view);
}

View combinedInputs(const Call& call, BinaryFunction function)
{
    View result = call.view();
    for (int input = 1; input < call.inputCount(); ++input)
        result = combined(call.draft(), function, result, call.view(input));
    return result;
}

void readBinary(const Call& call, BinaryFunction function)
{
    const View result = combinedInputs(call, function);
    if (function != BinaryFunction::Divide && call.inputCount() == 2 &&
        (call.value(0).isWhole || call.value(1).isWhole) && holdsWholeNumbers(call.value(0)) &&
        holdsWholeNumbers(call.value(1)))
        call.giveWhole(result, onnx::TensorProto::FLOAT);
    else
        call.give(result);
}

void readMean(Call& call)
{
    call.give(mapped(call.draft(), ops::Affine{1.0 / call.inputCount()}, combinedInputs(call, BinaryFunction::Add)));
}

View reciprocalOf(Draft& draft, const View& view)
{
    return combined(draft, BinaryFunction::Divide, scalarView(draft, 1), view);
}

View wholePowerOf(Draft& draft, const View& base, int exponent)
{
    if (exponent == 1)
        return base;
    if (exponent % 2 == 0)
        return mapped(draft, UnaryFunction::Square, wholePowerOf(draft, base, exponent / 2));
    return combined(draft, BinaryFunction::Multiply, wholePowerOf(draft, base, exponent - 1), base);
}

void readPow(Call& call)
{
    constexpr double largest = 16;
    const std::vector<double> exponents = call.numbers(1, "Y");
    call.refuseIf(exponents.size() != 1, "with several exponents");
    const double size = std::abs(exponents[0]);
    const bool isWhole = size >= 1 && size <= largest && size == std::round(size);
    call.refuseIf(!isWhole && size != 0.5, "with the exponent " + numberText(exponents[0]));
    Draft& draft = call.draft();
    const View power = isWhole ? wholePowerOf(draft, call.view(), static_cast<int>(size))
                               : mapped(draft, UnaryFunction::Sqrt, call.view());
    call.give(expanded(exponents[0] < 0 ? reciprocalOf(draft, power) : power,
                       broadcastShape(call.shape(0), call.shape(1)).value()));
}

void readClip(Call& call)
{
    constexpr float unbounded = std::numeric_limits<float>::max();
    Draft& draft = call.draft();
    const auto boundOf = [&](int input, const char* name, float fallback) {
        return call.has(input) ? reshaped(draft, call.view(input), {}) : scalarView(draft, call.real(name, fallback));
    };
    const View low = boundOf(1, "min", -unbounded);
    const View high = boundOf(2, "max", unbounded);
    const std::optional<float> floor = draft.scalarOf(low.tensor);
    const std::optional<float> ceiling = draft.scalarOf(high.tensor);
    if (floor == 0.0F && ceiling == 6.0F) {
        giveMapped(call, {ops::Unary{UnaryFunction::Relu6}});
    } else if (floor == 0.0F && ceiling > 0.0F) {
        giveMapped(call, {ceiling < unbounded ? Op(ops::Rectifier{.ceiling = *ceiling}) : ops::Unary{}});
    } else {
        View view = call.view();
        if (!floor || *floor > -unbounded)
            view = combined(draft, BinaryFunction::Maximum, view, low);
        if (!ceiling || *ceiling < unbounded)
            view = combined(draft, BinaryFunction::Minimum, view, high);
        call.give(view);
    }
}

void readHardSigmoid(Call& call)
{
    const ops::Affine line{call.real("alpha", 0.2), call.real("beta", 0.5)};
    if (std::abs(6 * line.factor - 1) < 1e-6 && line.offset == 0.5)
        giveMapped(call, {ops::Unary{UnaryFunction::HardSigmoid}});
    else
        giveMapped(call, {line, ops::Rectifier{.ceiling = 1}});
}

void readGelu(Call& call)
{
    const bool isExact = call.text("approximate", "none") == "none";
    giveMapped(call, {ops::Unary{isExact ? UnaryFunction::Gelu : UnaryFunction::GeluTanh}});
}

void readCelu(Call& call)
{
    const double alpha = call.real("alpha", 1);
    call.refuseIf(alpha <= 0, "with an alpha that is not positive");
    giveMapped(call, {ops::Affine{1 / alpha}, ops::Elu{}, ops::Affine{alpha}});
}

void readThresholdedRelu(Call& call)
{
    const double threshold = call.real("alpha", 1);
    call.refuseIf(threshold < 0, "with a negative alpha");
    giveMapped(call, {ops::Rectifier{.threshold = threshold}});
}

void readSwish(Call& call)
{
    Draft& draft = call.draft();
    const View scaled = mapped(draft, ops::Affine{call.real("alpha", 1)}, call.view());
    call.give(combined(draft, BinaryFunction::Multiply, call.view(), mapped(draft, UnaryFunction::Sigmoid, scaled)));
}

void readSoftsign(Call& call)
{
    Draft& draft = call.draft();
    const View divisor = mapped(draft, ops::Affine{1, 1}, mapped(draft, UnaryFunction::Abs, call.view()));
    call.give(combined(draft, BinaryFunction::Divide, call.view(), divisor));
}

void readParametricRelu(Call& call)
{
    Draft& draft = call.draft();
    const View x = call.view();
    const View slopes = expanded(call.view(1), call.shape());
    call.refuseIf(draft.isWeight(x.tensor) || x.repeatsElements(), "on a constant or an expanded tensor");
    if (const std::optional<float> slope = draft.scalarOf(slopes.tensor))
        giveMapped(call, {ops::Rectifier{.slope = *slope}});
    else
        call.give(combined(draft, ops::ParametricRelu{}, x, slopes));
}

void readDropout(Call& call)
{
    call.ignore({"ratio", "seed"});
    call.refuseIf(call.has(2) && call.integers(2, "training_mode") != Shape{0}, "in training mode");
    call.give(call.view());
}

} // namespace

Operators elementwiseOperators()
{
    using enum UnaryFunction;
    using enum BinaryFunction;
    const auto unary = [](UnaryFunction function) {
        return [=](Call& call) { giveMapped(call, {ops::Unary{function}}); };
    };
    const auto binary = [](BinaryFunction function) { return [=](Call& call) { readBinary(call, function); }; };
    return {
        {"Abs", unary(Abs)},
        {"Add", binary(Add)},
        {"Celu", readCelu},
        {"Clip", readClip},
        {"Div", binary(Divide)},
        {"Dropout", readDropout},
        {"Elu", [](Call& call) { giveMapped(call, {ops::Elu{call.real("alpha", 1)}}); }},
        {"Erf", unary(Erf)},
        {"Exp", unary(Exp)},
        {"Gelu", readGelu},
        {"HardSigmoid", readHardSigmoid},
        {"HardSwish", unary(HardSilu)},
        {"LeakyRelu", [](Call& call) { giveMapped(call, {ops::Rectifier{.slope = call.real("alpha", 0.01)}}); }},
        {"Log", unary(Log)},
        {"Max", binary(Maximum)},
        {"Mean", readMean},
        {"Min", binary(Minimum)},
        {"Mish", unary(Mish)},
        {"Mul", binary(Multiply)},
        {"Neg", [](Call& call) { giveMapped(call, {ops::Affine{-1}}); }},
        {"PRelu", readParametricRelu},
        {"Pow", readPow},
        {"Reciprocal", [](Call& call) { call.give(reciprocalOf(call.draft(), call.view())); }},
        {"Relu", unary(Relu)},
        {"Selu",
         [](Call& call) {
             giveMapped(call, {ops::Elu{call.real("alpha", seluAlpha)}, ops::Affine{call.real("gamma", seluScale)}});
         }},
        {"Sigmoid", unary(Sigmoid)},
        {"Softplus", unary(Softplus)},
        {"Softsign", readSoftsign},
        {"Sqrt", unary(Sqrt)},
        {"Sub", binary(Subtract)},
        {"Sum", binary(Add)},
        {"Swish", readSwish},
        {"Tanh", unary(Tanh)},
        {"ThresholdedRelu", readThresholdedRelu},
    };
}

} // namespace layerbench::onnx_reading
