/// The unary functions and their gradients as array expressions, compiled once for all ops that use them.
#pragma once

#include "backends/eigen/arrays/arrays.h"
#include "core/graph/ops.h"

namespace layerbench::eigen {

/// What a derivative needs of the forward pass.
enum class Needs { Nothing, Result, Inputs };

/// apply() may work in place, but differentiate() may not. Some pass over their arrays twice, so keep those short.
struct Activation
{
    UnaryFunction function;
    Index cost; ///< per element, in the unit of Partition
    Needs needs;
    void (*apply)(Out y, In x);
    /// `y` is what apply() gave for `x`.
    void (*differentiate)(Out gradient, In upstream, In x, In y);
};

const Activation& activationOf(UnaryFunction function);

} // namespace layerbench::eigen
