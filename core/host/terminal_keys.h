/// Ctrl-C and Ctrl-Z. Workers are outside the terminal's process group, so the program passes these on.
#pragma once

#include <stop_token>
#include <thread>

namespace layerbench {

/// While one exists, Ctrl-C, SIGTERM and a hang-up ask the run to stop. A second Ctrl-C ends the program at once.
class StopOnSignal
{
public:
    StopOnSignal();
    StopOnSignal(const StopOnSignal&) = delete;
    StopOnSignal& operator=(const StopOnSignal&) = delete;
    ~StopOnSignal();

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::thread m_listener;
};

namespace suspension {

/// From now on, Ctrl-Z freezes the worker that is at work along with the program.
void install();
/// How often the program has been continued. A time that spans a change of it is worthless.
int count();

} // namespace suspension
} // namespace layerbench
