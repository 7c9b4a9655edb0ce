#include "app/charts/layout/sample_marks.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

struct SamplePoint
{
    QPointF at;
    double time;
    const SampleSeries* series;
};

double placeOf(const SampleSeries& series, std::size_t round, double share)
{
    return static_cast<double>(round) + std::lerp(series.slot.low, series.slot.high, share);
}

std::vector<SamplePoint> pointsInView(const ScatterPlot& plot, const SampleSeries& series, std::size_t round)
{
    const Samples& samples = series.rounds[round];
    std::vector<SamplePoint> points;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const double share = (static_cast<double>(index) + 0.5) / static_cast<double>(samples.size());
        const QPointF at(placeOf(series, round, share), samples[index] / series.unit);
        if (plot.shows(at))
            points.push_back({at, samples[index], &series});
    }
    return points;
}

} // namespace

SampleCount addSamples(ScatterPlot& plot, const std::vector<SampleSeries>& series, std::size_t limit)
{
    SampleCount count;
    std::vector<std::vector<SamplePoint>> rounds;
    for (const SampleSeries& each : series) {
        for (std::size_t round = 0; round < each.rounds.size(); ++round)
            count.inView += rounds.emplace_back(pointsInView(plot, each, round)).size();
    }

    std::vector<SamplePoint> kept;
    for (std::vector<SamplePoint>& points : rounds) {
        const std::size_t share = points.empty() ? 0 : std::max<std::size_t>(2, points.size() * limit / count.inView);
        if (points.size() <= share) {
            kept.insert(kept.end(), points.begin(), points.end());
            continue;
        }
        std::ranges::stable_sort(points, {}, &SamplePoint::time);
        for (std::size_t rank = 0; rank < share; ++rank)
            kept.push_back(points[rank * (points.size() - 1) / (share - 1)]);
    }

    // Painted from left to right, no series buries another.
    std::ranges::stable_sort(kept, {}, [](const SamplePoint& point) { return point.at.x(); });
    for (const SamplePoint& point : kept) {
        Dot dot = point.series->dot;
        dot.sample = point.time;
        plot.addDot(point.at, dot);
    }
    count.drawn = kept.size();
    return count;
}

void addRoundMedians(ScatterPlot& plot, const SampleSeries& series, const Stroke& stroke)
{
    for (std::size_t round = 0; round < series.rounds.size(); ++round) {
        if (series.rounds[round].size() < 2)
            continue;
        const double value = median(series.rounds[round]) / series.unit;
        plot.addLine({placeOf(series, round, 0), value, placeOf(series, round, 1), value}, stroke, series.dot.result);
    }
}

} // namespace layerbench
