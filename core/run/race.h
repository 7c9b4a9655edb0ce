/// The timed part of a heat: contenders that hold the same case warm up, learn how they settle, and take turns.
#pragma once

#include "core/run/cadence.h"
#include "core/run/control.h"
#include "core/run/turn_watch.h"

#include <functional>
#include <random>

namespace layerbench {

/// What lasts for the whole run.
struct Track
{
    CacheState cache;
    TurnWatch watch;
    Control control;
    std::mt19937_64 random{std::random_device()()};
};

/// One contender's part in a heat.
struct Lane
{
    Result* result = nullptr;
    WorkerProcess* worker = nullptr; ///< while it holds the case
    Pace pace;
    Samples samples;
    Samples deviceSamples;
};

class Race
{
public:
    /// Runs a step of one lane. Whatever goes wrong in it ends that lane's result, and takes its worker away.
    using Attempt = std::function<void(Lane&, const std::function<void()>& step)>;

    Race(Track& track, Attempt attempt) : m_track(track), m_attempt(std::move(attempt)) {}

    /// For each lane, as soon as it is prepared. Throws what WorkerProcess throws.
    void warmUp(Lane& lane, Nanoseconds firstCall) const;
    /// Of the lanes that are warmed up and still have their workers. Reorders them.
    void run(std::vector<Lane*> lanes);
    /// Adds the round to the lane's result.
    void record(Lane& lane) const;

private:
    void learnSettling(std::span<Lane* const> lanes);
    Measured takeTurn(Lane& lane, const MeasureRequest& request);
    void takeSamples(Lane& lane, Index count);
    void timeControl(Control::Part part, std::span<Lane* const> lanes);

    Track& m_track;
    Attempt m_attempt;
    std::map<int, ControlTimes> m_control; ///< by thread count: the times of this round
    bool m_isDisturbed = false;
};

} // namespace layerbench
