/// How a packaged worker picks its instruction level.
#include "tests/app/program.h"

#include <QRegularExpression>
#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

class LauncherTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QVERIFY(QFile::copy(helperPath("launcher"), m_shell.path("worker")));
        for (const char* level : {"v2", "v3", "v4"}) {
            const QString path = m_shell.path(QString("worker-x86-64-") + level);
            writeFile(path, Message("#!/bin/sh\necho %1 \"$@\"\n").arg(level));
            QVERIFY(QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner));
        }
    }

    void itBecomesTheHighestLevelThatTheKernelReports()
    {
        QFile file("/proc/cpuinfo");
        QVERIFY(file.open(QFile::ReadOnly));
        const QStringList flags = QString(file.readAll()).split(QRegularExpression("\\s"));
        const QString level = flags.contains("avx512vl") ? "v4" : flags.contains("avx2") ? "v3" : "v2";
        QCOMPARE(launch("").output, level + " --argument\n");
    }

    void aLowerLevelCanBeAskedFor() { QCOMPARE(launch("x86-64-v2").output, "v2 --argument\n"); }

    void anUnknownLevelIsRefused()
    {
        const ProgramRun outcome = launch("avx");
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.errors.contains("LAYERBENCH_LEVEL"));
    }

    void aMissingWorkerIsNamed()
    {
        QVERIFY(QFile::remove(m_shell.path("worker-x86-64-v2")));
        QVERIFY(launch("x86-64-v2").errors.contains("worker-x86-64-v2: No such file"));
    }

private:
    ProgramRun launch(const char* level)
    {
        m_shell.environment.insert("LAYERBENCH_LEVEL", level);
        return m_shell.run("--argument", m_shell.path("worker"));
    }

    Shell m_shell;
};

QTEST_GUILESS_MAIN(LauncherTest)
#include "launcher_test.moc"
