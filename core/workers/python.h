/// Finds Python interpreters, and asks each which of the Python backends it can run.
#pragma once

#include "core/workers/backends.h"

namespace layerbench {

/// Throws InputError unless this is a file, an environment's folder or a command's name. The file may still be broken.
void requireInterpreter(const QString& typed);

/// What a Python backend is known to be before, or without, an answer from Python.
BackendInfo unprobedPythonBackend(const std::string& name, Obstacle obstacle);

/// A backend for each of the `wanted` frameworks in each of the `interpreters`; with several, they are named like
/// "jax@nightly", after their environments. With none, each framework comes from the first place that has it: the
/// active virtual environment, the active conda environment, that of `packaging/dev keras`, and python3 on PATH.
/// Takes seconds, unless the workers' cache still holds. Whatever is wrong becomes a backend's obstacle.
std::vector<BackendInfo> discoverPythonBackends(const QString& folder, const QStringList& interpreters,
                                                const std::vector<std::string>& wanted,
                                                const std::stop_token& stop = {});

} // namespace layerbench
