/// Times the pieces of a plan's call one by one, in their order and on the plan's own memory.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

/// One kernel in one pass.
struct PlanPiece
{
    ProfileNode row; ///< without its time
    std::function<void()> run;
    bool onlyMoves = false; ///< so that a change of layout is the op's own work
};

struct PiecewiseCall
{
    std::vector<PlanPiece> pieces;
    Index slices = 1; ///< the pieces run once for each
    std::function<void(Index)> beforeSlice;
    std::function<void(Index)> afterSlice;
    std::function<void()> whole; ///< the call that is timed
};

/// Profiled calls take turns with plain ones, which tell the overhead. Each takes the next of the plan's copies, as the
/// timed calls do. `beforeCall` may be null, and is off the clock.
Profile profileOf(Engine& engine, std::span<const PiecewiseCall> copies, Index calls,
                  const std::function<void()>& beforeCall);

} // namespace layerbench
