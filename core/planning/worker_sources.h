/// Finds the workers that a run may use, among the built-in ones and those that the user has named.
#pragma once

#include "core/planning/selection/selection.h"

namespace layerbench {

/// How long a worker that needs no Python may take to say what it offers.
inline constexpr std::chrono::duration<double> discoveryTimeLimit = std::chrono::seconds(30);

/// As --python, --worker and --onnxruntime take them.
struct WorkerSources
{
    QStringList interpreters;
    QStringList outsideWorkers;
    QStringList runtimeBuilds;

    bool operator==(const WorkerSources&) const = default;
};

/// Python is started only for the frameworks that a command can have a use for: those that are named, or with no
/// backend named, all or none.
std::vector<std::string> pythonBackendsAmong(const std::vector<std::string>& backends, bool allByDefault);
/// With those that the selection's files need.
std::vector<std::string> pythonBackendsFor(const Selection& selection, const std::vector<std::string>& named,
                                           bool allByDefault);

/// The C++ backends, the given frameworks and the outside workers. Throws InputError for a program that does not exist.
Workers findWorkers(const QString& folder, const WorkerSources& sources, const std::vector<std::string>& frameworks,
                    const std::stop_token& stop = {}, std::chrono::duration<double> timeLimit = discoveryTimeLimit);

} // namespace layerbench
