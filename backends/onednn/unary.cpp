#include "backends/onednn/kernels.h"
#include "backends/onednn/steps.h"

#include <algorithm>

namespace layerbench::onednn {
namespace {

using enum dnnl::algorithm;

struct Eltwise
{
    UnaryFunction function = UnaryFunction::Identity;
    dnnl::algorithm algorithm = eltwise_linear;
    float alpha = 0;
    float beta = 0;
    /// Takes the derivative from the output, which spares working the function out again.
    dnnl::algorithm gradientFromOutput = undef;
    float factor = 1; ///< applied by a second primitive
};

constexpr std::array<Eltwise, 20> eltwises{{
    {UnaryFunction::Identity, eltwise_linear, 1},
    {UnaryFunction::Relu, eltwise_relu},
    {UnaryFunction::Relu6, eltwise_clip_v2, 0, 6},
    {UnaryFunction::LeakyRelu, eltwise_relu, leakyReluSlope},
    {UnaryFunction::Elu, eltwise_elu, 1, 0, eltwise_elu_use_dst_for_bwd},
    {UnaryFunction::Selu, eltwise_elu, seluAlpha, 0, undef, seluScale},
    {UnaryFunction::Gelu, eltwise_gelu_erf},
    {UnaryFunction::GeluTanh, eltwise_gelu_tanh},
    {UnaryFunction::Sigmoid, eltwise_logistic, 0, 0, eltwise_logistic_use_dst_for_bwd},
    {UnaryFunction::HardSigmoid, eltwise_hardsigmoid, 1.0F / 6, 0.5F},
    {UnaryFunction::Silu, eltwise_swish, 1},
    {UnaryFunction::HardSilu, eltwise_hardswish, 1.0F / 6, 0.5F},
    {UnaryFunction::Softplus, eltwise_soft_relu, 1},
    {UnaryFunction::Mish, eltwise_mish},
    {UnaryFunction::Tanh, eltwise_tanh, 0, 0, eltwise_tanh_use_dst_for_bwd},
    {UnaryFunction::Exp, eltwise_exp, 0, 0, eltwise_exp_use_dst_for_bwd},
    {UnaryFunction::Log, eltwise_log},
    {UnaryFunction::Sqrt, eltwise_sqrt, 0, 0, eltwise_sqrt_use_dst_for_bwd},
    {UnaryFunction::Square, eltwise_square},
    {UnaryFunction::Abs, eltwise_abs},
}};

const Eltwise& eltwiseOf(UnaryFunction function)
{
    const auto* found = std::ranges::find(eltwises, function, &Eltwise::function);
    if (found == eltwises.end())
        throw unsupported(Message("oneDNN has no function %1.").arg(unaryFunctionNames.of(function)));
    return *found;
}

void addEltwise(Program& program, const Eltwise& eltwise, const View& input, const View& output)
{
    // Training saves nothing, so the kernel for inference serves both.
    program.add(dnnl::eltwise_forward::primitive_desc(program.engine(), dnnl::prop_kind::forward_inference,
                                                      eltwise.algorithm, input.layout, input.layout, eltwise.alpha,
                                                      eltwise.beta, attributes()),
                {{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output.reshaped(input.shape())}});
}

void addFactor(Program& program, const Eltwise& eltwise, const View& view)
{
    if (eltwise.factor == 1)
        return;
    program.markComposed();
    addScaling(program, eltwise.factor, view, view);
}

} // namespace

void addUnary(Program& program, UnaryFunction function, const View& input, const View& output)
{
    const Eltwise& eltwise = eltwiseOf(function);
    addEltwise(program, eltwise, input, output);
    addFactor(program, eltwise, output);
}

void addUnaryGradient(Program& program, UnaryFunction function, const View& input, const View& output,
                      const View& outputGradient, const View& inputGradient)
{
    const Eltwise& eltwise = eltwiseOf(function);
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
    addFactor(program, eltwise, inputGradient);
}

void addScaling(Program& program, float factor, const View& input, const View& output)
{
    addEltwise(program, {.algorithm = eltwise_linear, .alpha = factor}, input, output);
}

dnnl::post_ops scaling(float factor)
{
    dnnl::post_ops postOps;
    postOps.append_eltwise(eltwise_linear, factor, 0);
    return postOps;
}

void plan(Program& program, const ops::Unary& op, const KernelTensors& tensors)
{
    const Shape flat{tensors.output->size()};
    const View input = denseView(tensors.inputs[0], flat);
    const View output = denseView(tensors.output, flat);
    addUnary(program, op.function, input, output);
    if (!tensors.training())
        return;
    program.beginBackward();
    addUnaryGradient(program, op.function, input, output, denseView(tensors.outputGradient, flat),
                     denseView(tensors.inputGradients[0], flat));
}

} // namespace layerbench::onednn
