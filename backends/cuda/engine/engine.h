/// CUDA behind the shared executor.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench::cuda {

std::unique_ptr<Engine> openEngine(const EngineSettings& settings);

/// The libraries' variables outrank what a program asks for. Call this before their first use in the process.
void setLibraryVariables(bool allowsTf32);

} // namespace layerbench::cuda
