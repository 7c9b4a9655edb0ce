/// Where a run takes place, and the commands that lead there. A site comes from the user's hand, never from a file.
#pragma once

#include "core/planning/worker_sources.h"

namespace layerbench {

inline constexpr auto localHost = "local";

struct Site
{
    QString host = localHost;     ///< as ssh takes it
    std::optional<QString> slurm; ///< srun's options, as they are typed
    WorkerSources sources;        ///< paths on that machine
    QString nvidiaLibraries;      ///< a folder there

    /// Of its results, as a source.
    std::string name() const { return usesSsh() || !slurm ? host.toStdString() : "slurm"; }
    bool usesSsh() const { return host != localHost; }
    /// Whether it shares this program's processor.
    bool isHere() const { return !usesSsh() && !slurm; }
    bool operator==(const Site&) const = default;
};

/// Throws InputError for a name that ssh could take for anything but a host, and for options that are none.
void requireValid(const Site& site);

/// The program and the arguments that start a shell for the site, which tells its system and reads a script.
QStringList shellCommand(const Site& site);
/// The same from there into an allocation.
QStringList allocationCommand(const Site& site);

/// For a POSIX shell.
std::string commandText(const QStringList& words);
/// A line for each of those commands that the site needs.
std::string commandsText(const Site& site);

/// What a site may have, for as long as it has not been asked.
Workers assumedWorkers();

} // namespace layerbench
