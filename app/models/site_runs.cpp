#include "app/models/site_runs.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace layerbench {
namespace {

class SiteRuns
{
public:
    SiteRuns(const std::vector<SiteJob>& jobs, const SiteNewsSink& show)
        : m_jobs(jobs), m_show(show), m_states(jobs.size()), m_running(jobs.size())
    {
    }

    void run(const QString& folder, const std::stop_token& stop)
    {
        std::vector<std::jthread> threads;
        threads.reserve(m_jobs.size());
        for (std::size_t job = 0; job < m_jobs.size(); ++job)
            threads.emplace_back([&, job] { visit(job, folder, stop); });
        for (std::unique_lock lock(m_mutex); m_running > 0;) {
            m_ended.wait_for(lock, std::chrono::milliseconds(50));
            if (!m_isMeasuringHere)
                showNews(lock, false);
        }
        threads.clear();
        std::unique_lock lock(m_mutex);
        showNews(lock, true);
    }

private:
    using Clock = std::chrono::steady_clock;

    struct State
    {
        SiteNews news; ///< its report is kept up to date
        bool isFresh = false;
    };

    void visit(std::size_t job, const QString& folder, const std::stop_token& stop)
    {
        const Site& site = m_jobs[job].site;
        State& state = m_states[job];
        std::shared_ptr<Journal> journal;
        const auto progressed = [&](const Progress& progress) {
            std::unique_lock lock(m_mutex);
            m_progresses[site.name()] = progress;
            if (site.isHere() && progress.mayLast)
                showNews(lock, false);
        };
        const auto planned = [&](Report plan) {
            journal = journalForNewRun(plan);
            std::unique_lock lock(m_mutex);
            state = {{job, std::move(plan), journal}, true};
            m_isMeasuringHere |= site.isHere();
        };
        const auto changed = [&](const Report& report, std::span<const std::size_t> indices) {
            std::unique_lock lock(m_mutex);
            Report& own = state.news.report.value();
            for (const std::size_t index : indices)
                own.results[index] = report.results[index];
            own.roofs = report.roofs;
            for (const Reason& warning : report.warnings)
                own.warn(warning);
            state.isFresh = true;
            if (site.isHere())
                showNews(lock, false);
            lock.unlock();
            if (journal)
                journal->append(report, indices);
        };
        const SiteOutcome outcome = visitSite(m_jobs[job], folder, {progressed, planned, changed}, stop);

        const std::scoped_lock lock(m_mutex);
        if (state.news.report)
            state.news.report->cancelWaiting();
        state.news.job = job;
        state.news.failure = outcome.failure;
        state.isFresh = true;
        m_progresses.erase(site.name());
        m_isMeasuringHere &= !site.isHere();
        --m_running;
        m_ended.notify_all();
    }

    /// As often as looks live, and no more than keeps the window busy for a tenth of the time.
    void showNews(std::unique_lock<std::mutex>& lock, bool isLast)
    {
        using namespace std::chrono_literals;
        const Clock::time_point start = Clock::now();
        if (!isLast && (m_isShowing || start < m_nextProgress))
            return;
        std::vector<SiteNews> news;
        for (State& state : m_states) {
            if ((isLast || start >= m_nextReports) && std::exchange(state.isFresh, false)) {
                news.push_back(state.news);
                state.news.journal.reset();
            }
        }
        const bool hasReports = !news.empty();
        const Progress progress = jointProgress(m_progresses);
        m_isShowing = true;
        lock.unlock();
        m_show(std::move(news), progress);
        lock.lock();
        m_isShowing = false;
        const Clock::time_point end = Clock::now();
        m_nextProgress = end + 200ms;
        if (hasReports)
            m_nextReports = end + std::clamp<Clock::duration>(10 * (end - start), 200ms, 5s);
    }

    const std::vector<SiteJob>& m_jobs;
    const SiteNewsSink& m_show;
    std::mutex m_mutex; ///< of all below
    std::condition_variable m_ended;
    std::vector<State> m_states;
    std::map<std::string, Progress> m_progresses;
    std::size_t m_running;
    bool m_isMeasuringHere = false;
    bool m_isShowing = false;
    Clock::time_point m_nextProgress;
    Clock::time_point m_nextReports;
};

} // namespace

void runSitesForWindow(const std::vector<SiteJob>& jobs, const QString& folder, const SiteNewsSink& show,
                       const std::stop_token& stop)
{
    SiteRuns(jobs, show).run(folder, stop);
}

std::shared_ptr<Journal> journalForNewRun(Report& planned)
{
    try {
        const EnglishScope forTheReport;
        if (const QString path = newJournalPath(); !path.isEmpty())
            return std::make_shared<Journal>(path, planned);
    } catch (const InputError& error) {
        planned.warn({reasons::noJournal, error.what()});
    }
    return nullptr;
}

} // namespace layerbench
