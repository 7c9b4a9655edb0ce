/// The pipes to a site: to ssh, to the shell that calls srun, or to the agent itself. It belongs to one thread.
#pragma once

#include "core/host/stream_tail.h"

#include <QProcess>

#include <functional>
#include <stdexcept>
#include <stop_token>

namespace layerbench {

/// Begins each line that is meant for us. A login shell's greetings and the like do not have it.
inline constexpr std::string_view lineMark = "layerbench:";

/// A site cannot be reached or used, or is gone. The message is ready to be shown.
class SiteFailure : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// Its methods throw SiteFailure, with the last words of the other side, and Stopped.
class Link
{
public:
    Link(const QStringList& command, std::stop_token stop);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;
    /// The end of its input tells the other side to end.
    ~Link();

    /// Returns when most of it has left.
    void send(std::string_view bytes);
    /// The next marked line, without the mark. `whileWaiting` is called every second.
    std::string receive(const std::function<void()>& whileWaiting = {});
    /// For a side that is about to end by itself.
    void awaitEnd();

    /// The last that it has written to its standard error.
    QString remarks() const { return QString::fromStdString(m_errors.text()); }

private:
    void poll(bool (QProcess::*wait)(int));
    [[noreturn]] void reportEnd();

    QProcess m_process;
    std::stop_token m_stop;
    StreamTail m_errors;
    bool m_hasAnswered = false;
};

} // namespace layerbench
