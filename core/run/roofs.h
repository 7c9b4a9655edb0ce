/// Measures how fast this machine can compute and move data at best.
#pragma once

#include "core/report/roof.h"

#include <QString>

#include <optional>
#include <stop_token>

namespace layerbench {

/// The best that the probe in `workerFolder` has seen on these CPUs, now or in earlier runs. Nothing if the probe
/// fails. Throws Stopped.
std::optional<Roof> bestRoof(const QString& workerFolder, int threads, const std::vector<int>& cpus,
                             const std::stop_token& stop);

} // namespace layerbench
