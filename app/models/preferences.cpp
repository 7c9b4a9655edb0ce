#include "app/models/preferences.h"

#include <QSettings>

#include <algorithm>

namespace layerbench {

Preferences Preferences::load()
{
    const QSettings settings;
    const Preferences defaults;
    const int seconds = settings.value("run/timeLimitSeconds").toInt();
    const double gibibytes = settings.value("run/memoryLimitGibibytes").toDouble();
    return {seconds > 0 ? seconds : defaults.timeLimitSeconds,
            gibibytes > 0 ? std::min(gibibytes, 1e6) : 0,
            settings.value("run/cpus").toString(),
            settings.value("run/asksBeforeNewRun", true).toBool(),
            settings.value("workers/interpreters").toStringList(),
            settings.value("workers/outside").toStringList(),
            settings.value("workers/runtimeBuilds").toStringList()};
}

void Preferences::save() const
{
    QSettings settings;
    settings.setValue("run/timeLimitSeconds", timeLimitSeconds);
    settings.setValue("run/memoryLimitGibibytes", memoryLimitGibibytes);
    settings.setValue("run/cpus", cpus);
    settings.setValue("run/asksBeforeNewRun", asksBeforeNewRun);
    settings.setValue("workers/interpreters", interpreters);
    settings.setValue("workers/outside", outsideWorkers);
    settings.setValue("workers/runtimeBuilds", runtimeBuilds);
}

WorkerLimits Preferences::limits() const
{
    WorkerLimits chosen{std::chrono::seconds(timeLimitSeconds)};
    if (memoryLimitGibibytes > 0)
        chosen.memoryBytes = static_cast<std::int64_t>(memoryLimitGibibytes * (1 << 30));
    return chosen;
}

} // namespace layerbench
