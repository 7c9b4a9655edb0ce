#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/program/kernels.h"

#include <cmath>
#include <numbers>
#include <ranges>

namespace layerbench::onednn {
namespace {

void appendEltwise(Epilogue& epilogue, const Eltwise& eltwise, Index size)
{
    using enum dnnl::algorithm;
    // Without AVX-512, oneDNN's tanh gathers from tables, and can take several times as long as 2 logistic(2 x) - 1.
    if (eltwise.algorithm == eltwise_tanh && size >= loops::fewestSharedElements &&
        dnnl::get_effective_cpu_isa() == dnnl::cpu_isa::avx2)
        epilogue.scale(2).apply(eltwise_logistic).apply(eltwise_linear, 2, -1);
    else
        epilogue.apply(eltwise.algorithm, eltwise.alpha, eltwise.beta).scale(eltwise.factor);
}

/// Appends an op that reads `before`, if it can be a post-op. In training, its gradient must need no tensor of the
/// chain but the last, since the others are never written.
bool appendPostOp(Epilogue& epilogue, const BoundOp& link, const Tensor* before, bool isLast)
{
    const KernelTensors& tensors = link.tensors;
    if (const std::optional eltwise = eltwiseOf(link.op)) {
        appendEltwise(epilogue, *eltwise, before->size());
        return !tensors.training() || eltwise->isLinear() ||
               (isLast && eltwise->gradientFromOutput != dnnl::algorithm::undef);
    }

    const auto* binary = std::get_if<ops::Binary>(&link.op);
    if (!binary || tensors.output->size() != before->size())
        return false;
    const bool isLeft = tensors.inputs[0] == before;
    const Tensor* other = tensors.inputs[isLeft ? 1 : 0];
    if ((other->size() != before->size() && other->size() != 1) ||
        (!isLeft && binary->function == BinaryFunction::Divide))
        return false;
    if (&hostBuffer(*other) == &hostBuffer(*tensors.output)) {
        epilogue.accumulate();
        return true;
    }
    const bool subtracts = binary->function == BinaryFunction::Subtract;
    epilogue.combine(algorithmOf(binary->function), denseView(other, {other->size()}));
    epilogue.scale(subtracts && !isLeft ? -1 : 1);
    return !tensors.training() || subtracts || binary->function == BinaryFunction::Add;
}

void addPostOpGradient(Program& program, const BoundOp& link)
{
    if (const std::optional eltwise = eltwiseOf(link.op))
        addEltwiseGradient(program, *eltwise, link.tensors);
    else
        addBinaryGradients(program, std::get<ops::Binary>(link.op).function, link.tensors);
}

bool isAffine(const Op& op, double factor, double offset)
{
    const auto* affine = std::get_if<ops::Affine>(&op);
    return affine && std::abs(affine->factor - factor) < 1e-7 && affine->offset == offset;
}

/// Whether the chain spells out x * (erf(x / sqrt(2)) + 1) / 2, for which oneDNN has one kernel.
bool isSpelledOutGelu(std::span<const BoundOp> chain)
{
    if (chain.size() != 5)
        return false;
    const auto* unary = std::get_if<ops::Unary>(&chain[1].op);
    const auto* binary = std::get_if<ops::Binary>(&chain[3].op);
    return isAffine(chain[0].op, 1 / std::numbers::sqrt2, 0) && unary && unary->function == UnaryFunction::Erf &&
           isAffine(chain[2].op, 1, 1) && binary && binary->function == BinaryFunction::Multiply &&
           std::ranges::count(chain[3].tensors.inputs, chain[0].tensors.inputs[0]) == 1 &&
           isAffine(chain[4].op, 0.5, 0);
}

/// The input has two gradients, through the product and through erf, and the one kernel gives their sum.
bool planGelu(Program& program, std::span<const BoundOp> chain)
{
    KernelTensors tensors = chain.front().tensors;
    tensors.output = chain.back().tensors.output;
    tensors.outputGradient = chain.back().tensors.outputGradient;
    if (tensors.training()) {
        // Otherwise an op beyond the chain reads the input too.
        if (!chain[3].gradientSums.empty())
            return false;
        program.takeOver(chain.front().gradientSums.at(0));
        tensors.inputGradients[0] = chain.front().gradientSums[0].tensors.output;
    }
    plan(program, ops::Unary{UnaryFunction::Gelu}, tensors);
    return true;
}

} // namespace

bool planFused(Program& program, std::span<const BoundOp> chain)
{
    if (isSpelledOutGelu(chain))
        return planGelu(program, chain);

    Epilogue epilogue;
    KernelTensors tensors = chain.front().tensors;
    for (const BoundOp& link : chain.subspan(1)) {
        if (link.tensors.training() != tensors.training() ||
            !appendPostOp(epilogue, link, tensors.output, &link == &chain.back()))
            return false;
        tensors.output = link.tensors.output;
    }
    if (tensors.output->shape() != chain.front().tensors.output->shape())
        return false;

    const auto planWithPostOps = [&](const auto& op) {
        if constexpr (requires { plan(program, op, tensors, epilogue); }) {
            if (tensors.training()) {
                program.beginBackward();
                for (const BoundOp& link : std::views::reverse(chain.subspan(1)))
                    addPostOpGradient(program, link);
                program.beginForward();
            }
            plan(program, op, tensors, epilogue);
            // A reference kernel takes any post-op, and is far slower than two fast kernels.
            return !program.usesReference();
        }
        return false;
    };
    try {
        return std::visit(planWithPostOps, chain.front().op);
    } catch (const dnnl::error& error) {
        if (error.status != dnnl_unimplemented)
            throw;
        return false;
    }
}

} // namespace layerbench::onednn
