#include "core/remote/joint_run.h"

#include "core/report/data/sources.h"

#include <mutex>
#include <thread>

namespace layerbench {
namespace {

/// Unlike separated(), with the sources of hosts that gave no results.
std::vector<Report> partsOf(const Report& report)
{
    std::vector<Report> parts = separated(report);
    for (std::size_t number = 0; number < report.sources.size(); ++number) {
        if (const Report& source = report.sources[number]; std::ranges::count(parts, source.name, &Report::name) == 0)
            parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(std::min(number, parts.size())), source);
    }
    return parts;
}

/// The sites' reports as one, which its journal follows.
class JointReport
{
public:
    JointReport(const std::vector<SiteJob>& jobs, const std::optional<Report>& earlier)
        : m_hasSources(earlier ? !earlier->sources.empty() : jobs.size() > 1)
    {
        if (earlier)
            m_parts = partsOf(*earlier);
        for (const SiteJob& job : earlier ? std::span<const SiteJob>() : jobs)
            m_parts.push_back({.name = job.site.name(), .isNamedAfterHost = job.site.usesSsh()});
    }

    /// Gives the part's number. A plan without a name is that of the job with this number.
    std::size_t add(Report plan, std::size_t job, const JointObserver& observer)
    {
        const auto named = std::ranges::find(m_parts, plan.name, &Report::name);
        const std::size_t part = named == m_parts.end() ? job : named - m_parts.begin();
        plan.name = m_parts[part].name;
        plan.isNamedAfterHost |= m_parts[part].isNamedAfterHost;
        m_parts[part] = std::move(plan);
        m_whole = whole();
        if (!std::exchange(m_isStarted, true))
            m_journal = observer.startJournal(m_whole);
        else
            keep([this] { m_journal->restart(m_whole); });
        return part;
    }

    void update(std::size_t part, const Report& report, std::span<const std::size_t> changed)
    {
        std::size_t first = 0;
        for (const Report& before : std::span(m_parts).first(part))
            first += before.results.size();
        std::vector<std::size_t> indices;
        for (const std::size_t index : changed) {
            Result& result = m_whole.results[indices.emplace_back(first + index)];
            result = m_parts[part].results[index] = report.results[index];
            result.contender.source = m_hasSources ? m_parts[part].name : "";
        }
        for (Report* each : {&m_parts[part], m_hasSources ? &m_whole.sources[part] : &m_whole}) {
            each->roofs = report.roofs;
            each->warnings = report.warnings;
        }
        keep([&] { m_journal->append(m_whole, indices); });
    }

    Report finished() &&
    {
        for (Report& part : m_parts) {
            if (part.results.empty())
                part.warn({reasons::hostFailed});
            if (m_journal && m_journal->failure())
                part.warn({reasons::noJournal, *m_journal->failure()});
            part.cancelWaiting();
        }
        return whole();
    }

private:
    Report whole() const { return m_hasSources ? withSources(m_parts) : m_parts.front(); }

    /// As for a run here, the failure of an essential journal is a stop.
    void keep(const std::function<void()>& write)
    {
        try {
            const EnglishScope forTheReport;
            if (m_journal && !m_journal->failure())
                write();
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the journal remembers it
        }
        if (m_journal && m_journal->failure() && m_journal->isEssential())
            throw Stopped();
    }

    bool m_hasSources;
    std::vector<Report> m_parts;
    Report m_whole;
    bool m_isStarted = false;
    Journal* m_journal = nullptr;
};

} // namespace

std::vector<Report> partsForSites(const Report& resumed, const std::vector<Site>& sites)
{
    std::vector<Report> others = partsOf(resumed);
    const auto isNamed = [&](const Site& site) { return std::ranges::count(others, site.name(), &Report::name) > 0; };
    std::vector<Report> parts(sites.size());
    if (sites.size() == others.size() && std::ranges::none_of(sites, isNamed))
        parts = std::exchange(others, {});
    std::vector<bool> hasName;
    std::ranges::transform(sites, std::back_inserter(hasName), isNamed);
    for (const bool byName : {true, false}) {
        for (std::size_t number = 0; number < sites.size(); ++number) {
            const auto part = std::ranges::find_if(others, [&](const Report& each) {
                return byName ? each.name == sites[number].name() : each.isUnfinished();
            });
            if (part != others.end() && hasName[number] == byName) {
                parts[number] = std::move(*part);
                others.erase(part);
            }
        }
    }
    return parts;
}

JointOutcome runJointly(const std::vector<SiteJob>& jobs, const std::optional<Report>& earlier, const QString& folder,
                        const JointObserver& observer, const std::stop_token& stop)
{
    std::mutex mutex;
    JointReport report(jobs, earlier);
    JointOutcome outcome;
    std::map<std::string, Progress> progresses;
    std::stop_source stopAll;
    const std::stop_callback passOn(stop, [&] { stopAll.request_stop(); });
    std::optional<InputError> refusal;

    const auto visit = [&](std::size_t job) {
        const std::string host = jobs[job].site.name();
        std::size_t part = 0;
        const SiteObserver own{[&](const Progress& progress) {
                                   const std::scoped_lock lock(mutex);
                                   progresses[host] = progress;
                                   observer.progressed(jointProgress(progresses));
                               },
                               [&](const Report& plan) {
                                   const std::scoped_lock lock(mutex);
                                   try {
                                       part = report.add(plan, job, observer);
                                   } catch (const InputError& error) {
                                       refusal = error;
                                       stopAll.request_stop();
                                       throw Stopped();
                                   }
                               },
                               [&](const Report& current, std::span<const std::size_t> changed) {
                                   const std::scoped_lock lock(mutex);
                                   report.update(part, current, changed);
                               }};
        const SiteOutcome visited = visitSite(jobs[job], folder, own, stopAll.get_token());
        const std::scoped_lock lock(mutex);
        progresses.erase(host);
        if (visited.failure) {
            ++outcome.failures;
            outcome.badInputs += visited.isBadInput ? 1 : 0;
            observer.failed(*visited.failure);
        }
    };
    std::vector<std::jthread> threads;
    threads.reserve(jobs.size());
    for (std::size_t job = 0; job < jobs.size(); ++job)
        threads.emplace_back(visit, job);
    threads.clear();
    if (refusal)
        throw InputError(*refusal);
    outcome.report = std::move(report).finished();
    return outcome;
}

} // namespace layerbench
