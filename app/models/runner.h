/// Carries out runs in a thread of their own, so that nothing blocks the window.
#pragma once

#include "app/models/site_runs.h"

#include <QThread>

#include <memory>

namespace layerbench {

/// All signals come in the thread that owns the object.
class Runner : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;
    ~Runner() override;

    bool isRunning() const { return m_isRunning; }

    /// Needs no run to be going. The journal must outlive the run.
    void start(Report report, const Workers& workers, const WorkerLimits& limits, Journal* journal,
               std::shared_ptr<RunHooks> hooks = {});
    /// On other machines, and perhaps on this one too. `folder` holds the workers.
    void start(std::vector<SiteJob> jobs, const QString& folder);
    void stop() { m_stop.request_stop(); }
    /// Returns after finished().
    void stopAndWait();

signals:
    void started();
    /// These two come while nothing is timed, and the run waits until the window has painted what they changed.
    void progressed(const layerbench::Progress& progress);
    void reportChanged(const layerbench::Report& report);
    void sitesChanged(const std::vector<layerbench::SiteNews>& news);
    /// After the last of those.
    void finished();
    /// The run ended on an error of the program's own, not of a worker.
    void failed(const QString& message);

private:
    class Pacer;

    void startThread(std::function<void()> work);
    void post(std::function<void()> call);
    /// Work in the background would disturb the turns as painting does, so it waits for that too.
    void callOncePainted(const std::function<void()>& call);
    void showAndWait(std::function<void()> show);

    bool m_isRunning = false;
    std::stop_source m_stop;
    std::unique_ptr<QThread> m_thread;
};

} // namespace layerbench
