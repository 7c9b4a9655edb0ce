/// The unary functions and their gradients as array expressions, compiled once for all ops that use them.
#pragma once

#include "backends/eigen/arrays.h"
#include "core/graph/ops.h"

namespace layerbench::eigen {

/// No written array overlaps another argument. Some functions pass over their arrays twice, so keep those short.
struct Activation
{
    UnaryFunction function;
    Index cost; ///< per element, in the unit of Partition
    void (*apply)(Array& y, const Array& x);
    /// `y` is what apply() gave for `x`.
    void (*differentiate)(Array& gradient, const Array& upstream, const Array& x, const Array& y);
};

const Activation& activationOf(UnaryFunction function);

} // namespace layerbench::eigen
