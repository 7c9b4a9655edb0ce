/// Runs a recurrent op as one of oneDNN's own recurrent primitives.
#pragma once

#include "backends/onednn/program/program.h"

namespace layerbench::onednn {

/// oneDNN's own primitives have only some activations.
bool hasRecurrentPrimitive(const ops::Recurrent& op);
void planRecurrentPrimitive(Program& program, const ops::Recurrent& op, const KernelTensors& tensors);

} // namespace layerbench::onednn
