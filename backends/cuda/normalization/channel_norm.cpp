#include "backends/cuda/normalization/normalization.h"

namespace layerbench::cuda {
namespace {

/// Fills in the kernel's columns and result, and gives the sums over all positions.
const float* addChannelSums(Program& program, const Lines& whole, ChannelSums kernel)
{
    static_cast<Columns&>(kernel) = columnsOf(whole, {kernel.x, kernel.upstream});
    const Lines parts{whole.outer, kernel.parts, 2 * whole.inner};
    kernel.result = program.allocateSingles({parts.count(), parts.size}).array;
    program.add(kernel);
    if (kernel.parts == 1)
        return static_cast<const float*>(kernel.result.data);
    const View sums = program.allocateSingles({parts.count()});
    addReduction(program, parts, {.x = kernel.result}, sums);
    return sums.singles();
}

} // namespace

void addOwnChannelNorm(Program& program, const Normalization& norm, Index groups)
{
    using enum BinaryFunction;
    const Lines whole{norm.input.shape[0], norm.input.shape[1], norm.input.shape[2]};
    const auto perChannel = [&] { return program.allocateSingles({whole.outer, 1, whole.inner}); };
    const Array x = norm.input.array;
    const View means = perChannel();
    const View factors = perChannel();
    ChannelGroups channels{whole, groups, norm.gamma.array, program.allocateSingles({whole.outer, groups}).singles()};
    channels.sums = addChannelSums(program, whole, {.x = x, .centers = x, .centerStride = whole.size * whole.inner});
    program.add(GroupMoments{channels, x, norm.epsilon, means.singles(), factors.singles()});
    addMap(program, Formula{norm.input}.combine(Subtract, means).combine(Multiply, factors).combine(Add, norm.beta),
           norm.output);
    if (!norm.upstream)
        return;

    program.beginBackward();
    const Array upstream = norm.upstream.array;
    const View offsets = perChannel();
    const View slopes = perChannel();
    const View gammaTerms = perChannel();
    const View betaTerms = perChannel();
    channels.sums = addChannelSums(program, whole,
                                   {.x = x, .upstream = upstream, .centers = means.array, .centerStride = whole.inner});
    program.add(GroupSlopes{channels, offsets.singles(), slopes.singles(), gammaTerms.singles(), betaTerms.singles()});
    addSum(program, betaTerms, norm.betaGradient);
    addSum(program, gammaTerms, norm.gammaGradient);
    if (!norm.inputGradient)
        return;
    // A group of one element always comes out as beta, and the kernel's difference would be all rounding.
    if (norm.input.size() == whole.outer * groups) {
        program.addClear(norm.inputGradient);
        return;
    }
    const Array result = norm.inputGradient.array;
    program.add(ChannelNormGradient{whole, widthFor({x, upstream, result}, {whole.inner}), x, upstream, result,
                                    means.array, factors.array, offsets.array, slopes.array});
}

} // namespace layerbench::cuda
