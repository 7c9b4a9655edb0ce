#include "app/jobs/latest_job.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <malloc.h>

#include <utility>

namespace layerbench {

namespace {

std::atomic<int>& unfinishedJobs()
{
    static std::atomic<int> count;
    return count;
}

QThreadPool& backgroundThread()
{
    static QThreadPool pool;
    static const bool isSetUp = [] {
        pool.setMaxThreadCount(1);
#ifdef M_MXFAST
        // Or glibc merges millions of freed blocks in one go, under a lock that the window's thread may need.
        mallopt(M_MXFAST, 0);
#endif
        // Laying out text needs the application's fonts.
        qAddPostRoutine([] { pool.waitForDone(); });
        return true;
    }();
    Q_UNUSED(isSetUp)
    return pool;
}

} // namespace

void runInBackground(std::function<void()> work)
{
    ++unfinishedJobs();
    backgroundThread().start([task = std::move(work)]() mutable {
        std::exchange(task, {})();
        --unfinishedJobs();
    });
}

void LatestJob::cancel()
{
    if (m_isWanted)
        *m_isWanted = false;
}

bool LatestJob::areAllDone()
{
    return unfinishedJobs() == 0;
}

void LatestJob::start(std::size_t size, std::function<std::function<void()>()> work)
{
    cancel();
    if (size <= mostResultsAtOnce) {
        work()();
        return;
    }
    m_isWanted = std::make_shared<std::atomic<bool>>(true);
    runInBackground([isWanted = m_isWanted, task = std::move(work)] {
        if (!*isWanted)
            return;
        auto deliver = [isWanted, take = task()]() mutable {
            if (const std::function<void()> call = std::exchange(take, {}); isWanted->exchange(false))
                call();
            --unfinishedJobs();
        };
        ++unfinishedJobs();
        QMetaObject::invokeMethod(QCoreApplication::instance(), std::move(deliver), Qt::QueuedConnection);
    });
}

} // namespace layerbench
