#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace layerbench::onednn {
namespace {

using enum dnnl::algorithm;

/// The output tells the two sides of the kink apart only while the slope is not negative.
constexpr Eltwise leakyRectifier(float slope)
{
    return {eltwise_relu, slope, 0, slope >= 0 ? eltwise_relu_use_dst_for_bwd : undef};
}

constexpr Eltwise exponentialUnit(float alpha)
{
    return {eltwise_elu, alpha, 0, alpha >= 0 ? eltwise_elu_use_dst_for_bwd : undef};
}

constexpr Eltwise cappedRectifier(float ceiling)
{
    return {eltwise_clip_v2, 0, ceiling, eltwise_clip_v2_use_dst_for_bwd};
}

using EltwiseRow = std::pair<UnaryFunction, Eltwise>;
constexpr std::array<EltwiseRow, 20> eltwises{{
    {UnaryFunction::Identity, {eltwise_linear, 1}},
    {UnaryFunction::Relu, leakyRectifier(0)},
    {UnaryFunction::Relu6, cappedRectifier(6)},
    {UnaryFunction::LeakyRelu, leakyRectifier(leakyReluSlope)},
    {UnaryFunction::Elu, exponentialUnit(1)},
    {UnaryFunction::Selu, {eltwise_elu, seluAlpha, 0, undef, seluScale}},
    {UnaryFunction::Gelu, {eltwise_gelu_erf}},
    {UnaryFunction::GeluTanh, {eltwise_gelu_tanh}},
    {UnaryFunction::Sigmoid, {eltwise_logistic, 0, 0, eltwise_logistic_use_dst_for_bwd}},
    {UnaryFunction::HardSigmoid, {eltwise_hardsigmoid, 1.0F / 6, 0.5F}},
    {UnaryFunction::Silu, {eltwise_swish, 1}},
    {UnaryFunction::HardSilu, {eltwise_hardswish, 1.0F / 6, 0.5F}},
    {UnaryFunction::Softplus, {eltwise_soft_relu, 1}},
    {UnaryFunction::Mish, {eltwise_mish}},
    {UnaryFunction::Tanh, {eltwise_tanh, 0, 0, eltwise_tanh_use_dst_for_bwd}},
    {UnaryFunction::Exp, {eltwise_exp, 0, 0, eltwise_exp_use_dst_for_bwd}},
    {UnaryFunction::Log, {eltwise_log}},
    {UnaryFunction::Sqrt, {eltwise_sqrt, 0, 0, eltwise_sqrt_use_dst_for_bwd}},
    {UnaryFunction::Square, {eltwise_square}},
    {UnaryFunction::Abs, {eltwise_abs}},
}};

constexpr float erfSlopeAtZero = 2 * std::numbers::inv_sqrtpi_v<float>;

/// oneDNN has it only inside GELU. This is formula 7.1.28 of Abramowitz and Stegun, and near zero, where that loses its
/// digits, the Taylor series.
float errorFunction(float x)
{
    const float size = std::abs(x);
    const float tail = 0.0001520143F + size * (0.0002765672F + size * 0.0000430638F);
    float power = 1 + size * (0.0705230784F + size * (0.0422820123F + size * (0.0092705272F + size * tail)));
    for (int squaring = 0; squaring < 4; ++squaring)
        power *= power;
    const float square = x * x;
    const float series = 1 - square * (1.0F / 3 - square * (1.0F / 10 - square * (1.0F / 42 - square * (1.0F / 216))));
    return size < 0.5F ? erfSlopeAtZero * x * series : std::copysign(1 - 1 / power, x);
}

void addEltwise(Program& program, const Eltwise& eltwise, const View& input, const View& output)
{
    // Training saves nothing, so the kernel for inference serves both.
    program.add(dnnl::eltwise_forward::primitive_desc(program.engine(), dnnl::prop_kind::forward_inference,
                                                      eltwise.algorithm, input.layout, input.layout, eltwise.alpha,
                                                      eltwise.beta, attributes()),
                {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output.reshaped(input.shape())}});
    if (eltwise.factor != 1) {
        program.markComposed();
        addScaling(program, eltwise.factor, output, output);
    }
}

void addDerivative(Program& program, const Eltwise& eltwise, const View& input, const View& output,
                   const View& outputGradient, const View& inputGradient)
{
    if (eltwise.isLinear()) {
        addScaling(program, eltwise.alpha, outputGradient, inputGradient);
        return;
    }
    const bool fromOutput = eltwise.gradientFromOutput != undef;
    const dnnl::algorithm algorithm = fromOutput ? eltwise.gradientFromOutput : eltwise.algorithm;
    const Layout& layout = input.layout;
    const dnnl::eltwise_forward::primitive_desc hint(program.engine(), dnnl::prop_kind::forward_training, algorithm,
                                                     layout, layout, eltwise.alpha, eltwise.beta);
    program.add(dnnl::eltwise_backward::primitive_desc(program.engine(), algorithm, layout, layout, layout,
                                                       eltwise.alpha, eltwise.beta, hint, attributes()),
                {{fromOutput ? DNNL_ARG_DST : DNNL_ARG_SRC, fromOutput ? output : input},
                 {DNNL_ARG_DIFF_DST, outputGradient},
                 {DNNL_ARG_DIFF_SRC, inputGradient}});
    if (eltwise.factor != 1)
        addScaling(program, eltwise.factor, inputGradient, inputGradient);
}

View flatView(const Tensor* tensor)
{
    return tensor ? denseView(tensor, {tensor->size()}) : View{};
}

void planEltwise(Program& program, const Eltwise& eltwise, const KernelTensors& tensors)
{
    addEltwise(program, eltwise, flatView(tensors.inputs[0]), flatView(tensors.output));
    if (!tensors.training())
        return;
    program.beginBackward();
    addEltwiseGradient(program, eltwise, tensors);
}

} // namespace

std::optional<Eltwise> eltwiseOf(const Op& op)
{
    if (const auto* unary = std::get_if<ops::Unary>(&op)) {
        const auto* found = std::ranges::find(eltwises, unary->function, &EltwiseRow::first);
        return found == eltwises.end() ? std::nullopt : std::optional(found->second);
    }
    if (const auto* affine = std::get_if<ops::Affine>(&op))
        return Eltwise{eltwise_linear, static_cast<float>(affine->factor), static_cast<float>(affine->offset)};
    if (const auto* elu = std::get_if<ops::Elu>(&op))
        return exponentialUnit(static_cast<float>(elu->alpha));
    const auto* rectifier = std::get_if<ops::Rectifier>(&op);
    if (!rectifier || rectifier->threshold != 0)
        return std::nullopt;
    if (std::isinf(rectifier->ceiling))
        return leakyRectifier(static_cast<float>(rectifier->slope));
    if (rectifier->slope == 0)
        return cappedRectifier(static_cast<float>(rectifier->ceiling));
    return std::nullopt;
}

void addUnary(Program& program, UnaryFunction function, const View& input, const View& output)
{
    if (function == UnaryFunction::Erf)
        addElementLoop(program, {input}, output, elementwise<1>([](float x) { return errorFunction(x); }));
    else
        addEltwise(program, eltwiseOf(ops::Unary{function}).value(), input, output);
}

void addUnaryGradient(Program& program, UnaryFunction function, const View& input, const View& output,
                      const View& outputGradient, const View& inputGradient)
{
    if (function != UnaryFunction::Erf) {
        addDerivative(program, eltwiseOf(ops::Unary{function}).value(), input, output, outputGradient, inputGradient);
        return;
    }
    const View slopes = inputGradient.startsAt(outputGradient) ? program.allocate(input.layout) : inputGradient;
    addBinary(program, BinaryFunction::Multiply, input, input, slopes,
              Epilogue().scale(-1).apply(eltwise_exp).scale(erfSlopeAtZero).combine(binary_mul, outputGradient));
    program.addCopy(slopes, inputGradient);
}

void addEltwiseGradient(Program& program, const Eltwise& eltwise, const KernelTensors& tensors)
{
    addDerivative(program, eltwise, flatView(tensors.inputs[0]), flatView(tensors.output),
                  flatView(tensors.outputGradient), flatView(tensors.inputGradients[0]));
}

void addScaling(Program& program, float factor, const View& input, const View& output)
{
    if (output)
        addEltwise(program, {eltwise_linear, factor}, input, output);
}

void plan(Program& program, const ops::Unary& op, const KernelTensors& tensors)
{
    const View input = flatView(tensors.inputs[0]);
    const View output = flatView(tensors.output);
    addUnary(program, op.function, input, output);
    if (!tensors.training())
        return;
    program.beginBackward();
    addUnaryGradient(program, op.function, input, output, flatView(tensors.outputGradient),
                     flatView(tensors.inputGradients[0]));
}

void plan(Program& program, const ops::Affine& op, const KernelTensors& tensors)
{
    planEltwise(program, eltwiseOf(op).value(), tensors);
}

void plan(Program& program, const ops::Elu& op, const KernelTensors& tensors)
{
    planEltwise(program, eltwiseOf(op).value(), tensors);
}

void plan(Program& program, const ops::Rectifier& op, const KernelTensors& tensors)
{
    if (const std::optional eltwise = eltwiseOf(op)) {
        planEltwise(program, *eltwise, tensors);
        return;
    }
    const auto slope = static_cast<float>(op.slope);
    const auto threshold = static_cast<float>(op.threshold);
    const auto ceiling = static_cast<float>(op.ceiling);
    const auto value = [=](float x) {
        const float capped = x < ceiling ? x : ceiling;
        return x > threshold ? capped : slope * (x - threshold);
    };
    const View input = flatView(tensors.inputs[0]);
    addElementLoop(program, {input}, flatView(tensors.output), elementwise<1>(value));
    if (!tensors.training())
        return;

    program.beginBackward();
    const auto gradient = [=](float x, float upstream) {
        const float capped = x < ceiling ? upstream : 0;
        return x > threshold ? capped : slope * upstream;
    };
    addElementLoop(program, {input, flatView(tensors.outputGradient)}, flatView(tensors.inputGradients[0]),
                   elementwise<2>(gradient));
}

} // namespace layerbench::onednn
