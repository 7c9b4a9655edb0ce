#include "app/charts/layout/series_keys.h"

#include "app/charts/data/chart_wording.h"

namespace layerbench {
namespace {

bool marksPasses(const ChartData& data, PassMarks marks)
{
    return marks == PassMarks::On && data.passes.size() > 1 && data.options.axis != "pass" &&
           data.options.colour != "pass";
}

bool isHollow(Pass pass)
{
    return pass == Pass::Backward || pass == Pass::Train;
}

} // namespace

std::vector<LegendKey> seriesKeys(const ChartData& data, LegendKey::Symbol symbol, const Theme& theme, PassMarks marks)
{
    std::vector<LegendKey> keys;
    keys.reserve(data.series.size());
    for (const Series& series : data.series)
        keys.push_back({series.label, symbol, series.look});
    if (marksPasses(data, marks)) {
        for (const Pass pass : data.passes)
            keys.push_back({passLabel(pass), LegendKey::Symbol::Dot, {theme.muted, 0, isHollow(pass)}, {}, true});
    }
    if (data.hasMarked()) {
        const auto explaining = symbol == LegendKey::Symbol::Dot ? LegendKey::Symbol::Point : LegendKey::Symbol::Swatch;
        keys.push_back({ownKeyText(data), explaining, {.color = theme.muted, .isOwn = true}, {}, true});
    }
    return keys;
}

std::vector<const Entry*> shownEntries(const ChartData& data, PassMarks marks)
{
    std::vector<const Entry*> entries;
    for (const Entry& entry : data.entries) {
        const bool passHidden =
            !data.hidden.empty() && marksPasses(data, marks) && data.hidden.contains(passLabel(entry.pass));
        if (!passHidden && !data.hidden.contains(data.series[entry.series].label))
            entries.push_back(&entry);
    }
    return entries;
}

Look lookOf(const ChartData& data, const Entry& entry, PassMarks marks)
{
    Look look = data.series[entry.series].look;
    look.hollow = marksPasses(data, marks) && isHollow(entry.pass);
    look.isOwn = entry.isMarked();
    return look;
}

} // namespace layerbench
