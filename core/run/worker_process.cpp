#include "core/run/worker_process.h"

#include "core/protocol/codec.h"
#include "core/text/strings.h"

#include <QDeadlineTimer>

namespace layerbench {
namespace {

using namespace std::chrono_literals;

/// How soon Stop is noticed. It is longer than a turn, so that this process sleeps through a turn.
constexpr int pollMilliseconds = 50;
constexpr std::size_t longestLine = std::size_t{64} << 20;

} // namespace

WorkerProcess::WorkerProcess(const QString& program, WorkerLimits limits, std::stop_token stop)
    : m_limits(limits), m_stop(std::move(stop))
{
    m_process.setChildProcessModifier(processes::becomeWorker);
    m_process.start(program, QStringList());
    if (!m_process.waitForStarted())
        throw Failure(Status::Failed, {reasons::cannotStart, (program + ": " + m_process.errorString()).toStdString()});
    m_group = m_process.processId();
}

WorkerProcess::~WorkerProcess()
{
    kill();
}

Reply WorkerProcess::exchange(const Request& request)
{
    const std::string requestLine = encodeRequest(request) + '\n';
    m_process.write(requestLine.data(), std::ssize(requestLine));
    processes::thawGroup(m_group);
    const std::string line = awaitLine();
    processes::freezeGroup(m_group);

    try {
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
    const QDeadlineTimer deadline(m_limits.time);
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
        if (deadline.hasExpired()) {
            const double seconds = std::chrono::duration<double>(m_limits.time).count();
            killAndReport(Status::Timeout,
                          {reasons::timeLimit, Message("The limit is %1 s.").arg(numberText(seconds))});
        }
        m_process.waitForReadyRead(pollMilliseconds);
        collectOutput();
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
    processes::thawGroup(m_group);
    for (const QDeadlineTimer grace(500ms); !grace.hasExpired() && m_process.state() != QProcess::NotRunning;) {
        m_process.waitForFinished(pollMilliseconds);
        collectOutput();
        m_unread.clear();
    }
    if (m_process.state() == QProcess::NotRunning)
        reportDeath();
    killAndReport(Status::Failed, {reasons::protocolError, detail});
}

void WorkerProcess::reportDeath()
{
    kill(); // its children
    WorkerEnd end = lastWords();
    const int code = m_process.exitCode(); // the signal's number, after a crash
    std::string detail;
    if (m_process.exitStatus() == QProcess::CrashExit) {
        end.signal = code;
        detail = Message("It was ended by signal %1 (%2).").arg(code, processes::signalDescription(code));
    } else {
        end.exitCode = code;
        detail = Message("Its exit status was %1.").arg(code);
    }
    throw WorkerLost(Status::Crashed, {reasons::workerDied, detail}, end);
}

void WorkerProcess::killAndReport(Status status, Reason reason)
{
    kill();
    throw WorkerLost(status, std::move(reason), lastWords());
}

void WorkerProcess::kill()
{
    processes::killGroup(std::exchange(m_group, 0));
    m_process.waitForFinished();
    collectOutput();
}

WorkerEnd WorkerProcess::lastWords() const
{
    return {.standardOutput = m_outputTail.text(), .standardError = m_errorTail.text()};
}

} // namespace layerbench
