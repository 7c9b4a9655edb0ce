/// Workers whose calls take the time that a test chooses, and neighbours that take their CPUs.
#pragma once

#include "core/host/folders.h"
#include "core/planning/plan.h"
#include "core/planning/selection/command_text.h"
#include "core/run/scheduler.h"
#include "tests/support/programs.h"

#include <QFile>
#include <QTemporaryDir>

namespace layerbench::testing {

/// Another program that keeps a core busy while this lives. hog.cpp has its arguments.
class Hog
{
public:
    explicit Hog(const QStringList& arguments)
    {
        m_process.start(helperPath("hog"), arguments);
        if (!m_process.waitForStarted())
            qFatal("The hog did not start.");
    }
    Hog(const Hog&) = delete;
    Hog& operator=(const Hog&) = delete;
    ~Hog()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

private:
    QProcess m_process;
};

/// A folder of paced workers, which race in the order in which they were added.
class PacedField
{
public:
    /// `settings` are those of paced_worker.cpp, as in "PACED_CALLS=1000 PACED_REAL=1".
    PacedField& add(const std::string& settings)
    {
        const std::string name = Message("paced-%1").arg(m_programs.size());
        QFile script(m_programs.emplace_back(m_folder.filePath(QString::fromStdString(name))));
        if (!script.open(QIODevice::WriteOnly))
            qFatal("A paced worker could not be written.");
        script.write(QByteArray::fromStdString(Message("#!/bin/sh\nexport PACED_NAME=%1 PACED_FOLDER=%2 %3\nexec %4\n")
                                                   .arg(name, shellQuoted(m_folder.path().toStdString()), settings,
                                                        shellQuoted(helperPath("paced-worker").toStdString()))));
        script.setPermissions(script.permissions() | QFile::ExeOwner);
        return *this;
    }

    /// The folder starts without the reference and without the probe.
    PacedField& with(const char* builtIn)
    {
        QFile::link(workerPath(builtIn), workerProgram(m_folder.path(), builtIn));
        return *this;
    }

    Workers workers() const { return discoverWorkers(m_folder.path(), m_programs); }

    Report run(Effort effort = Effort::Quick, RunOptions options = {},
               const std::string& caseText = "Dense(3)@2x4") const
    {
        const Workers found = workers();
        return runReport(planRun({.cases = {parseCase(caseText)}, .threads = {1}, .effort = effort}, found), found,
                         std::move(options));
    }

private:
    /// In the build folder, since programs may be barred from running in the system's temporary one.
    QTemporaryDir m_folder{helperPath("paced-XXXXXX")};
    QStringList m_programs;
};

} // namespace layerbench::testing
