/// Measures how fast this machine can compute and move data at best.
#pragma once

#include "core/report/data/roof.h"
#include "core/workers/backends.h"

#include <optional>
#include <stop_token>

namespace layerbench {

/// The best that the probe in `workerFolder` has seen on these CPUs, now or in earlier runs. Nothing if the probe
/// fails. Throws Stopped.
std::optional<Roof> bestRoof(const QString& workerFolder, int threads, const std::vector<int>& cpus,
                             const std::stop_token& stop);

/// What the CUDA worker reaches on a large product and on ReLU, in its cache and beyond. Nothing without that worker,
/// or if it fails. Its thread count is that of the worker. Throws Stopped.
std::optional<Roof> gpuRoof(const Workers& workers, const std::string& device, const std::stop_token& stop);

} // namespace layerbench
