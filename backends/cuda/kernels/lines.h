/// The kernels that reduce along an axis. A team of threads takes each line: `run<Element>(line, team)` is written for
/// any team, whose members share out forEach() and all get the result of reduce().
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

template <typename Team, typename Work>
LAYERBENCH_HOST_DEVICE void forEachOf(const Team& team, Index count, Work work)
{
    for (Index i = team.member(); i < count; i += Team::size)
        work(i);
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

template <typename Team, typename Term>
LAYERBENCH_HOST_DEVICE float reduceOver(Team& team, Index count, Combination combine, Term term)
{
    float total = combine.neutral();
    forEachOf(team, count, [&](Index i) { total = combine(total, term(i)); });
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

/// Reduces the terms (x - center) * scale * y, or their squares, to [outer, parts, inner]. Part p takes the positions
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

    template <typename Element, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        Digits digits(line);
        const Index column = digits.take(static_cast<int>(whole.inner));
        const Index part = digits.take(static_cast<int>(parts));
        const Index outer = digits.rest();
        const float total = reduceOver(team, (whole.size - part + parts - 1) / parts, combine, [&](Index i) {
            const Index position = part + i * parts;
            const Index at = (outer * whole.size + position) * whole.inner + column;
            const float term =
                (load<Element>(x, at) - center.at(outer, position, column, 0)) * scale.at(outer, position, column, 1);
            return term * (squares ? term : loadOr<Element>(y, at, 1));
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

    template <typename Element, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const Index first = whole.firstOf(line);
        const Index seen = causalPeriod > 0 && line % causalPeriod < whole.size ? line % causalPeriod + 1 : whole.size;
        const auto score = [&](Index i) { return scale * load<Element>(input, first + i * whole.inner); };
        const float largest = reduceOver(team, seen, {Reduction::Maximum}, score);
        const float share = 1 / reduceOver(team, seen, {}, [&](Index i) { return expf(score(i) - largest); });
        forEachOf(team, whole.size, [&](Index i) {
            store<Element>(result, first + i * whole.inner, i < seen ? expf(score(i) - largest) * share : 0);
        });
    }
};

/// The result may be the upstream gradient.
struct SoftmaxGradient : SoftmaxLines
{
    Array output;
    Array upstream;
    Array result;

    template <typename Element, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        const Index first = whole.firstOf(line);
        const auto of = [&](const Array& array, Index i) { return load<Element>(array, first + i * whole.inner); };
        const float mean = reduceOver(team, whole.size, {}, [&](Index i) { return of(output, i) * of(upstream, i); });
        forEachOf(team, whole.size, [&](Index i) {
            store<Element>(result, first + i * whole.inner, scale * of(output, i) * (of(upstream, i) - mean));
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

    template <typename Element, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const auto x = [&](Index i) { return load<Element>(input, row * size + i); };
        const float mean = means ? reduceOver(team, size, {}, x) / static_cast<float>(size) : 0;
        const float squares = reduceOver(team, size, {}, [&](Index i) { return (x(i) - mean) * (x(i) - mean); });
        const float inverse = 1 / sqrtf(weight * squares + epsilon);
        forEachOf(team, size, [&](Index i) {
            store<Element>(result, row * size + i,
                           (x(i) - mean) * inverse * loadOr<Element>(gamma, i, 1) + loadOr<Element>(beta, i, 0));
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

    template <typename Element, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const float mean = means ? means[row] : 0;
        const float inverse = inverseDeviations[row];
        const auto normalized = [&](Index i) { return (load<Element>(input, row * size + i) - mean) * inverse; };
        const auto scaled = [&](Index i) {
            return load<Element>(upstream, row * size + i) * loadOr<Element>(gamma, i, 1);
        };
        const float offset = means ? weight * reduceOver(team, size, {}, scaled) : 0;
        const float slope = weight * reduceOver(team, size, {}, [&](Index i) { return scaled(i) * normalized(i); });
        // A centred row of one element always comes out as beta, and the difference would be all rounding.
        const float factor = means && size == 1 ? 0 : inverse;
        forEachOf(team, size, [&](Index i) {
            store<Element>(result, row * size + i, factor * (scaled(i) - offset - normalized(i) * slope));
        });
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

    template <typename Element, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index row, Team& team) const
    {
        const auto differs = [&](Index i) { return load<Element>(x, row * size + i) == value ? 0.0F : 1.0F; };
        const bool isKept = differs(0) > 0 || reduceOver(team, size, {Reduction::Maximum}, differs) > 0;
        forEachOf(team, size, [&](Index i) {
            store<Element>(result, row * size + i, isKept ? load<Element>(source, row * size + i) : 0);
        });
    }
};

} // namespace layerbench::cuda
