/// The user's own ONNX files as workloads. A worker reads them, so that a damaged one cannot crash this program.
#pragma once

#include "core/planning/workloads/workload.h"

namespace layerbench {

FileKind onnxKind();

/// "ids: int64 [batch, seq]; mask: bool [batch, seq]"
std::string inputsText(const UserFile& file);
std::string noSuchSize(const UserFile& file, const std::string& name);

} // namespace layerbench
