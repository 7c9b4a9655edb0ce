/// A run's progress, on one line of a terminal that is rewritten in place.
#pragma once

#include "core/run/scheduler.h"

namespace layerbench {

/// At most `columns` wide: "[#####-----] 9 s left  Round 2 of 5, Conv2D on Eigen".
std::string progressText(const Progress& progress, int columns);

/// Writes nothing unless stderr is a terminal, and wipes its line when it goes.
class ProgressLine
{
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(const Progress& progress);

private:
    std::optional<std::chrono::steady_clock::time_point> m_shownAt;
};

/// runReport(), with a progress line as its observer.
Report runWithProgress(Report report, const Workers& workers, RunOptions options);

} // namespace layerbench
