#include "core/compare/differences.h"

#include "core/report/data/groups.h"
#include "core/report/data/labels.h"
#include "core/text/strings.h"

#include <algorithm>
#include <set>

namespace layerbench {
namespace {

void addConditions(Groups<std::string, Condition>& table, std::size_t index, const Report& source, const Report& whole)
{
    std::set<int> counts;
    std::set<std::string> versions;
    for (const Result& result : whole.results) {
        if (&whole.sourceOf(result) == &source) {
            counts.insert(result.contender.threads);
            versions.insert(result.contender.version);
        }
    }
    counts.erase(0);
    versions.erase("");
    std::vector<std::string> threads(counts.size());
    std::ranges::transform(counts, threads.begin(), [](int count) { return std::to_string(count); });
    const Machine& machine = source.machine;
    std::vector<std::string> gpus(machine.gpus.size());
    std::ranges::transform(machine.gpus, gpus.begin(), &Properties::value_type::second);

    const auto set = [&](const std::string& key, const Message& title, const std::string& value) {
        const std::vector<std::string> blanks(std::max<std::size_t>(whole.sources.size(), 1));
        table.of(key, {key, title.text(), blanks}).values[index] = value;
    };
    set("processor", translate("Conditions", "Processor"), machine.processor);
    set("logical_cores", translate("Conditions", "Logical cores"),
        machine.logicalCores > 0 ? std::to_string(machine.logicalCores) : "");
    set("memory", translate("Conditions", "Memory"),
        machine.memoryBytes > 0 ? byteText(static_cast<double>(machine.memoryBytes)) : "");
    set("gpus", translate("Conditions", "GPUs"), joined(gpus, ", "));
    set("architecture", translate("Conditions", "Architecture"), machine.architecture);
    set("system", translate("Conditions", "System"), machine.system);
    set("host", translate("Conditions", "Host"), machine.host);
    set("threads", translate("Conditions", "Threads"), joined(threads, ", "));
    set("cache", translate("Conditions", "Caches"), source.cache ? cacheStateNames.of(*source.cache) : "");
    set("effort", translate("Conditions", "Effort"), source.effort);
    set("date", translate("Conditions", "Date"), source.date.substr(0, 10));
    set("layerbench_version", Message("LayerBench"), source.programVersion);
    set("backend_version", translate("Conditions", "Version"), joined({versions.begin(), versions.end()}, ", "));
    for (const auto& [backend, properties] : source.backends) {
        for (const auto& [key, value] : properties)
            set(Message("%1.%2").arg(backend, key), Message(backendTitle(backend) + ' ' + key), value);
    }
    for (const auto& [key, value] : source.tags)
        set("tag." + key, Message(key), value);
}

} // namespace

bool Condition::differs() const
{
    return std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

std::vector<Condition> conditionsOf(const Report& report)
{
    const std::span<const Report> sources = report.sources.empty() ? std::span(&report, 1) : report.sources;
    Groups<std::string, Condition> table;
    for (std::size_t index = 0; index < sources.size(); ++index)
        addConditions(table, index, sources[index], report);
    std::erase_if(table.values,
                  [](const Condition& each) { return std::ranges::all_of(each.values, &std::string::empty); });
    return std::move(table.values);
}

std::vector<std::string> comparisonWarnings(const Report& report)
{
    std::vector<std::string> warnings;
    const auto hot = std::ranges::find(report.sources, CacheState::Hot, &Report::cache);
    const auto cold = std::ranges::find(report.sources, CacheState::Cold, &Report::cache);
    if (hot != report.sources.end() && cold != report.sources.end()) {
        warnings.push_back(
            translate("Conditions",
                      "%1 was measured with hot caches and %2 with cold ones, which alone can change the winner.")
                .arg(hot->name, cold->name));
    }
    std::set<std::string> unsettled;
    for (const Result& result : report.results) {
        if (!report.sources.empty() && result.isTimed() && !result.isImported() && !result.settlingCalls)
            unsettled.insert(result.contender.source);
    }
    if (!unsettled.empty()) {
        warnings.push_back(translate("Conditions", "Times in %1 may read too high: they are from an earlier version, "
                                                   "which did not let a backend settle after its rival's turn. "
                                                   "Measure them again.")
                               .arg(joined({unsettled.begin(), unsettled.end()}, ", ")));
    }
    return warnings;
}

} // namespace layerbench
