#include "core/run/scheduler.h"

#include "core/host/folders.h"
#include "core/host/host.h"
#include "core/host/load_watch.h"
#include "core/host/terminal_keys.h"
#include "core/planning/time_left.h"
#include "core/planning/workloads/memory_estimate.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/data/groups.h"
#include "core/report/data/labels.h"
#include "core/report/explanations/contrasts.h"
#include "core/run/case_round.h"
#include "core/run/extra_rounds.h"
#include "core/run/journal.h"
#include "core/run/roofs.h"

#include <set>

namespace layerbench {
namespace {

using Indices = std::vector<std::size_t>;
using Clock = std::chrono::steady_clock;

/// The results of each case, or race between variants, and pass that take part in its next round.
std::vector<Indices> casesWithWork(const Report& report)
{
    Groups<TurnKey, Indices> groups;
    std::vector<Indices>& cases = groups.values;
    const auto roundsOf = [&](std::size_t index) { return report.results[index].rounds.size(); };
    for (const std::size_t index : report.allIndices()) {
        if (const Result& result = report.results[index]; result.hasWork())
            groups.of(turnKeyOf(result)).push_back(index);
    }
    // A resumed run first completes the round that it was in.
    std::size_t fewest = SIZE_MAX;
    for (const Indices& rivals : cases)
        fewest = std::min(fewest, roundsOf(std::ranges::min(rivals, {}, roundsOf)));
    for (Indices& rivals : cases)
        std::erase_if(rivals, [&](std::size_t index) { return roundsOf(index) > fewest; });
    std::erase_if(cases, [](const Indices& rivals) { return rivals.empty(); });
    // These come together, since their workers end at the first case of another kind.
    std::ranges::stable_partition(cases,
                                  [&](const Indices& rivals) { return !reusesMemory(report.results[rivals[0]]); });
    return cases;
}

class Scheduler
{
public:
    Scheduler(Report report, const Workers& workers, RunOptions options)
        : m_report(std::move(report)),
          m_workers(workers),
          m_options(std::move(options)),
          m_pool(workers, m_report, m_options.limits, m_options.stop),
          m_reference(workerProgram(workers.folder, "reference"), m_options.limits, m_options.stop),
          m_conversions(workers, m_options.limits, m_options.stop),
          m_labels(m_report.results),
          m_state{m_report.cache.value_or(CacheState::Hot), TurnWatch(m_report.cpus),
                  Control(workers.folder, m_report.cpus, m_options.stop)}
    {
    }

    Report run() &&
    {
        try {
            const bool isFresh = std::ranges::none_of(m_report.results, &Result::tellsSomething);
            const int suspensions = suspension::count();
            runRounds();
            if (isFresh && m_options.observer && suspensions == suspension::count() && !m_report.hasFault())
                rememberExperience(m_report, m_timeLeft.learned(Clock::now() - m_start));
        } catch (const Stopped&) {
            m_report.cancelWaiting();
        }
        if (m_options.hooks)
            m_options.hooks->afterRun(m_report);
        return std::move(m_report);
    }

private:
    void runRounds()
    {
        const bool timed = std::ranges::any_of(m_report.results, &Result::plannedRounds);
        LoadWatch load(m_report.cpus);
        bool isFirst = true;
        bool hasRoofs = false;
        for (std::vector<Indices> cases; !(cases = isFirst ? casesWithWork(m_report) : nextCases()).empty();
             isFirst = false) {
            beginRound(cases);
            for (const Indices& rivals : cases) {
                if (timed && std::ranges::any_of(rivals, [&](std::size_t index) {
                        return m_report.results[index].traits().getsFreshWorkers;
                    }))
                    discardWorkers();
                runUndisturbed(rivals);
            }
            discardWorkers();
            m_state.control.rest();
            if (!timed)
                continue;
            // After the first round, so that the first points come at once.
            if (std::ranges::none_of(m_report.results, &Result::isWaiting) && !std::exchange(hasRoofs, true))
                addRoofs();
            for (const Reason& warning : Host().powerWarnings(m_report.cpus))
                m_report.warn(warning);
            if (const std::optional<Reason> warning = load.warning())
                m_report.warn(*warning);
            record({});
        }
    }

    std::vector<Indices> nextCases()
    {
        if (std::ranges::none_of(m_report.results, &Result::hasWork)) {
            const MachineState machine{Host().isVirtual(), m_state.watch.isMachineBusy()};
            if (const Indices extended = planExtraRounds(m_report, m_workers, machine); !extended.empty())
                record(extended);
        }
        return casesWithWork(m_report);
    }

    void discardWorkers()
    {
        m_pool.discardAll();
        m_started.clear();
    }

    void beginRound(const std::vector<Indices>& cases)
    {
        m_progress.round = static_cast<int>(m_report.results[cases[0][0]].rounds.size()) + 1;
        m_progress.rounds = 1;
        for (const Result& result : m_report.results)
            m_progress.rounds = std::max(m_progress.rounds, result.hasWork() ? result.plannedRounds : 1);
    }

    /// A case's round that Ctrl-Z fell into is run again, since one of its samples may hold the pause.
    void runUndisturbed(const Indices& rivals)
    {
        std::vector<Result> before;
        for (const std::size_t index : rivals)
            before.push_back(m_report.results[index]);
        Seconds next{};
        for (const Result& result : before)
            next += roundEstimate(result) +
                    (m_started.contains(seatOf(result)) ? Seconds() : startEstimate(result.contender));
        if (m_options.observer)
            m_timeLeft.begin(runEstimate(m_report), next);
        const auto announceStep = [this](RoundStep step, const Result& result) {
            announce(activityOf(step, result), mayLast(step, result));
        };
        const RoundContext context{m_workers,
                                   m_pool,
                                   m_reference,
                                   m_conversions,
                                   m_options.limits.memoryBytes,
                                   m_state,
                                   announceStep,
                                   m_options.hooks.get(),
                                   m_report.selection.contains("profile")};

        std::vector<Result> after;
        for (int suspensions = -1; suspensions != suspension::count();) {
            suspensions = suspension::count();
            m_roundStart = Clock::now();
            after = runCaseRound(before, context);
        }
        Seconds foreseen{};
        for (std::size_t i = 0; i < rivals.size(); ++i) {
            const bool hasWaited = after[i].hasWork() && after[i].rounds.size() == before[i].rounds.size();
            if (!hasWaited)
                foreseen += roundEstimate(before[i]);
            if (!hasWaited && m_started.insert(seatOf(before[i])).second)
                foreseen += startEstimate(before[i].contender);
            m_report.results[rivals[i]] = std::move(after[i]);
            raiseRoofs(m_report, m_report.results[rivals[i]]);
        }
        m_timeLeft.account(Clock::now() - m_roundStart, foreseen);
        record(rivals);
    }

    std::string activityOf(RoundStep step, const Result& result) const
    {
        const Contender& contender = result.contender;
        // Such a backend's own label is "Keras on JAX".
        const BackendSpec* spec = findBackendSpec(contender.backend);
        const std::string work =
            (spec && !spec->frontEnd.empty() ? translate("Progress", "%1 in %2") : translate("Progress", "%1 on %2"))
                .arg(result.layer, m_labels.of(contender));
        const bool compiles = compilesCases(contender);
        const std::array activities{
            translate("Progress", "converting %1").arg(result.layer),
            translate("Progress", "%1 on the reference").arg(result.layer),
            translate("Progress", "starting %1").arg(m_labels.of(contender)),
            (compiles ? translate("Progress", "compiling %1") : translate("Progress", "preparing %1")).arg(work),
            translate("Progress", "checking %1").arg(work),
            translate("Progress", "timing %1").arg(work),
            translate("Progress", "profiling %1").arg(work)};
        return activities.at(static_cast<std::size_t>(step));
    }

    static bool mayLast(RoundStep step, const Result& result)
    {
        if (step == RoundStep::Starting)
            return startEstimate(result.contender) > Seconds(0.5);
        return step != RoundStep::Timing && (result.traits().isUsersFile() || roundEstimate(result) > Seconds(1));
    }

    void addRoofs()
    {
        std::map<std::string, std::set<int>> threadCounts;
        for (const Result& result : m_report.results) {
            if (result.isTimed())
                threadCounts[result.contender.device].insert(result.contender.threads);
        }
        announce(translate("Progress", "measuring the machine's peak").text(), false);
        for (const auto& [device, counts] : threadCounts) {
            std::optional<Roof> roof = isGpu(device) ? gpuRoof(m_workers, device, m_options.stop) : std::nullopt;
            for (const int threads : counts) {
                if (device == cpuDevice)
                    roof = bestRoof(m_workers.folder, threads, cpusFor(threads, m_report.cpus), m_options.stop);
                if (roof) {
                    roof->threads = threads;
                    keepBest(m_report.roofs, *roof);
                }
            }
        }
        for (const Result& result : m_report.results)
            raiseRoofs(m_report, result);
    }

    void record(const Indices& changed)
    {
        m_changed.insert(m_changed.end(), changed.begin(), changed.end());
        try {
            const EnglishScope forTheReport;
            if (m_options.journal)
                m_options.journal->append(m_report, changed);
        } catch (const InputError& error) {
            m_report.warn({reasons::noJournal, error.what()});
            if (std::exchange(m_options.journal, nullptr)->isEssential())
                throw Stopped();
        }
    }

    void announce(std::string activity, bool isLong)
    {
        if (!m_options.observer)
            return;
        m_progress.activity = std::move(activity);
        m_progress.mayLast = isLong;
        m_progress.elapsed = Clock::now() - m_start;
        m_progress.remaining = m_timeLeft.after(Clock::now() - m_roundStart);
        m_progress.share = std::max(m_progress.share,
                                    m_progress.elapsed / (m_progress.elapsed + m_progress.remaining + Seconds(1e-3)));
        m_options.observer(m_report, std::exchange(m_changed, {}), m_progress);
    }

    Report m_report;
    const Workers& m_workers;
    RunOptions m_options;
    WorkerPool m_pool;
    ReferenceAnswers m_reference;
    Conversions m_conversions;
    ContenderLabels m_labels;
    RunState m_state;
    Progress m_progress;
    Indices m_changed;
    std::set<Contender> m_started; ///< in this round
    TimeLeft m_timeLeft{runEstimate(m_report), experienceWith(m_report)};
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_roundStart = m_start; ///< of the case at hand
};

} // namespace

std::string Progress::text() const
{
    return rounds > 1 ? translate("Progress", "Round %1 of %2, %3").arg(round, rounds, activity) : activity;
}

Report runReport(Report report, const Workers& workers, RunOptions options)
{
    options.limits.memoryBytes = memoryLimitOrDefault(options.limits.memoryBytes);
    return Scheduler(std::move(report), workers, std::move(options)).run();
}

} // namespace layerbench
