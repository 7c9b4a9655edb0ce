/// One worker, started through QProcess and asked one thing at a time. Its calls block, and belong to one thread.
#pragma once

#include "core/host/host.h"
#include "core/host/stream_tail.h"
#include "core/protocol/messages.h"

#include <stop_token>

namespace layerbench {

/// The worker died or had to be killed, and takes no more requests.
class WorkerLost : public Failure
{
public:
    WorkerLost(Status status, Reason reason, WorkerEnd end) : Failure(status, std::move(reason)), m_end(std::move(end))
    {
    }
    const WorkerEnd& end() const { return m_end; }

private:
    WorkerEnd m_end;
};

/// The user asked the run to stop.
class Stopped : public std::exception
{
};

struct WorkerLimits
{
    /// For all requests from one `hello` or `prepare` to the next. Time spent frozen or suspended does not count.
    std::chrono::duration<double> time = std::chrono::minutes(5);
    std::optional<std::int64_t> memoryBytes; ///< beyond what it held before it was given a case
    std::chrono::duration<double> start{};   ///< more time for `hello`
};

class WorkerProcess
{
public:
    /// Throws Failure when the program cannot be started.
    explicit WorkerProcess(const QString& program, WorkerLimits limits = {}, std::stop_token stop = {},
                           const QStringList& arguments = {});

    /// Throws the Failure that the worker reports, WorkerLost or Stopped. The worker is frozen from its reply to the
    /// next request, so that its spinning threads take nothing from anyone's turn.
    template <typename ConcreteRequest>
    typename ConcreteRequest::Reply ask(const ConcreteRequest& request)
    {
        const Reply reply = exchange(request); // moving out of it draws a false warning from GCC 15
        return std::get<typename ConcreteRequest::Reply>(reply);
    }

    /// False for a worker that died since its last reply.
    bool isAlive();

    /// The last that it has printed.
    WorkerEnd lastWords() const;

    /// The time of the last request does not count against the limit. For work that the program adds by its own choice.
    void excuseLastRequest() { m_timeUsed = m_timeUsedBefore; }
    /// Read once after each request, since it is frozen until the next.
    ThreadTimes threadTimes() { return m_threadTimes ? *m_threadTimes : m_threadTimes.emplace(m_group.threadTimes()); }

    void resetPeakMemory() { m_peakIsReset = m_group.resetLeaderPeak(); }
    /// The most that it has held since the reset, beyond what it held before it was given its case.
    std::optional<std::int64_t> peakMemory() const;

private:
    Reply exchange(const Request& request);
    std::string awaitLine();
    void poll(bool (QProcess::*wait)(int));
    void enforceMemoryLimit(bool isUrgent);
    void collectOutput();
    [[noreturn]] void reportViolation(const std::string& detail);
    [[noreturn]] void reportDeath();
    [[noreturn]] void killAndReport(Status status, Reason reason);
    WorkerEnd kill();

    QProcess m_process;
    ProcessGroup m_group{m_process};
    WorkerLimits m_limits;
    std::stop_token m_stop;
    std::chrono::duration<double> m_timeUsed = -m_limits.start;
    std::chrono::duration<double> m_timeUsedBefore{}; ///< the last request
    std::optional<std::int64_t> m_idleBytes;          ///< of the whole group, once it has been given a case
    std::int64_t m_ownIdleBytes = 0;
    std::chrono::steady_clock::time_point m_lastMemoryCheck;
    std::optional<ThreadTimes> m_threadTimes;
    bool m_peakIsReset = false;
    std::string m_unread;
    StreamTail m_outputTail;
    StreamTail m_errorTail;
};

} // namespace layerbench
