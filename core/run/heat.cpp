#include "core/run/heat.h"

#include "core/check/preparation.h"
#include "core/report/labels.h"
#include "core/run/examiner.h"
#include "core/run/memory_estimate.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

void endAll(std::vector<Result>& results, Status status, const Reason& reason)
{
    for (Result& result : results) {
        result.status = status;
        result.reason = reason;
    }
}

class Heat
{
public:
    explicit Heat(const HeatContext& context) : m_context(context) {}

    void run(std::vector<Result>& results)
    {
        const Result& first = results[0];
        if (first.isFunction()) {
            const UserFunction* function = m_context.workers.functionOf(first);
            if (!function) {
                endAll(results, Status::Failed, {reasons::functionError, "Its file has changed or is gone."});
                return;
            }
            m_request = prepareRequestFor(*function, first.columns);
            m_usersFile = function->path;
        } else {
            const Case layerCase = parseCase(first.caseText, m_context.workers.models);
            m_request = prepareRequestFor(layerCase, first.pass);
            m_graph = lower(layerCase, first.pass);
        }
        const double limit = m_context.memoryLimit ? static_cast<double>(*m_context.memoryLimit) : HUGE_VAL;
        std::vector<Lane> lanes;
        double together = 0;
        for (Result& result : results) {
            const double bytes = result.isFunction() ? 0 : memoryEstimate(m_graph, result.pass, result.contender);
            if (bytes > limit) {
                result.status = Status::OutOfMemory;
                result.reason = {
                    reasons::memory,
                    Message("It needs about %1, and the limit is %2.").arg(byteText(bytes), byteText(limit))};
                continue;
            }
            lanes.push_back({&result});
            together += std::max(bytes, static_cast<double>(result.peakMemoryBytes.value_or(0)));
        }
        Examiner examiner(m_graph, first, m_context.hooks);
        for (const Lane& lane : lanes) {
            examiner.expect(*lane.result, requestFor(*lane.result), m_context.referee,
                            [&] { m_context.announce(nullptr); });
        }
        // Who goes first gets other pages of memory, and waits longest for a first turn.
        std::ranges::shuffle(lanes, m_context.track.random);
        if (together <= limit) {
            runTogether(lanes, examiner);
        } else {
            for (Lane& lane : lanes) {
                runTogether({&lane, 1}, examiner);
                lane.result->tookTurns = lane.result->rounds.empty();
            }
        }
        examiner.comparePeers();
    }

private:
    PrepareRequest requestFor(const Result& result) const
    {
        PrepareRequest request = m_request;
        request.tensorFolder = m_context.hooks ? m_context.hooks->tensorFolder(result) : "";
        return request;
    }

    void runTogether(std::span<Lane> lanes, Examiner& examiner)
    {
        Race race(m_context.track, [this](Lane& lane, const std::function<void()>& step) { attempt(lane, step); });
        std::vector<Lane*> timed;
        for (Lane& lane : lanes) {
            m_context.announce(&lane.result->contender);
            attempt(lane, [&] {
                const Nanoseconds firstCall = prepare(lane);
                if (!lane.result->check)
                    examiner.check(*lane.result, *lane.worker, descriptionOf(*lane.result));
                if (lane.result->plannedRounds == 0)
                    return;
                lane.worker->resetPeakMemory();
                race.warmUp(lane, firstCall);
                timed.push_back(&lane);
            });
        }
        race.run(timed);
        for (Lane& lane : lanes) {
            if (lane.worker)
                attempt(lane, [&] { finish(lane, race); });
        }
    }

    /// Whatever goes wrong in a step ends this lane's result, and no other.
    void attempt(Lane& lane, const std::function<void()>& step)
    {
        try {
            step();
        } catch (const Failure& failure) {
            Result& result = *lane.result;
            result.status = failure.status();
            result.reason = failure.reason();
            const auto* lost = dynamic_cast<const WorkerLost*>(&failure);
            if (lost)
                result.workerEnd = lost->end();
            // A library that has failed may be in any state, and the next case deserves a clean one.
            if (lost || isFault(failure.status()) || lane.worker)
                m_context.pool.discard(result.contender);
            lane.worker = nullptr;
        }
    }

    /// Of a contender whose worker has been started.
    const Description& descriptionOf(const Result& result) const
    {
        return m_context.workers.find(result.contender.backend)->description;
    }

    /// Gives the time of the first call.
    Nanoseconds prepare(Lane& lane)
    {
        Result& result = *lane.result;
        WorkerProcess& worker = m_context.pool.ready(result.contender, m_usersFile);
        requireAbility(descriptionOf(result), m_graph);
        const Prepared prepared = worker.ask(requestFor(result));
        lane.worker = &worker;
        if (!result.setup) {
            result.implementation = prepared.implementation;
            result.origin = prepared.origin;
            result.setup = prepared.setup;
            result.firstCall = prepared.firstCall;
            if (prepared.warning)
                result.warnings = {*prepared.warning};
        }
        return prepared.firstCall;
    }

    /// A pool holds what earlier cases took, and only a model gets a fresh worker. A copy of the program that a check
    /// has compiled counts too, so the first round of such a case is left out.
    bool showsPeakMemory(const Result& result) const
    {
        const Description& worker = descriptionOf(result);
        const bool hadCopy =
            worker.seededDraws == SeededDraws::Copy && !m_graph.drawingSteps.empty() && result.rounds.empty();
        return result.contender.device == cpuDevice && (!worker.keepsMemory || result.model) && !hadCopy;
    }

    void finish(Lane& lane, const Race& race) const
    {
        Result& result = *lane.result;
        const std::optional<std::int64_t> peak = lane.worker->peakMemory();
        lane.worker->ask(ReleaseRequest{});
        lane.worker = nullptr;
        if (lane.samples.empty())
            return;
        if (showsPeakMemory(result))
            result.peakMemoryBytes = std::max(result.peakMemoryBytes, peak);
        race.record(lane);
    }

    const HeatContext& m_context;
    PrepareRequest m_request;
    Graph m_graph;
    QString m_usersFile;
};

} // namespace

std::vector<Result> runHeat(std::vector<Result> results, const HeatContext& context)
{
    Heat(context).run(results);
    return results;
}

} // namespace layerbench
