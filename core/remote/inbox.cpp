#include "core/remote/inbox.h"

#include "core/workers/worker_process.h"

#include <condition_variable>
#include <deque>
#include <iostream>
#include <mutex>

namespace layerbench {

struct Inbox::State
{
    static constexpr int mostTicks = 24;

    std::stop_source stop;
    std::mutex mutex;
    std::condition_variable_any arrival;
    std::deque<std::string> lines;
    /// Counted, and not read off a clock, so that time in which we were suspended is no silence.
    int silentTicks = 0;
    bool hasGivenUp = false;

    void read()
    {
        for (std::string line; std::getline(std::cin, line) && !std::cin.eof();) {
            const std::scoped_lock lock(mutex);
            silentTicks = 0;
            if (!line.empty())
                lines.push_back(line);
            arrival.notify_all();
        }
        stop.request_stop();
    }

    void watch(const std::stop_token& end)
    {
        constexpr std::chrono::seconds tick(5);
        std::unique_lock lock(mutex);
        while (!end.stop_requested() && silentTicks++ < mostTicks)
            arrival.wait_for(lock, end, tick, [] { return false; });
        hasGivenUp = !end.stop_requested();
        lock.unlock();
        stop.request_stop();
    }
};

Inbox::Inbox(const std::stop_token& signal)
    : m_state(std::make_shared<State>()),
      m_onSignal(signal, [state = m_state] { state->stop.request_stop(); }),
      m_watchdog([state = m_state](const std::stop_token& end) { state->watch(end); })
{
    std::cin.tie(nullptr);
    std::thread([state = m_state] { state->read(); }).detach();
}

std::stop_token Inbox::stopToken() const
{
    return m_state->stop.get_token();
}

bool Inbox::hasGivenUp() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->hasGivenUp;
}

std::string Inbox::next()
{
    std::unique_lock lock(m_state->mutex);
    if (!m_state->arrival.wait(lock, stopToken(), [this] { return !m_state->lines.empty(); }))
        throw Stopped();
    std::string line = std::move(m_state->lines.front());
    m_state->lines.pop_front();
    return line;
}

void Inbox::pause(std::chrono::seconds time)
{
    std::unique_lock lock(m_state->mutex);
    m_state->arrival.wait_for(lock, stopToken(), time, [] { return false; });
    if (stopToken().stop_requested())
        throw Stopped();
}

} // namespace layerbench
