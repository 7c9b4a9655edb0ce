#include "core/run/heat.h"

#include "core/check/preparation.h"
#include "core/planning/memory_estimate.h"
#include "core/run/examiner.h"

#include <algorithm>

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
        std::vector<Racer> racers;
        double together = 0;
        for (Result& result : results) {
            const double bytes = result.isFunction() ? 0 : memoryEstimate(m_graph, result.pass, result.contender);
            if (refuseIfTooLarge(result, bytes, m_context.memoryLimit))
                continue;
            racers.push_back({&result});
            // The estimate is the least that it needs. A framework with a pool of memory takes several times as much.
            const BackendInfo* backend = m_context.workers.find(result.contender.backend);
            const double excess = backend && backend->description.keepsMemory ? 3 : 1;
            together += std::max(excess * bytes, static_cast<double>(result.peakMemoryBytes.value_or(0)));
        }
        Examiner examiner(m_graph, first, m_context.hooks);
        for (const Racer& racer : racers) {
            examiner.expect(*racer.result, requestFor(*racer.result), m_context.referee,
                            [&] { m_context.announce(nullptr); });
        }
        const bool sharesDevices = admitToDevices(racers, examiner.needsPeers());
        const bool fitsMemory = !m_context.memoryLimit || together <= static_cast<double>(*m_context.memoryLimit);
        // Who goes first gets other pages of memory, and waits longest for a first turn.
        std::ranges::shuffle(racers, m_context.track.random);
        if (racers.size() < 2 || (fitsMemory && sharesDevices)) {
            runTogether(racers, examiner);
        } else {
            for (Racer& racer : racers) {
                runTogether({&racer, 1}, examiner);
                racer.result->tookTurns = racer.result->rounds.empty();
            }
        }
        examiner.comparePeers();
    }

private:
    /// Tells whether the racers that remain can hold their devices together. Starting a worker anew for each case could
    /// take hours, so all but one on each exclusive device wait until that one has been through all cases: unless
    /// their answers have to be held against each other now.
    bool admitToDevices(std::vector<Racer>& racers, bool areAllNeeded) const
    {
        const std::vector<Result*> shutOut = shutOutAmong(racers);
        for (Result* result : shutOut) {
            if (racers.size() > 1 && result->plannedRounds > 0)
                result->tookTurns = false;
        }
        if (areAllNeeded)
            return shutOut.empty();
        std::erase_if(racers, [&](const Racer& racer) { return std::ranges::count(shutOut, racer.result) > 0; });
        return true;
    }

    /// The results whose device another contender has to itself: the one that holds it now, or else the first racer.
    std::vector<Result*> shutOutAmong(std::span<const Racer> racers) const
    {
        std::vector<Result*> shutOut;
        std::map<std::string, Contender> holders;
        for (const Racer& racer : racers) {
            const Contender& own = racer.result->contender;
            if (m_context.workers.isExclusive(own.device) &&
                holders.try_emplace(own.device, m_context.pool.holderOf(own.device).value_or(own)).first->second != own)
                shutOut.push_back(racer.result);
        }
        return shutOut;
    }

    PrepareRequest requestFor(const Result& result) const
    {
        PrepareRequest request = m_request;
        request.tensorFolder = m_context.hooks ? m_context.hooks->tensorFolder(result) : "";
        return request;
    }

    void runTogether(std::span<Racer> racers, Examiner& examiner)
    {
        Race race(m_context.track, [this](Racer& racer, const std::function<void()>& step) { attempt(racer, step); });
        std::vector<Racer*> timed;
        for (Racer& racer : racers) {
            m_context.announce(&racer.result->contender);
            attempt(racer, [&] {
                const Nanoseconds firstCall = prepare(racer);
                if (!racer.result->check)
                    examiner.check(*racer.result, *racer.worker, descriptionOf(*racer.result));
                if (racer.result->plannedRounds == 0)
                    return;
                racer.worker->resetPeakMemory();
                race.warmUp(racer, firstCall);
                timed.push_back(&racer);
            });
        }
        race.run(timed);
        for (Racer& racer : racers) {
            if (racer.worker)
                attempt(racer, [&] { finish(racer, race); });
        }
    }

    /// Whatever goes wrong in a step ends this racer's result, and no other.
    void attempt(Racer& racer, const std::function<void()>& step)
    {
        try {
            step();
        } catch (const Failure& failure) {
            Result& result = *racer.result;
            result.status = failure.status();
            result.reason = failure.reason();
            const auto* lost = dynamic_cast<const WorkerLost*>(&failure);
            if (lost)
                result.workerEnd = lost->end();
            // A library that has failed may be in any state, and the next case deserves a clean one.
            if (lost || isFault(failure.status()) || racer.worker)
                m_context.pool.discard(result.contender);
            racer.worker = nullptr;
        }
    }

    /// Of a contender whose worker has been started.
    const Description& descriptionOf(const Result& result) const
    {
        return m_context.workers.find(result.contender.backend)->description;
    }

    /// Gives the time of the first call.
    Nanoseconds prepare(Racer& racer)
    {
        Result& result = *racer.result;
        WorkerProcess& worker = m_context.pool.ready(result.contender, m_usersFile);
        requireAbility(descriptionOf(result), m_graph);
        const Prepared prepared = worker.ask(tailoredTo(descriptionOf(result), requestFor(result)));
        racer.worker = &worker;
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

    void finish(Racer& racer, const Race& race) const
    {
        Result& result = *racer.result;
        const std::optional<std::int64_t> peak = racer.worker->peakMemory();
        racer.worker->ask(ReleaseRequest{});
        racer.worker = nullptr;
        if (racer.turns.empty())
            return;
        if (showsPeakMemory(result))
            result.peakMemoryBytes = std::max(result.peakMemoryBytes, peak);
        race.record(racer);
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
