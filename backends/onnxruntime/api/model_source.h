/// Where a session's model comes from: a file, or the bytes of one.
#pragma once

#include "backends/onnxruntime/api/library.h"

#include <onnx/onnx_pb.h>

namespace layerbench::ort {

struct ModelSource
{
    std::string path;
    std::string bytes;      ///< without a path
    std::string dataFolder; ///< of the external data that the bytes name

    /// Throws Ort::Exception.
    Ort::Session open(const Ort::Env& environment, const Ort::SessionOptions& options) const;
    /// Tells it from the other models of a run.
    std::string key() const;
};

/// Throws unsupported() for a model that is too large to be written.
ModelSource sourceOf(const onnx::ModelProto& model, const std::string& dataFolder = {});

} // namespace layerbench::ort
