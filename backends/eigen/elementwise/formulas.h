/// The ops that work element by element, as array expressions.
#pragma once

#include "backends/eigen/elementwise/activations.h"

#include <array>
#include <functional>
#include <optional>

namespace layerbench::eigen {

/// An op with one input gets it as both `left` and `right`.
struct Point
{
    Array left;
    Array right;
    Array result;
};

struct Formula
{
    /// It may write to the place of an input.
    std::function<void(Out result, In left, In right)> apply;
    std::array<std::function<void(Out gradient, In upstream, const Point& at)>, 2> derivatives; ///< by each input
    Needs needs = Needs::Inputs;
    Index cost = 1; ///< per element, in the unit of Partition
};

/// Nothing for an op that does not work element by element.
std::optional<Formula> formulaOf(const Op& op);

} // namespace layerbench::eigen
