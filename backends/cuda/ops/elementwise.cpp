#include "backends/cuda/program/ops.h"

namespace layerbench::cuda {
namespace {

std::optional<Link> linkOf(const Op& op)
{
    using Kind = Link::Kind;
    const auto single = [](double number) { return static_cast<float>(number); };
    if (const auto* unary = std::get_if<ops::Unary>(&op))
        return Link{.unary = unary->function};
    if (const auto* affine = std::get_if<ops::Affine>(&op))
        return Link{.kind = Kind::Affine, .a = single(affine->factor), .b = single(affine->offset)};
    if (const auto* rectifier = std::get_if<ops::Rectifier>(&op))
        return Link{.kind = Kind::Rectifier,
                    .a = single(rectifier->slope),
                    .b = single(rectifier->threshold),
                    .c = single(rectifier->ceiling)};
    if (const auto* elu = std::get_if<ops::Elu>(&op))
        return Link{.kind = Kind::Elu, .a = single(elu->alpha)};
    if (const auto* binary = std::get_if<ops::Binary>(&op))
        return Link{.kind = Kind::Binary, .binary = binary->function};
    return std::holds_alternative<ops::ParametricRelu>(op) ? std::optional(Link{.kind = Kind::ParametricRelu})
                                                           : std::nullopt;
}

/// Which input of an op of the tail does not come down the chain.
std::size_t operandOf(const Tensor* first, Tail tail, std::size_t number)
{
    const Tensor* before = number == 0 ? first : tail[number - 1].tensors.output;
    return tail[number].tensors.inputs[0] == before ? 1 : 0;
}

/// The ops of a tail, applied to the source. `first` is the tensor that the source stands for.
Formula formulaOf(const View& source, const Tensor* first, Tail tail)
{
    Formula formula{source};
    for (std::size_t number = 0; number < tail.size(); ++number) {
        const std::size_t operand = operandOf(first, tail, number);
        Link link = linkOf(tail[number].op).value();
        link.isSwapped = operand == 0;
        formula.apply(link, viewAt(tail[number].tensors.inputs, operand));
    }
    return formula;
}

/// Writes the gradients of the tail's other operands, and that of the formula's source.
void addTailGradients(Program& program, const Formula& formula, const Tensor* first, Tail tail,
                      const View& sourceGradient)
{
    const View upstream = viewOf(tail.back().tensors.outputGradient);
    addMapGradient(program, formula, -1, upstream, sourceGradient);
    for (std::size_t number = 0; number < tail.size(); ++number) {
        addMapGradient(program, formula, static_cast<int>(formula.links.size() - tail.size() + number), upstream,
                       viewAt(tail[number].tensors.inputGradients, operandOf(first, tail, number)));
    }
}

} // namespace

bool isElementwise(const Op& op)
{
    return linkOf(op).has_value();
}

std::optional<UnaryFunction> activationOf(Tail tail)
{
    if (tail.size() != 1)
        return std::nullopt;
    if (const auto* unary = std::get_if<ops::Unary>(&tail[0].op))
        return unary->function;
    const auto* rectifier = std::get_if<ops::Rectifier>(&tail[0].op);
    const bool isRelu =
        rectifier && rectifier->slope == 0 && rectifier->threshold == 0 && std::isinf(rectifier->ceiling);
    return isRelu ? std::optional(UnaryFunction::Relu) : std::nullopt;
}

void addReluGradient(Program& program, const KernelTensors& head, Tail tail)
{
    if (!head.training())
        return;
    program.beginBackward();
    addTailGradients(program, formulaOf(viewOf(tail.back().tensors.output), head.output, tail), head.output, tail,
                     viewOf(head.outputGradient));
}

void addBiasAndTail(Program& program, const KernelTensors& head, const View& bias, Tail tail)
{
    const View sums = viewOf(head.output);
    Formula formula = formulaOf(sums, head.output, tail);
    if (bias)
        formula.links.insert(formula.links.begin(), {{.kind = Link::Kind::Binary}, bias});
    if (!formula.links.empty())
        addMap(program, formula, tail.empty() ? sums : viewOf(tail.back().tensors.output));
    if (!head.training() || tail.empty())
        return;
    program.beginBackward();
    addTailGradients(program, formula, head.output, tail, viewOf(head.outputGradient));
}

void planElementwise(Program& program, Tail chain)
{
    const Tensor* first = chain.front().tensors.inputs[0];
    const Formula formula = formulaOf(viewOf(first), first, chain);
    const View output = viewOf(chain.back().tensors.output);
    const auto withOwnKernel = [&] { addMap(program, formula, output); };
    // The roof of a GPU's bandwidth is the time of this op, so it must not rest on our kernel alone.
    if (activationOf(chain) == UnaryFunction::Identity)
        program.addFastest(
            {[&] { addTransfer(program, formula.source, output, cudaMemcpyDeviceToDevice); }, withOwnKernel});
    else
        withOwnKernel();
    if (!chain.back().tensors.training())
        return;
    program.beginBackward();
    addTailGradients(program, formula, first, chain, viewAt(chain.front().tensors.inputGradients, 0));
}

} // namespace layerbench::cuda
