/// The kernels of sums, maxima and minima along one axis.
#pragma once

#include "backends/cuda/kernels/teams.h"

namespace layerbench::cuda {

/// What is reduced: x, or for the gradient of a norm's gamma, (x - mean) * inverse deviation * y.
struct Terms
{
    Combination combine;
    float factor = 1; ///< of the result
    Array x;
    Array y;
    const float* means = nullptr; ///< one for each position of the reduced axis; null where x is not centred
    const float* inverseDeviations = nullptr;

    /// The pack's lanes are `step` positions apart.
    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE Pack<Width> at(Index offset, Index position, int step) const
    {
        const Pack<Width> left = loadPack<Element, Width>(x, offset);
        if (!y)
            return left;
        const Pack<Width> right = loadPack<Element, Width>(y, offset);
        return packFrom<Width>([&](int lane) {
            const Index own = position + Index{lane} * step;
            return (left[lane] - (means ? means[own] : 0)) * inverseDeviations[own] * right[lane];
        });
    }
};

/// From [rows, size] to [rows, parts]. Part p takes the packs p, p + parts and so on.
struct RowReducing
{
    Lines whole;
    Index parts = 1;
    Terms terms;
    Array result;

    constexpr Lines lines() const { return {whole.outer, (whole.size + parts - 1) / parts, parts}; }
    bool isPacked() const { return whole.arePackedIn({terms.x, terms.y}); }

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        Digits digits(line);
        const Index part = digits.take(static_cast<int>(parts));
        const Index first = digits.rest() * whole.size;
        const Index packs = (whole.size / Width - part + parts - 1) / parts;
        const float total = reduceOver<Width>(team, packs * Width, terms.combine, [&](Index i) {
            const Index position = part * Width + i * parts;
            return terms.at<Element, Width>(first + position, position, 1);
        });
        if (team.member() == 0)
            store<Element>(result, line, terms.factor * total);
    }
};

/// From [outer, size, inner] to [outer, parts, inner].
struct ColumnReducing : Columns
{
    Terms terms;
    Array result;

    template <typename Element, int Width, typename Team>
    LAYERBENCH_HOST_DEVICE void run(Index line, Team& team) const
    {
        Pack<Width> totals = packOf<Width>(terms.combine.neutral());
        forEachRow(team, placeOf(line), [&](Index row, Index offset) {
            const Pack<Width> pack = terms.at<Element, Width>(offset, row, 0);
            totals = packFrom<Width>([&](int lane) { return terms.combine(totals[lane], pack[lane]); });
        });
        totals = reduceLanes<Width>(team, totals, terms.combine);
        if (team.member() == 0)
            storePack<Element, Width>(result, line * Width,
                                      packFrom<Width>([&](int lane) { return terms.factor * totals[lane]; }));
    }
};

} // namespace layerbench::cuda
