/// How kernels find, read and write elements. They compute in single precision, whatever type is stored.
///
/// A kernel is a plain struct with `count()` threads, of which `run<Element, Width>(thread)` does the work of one.
/// Neighbouring threads take neighbouring packs of `width` elements, so that accesses coalesce.
#pragma once

#include "backends/cuda/kernels/host_device.h"
#include "core/graph/data_type.h"
#include "core/graph/shape.h"

#include <array>

namespace layerbench::cuda {

/// Elements in device memory, of the launch's data type or else in single precision. It owns nothing.
struct Array
{
    void* data = nullptr;
    DataType type = DataType::F32;

    constexpr explicit operator bool() const { return data != nullptr; }
    Array operator+(Index elements) const
    {
        return {data ? static_cast<std::byte*>(data) + elements * static_cast<Index>(bytesOf(type)) : nullptr, type};
    }
};

inline constexpr int packWidth = 4;
/// The most that a thread moves in one access.
inline constexpr int widestAccessBytes = 16;

template <int Width>
using Pack = std::array<float, Width>;

/// Moves in one access.
template <typename Element, int Width>
struct alignas(Width * sizeof(Element)) StoredPack
{
    Element elements[Width];
};

template <typename Element, int Width>
LAYERBENCH_HOST_DEVICE Pack<Width> loadPack(const Array& array, Index position)
{
    if constexpr (sizeof(Element) < sizeof(float)) {
        if (array.type == DataType::F32)
            return loadPack<float, Width>(array, position);
    }
    const auto stored =
        *reinterpret_cast<const StoredPack<Element, Width>*>(static_cast<const Element*>(array.data) + position);
    Pack<Width> pack;
    LAYERBENCH_UNROLL
    for (int i = 0; i < Width; ++i)
        pack[i] = static_cast<float>(stored.elements[i]);
    return pack;
}

template <typename Element, int Width>
LAYERBENCH_HOST_DEVICE void storePack(const Array& array, Index position, const Pack<Width>& pack)
{
    if constexpr (sizeof(Element) < sizeof(float)) {
        if (array.type == DataType::F32) {
            storePack<float, Width>(array, position, pack);
            return;
        }
    }
    StoredPack<Element, Width> stored;
    LAYERBENCH_UNROLL
    for (int i = 0; i < Width; ++i)
        stored.elements[i] = static_cast<Element>(pack[i]);
    *reinterpret_cast<StoredPack<Element, Width>*>(static_cast<Element*>(array.data) + position) = stored;
}

template <typename Element>
LAYERBENCH_HOST_DEVICE float load(const Array& array, Index position)
{
    return loadPack<Element, 1>(array, position)[0];
}

template <typename Element>
LAYERBENCH_HOST_DEVICE float loadOr(const Array& array, Index position, float absent)
{
    return array ? load<Element>(array, position) : absent;
}

template <typename Element>
LAYERBENCH_HOST_DEVICE void store(const Array& array, Index position, float value)
{
    storePack<Element, 1>(array, position, {value});
}

template <int Width>
LAYERBENCH_HOST_DEVICE Pack<Width> packOf(float value)
{
    Pack<Width> pack;
    LAYERBENCH_UNROLL
    for (int i = 0; i < Width; ++i)
        pack[i] = value;
    return pack;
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

template <int Width>
LAYERBENCH_HOST_DEVICE void addScaled(Pack<Width>& sums, float factor, const Pack<Width>& terms)
{
    LAYERBENCH_UNROLL
    for (int i = 0; i < Width; ++i)
        sums[i] += factor * terms[i];
}

/// Takes a position apart, the innermost axis first. A GPU divides 32 bits several times as fast as 64, and no tensor
/// needs more.
class Digits
{
public:
    constexpr explicit Digits(Index position) : m_rest(static_cast<std::uint32_t>(position)) {}

    constexpr int take(int size)
    {
        const std::uint32_t digit = m_rest % static_cast<std::uint32_t>(size);
        m_rest /= static_cast<std::uint32_t>(size);
        return static_cast<int>(digit);
    }
    constexpr int rest() const { return static_cast<int>(m_rest); }

private:
    std::uint32_t m_rest;
};

/// One number per axis, the innermost first, and zero beyond the rank.
using PerAxis = std::array<int, maximumRank>;

struct Axes
{
    int rank = 0;
    PerAxis sizes{};

    Index count() const
    {
        Index product = 1;
        for (int axis = 0; axis < rank; ++axis)
            product *= sizes[axis];
        return product;
    }

    /// With a tighter bound on the rank, the compiler drops the arithmetic of the other axes.
    template <int HighestRank = int{maximumRank}>
    LAYERBENCH_HOST_DEVICE PerAxis coordinatesOf(Index position) const
    {
        Digits digits(position);
        PerAxis coordinates{};
        LAYERBENCH_UNROLL
        for (int axis = 0; axis < HighestRank; ++axis)
            coordinates[axis] = axis >= rank ? 0 : axis == rank - 1 ? digits.rest() : digits.take(sizes[axis]);
        return coordinates;
    }
};

LAYERBENCH_HOST_DEVICE int offsetOf(const PerAxis& coordinates, const PerAxis& strides)
{
    int offset = 0;
    LAYERBENCH_UNROLL
    for (int axis = 0; axis < int{maximumRank}; ++axis)
        offset += coordinates[axis] * strides[axis];
    return offset;
}

/// An array as some Axes walk through it. With packs, the innermost stride is 1, or 0 where it is broadcast.
struct Strided
{
    Array array;
    PerAxis strides{};

    template <typename Element, int Width>
    LAYERBENCH_HOST_DEVICE Pack<Width> at(const PerAxis& coordinates) const
    {
        const int offset = offsetOf(coordinates, strides);
        if (Width > 1 && strides[0] == 0)
            return packOf<Width>(load<Element>(array, offset));
        return loadPack<Element, Width>(array, offset);
    }
};

} // namespace layerbench::cuda
