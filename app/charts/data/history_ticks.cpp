#include "app/charts/data/history_ticks.h"

#include <QDateTime>

#include <cmath>

namespace layerbench {
namespace {

QDate dateOfDay(double days)
{
    return QDate(1970, 1, 1).addDays(static_cast<qint64>(std::floor(days)));
}

std::vector<Tick> secondTicks(Range days, qint64 stride)
{
    constexpr qint64 day = 86'400;
    const auto first = static_cast<qint64>(std::ceil(days.low * day / static_cast<double>(stride))) * stride;
    const char* format = stride >= day ? "yyyy-MM-dd" : stride >= 60 ? "MM-dd HH:mm" : "HH:mm:ss";
    std::vector<Tick> ticks;
    for (qint64 second = first; static_cast<double>(second) <= days.high * day; second += stride) {
        ticks.push_back(
            {static_cast<double>(second) / day, QDateTime::fromSecsSinceEpoch(second).toUTC().toString(format)});
    }
    return ticks;
}

std::vector<Tick> monthTicks(Range days, int stride)
{
    const int year = dateOfDay(days.low).year();
    std::vector<Tick> ticks;
    for (QDate date(year - year % std::max(1, stride / 12), 1, 1); date.isValid() && date <= dateOfDay(days.high);
         date = date.addMonths(stride)) {
        if (const auto x = static_cast<double>(dateOfDay(0).daysTo(date)); x >= days.low)
            ticks.push_back({x, date.toString(stride >= 12 ? "yyyy" : "yyyy-MM")});
    }
    return ticks;
}

} // namespace

std::vector<Tick> dateTicks(Range days, int limit)
{
    constexpr qint64 minute = 60;
    constexpr qint64 hour = 60 * minute;
    constexpr qint64 day = 24 * hour;
    const double shortest = (days.high - days.low) / std::max(3, limit);
    for (const qint64 stride : std::initializer_list<qint64>{
             1,          2,           5,           10,          15,      30,       minute,   2 * minute,
             5 * minute, 10 * minute, 15 * minute, 30 * minute, hour,    2 * hour, 3 * hour, 6 * hour,
             12 * hour,  day,         2 * day,     4 * day,     7 * day, 14 * day, 21 * day}) {
        if (static_cast<double>(stride) > shortest * day)
            return secondTicks(days, stride);
    }
    for (const int months : {1, 2, 3, 4, 6}) {
        if (30 * months > shortest)
            return monthTicks(days, months);
    }
    return monthTicks(days, 12 * static_cast<int>(std::ceil(shortest / 365)));
}

std::vector<Tick> nameTicks(const QStringList& names, Range range, int limit)
{
    constexpr qsizetype longest = 16;
    const qsizetype first = std::max<qsizetype>(1, static_cast<qsizetype>(std::ceil(range.low)));
    const qsizetype last = std::min(names.size(), static_cast<qsizetype>(std::floor(range.high)));
    const qsizetype stride = std::max<qsizetype>(0, last - first) / std::max(3, limit) + 1;
    std::vector<Tick> ticks;
    for (qsizetype place = first; place <= last; place += stride) {
        const QString& name = names[place - 1];
        ticks.push_back({static_cast<double>(place),
                         name.size() > longest ? name.first(longest / 2 - 1) + u'…' + name.last(longest / 2) : name});
    }
    return ticks;
}

} // namespace layerbench
