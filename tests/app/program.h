/// Runs the built program as a script would: without a display, in a folder and a home of its own.
#pragma once

#include "core/host/files.h"
#include "core/text/json.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QFloat16> // Qt 6.4's QCOMPARE asks whether a Json converts to it
#include <QProcess>
#include <QTemporaryDir>

namespace layerbench::testing {

struct ProgramRun
{
    int status = -1;
    QString output;
    QString errors;

    Json json() const { return parseJson(output.toStdString()); }
};

class Shell
{
public:
    Shell()
    {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
            environment.remove(name);
        environment.insert("XDG_DATA_HOME", path("data"));
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    bool has(const QString& name) const { return QFileInfo::exists(path(name)); }
    Json json(const QString& name) const { return parseJson(readTextFile(path(name))); }

    /// Double quotes group words.
    void start(QProcess& process, const QString& line, const QString& program = programPath()) const
    {
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(m_folder.path());
        process.start(program, QProcess::splitCommand(line));
        process.waitForStarted();
    }

    static ProgramRun finish(QProcess& process)
    {
        process.waitForFinished(600'000);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
                process.readAllStandardError()};
    }

    ProgramRun run(const QString& line, const QString& program = programPath()) const
    {
        QProcess process;
        start(process, line, program);
        return finish(process);
    }

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();

private:
    QTemporaryDir m_folder;
};

inline QString withFaultyWorker(const QString& line)
{
    return line + " --worker \"" + helperPath("faulty-worker") + '"';
}

/// The values of one key of a report's results: "ok ok crashed".
inline QString eachOf(const Json& report, const char* pointer)
{
    QStringList values;
    for (const Json& result : report.at("results"))
        values << QString::fromStdString(result.value(Json::json_pointer(pointer), "-"));
    return values.join(u' ');
}

} // namespace layerbench::testing
