/// The kernels that reduce each line and then go through it again: softmax, the norms of rows, and masking. Packs are
/// wider than one element where the kernel's `isPacked()` says so.
#pragma once

#include "backends/cuda/kernels/teams.h"

namespace layerbench::cuda {

struct SoftmaxLines
{
    Lines whole;
    float scale = 1; ///< of the input
    /// Unless this is zero, line l sees only the positions up to l modulo this, and `context` more.
    Index causalPeriod = 0;
    Index context = 0;

    constexpr Lines lines() const { return whole; }
};

/// The result may be the input.
struct Softmax : SoftmaxLines
{
    Array input;
    Array result;

    bool isPacked() const { return whole.arePackedIn({input, result}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const Index first = whole.firstOf(line);
        const Index last = causalPeriod > 0 ? context + line % causalPeriod : whole.size;
        const Index seen = last < whole.size ? last + 1 : whole.size;
        const auto scores = [&](Index i) {
            const Pack<Width> x = loadPack<Element, Width>(input, first + i * whole.inner);
            return packFrom<Width>([&](int lane) { return i + lane < seen ? scale * x[lane] : -INFINITY; });
        };
        const float largest = reduceOver<Width>(team, seen, {Reduction::Maximum}, scores);
        const auto powers = [&](Index i, float factor) {
            const Pack<Width> x = scores(i);
            return packFrom<Width>([&](int lane) { return expf(x[lane] - largest) * factor; });
        };
        const float share = 1 / reduceOver<Width>(team, seen, {}, [&](Index i) { return powers(i, 1); });
        forEachOf<Width>(team, whole.size, [&](Index i) {
            storePack<Element, Width>(result, first + i * whole.inner, powers(i, share));
        });
    }
};

/// The result may be the upstream gradient.
struct SoftmaxGradient : SoftmaxLines
{
    Array output;
    Array upstream;
    Array result;

    bool isPacked() const { return whole.arePackedIn({output, upstream, result}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const Index first = whole.firstOf(line);
        const auto products = [&](Index i, float offset, float factor) {
            const Pack<Width> y = loadPack<Element, Width>(output, first + i * whole.inner);
            const Pack<Width> g = loadPack<Element, Width>(upstream, first + i * whole.inner);
            return packFrom<Width>([&](int lane) { return factor * y[lane] * (g[lane] - offset); });
        };
        const float mean = reduceOver<Width>(team, whole.size, {}, [&](Index i) { return products(i, 0, 1); });
        forEachOf<Width>(team, whole.size, [&](Index i) {
            storePack<Element, Width>(result, first + i * whole.inner, products(i, mean, scale));
        });
    }
};

struct NormalizedRows
{
    Index rows = 1;
    Index size = 1;
    float weight = 1; ///< of each square in the variance
    float epsilon = 0;
    Array input;
    Array gamma;
    float* means = nullptr; ///< null where rows are not centred
    float* inverseDeviations = nullptr;

    constexpr Lines lines() const { return {rows, size}; }
};

struct RowNorm : NormalizedRows
{
    Array beta;
    Array result;

    bool isPacked() const { return lines().arePackedIn({input, gamma, beta, result}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const auto elements = [&](Index i) { return loadPack<Element, Width>(input, row * size + i); };
        const float mean = means ? reduceOver<Width>(team, size, {}, elements) / static_cast<float>(size) : 0;
        const float squares = reduceOver<Width>(team, size, {}, [&](Index i) {
            const Pack<Width> x = elements(i);
            return packFrom<Width>([&](int lane) { return (x[lane] - mean) * (x[lane] - mean); });
        });
        const float inverse = 1 / sqrtf(weight * squares + epsilon);
        forEachOf<Width>(team, size, [&](Index i) {
            const Pack<Width> x = elements(i);
            const Pack<Width> factors = loadPackOr<Element, Width>(gamma, i, 1);
            const Pack<Width> offsets = loadPackOr<Element, Width>(beta, i, 0);
            storePack<Element, Width>(result, row * size + i, packFrom<Width>([&](int lane) {
                                          return (x[lane] - mean) * inverse * factors[lane] + offsets[lane];
                                      }));
        });
        if (team.member() != 0)
            return;
        inverseDeviations[row] = inverse;
        if (means)
            means[row] = mean;
    }
};

struct RowNormGradient : NormalizedRows
{
    Array upstream;
    Array result;

    bool isPacked() const { return lines().arePackedIn({input, gamma, upstream, result}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const float mean = means ? means[row] : 0;
        const float inverse = inverseDeviations[row];
        const auto scaled = [&](Index i) {
            const Pack<Width> g = loadPack<Element, Width>(upstream, row * size + i);
            const Pack<Width> factors = loadPackOr<Element, Width>(gamma, i, 1);
            return packFrom<Width>([&](int lane) { return g[lane] * factors[lane]; });
        };
        // Of the scaled gradient and the normalized input.
        const auto combined = [&](Index i, auto combine) {
            const Pack<Width> g = scaled(i);
            const Pack<Width> x = loadPack<Element, Width>(input, row * size + i);
            return packFrom<Width>([&](int lane) { return combine(g[lane], (x[lane] - mean) * inverse); });
        };
        const float offset = means ? weight * reduceOver<Width>(team, size, {}, scaled) : 0;
        const float slope = weight * reduceOver<Width>(team, size, {}, [&](Index i) {
                                return combined(i, [](float g, float n) { return g * n; });
                            });
        // A centred row of one element always comes out as beta, and the difference would be all rounding.
        const float factor = means && size == 1 ? 0 : inverse;
        const auto gradient = [&](float g, float n) { return factor * (g - offset - n * slope); };
        forEachOf<Width>(team, size,
                         [&](Index i) { storePack<Element, Width>(result, row * size + i, combined(i, gradient)); });
    }
};

/// Copies the source, but with zeros for the rows in which x is all `value`.
struct RowMasking
{
    Index rows = 1;
    Index size = 1;
    float value = 0;
    Array x;
    Array source;
    Array result;

    constexpr Lines lines() const { return {rows, size}; }
    bool isPacked() const { return lines().arePackedIn({x, source, result}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const auto differences = [&](Index i) {
            const Pack<Width> pack = loadPack<Element, Width>(x, row * size + i);
            return packFrom<Width>([&](int lane) { return pack[lane] == value ? 0.0F : 1.0F; });
        };
        const bool isKept =
            differences(0)[0] > 0 || reduceOver<Width>(team, size, {Reduction::Maximum}, differences) > 0;
        forEachOf<Width>(team, size, [&](Index i) {
            storePack<Element, Width>(result, row * size + i,
                                      isKept ? loadPack<Element, Width>(source, row * size + i) : packOf<Width>(0));
        });
    }
};

} // namespace layerbench::cuda
