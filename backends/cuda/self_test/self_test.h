/// `layerbench-worker-cuda --self-test`: all that needs a GPU, with a summary for a bug report.
#pragma once

#include <string>
#include <vector>

namespace layerbench::cuda {

/// Gives the exit status: 0 if all passed, 1 after a fault, 2 for bad usage, and 77 where there is no GPU to test.
int runSelfTest(const std::vector<std::string>& arguments);

} // namespace layerbench::cuda
