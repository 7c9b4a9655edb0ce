/// A contender's mode and device in the runtime's terms: an optimisation level and an execution provider.
#pragma once

#include "backends/onnxruntime/api/library.h"
#include "backends/onnxruntime/session.h"

namespace layerbench::ort {

/// The default first.
std::vector<std::string> modeNames();
/// The runtime's name for a mode.
std::string levelNameOf(const std::string& mode);

/// Their short names, such as "CPU". None of them reaches the network.
std::vector<std::string> offeredProviders();
std::vector<Device> offeredDevices();
/// CUDA's number for a device that keeps its tensors on a GPU.
std::optional<int> gpuNumberOf(const std::string& device);

/// What every session of this process has.
Ort::SessionOptions commonOptions();
/// Needs a ThreadPool.
Ort::SessionOptions optionsFor(const SessionSettings& settings);

} // namespace layerbench::ort
