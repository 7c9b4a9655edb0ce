#include "backends/cuda/normalization.h"

namespace layerbench::cuda {
namespace {

/// Makes the numbers that a norm has for each channel of each example: [examples, 1, channels], in single precision.
class ChannelValues
{
public:
    ChannelValues(Program& program, const View& input, Index groups)
        : m_program(program), m_lines{input.shape[0], input.shape[1], input.shape[2]}, m_groups(groups)
    {
    }

    View computed(const Formula& formula) const
    {
        View values = allocate();
        addMap(m_program, formula, values);
        return values;
    }

    /// Over the positions, of the terms that the kernel describes.
    View summed(Reducing kernel, const View& centers = {}, const View& scales = {}) const
    {
        kernel.whole = m_lines;
        kernel.center = {centers.singles(), {m_lines.inner, 0, 1}};
        kernel.scale = {scales.singles(), {m_lines.inner, 0, 1}};
        View sums = allocate();
        addReduction(m_program, kernel, sums);
        return sums;
    }

    /// From sums over the positions: each channel gets the mean over all elements of its group.
    View groupMeans(const View& sums) const
    {
        const Shape grouped{m_lines.outer * m_groups, m_lines.inner / m_groups};
        const View means = m_program.allocateSingles({grouped[0], 1});
        addSum(m_program, sums.reshaped(grouped), means, 1 / static_cast<float>(m_lines.size * grouped[1]));
        if (grouped[1] == 1)
            return means.reshaped(sums.shape);
        View spread = allocate();
        addMap(m_program, {means}, spread.reshaped(grouped));
        return spread;
    }

private:
    View allocate() const { return m_program.allocateSingles({m_lines.outer, 1, m_lines.inner}); }

    Program& m_program;
    Lines m_lines;
    Index m_groups;
};

} // namespace

void addOwnChannelNorm(Program& program, const Normalization& norm, Index groups)
{
    using enum BinaryFunction;
    const ChannelValues channels(program, norm.input, groups);
    const Array x = norm.input.array;
    const View means = channels.groupMeans(channels.summed({.x = x}));
    const View variances = channels.groupMeans(channels.summed({.x = x, .squares = true}, means));
    const View inverses =
        channels.computed(Formula{variances}.apply({.kind = Link::Kind::InverseRoot, .a = norm.epsilon}));
    addMap(program,
           Formula{norm.input}
               .combine(Subtract, means)
               .combine(Multiply, inverses)
               .combine(Multiply, norm.gamma)
               .combine(Add, norm.beta),
           norm.output);
    if (!norm.upstream)
        return;

    program.beginBackward();
    const View betaTerms = channels.summed({.x = norm.upstream.array});
    const View gammaTerms = channels.summed({.x = x, .y = norm.upstream.array}, means, inverses);
    addSum(program, betaTerms, norm.betaGradient);
    addSum(program, gammaTerms, norm.gammaGradient);
    if (!norm.inputGradient)
        return;
    // A group of one element always comes out as beta, and the difference below would be all rounding.
    if (norm.input.size() == norm.input.shape[0] * groups) {
        program.addClear(norm.inputGradient);
        return;
    }

    // With g = gamma * upstream and n = (x - mean) / deviation, x gets (g - mean of g - n * mean of g n) / deviation.
    const auto meanWithGamma = [&](const View& terms) {
        return channels.groupMeans(channels.computed(Formula{terms}.combine(Multiply, norm.gamma)));
    };
    const View offsets = meanWithGamma(betaTerms);
    const View slopes = meanWithGamma(gammaTerms);
    const View scaled = norm.gamma ? program.allocateSingles(norm.input.shape) : norm.upstream;
    if (norm.gamma)
        addMap(program, Formula{norm.upstream}.combine(Multiply, norm.gamma), scaled);
    Formula gradient{norm.input};
    gradient.combine(Subtract, means).combine(Multiply, inverses).combine(Multiply, slopes).combine(Add, offsets);
    addMap(program, gradient.combine(Subtract, scaled).combine(Multiply, inverses).affine(-1), norm.inputGradient);
}

} // namespace layerbench::cuda
