#include "backends/cuda/program/steps.h"

namespace layerbench::cuda {
namespace {

bool fitsPacks(const Walk& walk, const std::vector<View>& views, int width)
{
    if (walk.shape().empty())
        return false;
    for (std::size_t i = 0; i < views.size(); ++i) {
        Shape multiples = walk.strides(i);
        const Index innermost = std::exchange(multiples.back(), walk.shape().back());
        if (innermost != 0 && (innermost != 1 || widthFor({views[i].array}, multiples, width) == 1))
            return false;
    }
    return true;
}

/// Fills in the chain, and gives the upstream gradient as that walks through it.
Strided bindChain(Chain& chain, DataType type, const Formula& formula, const View& result, const View& upstream = {})
{
    std::vector views{result, upstream, formula.source};
    for (const auto& [link, operand] : formula.links)
        views.push_back(operand);
    std::vector<Shape> strides(views.size());
    std::ranges::transform(views, strides.begin(), [&](const View& view) { return view.stridesIn(result.shape); });
    const Walk walk(result.shape, strides);

    chain.axes = walk.axes();
    const int widest = chain.axes.rank <= flatRank ? widestAccessBytes / static_cast<int>(bytesOf(type)) : packWidth;
    chain.width = fitsPacks(walk, views, widest) ? widest : fitsPacks(walk, views, packWidth) ? packWidth : 1;
    chain.result = walk.strided(0, result.array);
    chain.source = walk.strided(2, formula.source.array);
    chain.length = static_cast<int>(formula.links.size());
    for (std::size_t i = 0; i < formula.links.size(); ++i) {
        chain.links.at(i) = formula.links[i].first;
        chain.operands.at(i) = walk.strided(3 + i, views[3 + i].array);
    }
    return walk.strided(1, upstream.array);
}

/// The derivative as a formula, where it needs no value of the chain, and so reads less than the chain does.
std::optional<Formula> plainGradient(const Formula& formula, int wanted, const View& upstream)
{
    Formula gradient{upstream};
    for (int number = std::max(wanted, 0); number < std::ssize(formula.links); ++number) {
        const auto& [link, operand] = formula.links[number];
        const bool isBinary = link.kind == Link::Kind::Binary;
        if (link.kind == Link::Kind::Affine)
            gradient.affine(link.a);
        else if (isBinary && link.binary == BinaryFunction::Subtract)
            gradient.affine((number == wanted) == link.isSwapped ? 1 : -1);
        else if (isBinary && link.binary == BinaryFunction::Multiply && (number != wanted || number == 0))
            gradient.combine(BinaryFunction::Multiply, number == wanted ? formula.source : operand);
        else if (!isBinary || link.binary != BinaryFunction::Add)
            return std::nullopt;
    }
    return gradient;
}

} // namespace

Formula& Formula::apply(const Link& link, const View& operand)
{
    links.emplace_back(link, operand);
    return *this;
}

Formula& Formula::combine(BinaryFunction function, const View& operand)
{
    return operand ? apply({.kind = Link::Kind::Binary, .binary = function}, operand) : *this;
}

Formula& Formula::affine(float factor, float offset)
{
    return factor == 1 && offset == 0 ? *this : apply({.kind = Link::Kind::Affine, .a = factor, .b = offset});
}

void addMap(Program& program, const Formula& formula, const View& result)
{
    if (!result)
        return;
    Map kernel;
    bindChain(kernel, program.context().dataType(), formula, result);
    program.add(kernel);
}

void addMapGradient(Program& program, const Formula& formula, int wanted, const View& upstream, const View& gradient)
{
    if (!gradient)
        return;
    const std::optional<Formula> plain = plainGradient(formula, wanted, upstream);
    if (plain && plain->links.empty()) {
        addSum(program, upstream, gradient);
        return;
    }
    const bool isSummed = gradient.size() != upstream.size();
    const View terms = isSummed ? program.allocateSingles(upstream.shape) : gradient.reshaped(upstream.shape);
    if (plain) {
        addMap(program, *plain, terms);
    } else {
        MapGradient kernel;
        kernel.wanted = wanted;
        kernel.upstream = bindChain(kernel, program.context().dataType(), formula, terms, upstream);
        program.add(kernel);
    }
    if (isSummed)
        addSum(program, terms, gradient);
}

} // namespace layerbench::cuda
