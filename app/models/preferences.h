/// What the user sets once for all runs from the window.
#pragma once

#include "core/workers/worker_process.h"

#include <QStringList>

namespace layerbench {

struct Preferences
{
    int timeLimitSeconds = static_cast<int>(WorkerLimits().time.count());
    double memoryLimitGibibytes = 0; ///< 0 for the run's own choice
    QString cpus;                    ///< as --cpus takes them; empty for the default
    bool asksBeforeNewRun = true;    ///< when that would replace unsaved results
    QStringList interpreters;        ///< as --python takes them; empty for the usual places
    QStringList outsideWorkers;      ///< as --worker takes them
    QStringList runtimeBuilds;       ///< as --onnxruntime takes them

    static Preferences load();
    void save() const;

    WorkerLimits limits() const;
};

} // namespace layerbench
