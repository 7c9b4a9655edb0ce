/// The Linux calls that control workers. Each worker leads a process group, so these reach its children too.
#pragma once

#include <cstdint>
#include <string>

namespace layerbench::processes {

using ProcessId = std::int64_t;

/// For the child, between fork and exec: leads a new group, and dies when the thread that started it ends.
void becomeWorker();

void freezeGroup(ProcessId leader);
void thawGroup(ProcessId leader);
/// Ends a frozen group too.
void killGroup(ProcessId leader);

/// "Segmentation fault".
std::string signalDescription(int signal);

} // namespace layerbench::processes
