/// What the program asks of the operating system. This and terminal_keys.h are all that a folder such as linux/
/// defines.
#pragma once

#include "core/host/platform.h"
#include "core/protocol/failure.h"

#include <QProcess>

#include <chrono>

namespace layerbench {

/// Running totals of some CPUs, in steps of a hundredth of a second.
struct CpuTimes
{
    std::chrono::duration<double> busy{};
    std::chrono::duration<double> stolen{}; ///< by other virtual machines; part of `busy`
};

/// Running totals of some threads. Zero where the system keeps none.
struct ThreadTimes
{
    std::chrono::nanoseconds running{};
    std::chrono::nanoseconds waiting{}; ///< ready to run, but without a CPU
};

/// The machine that this program runs on.
class Host
{
public:
    /// Tests give a folder that stands in for "/".
    explicit Host(QString root = {}) : m_root(std::move(root)) {}

    /// Without GPUs, which the backends know.
    Machine describe() const;
    /// Whether the processor says that it runs under a hypervisor, as those of x86 do.
    bool isVirtual() const;
    Topology topology(const std::vector<int>& cpus = allowedCpus()) const;
    /// The bytes of the data caches of levels 1, 2 and so on, over all of `cpus`. A shared cache counts once.
    std::vector<std::int64_t> cacheSizes(std::span<const int> cpus) const { return sizesByLevel(caches(cpus), cpus); }
    std::vector<Cache> caches(std::span<const int> cpus) const;
    /// Of those that a compiler uses when it builds for this very processor.
    std::vector<std::string> instructionSets() const;
    /// What can be allocated without swapping, and within the limits of the control group.
    std::optional<std::int64_t> availableMemory() const;
    /// A power-saving governor on one of the CPUs, and a battery in use.
    std::vector<Reason> powerWarnings(std::span<const int> cpus) const;
    CpuTimes cpuTimes(std::span<const int> cpus) const;

    static std::vector<int> allowedCpus();
    /// As `uname -sm` prints them.
    static QString kernelAndProcessor();
    /// The paths of all shared libraries that these programs or libraries load, by the names that they ask for.
    static std::map<QString, QString> librariesOf(const QStringList& binaries);
    /// The programs that are started from now on look for libraries in this folder first.
    static void preferLibrariesIn(const QString& folder);
    /// Of this process and of its children that have ended.
    static std::chrono::duration<double> ownProcessorTime();
    /// Takes a lock on an open file that ends with this process, however that ends. False if another process holds it.
    static bool tryLock(int descriptor);
    /// Returns when the file's content is on the disk.
    static bool flushToDisk(int descriptor);
    /// Of standard error. Nothing where no terminal would show it, as in a pipe or a background job.
    static std::optional<int> terminalColumns();
    /// Tells Qt's libraries where a package has its fonts and keyboard layouts. Call it before Qt starts.
    static void findBundledData();

private:
    QString m_root;
};

/// A child process with all its descendants. They are out of the reach of the terminal's keys, end with this program
/// however that ends, and are the system's first choice when memory runs out.
class ProcessGroup
{
public:
    /// `leader` must outlive the group, and both belong to one thread.
    explicit ProcessGroup(QProcess& leader) : m_leader(leader) {}
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ~ProcessGroup() { kill(); }

    /// If it fails, the leader's error names the cause.
    bool spawn(const QString& program, const QStringList& arguments);
    /// Until the next freeze(), Ctrl-Z stops the group along with this program.
    void thaw() const;
    void freeze() const;
    /// Threads go on spinning until one of them gets a CPU to notice. This waits for that, but only briefly: a process
    /// that waits for a disk or for its own child may not stop at all.
    void awaitFrozen() const;
    /// Ends a frozen group too, and waits for its leader.
    void kill();

    /// These two are for a leader that has crashed: "Segmentation fault", and whether the system ended it.
    std::string crashDescription() const;
    bool wasEndedForMemory() const;

    /// The memory that all hold now, without the files that they have mapped.
    std::int64_t residentBytes() const;
    std::int64_t leaderResidentBytes() const;
    /// The most that the leader held since the last reset.
    std::int64_t leaderPeakBytes() const;
    bool resetLeaderPeak() const;
    /// Of the threads that it has now.
    ThreadTimes threadTimes() const;

private:
    QProcess& m_leader;
    QProcess m_keeper; ///< ends the group if this program is killed
    qint64 m_id = 0;
    std::int64_t m_earlierMemoryKills = 0; ///< of the whole system
};

} // namespace layerbench
