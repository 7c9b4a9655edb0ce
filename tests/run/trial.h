/// A folder of made-up workers for one test, and what became of their processes.
#pragma once

#include "core/host/folders.h"
#include "core/host/linux/system_files.h"
#include "core/planning/plan.h"
#include "core/planning/selection/command_text.h"
#include "core/run/scheduler.h"
#include "tests/support/programs.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

#include <set>

namespace layerbench::testing {

inline Selection selectionOf(const std::vector<std::string>& cases, const std::vector<std::string>& backends = {})
{
    Selection selection{.backends = backends, .threads = {1}, .effort = Effort::Quick};
    for (const std::string& text : cases)
        selection.cases.push_back(parseCase(text));
    return selection;
}

/// The middle one is where faults strike.
inline const std::vector<std::string> threeCases{"Dense(3)@2x4", "Softmax@2x5", "Dense(2)@3x3"};

/// "ok ok crashed ok".
inline QString statusesOf(const Report& report)
{
    QStringList names;
    for (const Result& result : report.results)
        names << QString::fromStdString(statusNames.of(result.status));
    return names.join(u' ');
}

/// "2 2 1 1".
inline QString roundCountsOf(const Report& report)
{
    QStringList counts;
    for (const Result& result : report.results)
        counts << QString::number(result.rounds.size());
    return counts.join(u' ');
}

inline bool holds(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}

/// The kernel's letter: T for frozen, Z for dead. Empty for a process that is gone.
inline QString stateOf(qint64 process)
{
    return SystemFiles().field(QString("/proc/%1/status").arg(process), "State").left(1);
}

/// Has the real reference, no probe of the roofs, a worker "faulty" with the given faults, and a sound one, "faulty-2".
class Trial
{
public:
    struct Event
    {
        qint64 process = 0;
        QString request;
        QString caseText;
    };

    explicit Trial(const QString& faults = {}, const QString& request = "prepare")
    {
        QFile::link(workerPath("reference"), workerProgram(folder(), "reference"));
        writeWorker("sound", {}, {});
        setFaults(faults, request);
    }

    /// For the processes that start from now on.
    void setFaults(const QString& faults, const QString& request = "prepare")
    {
        writeWorker("faulty", faults, request);
    }

    QString folder() const { return m_folder.path(); }
    QString path(const QString& name) const { return m_folder.filePath(name); }

    static Workers workersIn(const QString& folder)
    {
        return discoverWorkers(folder, {folder + "/faulty", folder + "/sound"});
    }
    Workers workers() const { return workersIn(folder()); }

    Report run(RunOptions options = {}, const Selection& selection = selectionOf(threeCases)) const
    {
        const Workers found = workers();
        return runReport(planRun(selection, found), found, std::move(options));
    }

    /// The requests of one kind that the workers have had so far, or all.
    std::vector<Event> events(const QString& request = {}) const
    {
        std::vector<Event> found;
        for (const QString& line : SystemFiles().text(path("log")).split(u'\n', Qt::SkipEmptyParts)) {
            const Event event{line.section(u' ', 0, 0).toLongLong(), line.section(u' ', 1, 1), line.section(u' ', 2)};
            if (request.isEmpty() || event.request == request)
                found.push_back(event);
        }
        return found;
    }

    /// The workers and their children that are alive.
    std::set<qint64> survivors() const
    {
        std::set<qint64> alive;
        for (const Event& event : events()) {
            if (const QString state = stateOf(event.process); !state.isEmpty() && state != "Z")
                alive.insert(event.process);
        }
        return alive;
    }

private:
    void writeWorker(const QString& name, const QString& faults, const QString& request)
    {
        const auto quoted = [](const QString& word) { return QString::fromStdString(shellQuoted(word.toStdString())); };
        QFile script(path(name));
        QVERIFY(script.open(QIODevice::WriteOnly));
        script.write(
            QString("#!/bin/sh\nexport LAYERBENCH_FAULT=%1 LAYERBENCH_FAULT_REQUEST=%2 LAYERBENCH_FAULT_LOG=%3\n"
                    "export LAYERBENCH_FAULT_CASE=Softmax LAYERBENCH_FAULT_INSTANT=1\nexec %4\n")
                .arg(faults, request, quoted(path("log")), quoted(helperPath("faulty-worker")))
                .toUtf8());
        script.setPermissions(script.permissions() | QFile::ExeOwner);
    }

    /// In the build folder, since programs may be barred from running in the system's temporary one.
    QTemporaryDir m_folder{helperPath("trial-XXXXXX")};
};

} // namespace layerbench::testing
