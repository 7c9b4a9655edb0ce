/// The kernels that reduce along an axis. A team of threads takes each line: `run<Element, Width>(line, team)` is
/// written for any team, whose members share out the line's packs and all get the result of reduce(). Packs are wider
/// than one element where the kernel's `isPacked()` says so.
#pragma once

#include "backends/cuda/kernels/arrays.h"
#include "core/graph/ops.h"

#include <cmath>

namespace layerbench::cuda {

enum class TeamKind { Thread, Warp, Block };

/// The team of one. The others are made of CUB's parts, and exist only on the GPU.
struct ThreadTeam
{
    static constexpr int size = 1;

    constexpr int member() const { return 0; }
    template <typename Combine>
    constexpr float reduce(float value, Combine /*combine*/)
    {
        return value;
    }
};

/// `work` gets the position of each pack.
template <int Width, typename Team, typename Work>
LAYERBENCH_HOST_DEVICE void forEachOf(const Team& team, Index count, Work work)
{
    for (Index i = Index{team.member()} * Width; i < count; i += Index{Team::size} * Width)
        work(i);
}

template <int Width, typename Lane>
LAYERBENCH_HOST_DEVICE Pack<Width> packFrom(Lane lane)
{
    Pack<Width> pack;
    LAYERBENCH_UNROLL
    for (int i = 0; i < Width; ++i)
        pack[i] = lane(i);
    return pack;
}

template <typename Element, int Width>
LAYERBENCH_HOST_DEVICE Pack<Width> loadPackOr(const Array& array, Index position, float absent)
{
    return array ? loadPack<Element, Width>(array, position) : packOf<Width>(absent);
}

struct Combination
{
    Reduction reduction = Reduction::Sum;

    LAYERBENCH_HOST_DEVICE float neutral() const
    {
        return reduction == Reduction::Maximum ? -INFINITY : reduction == Reduction::Minimum ? INFINITY : 0;
    }
    LAYERBENCH_HOST_DEVICE float operator()(float left, float right) const
    {
        return reduction == Reduction::Maximum   ? fmaxf(left, right)
               : reduction == Reduction::Minimum ? fminf(left, right)
                                                 : left + right;
    }
};

/// `terms` gives the pack at a position.
template <int Width, typename Team, typename Terms>
LAYERBENCH_HOST_DEVICE float reduceOver(Team& team, Index count, Combination combine, Terms terms)
{
    float total = combine.neutral();
    forEachOf<Width>(team, count, [&](Index i) {
        for (const float term : terms(i))
            total = combine(total, term);
    });
    return team.reduce(total, combine);
}

/// The lines along the middle axis of [outer, size, inner].
struct Lines
{
    Index outer = 1;
    Index size = 1;
    Index inner = 1;

    /// Threads that each take a line read side by side only where lines are neighbours, and need many lines.
    TeamKind team() const
    {
        if (size <= 16 || (inner >= 8 && outer * inner >= 16384))
            return TeamKind::Thread;
        return size <= 2048 ? TeamKind::Warp : TeamKind::Block;
    }
    /// Whether each line is whole packs, which start on their boundaries in all these arrays.
    bool arePackedIn(std::initializer_list<Array> arrays) const
    {
        bool fits = inner == 1 && size % packWidth == 0;
        for (const Array& array : arrays)
            fits = fits && reinterpret_cast<std::uintptr_t>(array.data) % (packWidth * bytesOf(array.type)) == 0;
        return fits;
    }
    constexpr Index count() const { return outer * inner; }
    constexpr Index firstOf(Index line) const
    {
        return inner == 1 ? line * size : line / inner * size * inner + line % inner;
    }
};

/// Numbers in single precision that belong to a tensor [outer, size, inner], and are broadcast along some of its axes.
struct Statistic
{
    const float* values = nullptr;
    std::array<Index, 3> strides{};

    constexpr float at(Index outer, Index position, Index column, float absent) const
    {
        return values ? values[outer * strides[0] + position * strides[1] + column * strides[2]] : absent;
    }
};

/// Reduces the terms (x - center) * scale * y, or their squares, to [outer, parts, inner]. Part p takes the packs
/// p, p + parts and so on: so threads read side by side however few the columns are.
struct Reducing
{
    Lines whole;
    Index parts = 1;
    Combination combine;
    float factor = 1; ///< of the result
    Array x;
    Array y;
    Statistic center;
    Statistic scale;
    bool squares = false;
    Array result;

    constexpr Lines lines() const { return {whole.outer, (whole.size + parts - 1) / parts, parts * whole.inner}; }
    bool isPacked() const { return whole.arePackedIn({x, y}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        Digits digits(line);
        const Index column = digits.take(static_cast<int>(whole.inner));
        const Index part = digits.take(static_cast<int>(parts));
        const Index outer = digits.rest();
        const Index packs = (whole.size / Width - part + parts - 1) / parts;
        const float total = reduceOver<Width>(team, packs * Width, combine, [&](Index i) {
            const Index position = part * Width + i * parts;
            const Index at = (outer * whole.size + position) * whole.inner + column;
            const Pack<Width> left = loadPack<Element, Width>(x, at);
            const Pack<Width> right = loadPackOr<Element, Width>(y, at, 1);
            return packFrom<Width>([&](int lane) {
                const float term = (left[lane] - center.at(outer, position + lane, column, 0)) *
                                   scale.at(outer, position + lane, column, 1);
                return term * (squares ? term : right[lane]);
            });
        });
        if (team.member() == 0)
            store<Element>(result, line, factor * total);
    }
};

struct SoftmaxLines
{
    Lines whole;
    float scale = 1; ///< of the input
    /// Unless this is zero, line l sees only the positions up to l modulo this.
    Index causalPeriod = 0;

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
        const Index seen = causalPeriod > 0 && line % causalPeriod < whole.size ? line % causalPeriod + 1 : whole.size;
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
