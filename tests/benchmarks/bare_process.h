/// A C++ program with a bare loop, which prints a line of nanoseconds for each call.
#pragma once

#include "core/stats/summary.h"
#include "core/text/message.h"
#include "core/text/strings.h"
#include "tests/support/programs.h"

#include <QProcess>

namespace layerbench::testing {

/// In a fresh process on these CPUs, as each round of a run is.
inline Samples bareTimes(const std::string& backend, const std::string& layer, const std::vector<int>& cpus)
{
    std::vector<std::string> places;
    places.reserve(cpus.size());
    for (const int cpu : cpus)
        places.push_back(Message("{%1}").arg(cpu));
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("OMP_NUM_THREADS", QString::number(cpus.size()));
    environment.insert("OMP_PLACES", QString::fromStdString(joined(places, ",")));
    environment.insert("OMP_PROC_BIND", "true");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(helperPath("bare-" + QString::fromStdString(backend)), {QString::fromStdString(layer)});
    if (!process.waitForFinished() || process.exitCode() != 0)
        qFatal("The bare loop failed.");
    Samples times;
    for (const QByteArray& line : process.readAll().trimmed().split('\n'))
        times.push_back(line.toDouble());
    return times;
}

} // namespace layerbench::testing
