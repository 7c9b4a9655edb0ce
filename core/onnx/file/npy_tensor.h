/// Reads and writes .npy files of any type, as people save them.
#pragma once

#include "core/onnx/file/onnx_tensor.h"

namespace layerbench {

/// Numbers or text, in either byte order and in C or Fortran order. A file of Python objects is refused, since only
/// unpickling could read it. Throws InputError, which names the file and the cause.
OnnxTensor readNpyTensor(const std::string& path);

/// A type that NumPy lacks is written as float32, and text as bytes.
void writeNpyTensor(const std::string& path, const OnnxTensor& tensor);

/// Nothing where a value would change, except that float64 is rounded to float32: NumPy makes the former by default.
std::optional<OnnxTensor> losslessCast(OnnxTensor tensor, int type);

} // namespace layerbench
