/// Eigen's arrays over our memory, and the vectorised choices that Eigen 3.4's select() lacks.
#pragma once

#include "backends/eigen/arrays/matrix.h"

#include <Eigen/Core>

namespace layerbench::eigen {

using Array = Eigen::Map<Eigen::ArrayXf>;
using StridedArray = Eigen::Map<Eigen::ArrayXf, 0, Eigen::InnerStride<>>;
/// The arguments of a formula.
using In = const Array&;
using Out = Array&;

inline Array rowOf(const Matrix& matrix, Index row)
{
    return {matrix.row(row), matrix.columns};
}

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
        // In a packet, since the compiler would branch on the data, and be wrong half of the time.
        using namespace Eigen::internal;
        using Packet = find_best_packet<float, 4>::type;
        return pfirst(packetOp(pset1<Packet>(test), pset1<Packet>(value)));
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

auto wherePositive(const auto& test, const auto& value)
{
    return test.binaryExpr(value, KeepWhere<Condition::Positive>());
}

auto whereZero(const auto& test, const auto& value)
{
    return test.binaryExpr(value, KeepWhere<Condition::Zero>());
}

} // namespace layerbench::eigen
