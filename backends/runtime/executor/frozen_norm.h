/// The training of a frozen batch normalization, made of an engine's kernel for inference.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

/// Whether the op is such a norm, and a gradient passes through it. No engine is given one.
bool isFrozenNormWithGradient(const BoundOp& op);

std::unique_ptr<Kernel> frozenNormKernel(Engine& engine, const BoundOp& op);

} // namespace layerbench
