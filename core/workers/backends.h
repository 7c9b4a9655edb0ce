/// The backends that there are, and what each of their workers offers on this machine.
#pragma once

#include "core/catalog/models/model.h"
#include "core/host/platform.h"
#include "core/protocol/messages.h"
#include "core/workers/backend_table.h"
#include "core/workers/user_file.h"

#include <QStringList>

#include <algorithm>
#include <memory>
#include <stop_token>

namespace layerbench {

class WorkerProcess;
struct WorkerLimits;

/// Why a backend cannot run, in the terms that its results will have.
struct Obstacle
{
    Status status = Status::Unsupported;
    Reason reason;
    std::optional<WorkerEnd> workerEnd;
};

struct BackendInfo
{
    std::string name;
    QString program;
    QStringList arguments;
    std::chrono::seconds startAllowance{}; ///< for starting up, on top of the time limit
    bool isOutside = false;                ///< the user named its program
    Description description;
    std::optional<Obstacle> obstacle;

    bool takes(WorkloadKind kind) const { return std::ranges::count(description.workloads, traitsOf(kind).name) > 0; }
    /// As it is, or once another backend has converted it.
    bool canRun(WorkloadKind kind) const;
    /// Of ONNX's standard operators. Zero where it runs no ONNX files.
    Index newestOpset() const;
    /// Of the library that drives this one, where the worker has told it.
    std::optional<std::string> frontEndVersion() const;
    /// Throws what WorkerProcess throws.
    std::unique_ptr<WorkerProcess> start(WorkerLimits limits, const std::stop_token& stop) const;
};

/// Starts the worker once, and fills in its description or its obstacle.
BackendInfo probed(BackendInfo backend, std::chrono::duration<double> timeLimit, const std::stop_token& stop);

/// In lower case, and only of letters that --backends can spell.
std::string spellableName(const QString& text);
/// `stem`, or else the first of "stem-2", "stem-3" and so on that is not taken.
std::string unusedBackendName(const std::string& stem, const std::vector<std::string>& taken);

/// All the code that a run may start. It comes from the user's hand, never from a report.
struct Workers
{
    QString folder; ///< holds the built-in ones, the reference and the roofs' probe among them
    std::vector<BackendInfo> backends;
    std::vector<UserFile> files;
    Models models; ///< those from files, which a report names but does not hold
    /// Of the other machine that they are on. Runs are planned for it, and none of them can be started here.
    std::optional<Platform> platform;

    /// These three are of the machine that they are on.
    Machine machine() const;
    const Topology& topology() const { return platform ? platform->topology : ownTopology(); }
    std::vector<std::int64_t> cacheSizes(std::span<const int> cpus) const;

    /// Between the built-in backends and the outside ones, in place of those that were added before.
    void addPythonBackends(const std::vector<BackendInfo>& found);

    /// Finds "onednn" for "onednn#2" too.
    const BackendInfo* find(std::string_view name) const;
    std::vector<std::string> names() const;
    /// The backend that checks and converts a user's model for those that cannot take it. It may have an obstacle.
    const BackendInfo* converterOf(WorkloadKind kind) const;
    /// Whether some backend knows that only one process at a time can open this device.
    bool isExclusive(std::string_view device) const;
};

/// Throws InputError unless this is the path or the name of a program.
void requireOutsideWorker(const QString& typed);

/// Starts the built-in workers that need no Python, and the outside ones, and asks what each offers.
Workers discoverWorkers(const QString& folder, const QStringList& outsidePrograms = {},
                        std::chrono::duration<double> timeLimit = std::chrono::seconds(30),
                        const std::stop_token& stop = {});

} // namespace layerbench
