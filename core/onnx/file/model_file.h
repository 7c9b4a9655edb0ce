/// Opens a user's ONNX file, or says what is wrong with it.
#pragma once

#include "core/graph/shape.h"

#include <onnx/onnx_pb.h>

namespace layerbench {

struct OnnxFile
{
    onnx::ModelProto model;
    std::string folder;
    std::vector<std::string> dataFiles; ///< of its external data, from the folder on
};

/// Throws InputError, which names the cause but not the file. All its external data is there, within its folder.
OnnxFile openOnnxFile(const std::string& path);

/// The elements of its weights. Shapes and lone constants do not count.
Index parameterCountOf(const onnx::ModelProto& model);

} // namespace layerbench
