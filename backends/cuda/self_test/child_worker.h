/// This program, started again as a worker: an error that ruins a process's CUDA state then costs one case.
#pragma once

#include "backends/conformance/conformance.h"

namespace layerbench::cuda {

/// The worker ends with the last copy of the conversation, or when it takes longer over one request than `patience`.
conformance::Conversation startChildWorker(std::chrono::seconds patience);
/// From any thread. There is one at a time.
void killChildWorker();

} // namespace layerbench::cuda
