/// The unary functions, with their derivatives and the points where those jump.
#pragma once

#include "core/graph/data_type.h"
#include "core/graph/ops.h"

namespace layerbench::reference {

/// Single precision misses a sum of ordinary terms by about 1e-6 at most, so it can cross a kink only from this near.
/// The half types are rounded after each op, which moves an ordinary value by a spacing or two.
inline double kinkMargin(DataType type = DataType::F32)
{
    return type == DataType::F32 ? 1e-5 : 2 * spacingOf(type);
}

/// The mirror image of an x that is within reach of the kink, and otherwise x.
inline double acrossKink(double x, double kink, double reach)
{
    return x > kink - reach && x < kink + reach ? 2 * kink - x : x;
}

struct ScalarFunction
{
    UnaryFunction name;
    double (*value)(double x);
    double (*derivative)(double x);
    std::vector<double> kinks;

    bool isOnKink(double x, double margin = kinkMargin()) const;
    /// The derivative, from the other side of a kink that is within reach.
    double slopeAt(double x, double reach) const;
};

const ScalarFunction& scalarFunction(UnaryFunction function);

} // namespace layerbench::reference
