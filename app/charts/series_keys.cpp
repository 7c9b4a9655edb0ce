#include "app/charts/series_keys.h"

#include "app/charts/chart_wording.h"
#include "core/report/labels.h"

namespace layerbench {

void addPassKeys(std::vector<LegendKey>& keys, const Theme& theme)
{
    for (const Pass pass : {Pass::Forward, Pass::Backward}) {
        const Look look{theme.muted, 0, pass == Pass::Backward};
        keys.push_back({plainText(passTitle(pass)), LegendKey::Symbol::Dot, look, {}, true});
    }
}

std::vector<LegendKey> contenderKeys(const ChartData& data, const Theme& theme)
{
    std::vector<LegendKey> keys;
    keys.reserve(data.contenders.size());
    for (const Series& series : data.contenders)
        keys.push_back({series.label, LegendKey::Symbol::Dot, series.look});
    if (!data.onlyPass)
        addPassKeys(keys, theme);
    return keys;
}

std::vector<const Entry*> shownEntries(const ChartData& data)
{
    std::vector<const Entry*> entries;
    for (const Entry& entry : data.entries) {
        const Pass pass = data.workloads[entry.workload].pass;
        const bool passHidden = !data.onlyPass && data.hidden.contains(plainText(passTitle(pass)));
        if (!passHidden && !data.hidden.contains(data.contenders[entry.contender].label))
            entries.push_back(&entry);
    }
    return entries;
}

Look lookOf(const ChartData& data, const Entry& entry)
{
    Look look = data.contenders[entry.contender].look;
    look.hollow = !data.onlyPass && data.workloads[entry.workload].pass == Pass::Backward;
    return look;
}

} // namespace layerbench
