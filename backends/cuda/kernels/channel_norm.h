/// The kernels of a norm over groups of channels, for [examples, positions, channels]. One pass through the tensors
/// gives two sums per channel, from which a small kernel works out what a second pass applies.
#pragma once

#include "backends/cuda/kernels/teams.h"

namespace layerbench::cuda {

/// With d = x - center, and u the upstream gradient or else d: the sums of u and of u d over the positions.
struct ChannelSums : Columns
{
    Array x;
    Array upstream;
    Array centers; ///< one for each channel of each example
    Index centerStride = 0;
    Array result; ///< [examples, parts, 2, channels], in single precision

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const Place place = placeOf(line);
        const Pack<Width> center = loadPack<Element, Width>(centers, place.outer * centerStride + place.column);
        Pack<Width> firsts{};
        Pack<Width> seconds{};
        forEachRow(team, place, [&](Index /*row*/, Index offset) {
            Pack<Width> d = loadPack<Element, Width>(x, offset);
            addScaled<Width>(d, -1, center);
            const Pack<Width> u = upstream ? loadPack<Element, Width>(upstream, offset) : d;
            addScaled<Width>(firsts, 1, u);
            seconds = packFrom<Width>([&](int lane) { return seconds[lane] + u[lane] * d[lane]; });
        });
        firsts = reduceLanes<Width>(team, firsts);
        seconds = reduceLanes<Width>(team, seconds);
        if (team.member() != 0)
            return;
        const Index at = (place.outer * parts + place.part) * 2 * whole.inner + place.column;
        storePack<float, Width>(result, at, firsts);
        storePack<float, Width>(result, at + whole.inner, seconds);
    }
};

/// Each line is one group of one example. The arrays of plain floats are [examples, channels], unless they say so.
struct ChannelGroups
{
    Lines whole;
    Index groups = 1;
    Array gamma;
    float* inverseDeviations = nullptr; ///< [examples, groups]
    const float* sums = nullptr;        ///< [examples, 2, channels]

    struct Channel
    {
        Index example = 0;
        Index number = 0;
        Index at = 0; ///< within [examples, channels]
        float firstSum = 0;
        float secondSum = 0;
    };

    constexpr Index groupSize() const { return whole.inner / groups; }
    constexpr Lines lines() const { return {whole.outer * groups, groupSize()}; }

    constexpr Channel channelOf(Index line, Index member) const
    {
        const Index at = line * groupSize() + member;
        Digits digits(at);
        const Index number = digits.take(static_cast<int>(whole.inner));
        const float* own = sums + at + digits.rest() * whole.inner;
        return {digits.rest(), number, at, own[0], own[whole.inner]};
    }

    template <typename Team, typename Figure>
    LAYERBENCH_HOST_DEVICE float meanOver(Index line, Team& team, Figure figure) const
    {
        const auto figureAt = [&](Index i) { return Pack<1>{figure(channelOf(line, i))}; };
        return reduceOver<1>(team, groupSize(), {}, figureAt) / static_cast<float>(groupSize());
    }
};

/// From sums that were centred on each channel's first element, so that a large mean costs no digits.
struct GroupMoments : ChannelGroups
{
    Array x;
    float epsilon = 0;
    float* means = nullptr;
    float* factors = nullptr; ///< gamma over the deviation

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const auto positions = static_cast<float>(whole.size);
        const auto meanOf = [&](const Channel& channel) {
            return load<Element>(x, channel.example * whole.size * whole.inner + channel.number) +
                   channel.firstSum / positions;
        };
        const float mean = meanOver(line, team, meanOf);
        const float variance = meanOver(line, team, [&](const Channel& channel) {
            const float shift = channel.firstSum / positions;
            const float distance = meanOf(channel) - mean;
            return fmaxf(channel.secondSum / positions - shift * shift, 0) + distance * distance;
        });
        const float inverse = 1 / sqrtf(variance + epsilon);
        forEachOf<1>(team, groupSize(), [&](Index i) {
            const Channel channel = channelOf(line, i);
            means[channel.at] = mean;
            factors[channel.at] = inverse * loadOr<Element>(gamma, channel.number, 1);
        });
        if (team.member() == 0)
            inverseDeviations[line] = inverse;
    }
};

/// From sums that were centred on the means. With g = gamma * upstream and n = (x - mean) / deviation, x gets
/// (g - mean of g - n * mean of g n) / deviation, which is factor * upstream - offset - slope * (x - mean).
struct GroupSlopes : ChannelGroups
{
    float* offsets = nullptr;
    float* slopes = nullptr;
    float* gammaTerms = nullptr;
    float* betaTerms = nullptr;

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const float inverse = inverseDeviations[line];
        const auto weightOf = [&](const Channel& channel) {
            return inverse * loadOr<Element>(gamma, channel.number, 1) / static_cast<float>(whole.size);
        };
        const float offset = meanOver(line, team, [&](const Channel& each) { return weightOf(each) * each.firstSum; });
        const float slope = meanOver(line, team, [&](const Channel& each) { return weightOf(each) * each.secondSum; });
        forEachOf<1>(team, groupSize(), [&](Index i) {
            const Channel channel = channelOf(line, i);
            offsets[channel.at] = offset;
            slopes[channel.at] = slope * inverse * inverse;
            gammaTerms[channel.at] = inverse * channel.secondSum;
            betaTerms[channel.at] = channel.firstSum;
        });
    }
};

/// The last four arrays are those of GroupMoments and GroupSlopes.
struct ChannelNormGradient
{
    Lines whole;
    int width = 1;
    Array x;
    Array upstream;
    Array result;
    Array means;
    Array factors;
    Array offsets;
    Array slopes;

    Index count() const { return whole.count() * whole.size / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Index at = thread * Width;
        Digits digits(at);
        const Index channel = digits.take(static_cast<int>(whole.inner));
        digits.take(static_cast<int>(whole.size));
        const Index own = digits.rest() * whole.inner + channel;
        const Pack<Width> input = loadPack<Element, Width>(x, at);
        const Pack<Width> g = loadPack<Element, Width>(upstream, at);
        const Pack<Width> mean = loadPack<float, Width>(means, own);
        const Pack<Width> factor = loadPack<float, Width>(factors, own);
        const Pack<Width> offset = loadPack<float, Width>(offsets, own);
        const Pack<Width> slope = loadPack<float, Width>(slopes, own);
        storePack<Element, Width>(result, at, packFrom<Width>([&](int i) {
                                      return factor[i] * g[i] - offset[i] - slope[i] * (input[i] - mean[i]);
                                  }));
    }
};

} // namespace layerbench::cuda
