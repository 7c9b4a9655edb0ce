#include "core/run/processes.h"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace layerbench::processes {
namespace {

void signalGroup(ProcessId leader, int signal)
{
    if (leader > 1) // 0 would mean our own group, and 1 every process
        kill(-static_cast<pid_t>(leader), signal);
}

} // namespace

void becomeWorker()
{
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void freezeGroup(ProcessId leader)
{
    signalGroup(leader, SIGSTOP);
}

void thawGroup(ProcessId leader)
{
    signalGroup(leader, SIGCONT);
}

void killGroup(ProcessId leader)
{
    signalGroup(leader, SIGKILL);
}

std::string signalDescription(int signal)
{
    const char* description = sigdescr_np(signal); // unlike strsignal(), the same in every locale
    return description ? description : "unknown signal";
}

} // namespace layerbench::processes
