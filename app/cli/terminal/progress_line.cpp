#include "app/cli/terminal/progress_line.h"

#include "app/cli/terminal/console.h"
#include "core/host/host.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <QString>

#include <cstdio>
#include <utility>

namespace layerbench {
namespace {

constexpr auto wipe = "\r\033[K";

/// At most `columns` wide: "[#####-----] 9 s left  Round 2 of 5, Conv2D on Eigen".
std::string progressText(const Progress& progress, int columns)
{
    constexpr int barWidth = 20;
    std::string bar(static_cast<std::size_t>(std::clamp(progress.share, 0.0, 1.0) * barWidth), '#');
    bar.resize(barWidth, '-');
    const std::string text = progress.stage != Stage::Running
                                 ? singleLine(progress.text())
                                 : translate("Progress", "[%1] %2 left  %3")
                                       .arg(bar, waitText(progress.remaining), singleLine(progress.text()));
    QString line = QString::fromStdString(text).left(columns);
    while (std::cmp_greater(terminalWidth(line.toStdString()), columns))
        line.chop(1);
    return line.toStdString();
}

} // namespace

void ProgressLine::show(const Progress& progress)
{
    // The terminal draws with the same cores that are about to be timed.
    const auto now = std::chrono::steady_clock::now();
    if (m_shownAt && now - *m_shownAt < std::chrono::milliseconds(100) && !progress.mayLast)
        return;
    // ssh may be asking for a password.
    const std::optional<int> columns = progress.stage == Stage::Connecting ? std::nullopt : Host::terminalColumns();
    if (columns) {
        std::fputs((wipe + progressText(progress, *columns - 1)).c_str(), stderr);
        m_shownAt = now;
    } else if (progress.stage == Stage::Queued && !std::exchange(m_hasToldOfQueue, true)) {
        printNote(progress.text());
    }
}

void ProgressLine::clear()
{
    if (std::exchange(m_shownAt, std::nullopt))
        std::fputs(wipe, stderr);
}

Report runWithProgress(Report report, const Workers& workers, RunOptions options)
{
    ProgressLine line;
    options.observer = [&](const Report&, std::span<const std::size_t>, const Progress& progress) {
        line.show(progress);
    };
    return runReport(std::move(report), workers, std::move(options));
}

} // namespace layerbench
