/// oneDNN as a backend of the shared executor.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench::onednn {

Description describe();
std::unique_ptr<Engine> open(const EngineSettings& settings);

} // namespace layerbench::onednn
