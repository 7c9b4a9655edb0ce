/// The unary functions, with their derivatives and the points where those jump.
#pragma once

#include "core/graph/ops.h"

namespace layerbench::reference {

/// Single precision misses a sum of ordinary terms by about 1e-6 at most, so it can cross a kink only from this near.
inline constexpr double kinkMargin = 1e-5;

struct ScalarFunction
{
    UnaryFunction name;
    double (*value)(double x);
    double (*derivative)(double x);
    std::vector<double> kinks;

    /// `scale` is the size of the terms that x is the sum of.
    bool isOnKink(double x, double scale = 1) const;
};

const ScalarFunction& scalarFunction(UnaryFunction function);

} // namespace layerbench::reference
