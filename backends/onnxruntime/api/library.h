/// Opens a build of ONNX Runtime. This worker makes only calls that version 1.16 has, so any later build will do.
#pragma once

#include "core/protocol/failure.h"

#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

namespace layerbench::ort {

/// Comes before any other use of the runtime, and gives its version. Throws Failure.
std::string openLibrary(const std::string& library);

/// The runtime has one environment for all who hold one. Its log is silent, since errors come as exceptions too.
Ort::Env sharedEnvironment();

/// `code` is for an error that is neither a lack of memory nor of a kernel.
Failure failureOf(const Ort::Exception& error, const char* code);

/// Runs `work`, and turns the runtime's exceptions into Failure.
auto guarded(const auto& work, const char* code = reasons::libraryError)
{
    try {
        return work();
    } catch (const Ort::Exception& error) {
        throw failureOf(error, code);
    }
}

} // namespace layerbench::ort
