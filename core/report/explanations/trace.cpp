#include "core/report/explanations/trace.h"

#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/profile_text.h"
#include "core/text/json.h"

#include <cmath>

namespace layerbench {

std::string traceText(const Report& report, std::span<const std::size_t> shown)
{
    const ContenderLabels labels(report.results);
    Json events = Json::array();
    int track = 0;
    for (const std::size_t index : shown) {
        const Result& result = report.results[index];
        if (!hasProfile(result))
            continue;
        const std::string title =
            Message("%1, %2, %3").arg(variantTitle(result), passTitle(result.pass), labels.of(result.contender));
        ++track;
        for (const char* name : {"process_name", "thread_name"})
            events.push_back(
                {{"ph", "M"}, {"name", name}, {"pid", track}, {"tid", track}, {"args", {{"name", title}}}});
        // The format counts microseconds. Whole nanoseconds with one between neighbours keep rounding from making them
        // overlap, which Perfetto does not draw.
        double start = 0;
        for (const ProfileNode& node : result.profile.nodes) {
            const double length = std::round(node.nanoseconds);
            events.push_back({{"ph", "X"},
                              {"name", node.name.empty() ? node.op : node.name},
                              {"cat", nodeKindNames.of(node.kind)},
                              {"pid", track},
                              {"tid", track},
                              {"ts", start / 1000},
                              {"dur", std::max(length - 1, 0.0) / 1000},
                              {"args", {{"op", node.op}, {"kernel", node.kernel}, {"parts", node.usersNames()}}}});
            start += length;
        }
    }
    if (track == 0)
        throw InputError(translate("Profile", "No result has a profile. Run with --profile.").text());
    return jsonText({{"displayTimeUnit", "ns"}, {"traceEvents", events}}) + '\n';
}

} // namespace layerbench
