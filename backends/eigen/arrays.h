/// Eigen's arrays over our memory, and the vectorised choices that Eigen 3.4's select() lacks.
#pragma once

#include "backends/eigen/threads.h"

#include <Eigen/Core>

namespace layerbench::eigen {

using Array = Eigen::Map<Eigen::ArrayXf>;
using StridedArray = Eigen::Map<Eigen::ArrayXf, 0, Eigen::InnerStride<>>;

inline Array arrayOf(float* elements, Range range)
{
    return {elements + range.first, range.count};
}

enum class Condition { Positive, Zero };

/// Gives the value where the test meets the condition, and zero elsewhere.
template <Condition Wanted>
struct KeepWhere
{
    float operator()(float test, float value) const
    {
        return (Wanted == Condition::Positive ? test > 0 : test == 0) ? value : 0;
    }

    template <typename Packet>
    Packet packetOp(const Packet& test, const Packet& value) const
    {
        using namespace Eigen::internal;
        return pand(Wanted == Condition::Positive ? pcmp_lt(pzero(test), test) : pcmp_eq(pzero(test), test), value);
    }
};

} // namespace layerbench::eigen

template <layerbench::eigen::Condition Wanted>
struct Eigen::internal::functor_traits<layerbench::eigen::KeepWhere<Wanted>>
{
    enum { Cost = 2, PacketAccess = packet_traits<float>::HasCmp };
};

namespace layerbench::eigen {

/// These two take arrays or tensors.
auto wherePositive(const auto& test, const auto& value)
{
    return test.binaryExpr(value, KeepWhere<Condition::Positive>());
}

auto whereZero(const auto& test, const auto& value)
{
    return test.binaryExpr(value, KeepWhere<Condition::Zero>());
}

/// Calls `work(width, first)` for chunks that cover the channels. Each width is a constant of at most four packets,
/// so that an array of that size stays in registers.
template <typename Work>
EIGEN_ALWAYS_INLINE void forEachChunk(Index channels, const Work& work)
{
    constexpr int packet = Eigen::internal::packet_traits<float>::size;
    Index first = 0;
    for (; first + Index{4} * packet <= channels; first += Index{4} * packet)
        work(std::integral_constant<int, 4 * packet>(), first);
    for (; first + Index{2} * packet <= channels; first += Index{2} * packet)
        work(std::integral_constant<int, 2 * packet>(), first);
    for (; first + packet <= channels; first += packet)
        work(std::integral_constant<int, packet>(), first);
    for (; first + 4 <= channels; first += 4)
        work(std::integral_constant<int, 4>(), first);
    for (; first < channels; ++first)
        work(std::integral_constant<int, 1>(), first);
}

} // namespace layerbench::eigen
