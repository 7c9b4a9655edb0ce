#include "core/run/case_round.h"

#include "core/check/preparation.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/planning/workloads/workloads.h"
#include "core/run/checker.h"

#include <algorithm>

namespace layerbench {
namespace {

class CaseRound
{
public:
    CaseRound(const Workload& workload, const RoundContext& context)
        : m_workload(workload), m_context(context), m_request(workload.request())
    {
    }

    void run(std::vector<Result>& results)
    {
        std::vector<Racer> racers;
        double together = 0;
        for (Result& result : results) {
            const double bytes = m_workload.memoryFor(result.contender).value_or(0);
            if (refuseIfTooLarge(result, bytes, m_context.memoryLimit))
                continue;
            racers.push_back({&result});
            // The estimate is the least that it needs. A framework with a pool of memory takes several times as much.
            const BackendInfo* backend = m_context.workers.find(result.contender.backend);
            const double excess = backend && backend->description.keepsMemory ? 3 : 1;
            together += std::max(excess * bytes, result.metrics[Metric::PeakMemory].value_or(0));
        }
        Checker checker(m_workload, m_context.hooks);
        convertFor(racers, checker);
        for (const Racer& racer : racers) {
            checker.expect(*racer.result, requestFor(*racer.result), m_context.reference,
                           [&] { m_context.announce(RoundStep::Reference, *racer.result); });
        }
        const bool sharesDevices = admitToDevices(racers, checker.needsPeers());
        const bool fitsMemory = !m_context.memoryLimit || together <= static_cast<double>(*m_context.memoryLimit);
        // Who goes first gets other pages of memory, and waits longest for a first turn.
        std::ranges::shuffle(racers, m_context.state.random);
        if (racers.size() < 2 || (fitsMemory && sharesDevices)) {
            runTogether(racers, checker);
        } else {
            for (Racer& racer : racers) {
                runTogether({&racer, 1}, checker);
                racer.result->tookTurns = racer.result->rounds.empty();
            }
        }
        checker.comparePeers();
    }

private:
    /// Those whose backend cannot take the user's model get it converted, or leave with the reason why they cannot.
    void convertFor(std::vector<Racer>& racers, Checker& checker)
    {
        std::vector<Result*> waiting;
        std::set<DataType> types;
        for (const Racer& racer : racers) {
            Result& result = *racer.result;
            const BackendInfo* backend = m_context.workers.find(result.contender.backend);
            if (!backend || backend->takes(result.kind) || !backend->canRun(result.kind))
                continue;
            waiting.push_back(&result);
            types.insert(dataTypeNamed(result.contender.dataType));
        }
        if (std::ranges::any_of(waiting, [](const Result* result) { return result->rounds.empty(); }))
            m_context.announce(RoundStep::Converting, *waiting.front());
        for (Result* result : waiting) {
            try {
                ConvertedCase converted = m_context.conversions.of(m_request, *result, types);
                checker.expect(*result, std::move(converted.expected));
                if (converted.request.graph && result->rounds.empty())
                    addCosts(racers, *converted.request.graph);
                m_converted[result] = std::move(converted.request);
            } catch (const Failure& failure) {
                result->status = failure.status();
                result->reason = failure.reason();
            }
        }
        std::erase_if(racers, [](const Racer& racer) { return racer.result->status != Status::Ok; });
    }

    /// The work in a user's model is known only once it is a graph of ours.
    static void addCosts(std::span<const Racer> racers, const Graph& graph)
    {
        const Cost cost = costOf(graph, Pass::Forward);
        for (const Racer& racer : racers)
            racer.result->cost = costIn(dataTypeNamed(racer.result->contender.dataType), cost);
    }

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
        if (const auto converted = m_converted.find(&result); converted != m_converted.end())
            return converted->second;
        PrepareRequest request = m_request;
        request.tensorFolder = m_context.hooks ? m_context.hooks->tensorFolder(result) : "";
        return request;
    }

    void runTogether(std::span<Racer> racers, Checker& checker)
    {
        Race race(m_context.state, [this](Racer& racer, const std::function<void()>& step) { attempt(racer, step); });
        std::vector<Racer*> timed;
        for (Racer& racer : racers) {
            attempt(racer, [&] {
                const Nanoseconds firstCall = prepare(racer);
                if (!racer.result->check) {
                    m_context.announce(RoundStep::Checking, *racer.result);
                    checker.check(*racer.result, *racer.worker, descriptionOf(*racer.result));
                }
                if (racer.result->plannedRounds == 0)
                    return;
                m_context.announce(RoundStep::Timing, *racer.result);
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
        if (!m_context.pool.hasWorker(result.contender))
            m_context.announce(RoundStep::Starting, result);
        WorkerProcess& worker = m_context.pool.ready(result.contender, m_workload.usersCode());
        m_context.announce(RoundStep::Preparing, result);
        requireAbility(descriptionOf(result), m_workload.graph());
        const Prepared prepared = worker.ask(tailoredTo(descriptionOf(result), requestFor(result)));
        racer.worker = &worker;
        if (!result.metrics[Metric::Setup]) {
            result.implementation = prepared.implementation;
            result.metrics[Metric::Setup] = Nanoseconds(prepared.setup).count();
            result.metrics[Metric::FirstCall] = Nanoseconds(prepared.firstCall).count();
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
        const bool hadCopy = worker.seededDraws == SeededDraws::Copy && !m_workload.graph().drawingSteps.empty() &&
                             result.rounds.empty();
        return result.contender.device == cpuDevice && (!worker.keepsMemory || result.traits().getsFreshWorkers) &&
               !hadCopy;
    }

    void finish(Racer& racer, const Race& race) const
    {
        Result& result = *racer.result;
        const std::optional<double> peak = racer.worker->peakMemory();
        racer.worker->ask(ReleaseRequest{});
        racer.worker = nullptr;
        if (racer.turns.empty())
            return;
        if (showsPeakMemory(result))
            result.metrics[Metric::PeakMemory] = std::max(result.metrics[Metric::PeakMemory], peak);
        race.record(racer);
    }

    const Workload& m_workload;
    const RoundContext& m_context;
    PrepareRequest m_request;
    std::map<const Result*, PrepareRequest> m_converted;
};

} // namespace

std::vector<Result> runCaseRound(std::vector<Result> results, const RoundContext& context)
{
    if (const std::unique_ptr<Workload> workload = workloadOf(results[0], context.workers)) {
        CaseRound(*workload, context).run(results);
        return results;
    }
    for (Result& result : results) {
        result.status = Status::Failed;
        result.reason = {result.traits().isUsersModel() ? reasons::modelError : reasons::functionError,
                         "Its file has changed or is gone."};
    }
    return results;
}

} // namespace layerbench
