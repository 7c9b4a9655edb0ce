#include "core/gpu_check/watched_program.h"

#include "core/host/host.h"
#include "core/text/message.h"

namespace layerbench {

std::optional<int> runWatched(const QString& program, const QStringList& arguments, const std::stop_token& stop,
                              const std::function<void(const std::string&)>& onLine)
{
    constexpr int mostLines = 300;
    constexpr int longestLine = 2000;
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    ProcessGroup group(process);
    if (!group.spawn(program, arguments)) {
        onLine(process.errorString().toStdString());
        return -1;
    }

    int lines = 0;
    for (bool hasEnded = false; !hasEnded;) {
        if (stop.stop_requested())
            return std::nullopt;
        process.waitForReadyRead(100);
        hasEnded = process.state() == QProcess::NotRunning;
        while (hasEnded ? !process.atEnd() : process.canReadLine()) {
            const QString line = QString::fromUtf8(process.readLine()).remove(u'\n').left(longestLine);
            if (++lines <= mostLines)
                onLine(line.toStdString());
        }
    }
    if (lines > mostLines)
        onLine(Message("%1 more lines are left out.").arg(lines - mostLines));
    if (process.exitStatus() == QProcess::NormalExit)
        return process.exitCode();
    onLine(Message("It was ended by signal %1.").arg(process.exitCode()));
    return -1;
}

} // namespace layerbench
