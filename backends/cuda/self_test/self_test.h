/// `layerbench-worker-cuda --self-test`: all that needs a GPU, with a summary for a bug report.
#pragma once

#include <string>
#include <vector>

namespace layerbench::cuda {

/// Gives the exit status: 0 if all passed, 1 after a fault or with too little done, 2 for bad usage, and 77 where the
/// worker has no GPU to use.
int runSelfTest(const std::vector<std::string>& arguments);

} // namespace layerbench::cuda
