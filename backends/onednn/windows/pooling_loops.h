/// Our own pooling loops: for a dilated window, and for the gradient of fewer channels than fill a vector.
#pragma once

#include "backends/onednn/program/program.h"

namespace layerbench::onednn {

void planMaximumLoops(Program& program, const Window& window, const KernelTensors& tensors);
void addAverageGradientLoop(Program& program, const Window& window, const KernelTensors& tensors);

} // namespace layerbench::onednn
