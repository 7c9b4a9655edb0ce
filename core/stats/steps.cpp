#include "core/stats/steps.h"

#include "core/stats/student_t.h"

#include <algorithm>
#include <numeric>

namespace layerbench {
namespace {

constexpr std::size_t shortestLevel = fewestRunsForStep / 2;
/// Spread over all places at which a step could be.
constexpr double falseStepChance = 0.002;
constexpr double falseLastRunChance = 0.001;
/// So many standard deviations beyond both neighbours make an outlier.
constexpr double outlierDistance = 4;
/// So many standard errors must be left of a step without the run that speaks for it most.
constexpr double supportWithoutBestRun = 3;
/// Rounded times can repeat exactly, which is no proof that they have no noise.
constexpr double leastNoise = 0.001;

/// From the smaller three quarters of the differences between neighbours, which steps and outliers do not reach.
double roughNoiseOf(std::span<const double> logs)
{
    std::vector<double> gaps(logs.size() - 1);
    for (std::size_t index = 0; index < gaps.size(); ++index)
        gaps[index] = std::abs(logs[index + 1] - logs[index]);
    std::ranges::sort(gaps);
    constexpr double meanGapOfUnitNoise = 0.728;
    return std::max(leastNoise, mean(std::span(gaps).first(gaps.size() * 3 / 4)) / meanGapOfUnitNoise);
}

/// The runs that are no outliers. A second pass finds an outlier that a larger one beside it has hidden.
std::vector<std::size_t> ordinaryRuns(std::span<const double> logs, double noise)
{
    std::vector<std::size_t> runs(logs.size());
    std::iota(runs.begin(), runs.end(), 0);
    for (int pass = 0; pass < 2 && runs.size() >= fewestRunsForStep; ++pass) {
        std::vector<std::size_t> kept;
        const std::size_t last = runs.size() - 1;
        for (std::size_t index = 0; index <= last; ++index) {
            const double left = logs[runs[index == 0 ? 2 : index - 1]];
            const double right = logs[runs[index == last ? last - 2 : index + 1]];
            const double own = logs[runs[index]];
            if (std::max(own - std::max(left, right), std::min(left, right) - own) < outlierDistance * noise)
                kept.push_back(runs[index]);
        }
        if (kept.size() + 1 < fewestRunsForStep)
            break;
        runs = std::move(kept);
    }
    return runs;
}

/// The ordinary runs, cut into levels. Positions count only those runs.
class LevelFit
{
public:
    LevelFit(std::span<const double> logs, std::span<const std::size_t> places, double roughNoise)
        : m_logs(logs), m_places(places), m_runs(ordinaryRuns(logs, roughNoise))
    {
        for (const std::size_t run : m_runs) {
            m_sums.push_back(m_sums.back() + logs[run]);
            m_squares.push_back(m_squares.back() + logs[run] * logs[run]);
        }
        for (std::size_t position = shortestLevel; position + shortestLevel <= m_runs.size(); ++position) {
            if (beginsPlace(m_runs[position], m_runs[position - 1]))
                m_candidates.push_back(position);
        }
        propose(2 * std::log(static_cast<double>(m_runs.size())) * roughNoise * roughNoise);
        while (dropWeakest()) {
        }
    }

    /// `unit` is the time whose logarithm is zero.
    Staircase staircase(double unit) const
    {
        Staircase found{.firstLevel = std::exp(levelOf(0, m_edges[1])) * unit, .noise = noise()};
        for (std::size_t edge = 1; edge + 1 < m_edges.size(); ++edge) {
            const std::size_t at = m_edges[edge];
            const double before = levelOf(m_edges[edge - 1], at);
            const double after = levelOf(at, m_edges[edge + 1]);
            const double error = noise() * errorFactor(at - m_edges[edge - 1], m_edges[edge + 1] - at);
            found.steps.push_back(stepAt(at, m_runs[at], {before, after, error, degrees()}));
        }
        if (const std::optional<LevelStep> last = stepOfLastRun())
            found.steps.push_back(*last);
        for (LevelStep& step : found.steps) {
            step.before *= unit;
            step.after *= unit;
        }
        return found;
    }

private:
    struct Jump
    {
        double before = 0;
        double after = 0;
        double error = 0;
        int degrees = 1;
    };

    static double errorFactor(std::size_t first, std::size_t second)
    {
        return std::sqrt(1 / static_cast<double>(first) + 1 / static_cast<double>(second));
    }

    bool beginsPlace(std::size_t run, std::size_t earlier) const
    {
        return m_places.empty() || m_places[run] != m_places[earlier];
    }

    double levelOf(std::size_t from, std::size_t to) const
    {
        return (m_sums[to] - m_sums[from]) / static_cast<double>(to - from);
    }

    double misfitOf(std::size_t from, std::size_t to) const
    {
        return m_squares[to] - m_squares[from] - (m_sums[to] - m_sums[from]) * levelOf(from, to);
    }

    double misfit() const
    {
        double sum = 0;
        for (std::size_t edge = 1; edge < m_edges.size(); ++edge)
            sum += misfitOf(m_edges[edge - 1], m_edges[edge]);
        return sum;
    }

    static double noiseOf(double misfit, int degrees)
    {
        return std::sqrt(std::max(leastNoise * leastNoise, misfit / degrees));
    }
    int degrees() const { return static_cast<int>(m_runs.size() + 1 - m_edges.size()); }
    double noise() const { return noiseOf(misfit(), degrees()); }

    /// The cuts with the least misfit, where each costs `penalty`. Unlike halving, this finds a short level between
    /// two long ones.
    void propose(double penalty)
    {
        std::vector<std::size_t> stops{0};
        stops.insert(stops.end(), m_candidates.begin(), m_candidates.end());
        stops.push_back(m_runs.size());
        std::vector<double> costs(stops.size(), HUGE_VAL);
        std::vector<std::size_t> previous(stops.size());
        costs[0] = 0;
        for (std::size_t to = 1; to < stops.size(); ++to) {
            for (std::size_t from = 0; from < to && stops[from] + shortestLevel <= stops[to]; ++from) {
                if (const double cost = costs[from] + misfitOf(stops[from], stops[to]) + penalty; cost < costs[to]) {
                    costs[to] = cost;
                    previous[to] = from;
                }
            }
        }
        for (std::size_t stop = stops.size() - 1; stop > 0; stop = previous[stop])
            m_edges.push_back(stops[stop]);
        m_edges.push_back(0);
        std::ranges::reverse(m_edges);
    }

    /// 1 or more for a step that is beyond chance, rests on more than one run, and is large enough to matter.
    double strengthOf(std::size_t edge, double deviation, double criticalValue) const
    {
        const std::size_t at = m_edges[edge];
        const std::size_t countBefore = at - m_edges[edge - 1];
        const std::size_t countAfter = m_edges[edge + 1] - at;
        const double jump = levelOf(at, at + countAfter) - levelOf(at - countBefore, at);

        const auto [fewer, more] = std::minmax(countBefore, countAfter);
        const std::size_t start = countAfter == fewer ? at : at - fewer;
        const double outwards = (countAfter == fewer) == (jump > 0) ? 1 : -1;
        double farthest = 0;
        for (const std::size_t run : std::span(m_runs).subspan(start, fewer))
            farthest = std::max(farthest, outwards * (m_logs[run] - levelOf(start, start + fewer)));
        const double rest = std::abs(jump) - farthest / static_cast<double>(fewer - 1);

        return std::min({std::abs(jump) / (deviation * errorFactor(fewer, more) * criticalValue),
                         rest / (deviation * errorFactor(fewer - 1, more) * supportWithoutBestRun),
                         std::abs(jump) / std::log(negligibleRatio)});
    }

    bool dropWeakest()
    {
        if (m_edges.size() == 2)
            return false;
        const double deviation = noise();
        const double criticalValue =
            studentCriticalValue(1 - falseStepChance / static_cast<double>(m_candidates.size()), degrees());
        std::size_t weakest = 0;
        double least = 1;
        for (std::size_t edge = 1; edge + 1 < m_edges.size(); ++edge) {
            if (const double strength = strengthOf(edge, deviation, criticalValue); strength < least) {
                least = strength;
                weakest = edge;
            }
        }
        if (weakest == 0)
            return false;
        m_edges.erase(m_edges.begin() + static_cast<std::ptrdiff_t>(weakest));
        moveToBestFit(weakest - 1);
        moveToBestFit(weakest);
        return true;
    }

    void moveToBestFit(std::size_t edge)
    {
        if (edge == 0 || edge + 1 == m_edges.size())
            return;
        const std::size_t from = m_edges[edge - 1];
        const std::size_t to = m_edges[edge + 1];
        m_edges[edge] = std::ranges::min(m_candidates, {}, [&](std::size_t at) {
            const bool fits = at >= from + shortestLevel && at + shortestLevel <= to;
            return fits ? misfitOf(from, at) + misfitOf(at, to) : HUGE_VAL;
        });
    }

    /// `run` is the first that was fitted to the new level, and `position` counts the ordinary runs before it. Outliers
    /// between the two levels join the nearer one.
    LevelStep stepAt(std::size_t position, std::size_t run, const Jump& jump) const
    {
        const auto joins = [&](std::size_t each) {
            return !beginsPlace(each + 1, each) ||
                   std::abs(m_logs[each] - jump.after) < std::abs(m_logs[each] - jump.before);
        };
        while (run > m_runs[position - 1] + 1 && joins(run - 1))
            --run;
        const double reach = studentCriticalValue(0.95, jump.degrees) * jump.error;
        const double change = jump.after - jump.before;
        return {run, std::exp(jump.before), std::exp(jump.after), {std::exp(change - reach), std::exp(change + reach)}};
    }

    std::optional<LevelStep> stepOfLastRun() const
    {
        const std::size_t last = m_logs.size() - 1;
        const bool isFitted = m_runs.back() == last;
        const std::size_t from = m_edges[m_edges.size() - 2];
        const std::size_t to = m_runs.size() - (isFitted ? 1 : 0);
        const int freedom = degrees() - (isFitted ? 1 : 0);
        if (to - from < shortestLevel || freedom < 2 || !beginsPlace(last, m_runs[to - 1]))
            return std::nullopt;
        const double deviation = noiseOf(misfit() - misfitOf(from, m_runs.size()) + misfitOf(from, to), freedom);
        const Jump jump{levelOf(from, to), m_logs[last], deviation * errorFactor(1, to - from), freedom};
        const double least = studentCriticalValue(1 - falseLastRunChance, freedom) * jump.error;
        if (std::abs(jump.after - jump.before) < std::max(least, std::log(negligibleRatio)))
            return std::nullopt;
        LevelStep step = stepAt(to, last, jump);
        step.isConfirmed = false;
        return step;
    }

    std::span<const double> m_logs;
    std::span<const std::size_t> m_places;
    std::vector<std::size_t> m_runs;
    std::vector<double> m_sums{0}; ///< of the logarithms before each position
    std::vector<double> m_squares{0};
    std::vector<std::size_t> m_candidates; ///< the positions at which a level may begin
    std::vector<std::size_t> m_edges;      ///< where each level begins, and then the end
};

} // namespace

Staircase findSteps(std::span<const double> times, std::span<const std::size_t> places)
{
    if (times.size() < fewestRunsForStep)
        return {.firstLevel = geometricMean(times)};
    std::vector<double> logs(times.size());
    std::ranges::transform(times, logs.begin(), [&](double time) { return std::log(time / times.front()); });
    return LevelFit(logs, places, roughNoiseOf(logs)).staircase(times.front());
}

} // namespace layerbench
