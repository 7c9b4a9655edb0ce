/// The operating system and processor calls that workers need. A port starts here.
#pragma once

#include <cstdio>
#include <span>

namespace layerbench {

/// Libraries print. This moves the real stdout to a private stream, which it returns, and sends theirs to stderr.
std::FILE* takeStandardOutput();

/// Every compute thread calls this once, with its own number. It pins the thread to its CPU, where there is one for
/// it, and flushes denormals to zero. Threads started afterwards inherit the pinning, so start them first.
void prepareComputeThread(int number, std::span<const int> cpus);

} // namespace layerbench
