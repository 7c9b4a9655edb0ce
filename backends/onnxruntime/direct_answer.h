/// The answer that an ONNX file's contenders are held against: the unoptimised runtime's, and how far rounding moves
/// it.
#pragma once

#include "backends/onnxruntime/session.h"

namespace layerbench::ort {

/// `plain` is what the file gives for these inputs without optimisations. Throws unsupported() where there is no one
/// right answer.
Answer directAnswer(const std::string& path, const NamedTensors& inputs, const OutputTensors& plain, DataType judged);

} // namespace layerbench::ort
