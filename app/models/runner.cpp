#include "app/models/runner.h"

#include "app/jobs/latest_job.h"

#include <QCoreApplication>
#include <QTimer>

#include <future>

namespace layerbench {

using namespace std::chrono_literals;

/// Lets through as many updates as look live, and no more than cost a twentieth of the run's time.
class Runner::Pacer
{
public:
    explicit Pacer(Runner& runner) : m_runner(&runner) {}

    void operator()(const Report& report, std::span<const std::size_t> changed, const Progress& progress)
    {
        m_hasNews = m_hasNews || !changed.empty();
        const Clock::time_point start = Clock::now();
        const bool showsReport = m_hasNews && start >= m_nextReport;
        // What may last is always shown, and so is its end.
        const bool mustShow = std::exchange(m_mayLast, progress.mayLast) || progress.mayLast;
        if (!showsReport && !mustShow && start < m_nextProgress)
            return;
        m_runner->showAndWait(
            [runner = m_runner, shown = showsReport ? std::optional(report) : std::nullopt, progress] {
                if (shown)
                    emit runner->reportChanged(*shown);
                emit runner->progressed(progress);
            });
        const Clock::time_point end = Clock::now();
        m_nextProgress = end + 200ms;
        if (showsReport) {
            m_hasNews = false;
            m_nextReport = end + std::clamp<Clock::duration>(20 * (end - start), 200ms, 5s);
        }
    }

private:
    using Clock = std::chrono::steady_clock;

    Runner* m_runner;
    bool m_hasNews = false;
    bool m_mayLast = false;
    Clock::time_point m_nextReport;
    Clock::time_point m_nextProgress;
};

Runner::~Runner()
{
    stop();
    if (m_thread)
        m_thread->wait();
}

void Runner::start(Report report, const Workers& workers, const WorkerLimits& limits, Journal* journal,
                   std::shared_ptr<RunHooks> hooks)
{
    startThread([this, planned = std::move(report), workers, limits, journal, ownHooks = std::move(hooks)] {
        const RunOptions options{limits, m_stop.get_token(), journal, Pacer(*this), ownHooks};
        post([this, done = runReport(planned, workers, options)] { emit reportChanged(done); });
    });
}

void Runner::start(std::vector<SiteJob> jobs, const QString& folder)
{
    startThread([this, all = std::move(jobs), folder] {
        const auto show = [this](std::vector<SiteNews> news, const Progress& progress) {
            showAndWait([this, shown = std::move(news), progress] {
                if (!shown.empty())
                    emit sitesChanged(shown);
                emit progressed(progress);
            });
        };
        runSitesForWindow(all, folder, show, m_stop.get_token());
    });
}

void Runner::startThread(std::function<void()> work)
{
    if (m_thread)
        m_thread->wait();
    m_stop = {};
    m_isRunning = true;
    emit started();
    m_thread.reset(QThread::create([this, run = std::move(work)] {
        std::optional<QString> failure;
        try {
            run();
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        post([this] {
            m_isRunning = false;
            emit finished();
        });
        if (failure)
            post([this, failure] { emit failed(*failure); });
    }));
    m_thread->start();
}

void Runner::stopAndWait()
{
    if (!m_isRunning)
        return;
    stop();
    m_thread->wait();
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
}

void Runner::post(std::function<void()> call)
{
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void Runner::callOncePainted(const std::function<void()>& call)
{
    // Widgets paint on posted events, and a timer fires after those.
    QTimer::singleShot(LatestJob::areAllDone() ? 0ms : 5ms, this, [this, call] {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
        LatestJob::areAllDone() ? call() : callOncePainted(call);
    });
}

void Runner::showAndWait(std::function<void()> show)
{
    const auto painted = std::make_shared<std::promise<void>>();
    const std::future<void> waited = painted->get_future();
    post([this, announce = std::move(show), painted] {
        announce();
        callOncePainted([painted] { painted->set_value(); });
    });
    while (!m_stop.stop_requested() && waited.wait_for(20ms) == std::future_status::timeout) {
    }
}

} // namespace layerbench
