/// Where a tensor's data lies when the model's file does not hold it.
#pragma once

#include "core/graph/shape.h"

#include <onnx/onnx_pb.h>

namespace layerbench {

struct ExternalData
{
    std::string location; ///< from the model's folder on
    std::string path;
    Index offset = 0;
    Index length = 0;
};

/// Throws InputError unless the data is all there, in a file within the folder. A model from a stranger could otherwise
/// read any of the user's files into its outputs.
ExternalData externalDataOf(const onnx::TensorProto& stored, const std::string& modelFolder);

} // namespace layerbench
