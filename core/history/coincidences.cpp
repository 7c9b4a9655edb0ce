#include "core/history/coincidences.h"

#include "core/report/data/groups.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {
namespace {

using Coincidences = Groups<std::string, Coincidence>;

/// Fills one side with all that is known of how the point was measured.
void describeSide(Coincidences& all, std::string Coincidence::* side, const Result& result, const Report& source)
{
    const auto set = [&](const std::string& key, const std::string& title, const std::string& value) {
        all.of(key, {key, title}).*side = value;
    };
    // Our other backends have no part in this result. Another tool's libraries all may.
    const std::string ownBackend = BackendId::of(result.contender.backend).withoutCopy();
    for (const auto& [backend, properties] : source.backends) {
        if (!result.isImported() && backend != ownBackend)
            continue;
        for (const auto& [key, value] : properties)
            set(Message("%1.%2").arg(backend, key), backendTitle(backend) + ' ' + key, value);
    }
    set("backend_version", translate("Conditions", "Version").text(), result.contender.version);
    set("implementation", translate("Fields", "Implementation").text(), result.implementation.text);
    set("case", translate("History", "Edited").text(), result.caseText.substr(0, result.caseText.find_first_of("(@")));

    const Machine& machine = source.machine;
    // The memory that a system reports varies by a few pages from boot to boot.
    constexpr double gibibyte = 1 << 30;
    const double memory = std::round(static_cast<double>(machine.memoryBytes) / gibibyte) * gibibyte;
    set("host", translate("Conditions", "Host").text(), machine.host);
    set("system", translate("Conditions", "System").text(), machine.system);
    set("memory", translate("Conditions", "Memory").text(), memory > 0 ? byteText(memory) : "");
    set("effort", translate("Conditions", "Effort").text(), source.effort);
    set("layerbench_version", "LayerBench", source.programVersion);
    for (const auto& [key, value] : source.tags) {
        if (!namesDate(key))
            set("tag." + key, key, value);
    }
}

/// Another tool's columns also hold counters, which differ in every run. So only one that has been steady counts.
void addColumns(Coincidences& all, const Report& report, const HistoryLine& line, const HistoryStep& step)
{
    const Result& before = report.results[line.points[step.previous].result];
    const Result& after = report.results[line.points[step.at].result];
    if (!after.isImported() || step.previous == 0)
        return;
    const Properties& earlier = report.results[line.points[step.previous - 1].result].columns;
    for (const auto& [key, value] : before.columns) {
        if (!namesDate(key) && earlier.contains(key) && earlier.at(key) == value && after.columns.contains(key))
            all.of("tag." + key, {"tag." + key, key, value, after.columns.at(key)});
    }
}

/// The median time of one part of the control workload.
std::optional<double> controlTimeOf(const Report& report, std::span<const HistoryPoint> points, const std::string& part)
{
    std::vector<double> times;
    for (const HistoryPoint& point : points) {
        const ControlTimes& control = report.results[point.result].control;
        if (const auto found = control.find(part); found != control.end() && !found->second.empty())
            times.push_back(median(found->second));
    }
    return times.empty() ? std::nullopt : std::optional(median(times));
}

/// The control is the same work in every run. Where it has made half of the step too, the machine is a suspect.
void addControl(Coincidences& all, const Report& report, const HistoryLine& line, std::size_t number)
{
    const HistoryStep& step = line.steps[number];
    const std::span points(line.points);
    const std::size_t from = number == 0 ? 0 : line.steps[number - 1].at;
    const std::size_t to = number + 1 == line.steps.size() ? points.size() : line.steps[number + 1].at;
    for (const auto& [part, times] : report.results[points[step.at].result].control) {
        const std::optional<double> before = controlTimeOf(report, points.subspan(from, step.at - from), part);
        const std::optional<double> after = controlTimeOf(report, points.subspan(step.at, to - step.at), part);
        if (part != handoverPart && before && after && std::log(*after / *before) / std::log(step.ratio()) >= 0.5) {
            const std::string key = "control." + part;
            all.of(key, {key, translate("History", "The machine's control (%1)").arg(part), durationText(*before),
                         durationText(*after)});
        }
    }
}

} // namespace

std::vector<Coincidence> coincidencesOf(const Report& report, const HistoryLine& line, std::size_t step,
                                        const std::string& against)
{
    const HistoryPoint& before = line.points[line.steps[step].previous];
    const HistoryPoint& after = line.points[line.steps[step].at];
    Coincidences all;
    describeSide(all, &Coincidence::before, report.results[before.result], *before.source);
    describeSide(all, &Coincidence::after, report.results[after.result], *after.source);
    addColumns(all, report, line, line.steps[step]);
    addControl(all, report, line, step);
    std::erase_if(all.values,
                  [&](const Coincidence& each) { return each.before == each.after || each.key == "tag." + against; });
    return std::move(all.values);
}

} // namespace layerbench
