/// Answers the protocol's requests with ONNX Runtime.
#pragma once

#include <string>

namespace layerbench::ort {

/// The whole main() of the worker. The library is a path, or a name for the loader to look for.
int runService(const std::string& library);

} // namespace layerbench::ort
