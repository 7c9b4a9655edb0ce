#include "app/cli/terminal/progress_line.h"

#include "core/host/host.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <QScopeGuard>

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
    const std::string text =
        translate("Progress", "[%1] %2 left  %3").arg(bar, waitText(progress.remaining), singleLine(progress.text()));
    QString line = QString::fromStdString(text).left(columns);
    while (std::cmp_greater(terminalWidth(line.toStdString()), columns))
        line.chop(1);
    return line.toStdString();
}

} // namespace

Report runWithProgress(Report report, const Workers& workers, RunOptions options)
{
    std::optional<std::chrono::steady_clock::time_point> shownAt;
    const auto wipeAtEnd = qScopeGuard([&] { std::fputs(shownAt ? wipe : "", stderr); });
    options.observer = [&](const Report&, std::span<const std::size_t>, const Progress& progress) {
        // The terminal draws with the same cores that are about to be timed.
        const auto now = std::chrono::steady_clock::now();
        if (shownAt && now - *shownAt < std::chrono::milliseconds(100) && !progress.mayLast)
            return;
        if (const std::optional<int> columns = Host::terminalColumns()) {
            std::fputs((wipe + progressText(progress, *columns - 1)).c_str(), stderr);
            shownAt = now;
        }
    };
    return runReport(std::move(report), workers, std::move(options));
}

} // namespace layerbench
