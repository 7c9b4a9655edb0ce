#include "core/host/processes.h"

#include "core/host/system_files.h"

#include <QFile>

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

namespace layerbench::processes {
namespace {

void signalGroup(ProcessId leader, int signal)
{
    if (leader > 1) // 0 would mean our own group, and 1 every process
        kill(-static_cast<pid_t>(leader), signal);
}

QString folderOf(ProcessId process)
{
    return "/proc/" + QString::number(process);
}

std::int64_t statusBytes(ProcessId process, const QString& key)
{
    return SystemFiles().sizeField(folderOf(process) + "/status", key).value_or(0);
}

/// This runs between every two turns, so it spares itself the sorting and the file facts of QDir.
QStringList threadFoldersOf(ProcessId process)
{
    QStringList folders;
    std::error_code error;
    for (std::filesystem::directory_iterator thread((folderOf(process) + "/task").toStdString(), error), end;
         !error && thread != end; thread.increment(error))
        folders << QString::fromStdString(thread->path());
    return folders;
}

std::vector<ProcessId> childrenOf(const QString& threadFolder)
{
    std::vector<ProcessId> children;
    for (const QString& child : SystemFiles().text(threadFolder + "/children").split(u' ', Qt::SkipEmptyParts))
        children.push_back(child.toLongLong());
    return children;
}

thread_local pid_t tetheredTo = 0;

void tetherChild()
{
    if (tetheredTo == 0)
        return;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != tetheredTo)
        _exit(1);
}

} // namespace

ForkTether::ForkTether()
{
    [[maybe_unused]] static const int installed = pthread_atfork(nullptr, nullptr, tetherChild);
    tetheredTo = getpid();
}

ForkTether::~ForkTether()
{
    tetheredTo = 0;
}

void leaveGroup()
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

void freezeGroup(ProcessId leader)
{
    signalGroup(leader, SIGSTOP);
}

void thawGroup(ProcessId leader)
{
    signalGroup(leader, SIGCONT);
}

void killGroup(ProcessId leader)
{
    signalGroup(leader, SIGKILL);
}

void awaitFrozen(ProcessId child)
{
    using namespace std::chrono_literals;
    for (const auto end = std::chrono::steady_clock::now() + 20ms; std::chrono::steady_clock::now() < end;) {
        siginfo_t change{};
        if (waitid(P_PID, static_cast<id_t>(child), &change, WSTOPPED | WEXITED | WNOHANG | WNOWAIT) != 0 ||
            change.si_pid != 0)
            return;
        std::this_thread::sleep_for(10us);
    }
}

std::string signalDescription(int signal)
{
    const char* description = sigdescr_np(signal); // unlike strsignal(), the same in every locale
    return description ? description : "unknown signal";
}

std::int64_t residentBytes(ProcessId process)
{
    return statusBytes(process, "VmRSS") - statusBytes(process, "RssFile");
}

std::int64_t familyResidentBytes(ProcessId process)
{
    std::int64_t bytes = residentBytes(process);
    for (const QString& thread : threadFoldersOf(process)) {
        for (const ProcessId child : childrenOf(thread))
            bytes += familyResidentBytes(child);
    }
    return bytes;
}

std::int64_t peakResidentBytes(ProcessId process)
{
    return statusBytes(process, "VmHWM") - statusBytes(process, "RssFile");
}

bool resetPeakResidentBytes(ProcessId process)
{
    QFile file(folderOf(process) + "/clear_refs");
    return file.open(QIODevice::WriteOnly | QIODevice::ExistingOnly | QIODevice::Unbuffered) && file.write("5") == 1;
}

std::int64_t outOfMemoryKills()
{
    return SystemFiles().field("/proc/vmstat", "oom_kill").toLongLong();
}

ThreadTimes familyThreadTimes(ProcessId process)
{
    ThreadTimes times;
    const SystemFiles files;
    for (const QString& thread : threadFoldersOf(process)) {
        const QStringList figures = files.text(thread + "/schedstat").split(u' ');
        times.running += std::chrono::nanoseconds(figures.value(0).toLongLong());
        times.waiting += std::chrono::nanoseconds(figures.value(1).toLongLong());
        for (const ProcessId child : childrenOf(thread)) {
            const ThreadTimes childs = familyThreadTimes(child);
            times.running += childs.running;
            times.waiting += childs.waiting;
        }
    }
    return times;
}

std::vector<int> allowedCpus()
{
    std::vector<int> cpus;
    cpu_set_t set;
    if (sched_getaffinity(getpid(), sizeof(set), &set) != 0)
        return cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(cpu, &set))
            cpus.push_back(cpu);
    }
    return cpus;
}

std::chrono::duration<double> ownProcessorTime()
{
    std::chrono::duration<double> total{};
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime})
            total += std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
    }
    return total;
}

std::chrono::duration<double> durationOfTicks(std::int64_t ticks)
{
    return std::chrono::duration<double>(ticks) / sysconf(_SC_CLK_TCK);
}

bool tryLock(int descriptor)
{
    // A file system without locks has no rival holder either.
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool flushToDisk(int descriptor)
{
    return fdatasync(descriptor) == 0;
}

} // namespace layerbench::processes
