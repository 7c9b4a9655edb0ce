/// The kernels that pool and enlarge images [batch, depth, height, width, channels]. Each thread gathers all that its
/// pack of channels needs, also in the gradients, so that none adds to another's result.
#pragma once

#include "backends/cuda/kernels/arrays.h"

#include <cmath>

namespace layerbench::cuda {

using Voxel = std::array<int, 3>;

struct Images
{
    Array array;
    int batch = 1;
    Voxel sizes{1, 1, 1};
    int channels = 1;

    struct Place
    {
        int example = 0;
        Voxel voxel{};
        int channel = 0;
    };

    Index count() const { return Index{batch} * sizes[0] * sizes[1] * sizes[2] * channels; }

    LAYERBENCH_HOST_DEVICE Place placeOf(Index position) const
    {
        Digits digits(position);
        Place place;
        place.channel = digits.take(channels);
        LAYERBENCH_UNROLL
        for (int axis = 2; axis >= 0; --axis)
            place.voxel[axis] = digits.take(sizes[axis]);
        place.example = digits.rest();
        return place;
    }

    /// Of the place's example and channel, at another voxel.
    LAYERBENCH_HOST_DEVICE int positionOf(const Place& place, const Voxel& voxel) const
    {
        return (((place.example * sizes[0] + voxel[0]) * sizes[1] + voxel[1]) * sizes[2] + voxel[2]) * channels +
               place.channel;
    }
};

/// Positions along one axis.
struct Stretch
{
    int first = 0;
    int end = 0;
    int step = 1;
};

template <typename StretchOf, typename Work>
LAYERBENCH_HOST_DEVICE void forEachVoxel(StretchOf stretchOf, Work work)
{
    const Stretch planes = stretchOf(0);
    const Stretch rows = stretchOf(1);
    const Stretch columns = stretchOf(2);
    for (int plane = planes.first; plane < planes.end; plane += planes.step) {
        for (int row = rows.first; row < rows.end; row += rows.step) {
            for (int column = columns.first; column < columns.end; column += columns.step)
                work(Voxel{plane, row, column});
        }
    }
}

struct PoolingGeometry
{
    Images large;
    Images small;
    int width = 1;
    Voxel extents{1, 1, 1};
    Voxel strides{1, 1, 1};
    Voxel dilations{1, 1, 1};
    Voxel padding{};
    bool averages = false;
    std::int32_t* winners = nullptr; ///< in training: the position that each maximum came from

    /// The taps of a placement that lie on the input.
    LAYERBENCH_HOST_DEVICE Stretch tapsOf(int axis, int placement) const
    {
        const int start = placement * strides[axis] - padding[axis];
        const int skipped = start < 0 ? (dilations[axis] - 1 - start) / dilations[axis] : 0;
        const int end = start + extents[axis];
        return {start + skipped * dilations[axis], end < large.sizes[axis] ? end : large.sizes[axis], dilations[axis]};
    }

    LAYERBENCH_HOST_DEVICE float weightOf(const Voxel& placement) const
    {
        int taps = 1;
        LAYERBENCH_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const Stretch stretch = tapsOf(axis, placement[axis]);
            taps *= stretch.end - stretch.first;
        }
        return 1 / static_cast<float>(taps);
    }
};

struct Pooling : PoolingGeometry
{
    Index count() const { return small.count() / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Images::Place place = small.placeOf(thread * Width);
        const float weight = averages ? weightOf(place.voxel) : 0;
        Pack<Width> results = packOf<Width>(averages ? 0 : -INFINITY);
        StoredPack<std::int32_t, Width> best{};
        forEachVoxel([&](int axis) { return tapsOf(axis, place.voxel[axis]); },
                     [&](const Voxel& tap) {
                         const int position = large.positionOf(place, tap);
                         const Pack<Width> values = loadPack<Element, Width>(large.array, position);
                         LAYERBENCH_UNROLL
                         for (int i = 0; i < Width; ++i) {
                             if (averages) {
                                 results[i] += weight * values[i];
                             } else if (values[i] > results[i]) {
                                 results[i] = values[i];
                                 best.elements[i] = position;
                             }
                         }
                     });
        storePack<Element, Width>(small.array, thread * Width, results);
        if (winners)
            reinterpret_cast<StoredPack<std::int32_t, Width>*>(winners)[thread] = best;
    }
};

/// The images are the two gradients.
struct PoolingGradient : PoolingGeometry
{
    Index count() const { return large.count() / width; }

    /// The placements whose extent covers a position.
    LAYERBENCH_HOST_DEVICE Stretch placementsOver(int axis, int position) const
    {
        const int padded = position + padding[axis];
        const int end = padded / strides[axis] + 1;
        return {padded < extents[axis] ? 0 : (padded - extents[axis]) / strides[axis] + 1,
                end < small.sizes[axis] ? end : small.sizes[axis]};
    }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Images::Place place = large.placeOf(thread * Width);
        Pack<Width> sums{};
        forEachVoxel([&](int axis) { return placementsOver(axis, place.voxel[axis]); },
                     [&](const Voxel& placement) {
                         const int position = small.positionOf(place, placement);
                         const Pack<Width> upstream = loadPack<Element, Width>(small.array, position);
                         if (averages) {
                             addScaled<Width>(sums, weightOf(placement), upstream);
                             return;
                         }
                         const auto best =
                             *reinterpret_cast<const StoredPack<std::int32_t, Width>*>(winners + position);
                         LAYERBENCH_UNROLL
                         for (int i = 0; i < Width; ++i)
                             sums[i] += best.elements[i] == thread * Width ? upstream[i] : 0;
                     });
        storePack<Element, Width>(large.array, thread * Width, sums);
    }
};

struct EnlargingGeometry
{
    Images large;
    Images small;
    int width = 1;
    Voxel factors{1, 1, 1};
    bool interpolates = false;

    /// Where a position of the large image lies in the small one.
    struct Origin
    {
        int lower = 0;
        float fraction = 0;
    };

    LAYERBENCH_HOST_DEVICE Origin originOf(int axis, int position) const
    {
        const auto factor = static_cast<std::uint32_t>(factors[axis]);
        if (!interpolates)
            return {position / factors[axis]};
        // In halves of the large image's steps, so that the positions are exact.
        const std::uint32_t centre = 2 * static_cast<std::uint32_t>(position) + 1;
        const std::uint32_t halves = centre > factor ? centre - factor : 0;
        const auto lower = static_cast<int>(halves / (2 * factor));
        return {lower, lower == small.sizes[axis] - 1
                           ? 0
                           : static_cast<float>(halves % (2 * factor)) / static_cast<float>(2 * factor)};
    }

    LAYERBENCH_HOST_DEVICE float weightOf(const Voxel& inLarge, const Voxel& inSmall) const
    {
        float weight = 1;
        LAYERBENCH_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            if (!interpolates || factors[axis] == 1)
                continue;
            const Origin origin = originOf(axis, inLarge[axis]);
            const int beyond = inSmall[axis] - origin.lower;
            weight *= beyond == 0 ? 1 - origin.fraction : beyond == 1 ? origin.fraction : 0;
        }
        return weight;
    }
};

struct Enlarging : EnlargingGeometry
{
    Index count() const { return large.count() / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Images::Place place = large.placeOf(thread * Width);
        const auto neighbours = [&](int axis) {
            const Origin origin = originOf(axis, place.voxel[axis]);
            return Stretch{origin.lower, origin.lower + (origin.fraction > 0 ? 2 : 1)};
        };
        Pack<Width> sums{};
        forEachVoxel(neighbours, [&](const Voxel& voxel) {
            addScaled<Width>(sums, weightOf(place.voxel, voxel),
                             loadPack<Element, Width>(small.array, small.positionOf(place, voxel)));
        });
        storePack<Element, Width>(large.array, thread * Width, sums);
    }
};

/// The images are the two gradients.
struct EnlargingGradient : EnlargingGeometry
{
    Index count() const { return small.count() / width; }

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE void run(Index thread) const
    {
        const Images::Place place = small.placeOf(thread * Width);
        const auto reached = [&](int axis) {
            const int margin = interpolates ? factors[axis] / 2 : 0;
            const int first = place.voxel[axis] * factors[axis] - margin;
            const int end = first + factors[axis] + 2 * margin;
            return Stretch{first > 0 ? first : 0, end < large.sizes[axis] ? end : large.sizes[axis]};
        };
        Pack<Width> sums{};
        forEachVoxel(reached, [&](const Voxel& voxel) {
            addScaled<Width>(sums, weightOf(voxel, place.voxel),
                             loadPack<Element, Width>(large.array, large.positionOf(place, voxel)));
        });
        storePack<Element, Width>(small.array, thread * Width, sums);
    }
};

} // namespace layerbench::cuda
