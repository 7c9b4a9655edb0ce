/// Moves a tensor's numbers in and out of an engine as floats, whichever data type it holds them in.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

void uploadNumbers(Engine& engine, Tensor& tensor, std::span<const float> numbers);
std::vector<float> downloadNumbers(Engine& engine, const Tensor& tensor);

} // namespace layerbench
