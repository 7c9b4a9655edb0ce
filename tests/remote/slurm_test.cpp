/// Runs through a real Slurm of one node, from here and through ssh. Only `test --full` runs it.
#include "core/host/host.h"
#include "tests/app/small_inputs.h"
#include "tests/keras/environment.h"
#include "tests/remote/remote_runs.h"
#include "tests/remote/ssh_server.h"

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>

#include <cstring>
#include <fstream>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// Slurm's programs listen on every address, and here they trust anyone. So the test gets a network of its own, with
/// loopback alone. Call it before any thread starts.
bool enterOwnNetwork()
{
    const uid_t user = geteuid();
    const gid_t group = getegid();
    if (unshare(CLONE_NEWNET | (user == 0 ? 0 : CLONE_NEWUSER)) != 0)
        return false;
    if (user != 0) {
        std::ofstream("/proc/self/setgroups") << "deny";
        std::ofstream("/proc/self/uid_map") << Message("%1 %1 1").arg(user);
        std::ofstream("/proc/self/gid_map") << Message("%1 %1 1").arg(group);
    }
    const int control = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    ifreq up{};
    std::ranges::copy(std::string_view("lo"), up.ifr_name);
    up.ifr_flags = IFF_UP | IFF_RUNNING;
    // Without an address besides 127.0.0.1, the C library resolves no name for Slurm.
    ifreq second{};
    std::ranges::copy(std::string_view("lo:1"), second.ifr_name);
    const sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK + 1)}};
    std::memcpy(&second.ifr_addr, &address, sizeof(address));
    return ioctl(control, SIOCSIFFLAGS, &up) == 0 && ioctl(control, SIOCSIFADDR, &second) == 0;
}

/// A job in the partition `urgent` pre-empts those in `main`.
class Cluster
{
public:
    Cluster()
    {
        const QString settings = QString(R"(ClusterName=test
SlurmctldHost=%1(127.0.0.1)
SlurmUser=%2
SlurmdUser=%2
AuthType=auth/none
CredType=cred/none
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
ReturnToService=2
StateSaveLocation=%3
SlurmdSpoolDir=%3
SlurmctldPidFile=%3/slurmctld.pid
SlurmdPidFile=%3/slurmd.pid
NodeName=node NodeAddr=127.0.0.1 CPUs=%4 State=IDLE
PartitionName=main Nodes=node Default=YES PriorityTier=1
PartitionName=urgent Nodes=node PriorityTier=2
)")
                                     .arg(QSysInfo::machineHostName().section(u'.', 0, 0), getpwuid(geteuid())->pw_name,
                                          m_folder.path(), QString::number(Host::allowedCpus().size()));
        writeFile(m_folder.filePath("slurm.conf"), settings.toStdString());
        for (const QString& variable : variables())
            qputenv(variable.section(u'=', 0, 0).toUtf8(), variable.section(u'=', 1).toUtf8());
        m_controller.emplace(QStringList{serverProgram("slurmctld"), "-D"});
        m_node.emplace(QStringList{serverProgram("slurmd"), "-D", "-N", "node"});
        if (!QTest::qWaitFor([] { return ask("srun echo ready") == "ready"; }, 60'000))
            qFatal("Slurm has not started: %s %s", m_controller->readAllStandardError().constData(),
                   m_node->readAllStandardError().constData());
    }

    /// Those that a user of it needs.
    QStringList variables() const
    {
        return {"SLURM_CONF=" + m_folder.filePath("slurm.conf"),
                "PATH=" + QFileInfo(serverProgram("srun")).path() + ":/usr/bin:/bin"};
    }

    static QString ask(const QString& command)
    {
        QProcess process;
        process.startCommand(command);
        process.waitForFinished(15'000);
        return process.readAll().trimmed();
    }
    static QString states() { return ask("squeue -h -n layerbench -o %T"); }

private:
    QTemporaryDir m_folder;
    std::optional<Daemon> m_controller;
    std::optional<Daemon> m_node;
};

} // namespace

class SlurmTest : public QObject
{
    Q_OBJECT

    /// Ends in an unfinished run, which a new allocation then finishes.
    void verifyResumingAfter(const std::function<void()>& end, const QRegularExpression& message)
    {
        QProcess process;
        const QString flags = "--host alpha --slurm -c1";
        m_shell->start(process,
                       loggedRun("--effort thorough --modes eager,graph,fused --case Dense(4)@{1..10}x4 " + flags));
        QTRY_VERIFY_WITH_TIMEOUT(roundsIn(keptRun(*m_shell)) >= 2, 120'000);
        end();
        const ProgramRun outcome = Shell::finish(process);
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains(message), qPrintable(outcome.errors));
        const Report ended = keptRun(*m_shell).value();
        QVERIFY(ended.isUnfinished() && !ended.hasFault());
        cleanup();

        m_shell->start(process, withFaultyWorker("run --resume r.json " + flags));
        QTRY_VERIFY_WITH_TIMEOUT(roundsIn(keptRun(*m_shell)) > roundsIn(ended), 120'000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QCOMPARE(Shell::finish(process).status, 130);
        QVERIFY(keepsAllRoundsOf(ended, keptRun(*m_shell).value()));
    }

    static QString job() { return Cluster::ask("squeue -h -n layerbench -o %i"); }

    Cluster m_cluster;
    SshServer m_server;
    std::optional<Shell> m_shell;

private slots:
    void init()
    {
        m_shell.emplace();
        m_shell->environment.insert("LAYERBENCH_SSH", "echo $$ >ssh.pid; exec " + m_server.command());
        m_shell->environment.insert("XDG_CACHE_HOME", m_server.home("beta"));
        m_shell->environment.insert("HOME", m_server.home("beta"));
        m_server.setVariables("alpha", m_cluster.variables());
    }

    void cleanup()
    {
        QTRY_COMPARE_WITH_TIMEOUT(Cluster::states(), QString(), 30'000);
        for (const char* host : {"alpha", "beta"})
            QTRY_VERIFY_WITH_TIMEOUT(m_server.processesOn(host).empty(), 10'000);
    }

    void aLayerAKerasModelAndAnOnnxFileRunInAnAllocation_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::newRow("from here") << "";
        QTest::newRow("from a login node") << "--host alpha";
    }
    void aLayerAKerasModelAndAnOnnxFileRunInAnAllocation()
    {
        QFETCH(QString, flags);
        writeFile(m_shell->path("model.json"), smallModel);
        const bool hasOnnx = QFileInfo::exists(workerPath("onnxruntime")) && QFileInfo::exists(kerasPython());
        if (hasOnnx)
            QCOMPARE(m_shell->run(SOURCE_FOLDER "/odd_model.py", kerasPython()).status, 0);
        const ProgramRun outcome = m_shell->run(
            "run --slurm \"--cpus-per-task=1 --comment 'a b'\" --case Dense(8)@2x4 --model model.json --backends eigen "
            "--effort quick --output r.json " +
            flags + (hasOnnx ? " --model old/m.onnx" : ""));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        const Report report = keptRun(*m_shell).value();
        QCOMPARE(report.results.size(), hasOnnx ? 3U : 2U);
        for (const Result& result : report.results) {
            QVERIFY(result.isTimed() && result.check->status == CheckStatus::Passed);
            QCOMPARE(result.contender.threads, 1);
        }
        QTRY_VERIFY(Cluster::ask("squeue -h -t all -n layerbench -S -i -o %T,%k").startsWith("COMPLETED,a b"));
    }

    void aJobInTheQueueIsShownAndEndsWithTheRun_data()
    {
        QTest::addColumn<QString>("flags");
        QTest::addColumn<bool>("isCut");
        QTest::newRow("stopped here") << "" << false;
        QTest::newRow("stopped through ssh") << "--host alpha" << false;
        QTest::newRow("cut off") << "--host alpha" << true;
    }
    void aJobInTheQueueIsShownAndEndsWithTheRun()
    {
        QFETCH(QString, flags);
        QFETCH(bool, isCut);
        QProcess process;
        m_shell->start(process, loggedRun("--slurm --begin=now+1hour " + flags));
        QString errors;
        QTRY_VERIFY_WITH_TIMEOUT(errors.append(process.readAllStandardError()).contains("queue"), 30'000);
        QCOMPARE(Cluster::states(), "PENDING");
        QVERIFY2(errors.contains("job " + job()), qPrintable(errors));
        if (isCut)
            kill(std::stoi(readTextFile(m_shell->path("ssh.pid"))), SIGKILL);
        else
            kill(static_cast<pid_t>(process.processId()), SIGINT);
        QCOMPARE(Shell::finish(process).status, isCut ? 1 : 130);
    }

    void aRefusalIsInSlurmsOwnWords()
    {
        const ProgramRun outcome = m_shell->run(loggedRun("--host alpha --slurm \"-p none\""));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.errors.contains("alpha: srun: error: invalid partition"), qPrintable(outcome.errors));
    }

    void aTimeLimitLosesNoRound()
    {
        verifyResumingAfter([] { Cluster::ask("scontrol update EndTime=now+2 JobId=" + job()); },
                            QRegularExpression("TIME LIMIT|time limit"));
    }

    void aPreemptionLosesNoRound()
    {
        verifyResumingAfter([] { Cluster::ask("srun -p urgent --exclusive true"); },
                            QRegularExpression("PREEMPTION|CANCELLED|Force Terminated"));
    }

    void aCutConnectionEndsTheJob()
    {
        verifyResumingAfter([this] { kill(std::stoi(readTextFile(m_shell->path("ssh.pid"))), SIGKILL); },
                            QRegularExpression("alpha: "));
    }
};

int main(int count, char** arguments)
{
    if (!runsFullTests() || !enterOwnNetwork() || serverProgram("slurmd").isEmpty() || !SshServer::isInstalled()) {
        std::puts("Skipped: this is for `packaging/dev test --full`, after `packaging/dev slurm`, and needs a network "
                  "namespace.");
        return 77;
    }
    const QCoreApplication application(count, arguments);
    SlurmTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "slurm_test.moc"
