#include "core/remote/link.h"

#include "core/text/strings.h"
#include "core/workers/worker_process.h"

#include <QElapsedTimer>

namespace layerbench {
namespace {

constexpr int pollMs = 100;
constexpr int endingMs = 5000;
constexpr qint64 longestLine = 32 << 20;

} // namespace

// It stays in our process group, where ssh can ask the terminal for a password or about a new host's key.
Link::Link(const QStringList& command, std::stop_token stop) : m_stop(std::move(stop))
{
    m_process.start(command.front(), command.mid(1));
    if (!m_process.waitForStarted()) {
        throw SiteFailure(translate("Sites", "'%1' cannot be started: %2")
                              .arg(command.front().toStdString(), m_process.errorString().toStdString()));
    }
}

Link::~Link()
{
    m_process.closeWriteChannel();
    if (m_process.state() == QProcess::NotRunning || (m_hasAnswered && m_process.waitForFinished(endingMs)))
        return;
    m_process.terminate();
    if (!m_process.waitForFinished(endingMs / 5)) {
        m_process.kill();
        m_process.waitForFinished();
    }
}

void Link::poll(bool (QProcess::*wait)(int))
{
    if (m_stop.stop_requested())
        throw Stopped();
    if (m_process.state() == QProcess::NotRunning)
        reportEnd();
    (m_process.*wait)(pollMs);
    m_errors.append(m_process.readAllStandardError().toStdString());
    if (m_process.bytesAvailable() > longestLine && !m_process.canReadLine())
        throw SiteFailure(translate("Sites", "It sent a line of more than %1.").arg(byteText(longestLine)));
}

void Link::send(std::string_view bytes)
{
    constexpr qint64 mostQueued = 1 << 20;
    if (m_process.state() != QProcess::NotRunning)
        m_process.write(QByteArrayView(bytes).toByteArray());
    do {
        // Lines that came before its end are still to be read.
        if (m_process.state() != QProcess::NotRunning || !m_process.canReadLine())
            poll(&QProcess::waitForBytesWritten);
    } while (m_process.bytesToWrite() > mostQueued && m_process.state() != QProcess::NotRunning);
}

std::string Link::receive(const std::function<void()>& whileWaiting)
{
    QElapsedTimer sinceCall;
    sinceCall.start();
    for (;; poll(&QProcess::waitForReadyRead)) {
        while (m_process.canReadLine()) {
            if (const QByteArray line = m_process.readLine(); line.startsWith(QByteArrayView(lineMark))) {
                m_hasAnswered = true;
                return line.sliced(lineMark.size()).trimmed().toStdString();
            }
        }
        if (whileWaiting && sinceCall.hasExpired(1000)) {
            sinceCall.start();
            whileWaiting();
        }
    }
}

void Link::awaitEnd()
{
    m_process.waitForFinished(endingMs);
}

void Link::reportEnd()
{
    constexpr qsizetype mostLines = 6;
    m_errors.append(m_process.readAllStandardError().toStdString());
    QStringList lines = remarks().remove(u'\r').split(u'\n', Qt::SkipEmptyParts);
    lines = lines.last(std::min(lines.size(), mostLines));
    const std::string words = singleLine(lines.join(u' ').toStdString());
    throw SiteFailure(words.empty() ? translate("Sites", "The connection ended without a message.").text() : words);
}

} // namespace layerbench
