/// LayerBench's own --format csv, of any release. Its rows become the results of a report's JSON, without samples.
#include "core/import/readers.h"
#include "core/report/data/sources.h"
#include "core/report/files/migrations.h"
#include "core/report/files/result_json.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace layerbench {
namespace {

constexpr auto ownCsvName = "layerbench-csv";
constexpr std::size_t mostJoinedRuns = 1000;

bool isOwnCsv(const CsvRow& headings)
{
    return std::ranges::all_of(std::array{"case", "layer", "pass", "backend", "dtype", "status", "mean_ns"},
                               [&](const char* heading) { return positionOfHeading(headings, heading) != noColumn; });
}

/// Without the apostrophe that keeps a spreadsheet from running it as a formula.
std::string unguarded(const std::string& cell)
{
    const std::size_t start = cell.find_first_not_of(' ', 1);
    const bool isGuarded = cell.starts_with('\'') && start != std::string::npos &&
                           std::string_view("=+-@").find(cell[start]) != std::string_view::npos;
    return isGuarded ? cell.substr(1) : cell;
}

/// Where a column's value stands in the JSON of a result.
struct KeyPlace
{
    std::string pointer;
    bool isNumber = false;
};

std::map<std::string, KeyPlace> placesOfOwnColumns()
{
    std::map<std::string, KeyPlace> places;
    for (const std::string key :
         {"case", "case_detail", "layer", "pass", "backend", "device", "mode", "dtype", "feature", "backend_version",
          "status", "reason", "implementation", "origin", "quantization", "unquantized_case", "quantized_math"})
        places[key] = {'/' + key};
    for (const std::string key : {"threads", "settling_calls", "time_ns"})
        places[key] = {'/' + key, true};
    for (const std::string key : {"mean_ns", "median_ns", "min_ns", "max_ns"})
        places[key] = {"/stats/" + key, true};
    for (const MetricRow& row : metricRows) {
        if (row.title)
            places[row.key] = {std::string(row.isInStats ? "/stats/" : "/") + row.key, true};
    }
    places["check"] = {"/check/status"};
    places["check_against"] = {"/check/against"};
    places["error"] = {"/check/error", true};
    return places;
}

/// These describe the run, or were worked out from samples and costs that the file does not hold.
bool isNoColumnOfResult(std::string_view heading)
{
    // clang-format off
    static const std::set<std::string_view> headings{
        "", "source", "date", "host", "version", "verdict", "ratio", "interval_low", "interval_high", "doubt", "paired",
        "disturbed_rounds", "gflops_per_second", "gigabytes_per_second", "share_of_peak", "total_ns", "total_calls",
        "compile_ns", "epoch_ns", "tokens_per_second", "estimated_model_tokens_per_second", "share_of_memory_roof"};
    // clang-format on
    return headings.contains(heading);
}

/// The report showed and compared `time_ns` as its median, so the two agree only if that is the median here.
void takeShownMedian(const Json& record, Result& result)
{
    const JsonReader shown = JsonReader(record)["time_ns"];
    if (!shown || !result.stats || !result.stats->has(Statistic::Median))
        return;
    if (const double time = readPositive(shown); time != result.stats->median) {
        addProperty(result.columns, "median_of_all_samples_ns", textOf(Json(result.stats->median)));
        result.stats->median = time;
    }
}

Result ownCsvResult(const CsvRow& headings, const NumberedRow& row, char separator)
{
    static const std::map<std::string, KeyPlace> places = placesOfOwnColumns();
    constexpr std::string_view prefix = "own.";
    requireCells(row, headings.size());
    Json record = Json::object();
    record["imported_from"] = ownCsvName;
    Properties columns;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::string heading = unguarded(headings[column]);
        const std::string cell = unguarded(row.cells[column]);
        if (cell.empty() || isNoColumnOfResult(heading))
            continue;
        if (const auto place = places.find(heading); place != places.end()) {
            record[Json::json_pointer(place->second.pointer)] =
                place->second.isNumber ? cellValue(cell, separator) : Json(cell);
        } else {
            addProperty(columns, heading.substr(heading.starts_with(prefix) ? prefix.size() : 0), cell);
        }
    }
    Result result = readResult(JsonReader(record));
    result.columns = std::move(columns);
    takeShownMedian(record, result);
    if (Implementation& ran = result.implementation; !ran.origin && !ran.text.empty())
        ran.origin = originInOldReport(ran.text);
    return result;
}

/// The runs that the rows come from, told apart by source, date and host.
class JoinedRuns
{
public:
    Report& of(const std::string& source, const std::string& date, const std::string& host)
    {
        const std::tuple key(source, date, host);
        if (const auto known = m_positions.find(key); known != m_positions.end())
            return m_runs[known->second];
        if (m_runs.size() == mostJoinedRuns)
            throw InputError(translate("Import", "The file joins more than the limit of %1 runs.").arg(mostJoinedRuns));
        const std::string& name = source.empty() ? date : source;
        m_names.push_back(unusedName(name.empty() ? "undated" : name, m_names));
        m_positions.emplace(key, m_runs.size());
        return m_runs.emplace_back(Report{.date = date, .machine = {.host = host}, .name = m_names.back()});
    }

    Report whole() &&
    {
        if (m_runs.size() == 1)
            m_runs.front().name.clear();
        return combined(std::move(m_runs));
    }

private:
    std::vector<Report> m_runs;
    std::vector<std::string> m_names;
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> m_positions;
};

void readOwnCsv(const CsvTable& table, Report& report)
{
    JoinedRuns runs;
    for (const CsvPart& part : table.parts) {
        readEachRow(part, positionOfHeading(part.headings, "case"), report, [&](const NumberedRow& row) {
            const auto cell = [&](const char* key) { return unguarded(row.at(positionOfHeading(part.headings, key))); };
            Result result = ownCsvResult(part.headings, row, table.separator);
            Report& run = runs.of(cell("source"), cell("date"), cell("host"));
            if (const Contender& contender = result.contender; !contender.backend.empty() && contender.version.empty())
                addLibraryProperty(run, contender.backend, "version", Json(cell("version")));
            run.results.push_back(std::move(result));
        });
    }
    Report whole = std::move(runs).whole();
    whole.warnings = std::move(report.warnings);
    report = std::move(whole);
}

} // namespace

const TableReader ownCsvReader{.name = ownCsvName,
                               .recognises = isOwnCsv,
                               .isSurelyReport = isOwnCsv,
                               .read = readOwnCsv,
                               .isWrittenByProgram = true};

} // namespace layerbench
