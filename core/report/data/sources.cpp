#include "core/report/data/sources.h"

#include <algorithm>
#include <utility>

namespace layerbench {

Report combined(std::vector<Report> reports)
{
    return reports.size() == 1 ? std::move(reports.front()) : withSources(std::move(reports));
}

Report withSources(std::vector<Report> reports)
{
    Report whole;
    for (Report& report : reports) {
        for (Result& result : std::exchange(report.results, {})) {
            result.contender.source = report.name;
            whole.results.push_back(std::move(result));
        }
        whole.sources.push_back(std::move(report));
    }
    return whole;
}

std::vector<Report> separated(Report report)
{
    std::vector<Report> reports = std::exchange(report.sources, {});
    std::map<std::string, std::size_t> positions;
    for (std::size_t index = 0; index < reports.size(); ++index)
        positions.emplace(reports[index].name, index);
    for (Result& result : std::exchange(report.results, {})) {
        const auto [position, isNew] = positions.emplace(result.contender.source, reports.size());
        if (isNew) {
            reports.push_back(report);
            reports.back().name = result.contender.source.empty() ? report.name : result.contender.source;
        }
        result.contender.source.clear();
        reports[position->second].results.push_back(std::move(result));
    }
    std::erase_if(reports, [](const Report& each) { return each.results.empty(); });
    return reports;
}

std::string unusedName(const std::string& name, const std::vector<std::string>& taken)
{
    std::string unused = name;
    for (int number = 2; std::ranges::count(taken, unused) > 0; ++number)
        unused = Message("%1 (%2)").arg(name, number);
    return unused;
}

std::vector<const Report*> sourcesOf(const Report& report, std::span<const std::size_t> results)
{
    std::vector<const Report*> sources;
    for (const std::size_t index : results) {
        if (const Report* source = &report.sourceOf(report.results[index]); std::ranges::count(sources, source) == 0)
            sources.push_back(source);
    }
    return sources;
}

Report narrowed(const Report& report, std::span<const std::size_t> results)
{
    Report part = report;
    if (results.size() < report.results.size())
        part.selection.erase(gateFlag); // what failed it may be among the results that are left out
    std::vector<Result> all = std::exchange(part.results, {});
    for (const std::size_t index : results)
        part.results.push_back(std::move(all[index]));
    std::erase_if(part.sources, [&](const Report& source) {
        return std::ranges::none_of(part.results,
                                    [&](const Result& each) { return each.contender.source == source.name; });
    });
    return part;
}

} // namespace layerbench
