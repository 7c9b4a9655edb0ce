#include "backends/runtime/executor/profiler.h"

#include "backends/runtime/engine/kernel_watch.h"
#include "backends/runtime/engine/profile_rows.h"
#include "backends/runtime/engine/timing.h"

namespace layerbench {
namespace {

class Watching
{
public:
    explicit Watching(KernelWatch& watch) { KernelWatch::current = &watch; }
    Watching(const Watching&) = delete;
    Watching& operator=(const Watching&) = delete;
    ~Watching() { KernelWatch::current = nullptr; }
};

/// Of one piece, with an entry for each call.
struct PieceTimes
{
    std::vector<double> working;
    std::vector<double> converting;
    bool ranReference = false;
    bool needsHostClock = false; ///< it waits for the device by itself, so it cannot be queued ahead
};

class PieceProfiler
{
public:
    PieceProfiler(Engine& engine, std::span<const PiecewiseCall> copies)
        : m_engine(engine), m_copies(copies), m_times(copies.front().pieces.size())
    {
        constexpr int trials = 31;
        std::vector<double> onHost;
        std::vector<double> onDevice;
        const std::function<void()> nothing = [] {};
        for (int trial = 0; trial < trials; ++trial) {
            onHost.push_back(hostTimeOf(nothing));
            if (const std::optional<DeviceTime> time = m_engine.timeOnDevice(nothing, 1))
                onDevice.push_back(time->running);
        }
        m_hostClockCost = medianTime(onHost);
        m_deviceClockCost = medianTime(onDevice);
    }

    void callPlainly() { m_plainCalls.push_back(hostTimeOf(nextCopy().whole)); }

    void callPieceByPiece()
    {
        for (PieceTimes& times : m_times) {
            times.working.push_back(0);
            times.converting.push_back(0);
        }
        m_profiledCalls.push_back(hostTimeOf([this, &call = nextCopy()] {
            for (Index slice = 0; slice < call.slices; ++slice) {
                call.beforeSlice(slice);
                for (std::size_t number = 0; number < m_times.size(); ++number)
                    run(call.pieces[number], m_times[number]);
                call.afterSlice(slice);
            }
        }));
    }

    void forgetTimes()
    {
        m_plainCalls.clear();
        m_profiledCalls.clear();
        for (PieceTimes& times : m_times) {
            times.working.clear();
            times.converting.clear();
        }
    }

    Profile profile() const
    {
        Profile profile;
        for (std::size_t number = 0; number < m_times.size(); ++number) {
            ProfileNode row = m_copies.front().pieces[number].row;
            row.nanoseconds = medianTime(m_times[number].working);
            row.isReference = m_times[number].ranReference;
            profile.nodes.push_back(row);
            if (const double converting = medianTime(m_times[number].converting); converting > 0) {
                profile.nodes.push_back({.name = row.name,
                                         .op = "reorder for " + row.op,
                                         .nanoseconds = converting,
                                         .kind = NodeKind::Conversion,
                                         .parts = row.parts});
            }
        }
        addOverheadRow(profile, "outside the kernels", m_plainCalls, m_profiledCalls);
        if (m_engine.hasDeviceClock()) {
            profile.untold = "Each step is launched alone and timed by the GPU's clock, so any overlap between steps "
                             "is not shown. A conversion within a step counts as part of that step.";
        }
        return profile;
    }

private:
    const PiecewiseCall& nextCopy() { return m_copies[m_turn++ % m_copies.size()]; }

    double hostTimeOf(const std::function<void()>& work) const
    {
        const std::chrono::nanoseconds time = timeOf([&] {
            work();
            m_engine.synchronize();
        });
        return std::max(static_cast<double>(time.count()) - m_hostClockCost, 0.0);
    }

    void run(const PlanPiece& piece, PieceTimes& times) const
    {
        if (m_engine.hasDeviceClock() && !times.needsHostClock) {
            const std::optional<DeviceTime> time = m_engine.timeOnDevice(piece.run, 1);
            times.needsHostClock = !time;
            times.working.back() += time ? std::max(time->running - m_deviceClockCost, 0.0) : 0;
            return;
        }
        KernelWatch watch;
        const Watching watching(watch);
        const double time = hostTimeOf(piece.run);
        const double converting = piece.onlyMoves ? 0 : std::min(static_cast<double>(watch.converting.count()), time);
        times.working.back() += time - converting;
        times.converting.back() += converting;
        times.ranReference = times.ranReference || watch.ranReference;
    }

    Engine& m_engine;
    std::span<const PiecewiseCall> m_copies;
    std::size_t m_turn = 0;
    std::vector<PieceTimes> m_times;
    std::vector<double> m_plainCalls;
    std::vector<double> m_profiledCalls;
    double m_hostClockCost = 0;
    double m_deviceClockCost = 0;
};

} // namespace

Profile profileOf(Engine& engine, std::span<const PiecewiseCall> copies, Index calls,
                  const std::function<void()>& beforeCall)
{
    PieceProfiler profiler(engine, copies);
    const auto takeTurns = [&] {
        for (const auto way : {&PieceProfiler::callPlainly, &PieceProfiler::callPieceByPiece}) {
            if (beforeCall)
                beforeCall();
            (profiler.*way)();
        }
    };
    for (std::size_t warmed = 0; warmed < copies.size(); warmed += 2) // and so that no cache holds the first
        takeTurns();
    profiler.forgetTimes();
    for (Index number = 0; number < calls; ++number)
        takeTurns();
    return profiler.profile();
}

} // namespace layerbench
