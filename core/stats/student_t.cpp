#include "core/stats/student_t.h"

#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

namespace layerbench {
namespace {

/// The probability of |T| < sqrt(degrees) * tan(angle), which is a finite series for whole degrees of freedom.
double centralProbability(double angle, int degrees)
{
    const double cosine = std::cos(angle);
    const bool odd = degrees % 2 == 1;
    double term = odd ? cosine : 1;
    double series = 0;
    for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
        series += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return odd ? (angle + std::sin(angle) * series) * 2 / std::numbers::pi : std::sin(angle) * series;
}

double solveCriticalValue(double confidence, int degreesOfFreedom)
{
    double low = 0;
    double high = std::numbers::pi / 2;
    for (int step = 0; step < 50; ++step) {
        const double middle = std::midpoint(low, high);
        (centralProbability(middle, degreesOfFreedom) < confidence ? low : high) = middle;
    }
    return std::sqrt(degreesOfFreedom) * std::tan(low);
}

} // namespace

double studentCriticalValue(double confidence, int degreesOfFreedom)
{
    // A large report asks for the same few values thousands of times.
    thread_local std::map<std::pair<double, int>, double> known;
    const auto [entry, isNew] = known.try_emplace({confidence, degreesOfFreedom});
    if (isNew)
        entry->second = solveCriticalValue(confidence, degreesOfFreedom);
    return entry->second;
}

} // namespace layerbench
