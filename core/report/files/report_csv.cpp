/// A report as CSV for programs.
#include "core/report/analysis/verdicts.h"
#include "core/report/files/flat_csv.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace layerbench {
namespace {

/// The result's own, and the tags of its run.
Properties ownColumnsOf(const Report& report, const Result& result)
{
    Properties columns = result.columns;
    const Properties& tags = report.sourceOf(result).tags;
    columns.insert(tags.begin(), tags.end());
    return columns;
}

CsvColumn csvColumnOf(Metric metric, bool isOptional = false)
{
    const MetricRow& row = metricRow(metric);
    return {row.key, Message(row.isInStats ? "/stats/%1" : "/%1").arg(row.key), isOptional};
}

std::vector<CsvColumn> csvColumns(const Report& report)
{
    std::vector<CsvColumn> columns{{"case"},
                                   {"layer"},
                                   {"pass"},
                                   {"backend"},
                                   {"device"},
                                   {"mode"},
                                   {"dtype"},
                                   {"threads"},
                                   {"status"},
                                   {"mean_ns", "/stats/mean_ns"},
                                   {"median_ns", "/stats/median_ns"},
                                   {"min_ns", "/stats/min_ns"},
                                   {"max_ns", "/stats/max_ns"},
                                   {"check", "/check/status"},
                                   {"error", "/check/error"},
                                   {"verdict"},
                                   {"ratio"},
                                   {"interval_low", "/interval/0"},
                                   {"interval_high", "/interval/1"},
                                   csvColumnOf(Metric::Setup),
                                   csvColumnOf(Metric::FirstCall),
                                   {"gflops_per_second", "/efficiency/gflops_per_second"},
                                   {"gigabytes_per_second", "/efficiency/gigabytes_per_second"},
                                   {"share_of_peak", "/efficiency/share_of_peak"},
                                   csvColumnOf(Metric::PeakMemory),
                                   {"implementation"},
                                   {"reason"},
                                   csvColumnOf(Metric::ExamplesPerSecond, true)};
    for (const char* key : {"source", "case_detail", "feature", "backend_version"})
        columns.push_back({key, {}, true});
    for (const char* key : {"function", "total_ns", "total_calls", "gpu_time_ns"})
        columns.push_back({key, {}, true});
    for (const char* key : {"compile_ns", "epoch_ns"})
        columns.push_back({key, std::string("/training/") + key, true});
    columns.insert(columns.end(), {{"time_ns"},
                                   {"origin"},
                                   {"check_against", "/check/against"},
                                   {"doubt"},
                                   {"paired"},
                                   {"settling_calls"},
                                   {"disturbed_rounds"}});
    // Scripts may count on the places of the columns above, so further metrics follow them.
    for (const MetricRow& row : metricRows) {
        if (row.title && std::ranges::count(columns, row.key, &CsvColumn::title) == 0)
            columns.push_back(csvColumnOf(row.metric, true));
    }
    for (const WorkloadTraits& traits : workloadTraits | std::views::filter(&WorkloadTraits::isUsersModel))
        columns.push_back({std::string(traits.name), {}, true});
    for (const char* key : {"tokens_per_second", "estimated_model_tokens_per_second", "quantization",
                            "unquantized_case", "quantized_math"})
        columns.push_back({key, {}, true});
    columns.push_back({"share_of_memory_roof", "/efficiency/share_of_memory_roof", true});
    const std::vector<CsvColumn> last{{"date"}, {"host"}, {"version"}};
    std::set<std::string> own;
    for (const Result& result : report.results) {
        for (const auto& [name, value] : ownColumnsOf(report, result))
            own.insert(name);
    }
    for (const std::string& name : own) {
        const bool isTaken =
            std::ranges::count(columns, name, &CsvColumn::title) + std::ranges::count(last, name, &CsvColumn::title) >
            0;
        columns.push_back({isTaken ? "own." + name : name, (Json::json_pointer("/columns") / name).to_string()});
    }
    columns.insert(columns.end(), last.begin(), last.end());
    return columns;
}

/// Of the library. Another tool's result may state its own.
std::string versionOf(const Report& source, const Contender& contender)
{
    const auto backend = source.backends.find(contender.backend);
    const bool isRecorded = backend != source.backends.end() && backend->second.contains("version");
    return contender.version.empty() && isRecorded ? backend->second.at("version") : contender.version;
}

} // namespace

std::string reportCsv(const Report& report)
{
    Json records = reportJson(report)["results"];
    const auto standings = standingsOf(report.results);
    for (const std::size_t row : report.allIndices()) {
        Json& result = records[row];
        const Report& source = report.sourceOf(report.results[row]);
        result["columns"] = ownColumnsOf(report, report.results[row]);
        result["date"] = source.date;
        result["host"] = source.machine.host;
        result["version"] = versionOf(source, report.results[row].contender);
        // A result that failed in a later round has samples, which a spreadsheet would rank with the others.
        if (report.results[row].status != Status::Ok)
            result.erase("stats");
        if (!report.results[row].isImported() && report.results[row].isTimed())
            result["disturbed_rounds"] = report.results[row].disturbedRounds.size();
        else
            result.erase("disturbed_rounds");
        for (const char* key : {"verdict", "ratio", "interval", "doubt", "paired"})
            result.erase(key); // a file may have brought its own
        if (const std::optional<Standing>& standing = standings[row]) {
            const Comparison& comparison = standing->comparison;
            const bool lost = comparison.outcome == Outcome::Winner && !standing->isBest;
            result["verdict"] = lost ? "slower" : outcomeNames.of(comparison.outcome);
            result["ratio"] = comparison.ratio;
            result["paired"] = comparison.isPaired;
            if (comparison.doubt)
                result["doubt"] = doubtNames.of(*comparison.doubt);
            if (comparison.isBounded())
                result["interval"] = {comparison.interval->low, comparison.interval->high};
        }
    }
    return flatCsv(records, csvColumns(report));
}

} // namespace layerbench
