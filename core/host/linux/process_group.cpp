/// Controls a worker through signals to its process group, and watches it through /proc.
#include "core/host/host.h"
#include "core/host/linux/group_signals.h"
#include "core/host/linux/system_files.h"

#include <QFile>
#include <QScopeGuard>

#include <fcntl.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <set>
#include <thread>
#include <utility>

namespace layerbench {
namespace {

QString folderOf(qint64 process)
{
    return "/proc/" + QString::number(process);
}

std::int64_t statusBytes(qint64 process, const QString& key)
{
    return SystemFiles().sizeField(folderOf(process) + "/status", key).value_or(0);
}

std::int64_t residentBytesOf(qint64 process)
{
    return statusBytes(process, "VmRSS") - statusBytes(process, "RssFile");
}

/// Calls `visit` with the process and the folder of each thread of a process and of its descendants. This runs between
/// every two turns, so it spares itself the sorting and the file facts of QDir.
template <typename Visit>
void visitThreads(qint64 process, const Visit& visit)
{
    std::error_code error;
    for (std::filesystem::directory_iterator thread((folderOf(process) + "/task").toStdString(), error), end;
         !error && thread != end; thread.increment(error)) {
        const QString folder = QString::fromStdString(thread->path());
        visit(process, folder);
        for (const QString& child : SystemFiles().text(folder + "/children").split(u' ', Qt::SkipEmptyParts))
            visitThreads(child.toLongLong(), visit);
    }
}

std::int64_t outOfMemoryKills()
{
    return SystemFiles().field("/proc/vmstat", "oom_kill").toLongLong();
}

/// While it is set, a child that this thread forks dies with it from its first instruction on. QProcess's child first
/// waits for a sign from us, before any code of ours runs in it, and would wait for ever if we were killed just then.
thread_local pid_t tetheredTo = 0;

void tetherChild()
{
    if (tetheredTo == 0)
        return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != tetheredTo)
        _exit(1);
}

/// These two run in the child, between fork and exec. The keeper must outlive us, whereas a worker dies when the thread
/// that started it ends.
void becomeKeeper()
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, 0);
}

void becomeWorker()
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (const int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC); score >= 0) {
        [[maybe_unused]] const auto written = write(score, "1000", 4);
        close(score);
    }
}

} // namespace

bool ProcessGroup::spawn(const QString& program, const QStringList& arguments)
{
    [[maybe_unused]] static const int installed = pthread_atfork(nullptr, nullptr, tetherChild);
    tetheredTo = getpid();
    const auto untether = qScopeGuard([] { tetheredTo = 0; });
    m_earlierMemoryKills = outOfMemoryKills();
    m_leader.setChildProcessModifier(becomeWorker);
    m_leader.start(program, arguments);
    if (!m_leader.waitForStarted())
        return false;
    m_id = m_leader.processId();

    // A killed program runs no clean-up, and the kernel ends its workers but not their children. So a shell waits on a
    // pipe from us, which closes however we end, and then kills the worker's group.
    m_keeper.setChildProcessModifier(becomeKeeper);
    m_keeper.start("/bin/sh", {"-c", R"(trap '' HUP INT TERM; read -r line; kill -s KILL -- "-$1")",
                               "layerbench-keeper", QString::number(m_id)});
    m_keeper.waitForStarted();
    return true;
}

void ProcessGroup::thaw() const
{
    workingGroup = m_id;
    signalGroup(m_id, SIGCONT);
}

void ProcessGroup::freeze() const
{
    workingGroup = 0;
    signalGroup(m_id, SIGSTOP);
}

void ProcessGroup::awaitFrozen() const
{
    using namespace std::chrono_literals;
    for (const auto end = std::chrono::steady_clock::now() + 20ms; std::chrono::steady_clock::now() < end;) {
        siginfo_t change{};
        if (waitid(P_PID, static_cast<id_t>(m_id), &change, WSTOPPED | WEXITED | WNOHANG | WNOWAIT) != 0 ||
            change.si_pid != 0)
            return;
        std::this_thread::sleep_for(10us);
    }
}

void ProcessGroup::kill()
{
    workingGroup = 0;
    signalGroup(std::exchange(m_id, 0), SIGKILL);
    m_keeper.kill(); // while the group's number cannot yet be anyone else's
    m_keeper.waitForFinished();
    m_leader.waitForFinished();
}

std::string ProcessGroup::crashDescription() const
{
    const char* description = sigdescr_np(m_leader.exitCode()); // unlike strsignal(), the same in every locale
    return description ? description : "unknown signal";
}

bool ProcessGroup::wasEndedForMemory() const
{
    return m_leader.exitCode() == SIGKILL && outOfMemoryKills() > m_earlierMemoryKills;
}

std::int64_t ProcessGroup::residentBytes() const
{
    std::set<qint64> counted;
    std::int64_t bytes = 0;
    visitThreads(m_id, [&](qint64 process, const QString& /*thread*/) {
        bytes += counted.insert(process).second ? residentBytesOf(process) : 0;
    });
    return bytes;
}

std::int64_t ProcessGroup::leaderResidentBytes() const
{
    return residentBytesOf(m_id);
}

std::int64_t ProcessGroup::leaderPeakBytes() const
{
    return statusBytes(m_id, "VmHWM") - statusBytes(m_id, "RssFile");
}

bool ProcessGroup::resetLeaderPeak() const
{
    QFile file(folderOf(m_id) + "/clear_refs");
    return file.open(QIODevice::WriteOnly | QIODevice::ExistingOnly | QIODevice::Unbuffered) && file.write("5") == 1;
}

ThreadTimes ProcessGroup::threadTimes() const
{
    ThreadTimes times;
    visitThreads(m_id, [&](qint64 /*process*/, const QString& thread) {
        const QStringList figures = SystemFiles().text(thread + "/schedstat").split(u' ');
        times.running += std::chrono::nanoseconds(figures.value(0).toLongLong());
        times.waiting += std::chrono::nanoseconds(figures.value(1).toLongLong());
    });
    return times;
}

} // namespace layerbench
