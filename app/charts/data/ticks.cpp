#include "app/charts/data/ticks.h"

#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// Keeps a tick that lies on the end of a range from being lost to rounding.
constexpr double slack = 1e-9;

struct Unit
{
    double size;
    const char* suffix;
};

Unit unitFor(double value, std::optional<Measure> measure)
{
    if (!measure)
        return {1, ""};
    static const std::array<std::vector<Unit>, measureNames.names.size()> unitsByMeasure{{
        {{1, " ns"}, {1e3, " µs"}, {1e6, " ms"}, {1e9, " s"}},
        {{1, "/s"}, {1e3, "k/s"}, {1e6, "M/s"}, {1e9, "G/s"}},
        {{1, "×"}},
        {{1, "/s"}, {1e3, "k/s"}, {1e6, "M/s"}, {1e9, "G/s"}},
        {{1, "%"}},
    }};
    const std::vector<Unit>& units = unitsByMeasure.at(static_cast<std::size_t>(*measure));
    const auto tooLarge =
        std::find_if(units.begin() + 1, units.end(), [&](Unit unit) { return value < unit.size * 0.9995; });
    return *(tooLarge - 1);
}

/// With the decimals that multiples of ten to the `exponent` need.
QString tickLabel(double value, int exponent, Unit unit)
{
    const int decimals = std::max(0, qRound(std::log10(unit.size)) - exponent);
    return value == 0 ? QStringLiteral("0") : QString::number(value / unit.size, 'f', decimals) + unit.suffix;
}

std::vector<Tick> linearTicks(Range range, std::optional<Measure> measure, int limit)
{
    const double span = range.high - range.low;
    for (int exponent = static_cast<int>(std::floor(std::log10(span / limit)));; ++exponent) {
        for (const double digit : {1, 2, 5}) {
            const double step = digit * std::pow(10, exponent);
            const double first = std::ceil(range.low / step - slack);
            const int count = static_cast<int>(std::floor(range.high / step + slack) - first) + 1;
            if (count > limit)
                continue;
            const Unit unit = unitFor((first + count - 1) * step, measure);
            std::vector<Tick> ticks;
            ticks.reserve(count);
            for (int index = 0; index < count; ++index)
                ticks.push_back({(first + index) * step, tickLabel((first + index) * step, exponent, unit)});
            return ticks;
        }
    }
}

/// Labels the `digits` of every decade whose exponent `stride` divides.
std::vector<Tick> logTicks(Range range, std::optional<Measure> measure, const std::vector<int>& digits, int stride)
{
    const Range wide{range.low * (1 - slack), range.high * (1 + slack)};
    const int last = static_cast<int>(std::floor(std::log10(wide.high)));
    std::vector<Tick> ticks;
    for (int exponent = static_cast<int>(std::floor(std::log10(wide.low))); exponent <= last; ++exponent) {
        for (int digit = 1; digit <= (stride == 1 ? 9 : 1); ++digit) {
            const double value = digit * std::pow(10, exponent);
            const bool major = exponent % stride == 0 && std::ranges::count(digits, digit) > 0;
            if (wide.contains(value))
                ticks.push_back({value, major ? tickLabel(value, exponent, unitFor(value, measure)) : QString()});
        }
    }
    return ticks;
}

} // namespace

int labelCount(const std::vector<Tick>& ticks)
{
    return static_cast<int>(std::ranges::count_if(ticks, [](const Tick& tick) { return !tick.label.isEmpty(); }));
}

std::vector<Tick> makeTicks(Range range, bool logarithmic, std::optional<Measure> measure, int limit)
{
    limit = std::max(limit, 3);
    if (!logarithmic)
        return linearTicks(range, measure, limit);
    // Less than a decade holds too few of the usual ticks. Even steps crowd at its top, hence the lower limit.
    if (range.high < 10 * range.low)
        return linearTicks(range, measure, std::max(3, limit * 2 / 3));

    for (const std::vector<int>& digits : {std::vector{1, 2, 5}, std::vector{1, 3}}) {
        if (std::vector<Tick> ticks = logTicks(range, measure, digits, 1); labelCount(ticks) <= limit)
            return ticks;
    }
    for (int stride = 1;; ++stride) {
        if (std::vector<Tick> ticks = logTicks(range, measure, {1}, stride); labelCount(ticks) <= limit)
            return ticks;
    }
}

QString valueText(double value, std::optional<Measure> measure)
{
    const Unit unit = unitFor(value, measure);
    return QString::fromStdString(roundedText(value / unit.size)) + unit.suffix;
}

} // namespace layerbench
