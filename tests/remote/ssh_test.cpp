/// Runs through a real ssh and sshd, from the command line.
#include "core/host/host.h"
#include "core/host/linux/system_files.h"
#include "core/report/data/sources.h"
#include "tests/app/small_inputs.h"
#include "tests/keras/environment.h"
#include "tests/remote/remote_runs.h"
#include "tests/remote/ssh_server.h"

#include <QDirIterator>

#include <random>

using namespace layerbench;
using namespace layerbench::testing;

class SshTest : public QObject
{
    Q_OBJECT

    ProgramRun run(const QString& line) const { return m_shell->run(line); }
    Json checked(const QString& flags) const
    {
        const ProgramRun outcome = run("run --check-only --format json " + flags);
        if (outcome.status != 0)
            qFatal("%s: %s %s", qPrintable(flags), qPrintable(outcome.errors), qPrintable(outcome.output));
        return outcome.json();
    }
    /// `command` stands where ssh would, and `%1` in it is the real one.
    void useSsh(const QString& command)
    {
        m_shell->environment.insert("LAYERBENCH_SSH", QString(command).replace("%1", m_server.command()));
    }
    void writeScript(const QString& path, const std::string& text) const
    {
        QDir().mkpath(QFileInfo(path).path());
        writeFile(path, "#!/bin/sh\n" + text + '\n');
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
    /// With their times of change.
    QStringList filesIn(const QString& folder) const
    {
        QStringList files;
        for (QDirIterator each(folder, QDir::Files, QDirIterator::Subdirectories); each.hasNext();)
            files << each.next() + u' ' + each.fileInfo().metadataChangeTime().toString(Qt::ISODateWithMs);
        files.sort();
        return files;
    }
    /// When a case is prepared, the round of the case before it is finished.
    qsizetype finishedRounds() const
    {
        return std::max<qsizetype>(0, SystemFiles().text(m_shell->path("log")).count(" prepare ") - 1);
    }

    SshServer m_server;
    std::optional<Shell> m_shell;
    const QString m_layer = "--case Dense(8)@2x4 --backends eigen ";

private slots:
    void init()
    {
        m_shell.emplace();
        useSsh("echo $$ >ssh.pid; exec %1");
        m_server.setVariables("alpha", {"LAYERBENCH_FAULT=child", "LAYERBENCH_FAULT_LOG=" + m_shell->path("log")});
        m_server.setVariables("beta", {});
    }

    void cleanup()
    {
        for (const char* host : {"alpha", "beta", "behind"})
            QTRY_VERIFY_WITH_TIMEOUT(m_server.processesOn(host).empty(), 10'000);
    }

    void theFirstUseSendsWhatIsNeededAndTheSecondNothing()
    {
        QVERIFY(QDir(m_server.home("alpha")).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
        const ProgramRun first = run("run --host alpha --effort quick --output r.json " + m_layer);
        QVERIFY2(first.status == 0, qPrintable(first.errors));
        const Report report = keptRun(*m_shell).value();
        QVERIFY(!m_shell->has("r.json.journal") && report.sources.empty() && !report.roofs.empty());
        QCOMPARE(report.results.at(0).rounds.size(), 3U);
        QCOMPARE(report.results[0].check.value().status, CheckStatus::Passed);
        QVERIFY(readTextFile(m_shell->path("r.json")).find("alpha") == std::string::npos);

        const QStringList sent = filesIn(m_server.cache("alpha"));
        QCOMPARE_GE(sent.filter("/bin/").size(), 4);
        QCOMPARE(sent.filter("/bin/"), sent.filter(QRegularExpression("/bin/.*(agent|eigen|reference|roofs)")));
        QVERIFY(sent.filter("Qt6Gui").empty() && sent.filter("/incoming/").empty());
        checked("--host alpha " + m_layer);
        QCOMPARE(filesIn(m_server.cache("alpha")), sent);
    }

    /// The paths of this machine exist there too, so a library that was left out would go unnoticed.
    void whatIsSentNeedsOnlyTheCLibraryOfTheOtherMachine()
    {
        const ProgramRun listed = run("list backends --host beta --format json");
        QVERIFY2(listed.status == 0, qPrintable(listed.errors));
        QCOMPARE(listed.json()[1]["available"], true);
        const QString build = QDir(m_server.cache("beta") + "/programs")
                                  .entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)
                                  .at(0)
                                  .filePath();
        QStringList programs;
        for (const QFileInfo& file : QDir(build + "/bin").entryInfoList(QDir::Files))
            programs << file.filePath();
        if (QFileInfo::exists(workerPath("onnxruntime")))
            QVERIFY(QFileInfo::exists(build + "/lib/libonnxruntime.so.1"));
        const std::map<QString, QString> libraries = Host::librariesOf(programs);
        QVERIFY(libraries.contains("libQt6Core.so.6"));
        const QRegularExpression machinesOwn(R"(^lib(c|m|dl|rt|pthread|resolv|util|cud.*|cublas.*|nv.*|z)\.so)");
        for (const auto& [name, path] : libraries)
            QVERIFY2(path.startsWith(build) || name.contains(machinesOwn), qPrintable(path));
    }

    void aKerasModelRunsThereThroughAJumpHost()
    {
        writeFile(m_shell->path("it's a $(model).json"), smallModel);
        const Json report =
            checked("--host behind --backends eigen --passes forward,train --model \"it's a $(model).json\"");
        QCOMPARE(eachOf(report, "/check/status"), "passed passed");
        QVERIFY(QFileInfo::exists(m_server.cache("behind")));
    }

    void anOnnxFileGoesWithItsDataAndItsInputs()
    {
        if (!QFileInfo::exists(kerasPython()) || !QFileInfo::exists(workerPath("onnxruntime")))
            QSKIP("This needs ONNX Runtime, and what `packaging/dev keras` installs.");
        QCOMPARE(m_shell->run(SOURCE_FOLDER "/odd_model.py", kerasPython()).status, 0);
        const QString model = "--model \"-a `touch x`;'b'/m $(touch x).onnx\" --input x.npy ";
        const Json report = checked("--host alpha --devices cpu --backends eigen,onnxruntime " + model);
        QCOMPARE(eachOf(report, "/check/status"), "passed passed");
        QCOMPARE(eachOf(report, "/case"),
                 eachOf(checked("--devices cpu --backends eigen,onnxruntime " + model), "/case"));
        QCOMPARE(filesIn(m_server.cache("alpha") + "/files").size(), 3);
        QVERIFY(!m_shell->has("x") && !QFileInfo::exists(m_server.home("alpha") + "/x"));

        const Json race =
            checked("--host alpha --backends onnxruntime --devices cpu --versus old/m.onnx --versus new/m.onnx");
        QCOMPARE(eachOf(race, "/check/status"), "passed passed");
    }

    void aModuleRunsOnThePythonThatIsNamedForItsHost()
    {
        if (!QFileInfo::exists(kerasPython()))
            QSKIP("This needs what `packaging/dev keras` installs.");
        writeFile(m_shell->path("net.py"),
                  "import torch\nfrom sizes import WIDTH\n"
                  "def net():\n    return torch.nn.Linear(WIDTH, 2), (torch.rand(1, WIDTH),)\n");
        writeFile(m_shell->path("sizes.py"), "WIDTH = 4\n");
        writeFile(m_shell->path("private.py"), "");
        QVERIFY(QFile::link(QFileInfo(kerasPython()).path() + "/..", m_server.home("beta") + "/env"));
        const Json report =
            checked("--host beta --python beta:~/env --backends pytorch --devices cpu --model net.py:net");
        QCOMPARE(eachOf(report, "/check/status"), "passed");
        QCOMPARE(filesIn(m_server.cache("beta") + "/files").filter(QRegularExpression(R"(\.py )")).size(), 2);
    }

    void eachHostIsASourceAndAFailureCostsOnlyItsOwn()
    {
        const ProgramRun outcome =
            run("run --host alpha --host gone --host local --host stranger --effort quick --output r.json " + m_layer);
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains(QRegularExpression("gone: ssh: connect to host .* Connection refused")) &&
                     outcome.errors.contains(QRegularExpression("stranger: .*Host key verification failed")),
                 qPrintable(outcome.errors));
        QCOMPARE(eachOf(m_shell->json("r.json"), "/source"), "alpha local");
        QCOMPARE(eachOf(m_shell->json("r.json"), "/status"), "ok ok");
        QCOMPARE(keptRun(*m_shell)->sources.at(1).warnings.at(0).code, reasons::hostFailed);
        QCOMPARE(run("compare r.json --format json").json()["baseline"], "alpha");
        QCOMPARE(run("run --resume r.json --host local").status, 0);
        QCOMPARE(keptRun(*m_shell)->sources.at(1).warnings.at(0).code, reasons::hostFailed);
    }

    void cutsOfTheConnectionLoseNoFinishedRoundAndLeaveNoProcess()
    {
        std::mt19937 random(22);
        std::optional<Report> known;
        const QString resumption = withFaultyWorker("run --resume r.json --host alpha");
        QDir(m_server.cache("alpha")).removeRecursively(); // so that cuts fall into the sending too
        for (int cuts = 0; cuts < (runsFullTests() ? 30 : 8); ++cuts) {
            QFile::remove(m_shell->path("log"));
            QFile::remove(m_shell->path("ssh.pid"));
            QProcess process;
            m_shell->start(
                process,
                known ? resumption
                      : loggedRun("--host alpha --effort thorough --modes eager,graph --case Dense(4)@{1..12}x4"));
            QTRY_VERIFY(SystemFiles().number(m_shell->path("ssh.pid")));
            const bool waitsForRound = cuts % 4 == 3;
            QTRY_VERIFY_WITH_TIMEOUT(!waitsForRound || finishedRounds() >= 1, 60'000);
            QTest::qSleep(std::uniform_int_distribution(0, waitsForRound ? 300 : 1200)(random));
            QCOMPARE(kill(static_cast<pid_t>(*SystemFiles().number(m_shell->path("ssh.pid"))), SIGKILL), 0);
            QCOMPARE(Shell::finish(process).status, 1);
            QTRY_VERIFY(m_server.processesOn("alpha").empty());
            QVERIFY(filesIn(m_server.cache("alpha") + "/incoming").empty());

            const std::optional<Report> kept = keptRun(*m_shell);
            QVERIFY(!known || keepsAllRoundsOf(*known, kept.value()));
            QCOMPARE_GE(roundsIn(kept), roundsIn(known) + finishedRounds());
            QVERIFY(!kept || !kept->hasFault());
            known = kept;
        }
        QVERIFY(roundsIn(known) > 0);
        QCOMPARE(run(withFaultyWorker("run --resume r.json --dry-run --host alpha")).status, 0);
        if (!runsFullTests())
            return;
        QCOMPARE(run(resumption).status, 0);
        QVERIFY(!keptRun(*m_shell)->isUnfinished() && keepsAllRoundsOf(*known, *keptRun(*m_shell)));
    }

    /// Its workers get the signal first, and that must not count as their crash.
    void aShutdownThereLeavesARunThatResumesOnALikeMachine()
    {
        QProcess process;
        m_shell->start(process, loggedRun("--host alpha --effort quick"));
        QTRY_VERIFY_WITH_TIMEOUT(finishedRounds() >= 2, 60'000);
        std::vector<pid_t> all = m_server.processesOn("alpha");
        std::ranges::sort(all, std::greater());
        for (const pid_t each : all) {
            kill(each, SIGTERM);
            kill(each, SIGCONT);
            QTest::qSleep(20);
        }
        const ProgramRun outcome = Shell::finish(process);
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains("--resume r.json --host alpha --worker"), qPrintable(outcome.errors));
        const Report stopped = keptRun(*m_shell).value();
        QVERIFY(stopped.isUnfinished() && !stopped.hasFault());
        QCOMPARE(run(withFaultyWorker("run --resume r.json --host beta")).status, 0);
        QCOMPARE(roundsIn(keptRun(*m_shell)), 9);
        QVERIFY(keepsAllRoundsOf(stopped, *keptRun(*m_shell)));
    }

    void aKilledProgramLeavesAJournalOfAllItsHosts()
    {
        QProcess process;
        m_shell->start(process, loggedRun("--host alpha --host beta --effort quick"));
        QTRY_VERIFY_WITH_TIMEOUT(finishedRounds() >= 2 && separated(keptRun(*m_shell).value()).size() == 2, 60'000);
        process.kill();
        Shell::finish(process);
        cleanup();
        const Report killed = keptRun(*m_shell).value();
        QVERIFY(run(withFaultyWorker("run --resume r.json")).errors.contains("--host"));
        const ProgramRun resumed = run(withFaultyWorker("run --resume r.json --host beta --host alpha"));
        QVERIFY2(resumed.status == 0, qPrintable(resumed.errors));
        const Report finished = keptRun(*m_shell).value();
        QCOMPARE(roundsIn(finished), 18);
        QVERIFY(keepsAllRoundsOf(killed, finished) && !finished.sources.at(1).roofs.empty());
    }

    void ctrlCStopsTheRunThere()
    {
        QProcess process;
        m_shell->start(process, loggedRun("--host alpha --effort thorough"));
        QTRY_VERIFY_WITH_TIMEOUT(finishedRounds() >= 1, 60'000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QCOMPARE(Shell::finish(process).status, 130);
        QVERIFY(m_server.processesOn("alpha").empty() && roundsIn(keptRun(*m_shell)) >= 1);
        QVERIFY(QDir(m_server.cache("alpha") + "/../scratch").isEmpty());
    }

    void aFullDiskThereIsNamedAndCondemnsNoResult()
    {
        useSsh("ulimit -f 1000; trap '' XFSZ; for last; do :; done; HOME=$PWD XDG_CACHE_HOME= sh -c \"$last\" #");
        const ProgramRun sending = run("run --host alpha " + m_layer);
        QCOMPARE(sending.status, 1);
        QVERIFY2(sending.errors.contains("File too large"), qPrintable(sending.errors));
        QVERIFY(filesIn(m_shell->path(".cache/layerbench/hosts/incoming")).empty());

        useSsh("%1");
        writeScript(m_shell->path("writer"),
                    "[ ! -e \"$0.full\" ] || { echo 'No space left on device' >&2; exit 1; }\nexec " +
                        commandText({helperPath("faulty-worker")}));
        const QString flags = " --host alpha --worker " + m_shell->path("writer");
        QProcess process;
        m_shell->start(process, "run --output r.json --effort thorough " + m_layer + flags);
        QTRY_VERIFY_WITH_TIMEOUT(finishedRounds() >= 1, 60'000);
        writeFile(m_shell->path("writer.full"), "");
        QVERIFY(Shell::finish(process).errors.contains("alpha: Its disk is full"));
        QVERIFY(keptRun(*m_shell)->isUnfinished() && !keptRun(*m_shell)->hasFault());
        QFile::remove(m_shell->path("writer.full"));
        QCOMPARE(run("run --resume r.json" + flags).status, 0);
    }

    void anotherArchitectureAndAnOldSystemAreNamed()
    {
        writeScript(m_shell->path("bin/uname"), "echo Linux riscv64");
        m_server.setVariables("beta", {"PATH=" + m_shell->path("bin") + ":/usr/bin:/bin"});
        const ProgramRun foreign = run("run --host beta " + m_layer);
        QCOMPARE(foreign.status, 1);
        QVERIFY2(foreign.errors.contains("beta: It is a Linux riscv64 machine"), qPrintable(foreign.errors));

        useSsh("echo layerbench:system $(uname -sm); echo layerbench:lacks; "
               "echo \"agent: /lib64/libc.so.6: version \\`GLIBC_2.34' not found\" >&2; exit 1");
        QVERIFY(run("run --host beta " + m_layer).errors.contains("too old"));
    }

    void whatComesBackIsNotTrusted_data()
    {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("another case") << "s/units=8/units=9/" << "not asked for";
        QTest::newRow("another source") << "s/\"pass\":/\"source\":\"local\",&/" << "not asked for";
        QTest::newRow("no such result") << "s/\"index\":0/\"index\":7/" << "index";
        QTest::newRow("no threads") << "s/\"threads\":[0-9]*/\"threads\":0/" << "threads";
        QTest::newRow("no JSON") << "s/{\"offer/offer/" << "JSON";
        QTest::newRow("a terminal's controls") << R"(s/:system .*/:\x1b[2J/)" << "cannot be read";
    }
    void whatComesBackIsNotTrusted()
    {
        QFETCH(QString, edit);
        QFETCH(QString, complaint);
        useSsh("edited() { %1 \"$@\" | sed -u '" + edit + "'; }; edited");
        const ProgramRun outcome = run("run --host alpha --effort quick " + m_layer);
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains(complaint) && !outcome.errors.contains(u'\x1b'), qPrintable(outcome.errors));
    }

    void aLoginShellsGreetingDoesNoHarm()
    {
        useSsh("printf 'Welcome\\nno line end'; %1");
        QCOMPARE(eachOf(checked("--host alpha " + m_layer), "/status"), "ok");
    }

    void noFileAndNoSlipCausesAConnection()
    {
        writeFile(m_shell->path("flags"), "--host=alpha\n");
        QCOMPARE(run("run --flagfile flags").status, 2);
        writeFile(m_shell->path("flags"), "--slurm=-c1\n");
        QCOMPARE(run("run --flagfile flags").status, 2);
        QCOMPARE(run("run --host alpha --backends egien").status, 2);
        QCOMPARE(run("run --host=-oProxyCommand=x").status, 2);
        const ProgramRun dry = run("run --host alpha --slurm \"--gres=gpu:1 -c 8\" --dry-run " + m_layer);
        QCOMPARE(dry.status, 0);
        QVERIFY2(dry.output.contains(" -- alpha ") &&
                     dry.output.contains("\nsrun --job-name=layerbench --gres=gpu:1 -c 8 "),
                 qPrintable(dry.output));
        QVERIFY(!m_shell->has("ssh.pid"));
    }

    void anAnonymousReportNamesNoneOfTheMachines()
    {
        m_server.setVariables("beta", {"LAYERBENCH_FAULT=exit"});
        const ProgramRun outcome =
            run(withFaultyWorker("run --host alpha --host beta --anonymous --check-only --format json " + m_layer));
        QCOMPARE(outcome.json()["sources"].size(), 2U);
        for (const QString& name : {QString("alpha"), QString("beta"), QSysInfo::machineHostName(), m_server.path({})})
            QVERIFY2(!outcome.output.contains(QRegularExpression("\\b" + QRegularExpression::escape(name) + "\\b")),
                     qPrintable(name));
    }
};

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!SshServer::isInstalled() || !QFileInfo::exists(workerPath("eigen"))) {
        std::puts("Skipped: this needs Eigen, and OpenSSH's server, which `packaging/dev test` installs.");
        return 77;
    }
    SshTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "ssh_test.moc"
