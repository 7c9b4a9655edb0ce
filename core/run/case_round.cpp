#include "core/run/case_round.h"

#include "core/catalog/language_cases.h"
#include "core/check/preparation.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/planning/workloads/workloads.h"
#include "core/run/checker.h"
#include "core/run/profiling/profiler.h"
#include "core/run/variants/variant_outputs.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// The one case of a round, or one of its variants.
struct RoundCase
{
    RoundCase(std::unique_ptr<Workload> own, RunHooks* hooks)
        : workload(std::move(own)), request(workload->request()), checker(*workload, hooks)
    {
    }

    std::unique_ptr<Workload> workload;
    PrepareRequest request;
    Checker checker;
};

int positionOf(const Result& result)
{
    return result.variant ? result.variant->position : 0;
}

class CaseRound
{
public:
    explicit CaseRound(const RoundContext& context) : m_context(context) {}

    void run(std::vector<Result>& results)
    {
        std::vector<Racer> racers;
        double together = 0;
        for (Result& result : results) {
            if (!admit(result))
                continue;
            const double bytes =
                caseOf(result).workload->memoryFor(result.contender).value_or(0) + bytesOfCopies(result);
            if (refuseIfTooLarge(result, bytes, m_context.memoryLimit))
                continue;
            racers.push_back({&result});
            // The estimate is the least that it needs. A framework with a pool of memory takes several times as much.
            const BackendInfo* backend = m_context.workers.find(result.contender.backend);
            const double excess = backend && backend->description.keepsMemory ? 3 : 1;
            together += std::max(excess * bytes, result.metrics[Metric::PeakMemory].value_or(0));
        }
        // The first variant comes first, so that the others get its inputs and not the other way round.
        std::ranges::stable_sort(racers, {}, [](const Racer& racer) { return positionOf(*racer.result); });
        for (auto& [position, each] : m_cases)
            convertFor(racers, position);
        std::erase_if(racers, [](const Racer& racer) { return racer.result->status != Status::Ok; });
        for (const Racer& racer : racers) {
            caseOf(*racer.result).checker.expect(*racer.result, requestFor(*racer.result), m_context.reference, [&] {
                m_context.announce(RoundStep::Reference, *racer.result);
            });
        }

        const bool needsAll = m_cases.size() > 1 || std::ranges::any_of(m_cases, [](const auto& each) {
                                  return each.second.checker.needsPeers();
                              });
        const bool sharesDevices = admitToDevices(racers, needsAll);
        const bool fitsMemory = !m_context.memoryLimit || together <= static_cast<double>(*m_context.memoryLimit);
        m_keepsMemory = mayKeepMemory(racers, together);
        if (!m_keepsMemory)
            m_context.pool.discardThoseKeepingMemory();
        // Who goes first gets other pages of memory, and waits longest for a first turn.
        std::ranges::shuffle(racers, m_context.state.random);
        if (m_areInputsToCome)
            std::ranges::stable_sort(racers, {}, [](const Racer& racer) { return positionOf(*racer.result); });
        if (racers.size() < 2 || (fitsMemory && sharesDevices)) {
            runTogether(racers);
        } else {
            for (Racer& racer : racers) {
                runTogether({&racer, 1});
                racer.result->tookTurns = racer.result->rounds.empty();
            }
        }
        for (auto& [position, each] : m_cases)
            each.checker.comparePeers();
        m_outputs.compare();
        describeNewProfiles();
    }

private:
    RoundCase& caseOf(const Result& result) { return m_cases.at(positionOf(result)); }

    bool mayKeepMemory(std::span<const Racer> racers, double bytesTogether) const
    {
        const bool hasRoom = m_context.memoryLimit && 2 * bytesTogether <= static_cast<double>(*m_context.memoryLimit);
        return hasRoom && std::ranges::all_of(racers, [](const Racer& racer) { return reusesMemory(*racer.result); });
    }

    /// Tells whether its workload is there.
    bool admit(Result& result)
    {
        if (m_cases.contains(positionOf(result)))
            return true;
        std::unique_ptr<Workload> workload = workloadOf(result, m_context.workers);
        if (!workload) {
            result.status = Status::Failed;
            result.reason = {result.traits().isUsersModel() ? reasons::modelError : reasons::functionError,
                             "Its file has changed or is gone."};
            return false;
        }
        RoundCase& added = m_cases.try_emplace(positionOf(result), std::move(workload), m_context.hooks).first->second;
        if (result.variant && added.workload->graph().nodes.empty()) {
            const auto [folder, isNew] = m_context.pool.inputsFolderOf(result);
            added.request.inputsFolder = folder;
            m_areInputsToCome |= isNew;
        }
        return true;
    }

    /// Those whose backend cannot take the user's model get it converted, or else the reason why they cannot.
    void convertFor(std::vector<Racer> racers, int position)
    {
        std::erase_if(racers, [&](const Racer& racer) { return positionOf(*racer.result) != position; });
        RoundCase& own = m_cases.at(position);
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
                ConvertedCase converted = m_context.conversions.of(own.request, *result, types);
                own.checker.expect(*result, std::move(converted.expected));
                if (converted.request.graph && result->rounds.empty())
                    addCosts(racers, *converted.request.graph);
                m_converted[result] = std::move(converted);
            } catch (const Failure& failure) {
                result->status = failure.status();
                result->reason = failure.reason();
            }
        }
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
            const Contender own = seatOf(*racer.result);
            if (m_context.workers.isExclusive(own.device) &&
                holders.try_emplace(own.device, m_context.pool.holderOf(own.device).value_or(own)).first->second != own)
                shutOut.push_back(racer.result);
        }
        return shutOut;
    }

    PrepareRequest requestFor(const Result& result)
    {
        if (const auto converted = m_converted.find(&result); converted != m_converted.end())
            return converted->second.request;
        PrepareRequest request = caseOf(result).request;
        request.tensorFolder = m_context.hooks ? m_context.hooks->tensorFolder(result) : "";
        return request;
    }

    void runTogether(std::span<Racer> racers)
    {
        Race race(m_context.state, [this](Racer& racer, const std::function<void()>& step) { attempt(racer, step); });
        std::vector<Racer*> timed;
        for (Racer& racer : racers) {
            attempt(racer, [&] {
                const Prepared prepared = prepare(racer);
                if (!racer.result->check) {
                    m_context.announce(RoundStep::Checking, *racer.result);
                    RoundCase& own = caseOf(*racer.result);
                    own.checker.check(*racer.result, *racer.worker, descriptionOf(*racer.result));
                    if (m_cases.size() > 1)
                        takeOutputs(racer, prepared);
                }
                if (racer.result->plannedRounds == 0)
                    return;
                m_context.announce(RoundStep::Timing, *racer.result);
                racer.worker->resetPeakMemory();
                race.warmUp(racer, prepared.firstCall);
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
                m_context.pool.discard(seatOf(result));
            racer.worker = nullptr;
        }
    }

    /// Of a contender whose worker has been started.
    const Description& descriptionOf(const Result& result) const
    {
        return m_context.workers.find(result.contender.backend)->description;
    }

    void takeOutputs(Racer& racer, const Prepared& prepared)
    {
        Result& result = *racer.result;
        const auto converted = m_converted.find(&result);
        const Graph& graph = caseOf(result).workload->graph();
        if (converted == m_converted.end()) {
            m_outputs.take(result, *racer.worker, graph, graph.nodes.empty() ? prepared.terminals : terminalsOf(graph));
            return;
        }
        const ConvertedCase& own = converted->second;
        m_outputs.take(result, *racer.worker, own.request.graph ? *own.request.graph : graph, own.terminals);
    }

    Prepared prepare(Racer& racer)
    {
        Result& result = *racer.result;
        if (!m_context.pool.hasWorker(seatOf(result)))
            m_context.announce(RoundStep::Starting, result);
        const Workload& workload = *caseOf(result).workload;
        WorkerProcess& worker = m_context.pool.ready(seatOf(result), workload.usersCode());
        m_context.announce(RoundStep::Preparing, result);
        PrepareRequest request = tailoredTo(descriptionOf(result), requestFor(result));
        request.copies = static_cast<Index>(result.metrics[Metric::WeightCopies].value_or(1));
        requireAbility(descriptionOf(result), workload.graph(), request.copies);
        // A runtime places its weights itself, and must get the pages that it would get in its user's process. From
        // memory that was kept, ONNX Runtime reads them 15% faster.
        const BackendSpec* spec = findBackendSpec(result.contender.backend);
        request.mayKeepMemory = m_keepsMemory && spec && spec->executor == BackendSpec::Executor::Ours;
        if (request.mayKeepMemory)
            m_context.pool.noteKeepingMemory(seatOf(result));
        Prepared prepared = worker.ask(request);
        racer.worker = &worker;
        if (!result.metrics[Metric::Setup]) {
            result.implementation = prepared.implementation;
            result.metrics[Metric::Setup] = Nanoseconds(prepared.setup).count();
            result.metrics[Metric::FirstCall] = Nanoseconds(prepared.firstCall).count();
            if (prepared.warning)
                result.warnings = {*prepared.warning};
        }
        return prepared;
    }

    /// A pool holds what earlier cases took, and only a model gets a fresh worker. A copy of the program that a check
    /// has compiled counts too, so the first round of such a case is left out.
    bool showsPeakMemory(const Result& result)
    {
        const Description& worker = descriptionOf(result);
        const bool hadCopy = worker.seededDraws == SeededDraws::Copy &&
                             !caseOf(result).workload->graph().drawingSteps.empty() && result.rounds.empty();
        return result.contender.device == cpuDevice && (!worker.keepsMemory || result.traits().getsFreshWorkers) &&
               !hadCopy && !m_keepsMemory;
    }

    /// A worker that cannot let go of its case has damaged its memory, so its round does not count. Only a profile
    /// needs the round first.
    void finish(Racer& racer, const Race& race)
    {
        Result& result = *racer.result;
        const std::optional<double> peak = racer.worker->peakMemory();
        if (!m_context.profiles)
            racer.worker->ask(ReleaseRequest{});
        if (!racer.turns.empty()) {
            if (showsPeakMemory(result))
                result.metrics[Metric::PeakMemory] = std::max(result.metrics[Metric::PeakMemory], peak);
            race.record(racer);
        }
        if (m_context.profiles)
            profileAndRelease(result, *racer.worker);
        racer.worker = nullptr;
    }

    void profileAndRelease(Result& result, WorkerProcess& worker)
    {
        bool isSound = true;
        if (needsProfile(result)) {
            m_context.announce(RoundStep::Profiling, result);
            if (result.profiledRounds == 0)
                m_newProfiles.push_back(&result);
            isSound = takeProfile(result, worker, descriptionOf(result));
        }
        if (isSound)
            worker.ask(ReleaseRequest{});
        else
            m_context.pool.discard(seatOf(result));
    }

    /// After all have let go of their memory, since it may take a conversion.
    void describeNewProfiles()
    {
        for (Result* result : m_newProfiles) {
            if (result->profile.nodes.empty())
                continue;
            const RoundCase& own = caseOf(*result);
            if (!result->traits().convertsTo) {
                describeNodes(*result, own.workload->graph(), m_context.workers.models);
                continue;
            }
            m_context.announce(RoundStep::Converting, *result);
            if (const std::shared_ptr<const Graph> graph = m_context.conversions.graphOf(own.request, *result))
                describeNodes(*result, *graph, {});
        }
    }

    const RoundContext& m_context;
    std::map<int, RoundCase> m_cases; ///< by the variant's position
    std::map<const Result*, ConvertedCase> m_converted;
    VariantOutputs m_outputs;
    std::vector<Result*> m_newProfiles;
    bool m_areInputsToCome = false;
    bool m_keepsMemory = false;
};

} // namespace

bool reusesMemory(const Result& result)
{
    return result.hasWeightsInMemory() && result.metrics[Metric::Tokens].value_or(HUGE_VAL) <= fewTokens &&
           !result.rounds.empty();
}

std::vector<Result> runCaseRound(std::vector<Result> results, const RoundContext& context)
{
    CaseRound(context).run(results);
    return results;
}

} // namespace layerbench
