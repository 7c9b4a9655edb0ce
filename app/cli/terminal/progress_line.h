/// A run's progress, on one line of a terminal that is rewritten in place.
#pragma once

#include "core/run/scheduler.h"

namespace layerbench {

class ProgressLine
{
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { clear(); }

    void show(const Progress& progress);
    /// Before anything else is printed.
    void clear();

private:
    std::optional<std::chrono::steady_clock::time_point> m_shownAt;
    bool m_hasToldOfQueue = false;
};

/// runReport() with that line. It writes nothing unless stderr is a terminal, and wipes its line at the end.
Report runWithProgress(Report report, const Workers& workers, RunOptions options);

} // namespace layerbench
