/// The agent's standard input. Its end, a signal or two minutes of silence stop the run, so that none goes on unheard.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <thread>

namespace layerbench {

class Inbox
{
public:
    explicit Inbox(const std::stop_token& signal);

    std::stop_token stopToken() const;
    bool hasGivenUp() const;
    /// These two throw Stopped. Empty lines are passed over.
    std::string next();
    void pause(std::chrono::seconds time);

private:
    struct State;

    /// The thread that reads cannot be woken, so it shares this and outlives us.
    std::shared_ptr<State> m_state;
    std::stop_callback<std::function<void()>> m_onSignal;
    std::jthread m_watchdog;
};

} // namespace layerbench
