/// Finds the workers in a thread of its own: first those that answer at once, and then Python's frameworks.
#pragma once

#include "app/models/preferences.h"
#include "core/workers/backends.h"

#include <QObject>

#include <thread>

namespace layerbench {

class WorkerSearch : public QObject
{
    Q_OBJECT

public:
    explicit WorkerSearch(QString folder, QObject* parent = nullptr);

    /// Nothing before the first found(). Until Python has answered, an obstacle of each framework says so.
    const std::optional<Workers>& workers() const { return m_workers; }

    /// Looks anew, in the places that the preferences name.
    void start();
    /// Importing a framework keeps a CPU busy for seconds, so a search gives way to a run and to the opening of a file.
    /// It starts again afterwards.
    void setPaused(bool isPaused);

signals:
    /// In the thread that owns the object.
    void found();

private:
    void search(const std::stop_token& stop, const Preferences& preferences);

    QString m_folder;
    std::optional<Workers> m_workers;
    bool m_isComplete = false;
    bool m_isPaused = false;
    std::jthread m_thread; ///< last, so that it ends first
};

} // namespace layerbench
