/// Many reports as lines over time or over a tag, with the steps in each.
#pragma once

#include "core/history/timeline.h"
#include "core/stats/steps.h"

namespace layerbench {

struct HistoryPoint : PlacedResult
{
    std::optional<double> time; ///< in nanoseconds; none for a result that failed, is wrong or was not timed
    bool isOwnCode = false;     ///< it times LayerBench's code, and not the library's
};

/// Something besides the time that is not the same on the two sides of a step.
struct Coincidence
{
    std::string key; ///< the same in every language
    std::string title;
    std::string before; ///< empty where the report does not say
    std::string after;
};

/// Its `at` is a position among the line's points.
struct HistoryStep : LevelStep
{
    std::size_t previous = 0; ///< the last point before it that has a time
    std::vector<Coincidence> coincidences;
};

/// One case and pass, on one contender and machine. An upgraded library or an edited model stays on its line.
struct HistoryLine
{
    std::string caseTitle; ///< without the hash of a model or a function
    std::string caseLabel; ///< short, and with the pass where lines differ in that
    std::string contender; ///< its label
    std::string machine;   ///< empty where all lines are of one

    std::vector<HistoryPoint> points;
    bool isPerExample = false; ///< a throughput is all that is known, so its times are not per call
    std::vector<HistoryStep> steps;
    std::optional<double> firstLevel;
    std::optional<double> noise;

    /// The largest confirmed slowdown that no later step has taken back.
    const HistoryStep* lastingSlowdown() const;
    /// "Dense 3072 · oneDNN · laptop".
    std::string label() const;
};

struct History
{
    std::string against; ///< "date", or a tag
    std::vector<HistoryPlace> places;
    /// Lasting slowdowns come first, the largest in front, and then the other lines with steps.
    std::vector<HistoryLine> lines;
    std::vector<std::string> leftOut; ///< the names of the sources that lack the date or the tag
    std::size_t reportCount = 0;      ///< of the others

    const HistoryPlace& placeOf(const HistoryLine& line, const HistoryStep& step) const
    {
        return places[line.points[step.at].place];
    }
};

/// Of the `shown` results. An empty `against` stands for the date. It must not outlive the report.
History historyOf(const Report& report, std::span<const std::size_t> shown, const std::string& against = {});

} // namespace layerbench
