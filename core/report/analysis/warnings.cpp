#include "core/report/analysis/warnings.h"

#include "core/report/data/labels.h"
#include "core/stats/steadiness.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {

std::vector<Reason> warningsOf(const Result& result)
{
    std::vector<Reason> warnings = result.warnings;
    if (result.isUnchecked())
        warnings.push_back({reasons::unchecked, result.check->reason});
    if (!result.isTimed() || result.isImported())
        return warnings;
    if (const std::optional<double> drift = driftOf(result.rounds)) {
        warnings.push_back(
            {reasons::drift,
             translate("Warnings", "The last round takes %1 times as long as the first.").arg(roundedText(*drift))});
    }
    if (const std::optional<Humps> humps = humpsOf(result.rounds)) {
        warnings.push_back({reasons::twoHumps, translate("Warnings", "%1% lie near %2, and the others near %3.")
                                                   .arg(std::lround(100 * humps->highShare), durationText(humps->high),
                                                        durationText(humps->low))});
    }
    return warnings;
}

bool mayBeFolded(const Result& result)
{
    return std::ranges::count(result.warnings, reasons::foldable, &Reason::code) > 0;
}

std::vector<Reason> warningsOf(const Report& report)
{
    std::map<std::string, int> counts;
    for (const Result& result : report.results) {
        for (const Reason& warning : warningsOf(result))
            ++counts[warning.code];
    }
    std::vector<Reason> warnings = report.warnings;
    for (const Report& source : report.sources) {
        for (const Reason& warning : source.warnings)
            warnings.push_back({warning.code, Message("%1 (%2)").arg(warning.detail, source.name)});
    }
    // A file has the counts of the workers' warnings too.
    std::erase_if(warnings, [&](const Reason& warning) { return counts.contains(warning.code); });
    for (const auto& [code, count] : counts)
        warnings.push_back(
            {code, translate("Warnings", "Results affected: %1 of %2.").arg(count, report.results.size())});
    return warnings;
}

bool followsFromSamples(std::string_view code)
{
    return code == reasons::unchecked || code == reasons::drift || code == reasons::twoHumps;
}

} // namespace layerbench
