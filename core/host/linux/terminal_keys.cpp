#include "core/host/terminal_keys.h"

#include "core/host/linux/group_signals.h"

#include <semaphore.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <ctime>

namespace layerbench {
namespace {

constexpr std::array stopSignals{SIGINT, SIGTERM, SIGHUP};
std::array<struct sigaction, stopSignals.size()> formerActions;
sem_t stopWanted;
std::atomic<std::time_t> firstSecond = 0; ///< of a request to stop

std::atomic<int> continuations = 0;

struct sigaction handleSignal(int signal, void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    struct sigaction former = {};
    sigaction(signal, &action, &former);
    return former;
}

void onStop(int /*signal*/)
{
    // `timeout` and some terminals send one signal twice, which must not count as the impatient second one.
    const std::time_t now = std::time(nullptr);
    if (std::time_t none = 0; !firstSecond.compare_exchange_strong(none, now) && now > firstSecond + 1)
        _Exit(128 + SIGINT);
    sem_post(&stopWanted);
}

void onSuspend(int /*signal*/)
{
    const int error = errno;
    ++continuations;
    signalGroup(workingGroup, SIGSTOP);

    // Stopped by this very signal, the program is "Stopped" to the shell, and is spared where no shell could continue
    // it.
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, SIGTSTP);
    handleSignal(SIGTSTP, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
    raise(SIGTSTP);
    handleSignal(SIGTSTP, onSuspend);

    signalGroup(workingGroup, SIGCONT);
    errno = error;
}

} // namespace

StopOnSignal::StopOnSignal()
{
    firstSecond = 0;
    // A handler may not call request_stop(), but it may wake a thread that does.
    sem_init(&stopWanted, 0, 0);
    m_listener = std::thread([this] {
        while (sem_wait(&stopWanted) != 0) {
        }
        m_stop.request_stop();
    });
    for (std::size_t i = 0; i < stopSignals.size(); ++i) {
        formerActions[i] = handleSignal(stopSignals[i], onStop);
        if (stopSignals[i] == SIGHUP && formerActions[i].sa_handler == SIG_IGN) // under nohup
            handleSignal(SIGHUP, SIG_IGN);
    }
}

StopOnSignal::~StopOnSignal()
{
    for (std::size_t i = 0; i < stopSignals.size(); ++i)
        sigaction(stopSignals[i], &formerActions[i], nullptr);
    sem_post(&stopWanted);
    m_listener.join();
}

void suspension::install()
{
    handleSignal(SIGTSTP, onSuspend);
    handleSignal(SIGCONT, [](int) { ++continuations; });
}

int suspension::count()
{
    return continuations;
}

} // namespace layerbench
