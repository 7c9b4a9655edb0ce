#include "core/workers/worker_process.h"

#include "core/host/terminal_keys.h"
#include "core/protocol/codec.h"
#include "core/text/strings.h"

#include <QDeadlineTimer>

namespace layerbench {
namespace {

using namespace std::chrono_literals;

/// How soon Stop and the limits are noticed. It is longer than a turn, so that this process sleeps through a turn.
constexpr int pollMilliseconds = 50;
constexpr std::size_t longestLine = std::size_t{64} << 20;

} // namespace

WorkerProcess::WorkerProcess(const QString& program, WorkerLimits limits, std::stop_token stop,
                             const QStringList& arguments)
    : m_limits(limits), m_stop(std::move(stop))
{
    if (!m_group.spawn(program, arguments))
        throw Failure(Status::Failed, {reasons::cannotStart, (program + ": " + m_process.errorString()).toStdString()});
}

bool WorkerProcess::isAlive()
{
    m_process.waitForFinished(0);
    return m_process.state() == QProcess::Running;
}

std::optional<std::int64_t> WorkerProcess::peakMemory() const
{
    if (!m_peakIsReset)
        return std::nullopt;
    return std::max<std::int64_t>(0, m_group.leaderPeakBytes() - m_ownIdleBytes);
}

Reply WorkerProcess::exchange(const Request& request)
{
    if (std::holds_alternative<PrepareRequest>(request)) {
        m_timeUsed = {};
        m_idleBytes = m_group.residentBytes();
        m_ownIdleBytes = m_group.leaderResidentBytes();
    }
    m_timeUsedBefore = m_timeUsed;
    m_threadTimes.reset();
    const std::string requestLine = encodeRequest(request) + '\n';
    m_process.write(requestLine.data(), std::ssize(requestLine));
    m_group.thaw();
    const std::string line = awaitLine();
    m_group.freeze();
    m_group.awaitFrozen();
    enforceMemoryLimit(!std::holds_alternative<MeasureRequest>(request));

    try {
        const EnglishScope forTheReport;
        Reply reply = decodeReply(line);
        if (reply.index() != request.index())
            throw InputError("It answered another request than the one it was sent.");
        const auto* measure = std::get_if<MeasureRequest>(&request);
        if (measure && std::ssize(std::get<Measured>(reply).samples) != measure->samples)
            throw InputError("It sent another number of samples than it was asked for.");
        return reply;
    } catch (const InputError& error) {
        reportViolation(error.what());
    }
}

std::string WorkerProcess::awaitLine()
{
    const auto asked = std::chrono::steady_clock::now();
    for (std::size_t searched = 0;;) {
        if (m_stop.stop_requested())
            throw Stopped();
        if (const std::size_t end = m_unread.find('\n', searched); end != std::string::npos) {
            std::string line = m_unread.substr(0, end);
            m_unread.erase(0, end + 1);
            return line;
        }
        searched = m_unread.size();
        if (m_process.state() == QProcess::NotRunning)
            reportDeath();
        if (m_unread.size() > longestLine)
            killAndReport(Status::Failed, {reasons::protocolError, "It sent a line without end."});
        if (m_timeUsed > m_limits.time) {
            killAndReport(Status::Timeout,
                          {reasons::timeLimit, Message("The limit is %1 s.").arg(numberText(m_limits.time.count()))});
        }

        const auto start = std::chrono::steady_clock::now();
        const int suspensions = suspension::count();
        if (start - asked >= std::chrono::milliseconds(pollMilliseconds))
            enforceMemoryLimit(false);
        poll(&QProcess::waitForReadyRead);
        if (suspension::count() == suspensions)
            m_timeUsed += std::min<std::chrono::duration<double>>(std::chrono::steady_clock::now() - start, 1s);
    }
}

/// QProcess reads on past its deadline for as long as there is more to read. So a flood is dammed at its source, or it
/// could outlast the time limit and Stop, and fill our memory.
void WorkerProcess::poll(bool (QProcess::*wait)(int))
{
    const QDeadlineTimer overdue(2 * std::chrono::milliseconds(pollMilliseconds));
    bool isDammed = false;
    const auto dam = QObject::connect(&m_process, &QProcess::channelReadyRead, &m_process, [&] {
        if (overdue.hasExpired()) {
            m_group.freeze();
            isDammed = true;
        }
    });
    (m_process.*wait)(pollMilliseconds);
    QObject::disconnect(dam);
    if (isDammed)
        m_group.thaw();
    collectOutput();
}

/// Asking the system takes a good part of a turn, so not every turn pays for it.
void WorkerProcess::enforceMemoryLimit(bool isUrgent)
{
    const auto now = std::chrono::steady_clock::now();
    const bool isDue = isUrgent || now - m_lastMemoryCheck >= std::chrono::milliseconds(pollMilliseconds);
    if (!m_limits.memoryBytes || !m_idleBytes || !isDue)
        return;
    m_lastMemoryCheck = now;
    const std::int64_t held = m_group.residentBytes() - *m_idleBytes;
    if (held > *m_limits.memoryBytes) {
        killAndReport(Status::OutOfMemory,
                      {reasons::memory, Message("The worker took %1, and the limit is %2.")
                                            .arg(byteText(static_cast<double>(held)),
                                                 byteText(static_cast<double>(*m_limits.memoryBytes)))});
    }
}

void WorkerProcess::collectOutput()
{
    const std::string output = m_process.readAllStandardOutput().toStdString();
    m_outputTail.append(output);
    m_unread += output;
    m_errorTail.append(m_process.readAllStandardError().toStdString());
}

void WorkerProcess::reportViolation(const std::string& detail)
{
    // A dying program often prints first. Then its death is the news, not the stray line.
    m_group.thaw();
    for (const QDeadlineTimer grace(500ms); !grace.hasExpired() && m_process.state() != QProcess::NotRunning;) {
        poll(&QProcess::waitForFinished);
        m_unread.clear();
    }
    if (m_process.state() == QProcess::NotRunning)
        reportDeath();
    killAndReport(Status::Failed, {reasons::protocolError, detail});
}

void WorkerProcess::reportDeath()
{
    WorkerEnd end = kill();                // its children
    const int code = m_process.exitCode(); // the signal's number, after a crash
    std::string detail;
    if (m_process.exitStatus() == QProcess::CrashExit) {
        end.signal = code;
        if (m_group.wasEndedForMemory())
            throw WorkerLost(Status::OutOfMemory, {reasons::memory, "The system ended the worker."}, end);
        detail = Message("It was ended by signal %1 (%2).").arg(code, m_group.crashDescription());
    } else {
        end.exitCode = code;
        detail = Message("Its exit status was %1.").arg(code);
    }
    throw WorkerLost(Status::Crashed, {reasons::workerDied, detail}, end);
}

void WorkerProcess::killAndReport(Status status, Reason reason)
{
    throw WorkerLost(status, std::move(reason), kill());
}

WorkerEnd WorkerProcess::kill()
{
    m_group.kill();
    collectOutput();
    return lastWords();
}

WorkerEnd WorkerProcess::lastWords() const
{
    return {.standardOutput = m_outputTail.text(), .standardError = m_errorTail.text()};
}

} // namespace layerbench
