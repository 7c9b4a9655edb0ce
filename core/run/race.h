/// The timed part of a case's round: contenders that hold the same case warm up, learn how they settle, and take turns.
#pragma once

#include "core/planning/sampling.h"
#include "core/run/control.h"
#include "core/run/turn_watch.h"

#include <functional>
#include <random>
#include <set>

namespace layerbench {

/// What lasts for the whole run.
struct RunState
{
    CacheState cache;
    TurnWatch watch;
    Control control;
    std::mt19937_64 random{std::random_device()()};
    std::set<ResultKey> steadyStarters; ///< whose fresh processes have shown that they need no long warm-up
};

/// One contender's part in a race.
struct Racer
{
    Result* result = nullptr;
    WorkerProcess* worker = nullptr; ///< while it holds the case
    std::optional<WarmUp> warmUp;
    Pace pace;
    std::vector<Samples> turns;
    Samples deviceSamples;
};

class Race
{
public:
    /// Runs a step of one racer. Whatever goes wrong in it ends that racer's result, and takes its worker away.
    using Attempt = std::function<void(Racer&, const std::function<void()>& step)>;

    Race(RunState& state, Attempt attempt) : m_state(state), m_attempt(std::move(attempt)) {}

    /// For each racer, as soon as it is prepared. Throws what WorkerProcess throws.
    void warmUp(Racer& racer, Nanoseconds firstCall) const;
    /// Of the racers that are warmed up and still have their workers. Reorders them.
    void run(std::vector<Racer*> racers);
    /// Adds the round to the racer's result.
    void record(const Racer& racer) const;

private:
    void learnSettling(std::span<Racer* const> racers);
    void runLaps(std::vector<Racer*>& racers);
    TurnWatch::Turn takeTurn(Racer& racer, const MeasureRequest& request, const MeasureRequest& retake);
    void takeSamples(Racer& racer, Index count);
    void timeControl(Control::Unit unit, std::span<Racer* const> racers);

    RunState& m_state;
    Attempt m_attempt;
    std::map<int, ControlTimes> m_control; ///< by thread count: the times of this round
    bool m_isDisturbed = false;
};

} // namespace layerbench
