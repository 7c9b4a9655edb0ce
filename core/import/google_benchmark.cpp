/// Google Benchmark's JSON, which IREE writes too: a row per repetition, and a row per aggregate of them.
#include "core/import/readers.h"
#include "core/report/data/groups.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>

namespace layerbench {
namespace {

struct Row
{
    const Json* json = nullptr;
    std::string name;      ///< without an aggregate's suffix
    std::string aggregate; ///< empty for a repetition
    double unit = 1;       ///< in nanoseconds
    double time = unknownFigure;
};

bool isGoogleBenchmark(const Json& document)
{
    const Json& rows = member(document, "benchmarks");
    return rows.is_array() && (member(document, "context").contains("num_cpus") ||
                               std::ranges::any_of(elementsOf(rows), [](const Json& row) {
                                   return row.contains("real_time") || row.contains("error_occurred");
                               }));
}

double unitOf(const Json& row)
{
    static const std::map<std::string, double> units{{"", 1}, {"ns", 1}, {"us", 1e3}, {"ms", 1e6}, {"s", second}};
    if (const auto unit = units.find(textOf(member(row, "time_unit"))); unit != units.end())
        return unit->second;
    throw InputError(translate("Import", "'time_unit' must be ns, us, ms or s.").text());
}

void splitOffSuffix(Row& row)
{
    if (const std::size_t underscore = row.name.rfind('_'); underscore != std::string::npos) {
        row.aggregate = row.name.substr(underscore + 1);
        row.name.resize(underscore);
    }
}

/// Nothing for the rows of a complexity fit, which hold no times.
std::optional<Row> rowOf(const Json& json)
{
    Row row{&json, requiredText(json, "name")};
    if (json.contains("big_o") || (json.contains("rms") && !json.contains("real_time")))
        return std::nullopt;
    row.unit = unitOf(json);
    if (member(json, "error_occurred") != true && member(json, "skipped") != true)
        row.time = timeOf(requiredNumber(json, "real_time"), row.unit);
    if (textOf(member(json, "run_type")) != "aggregate")
        return row;
    const std::string aggregate = textOf(member(json, "aggregate_name"));
    if (!aggregate.empty() && row.name.ends_with('_' + aggregate))
        row.name.resize(row.name.size() - aggregate.size() - 1);
    else if (aggregate.empty())
        splitOffSuffix(row);
    if (!aggregate.empty())
        row.aggregate = aggregate;
    return row;
}

/// Old files mark aggregates by a suffix alone, and a real name may have the same ending. An aggregate comes once, and
/// either after repetitions of its name or beside the other aggregates.
void findUnmarkedAggregates(std::vector<Row>& rows)
{
    std::unordered_map<std::string, std::vector<const Json*>> named;
    for (const Row& row : rows) {
        if (!row.json->contains("run_type"))
            named[row.name].push_back(row.json);
    }
    const auto count = [&](const std::string& name) { return named.contains(name) ? named.at(name).size() : 0; };
    const auto iterations = [&](const std::string& name) {
        return numberOf(member(*named.at(name).front(), "iterations")).value_or(0);
    };
    const auto accompaniesMean = [&](const std::string& base, const std::string& suffix) {
        const std::string name = base + '_' + suffix;
        return count(base + "_mean") == 1 && count(name) == 1 &&
               (iterations(name) == 0 || iterations(name) == iterations(base + "_mean"));
    };
    for (Row& row : rows) {
        if (row.json->contains("run_type") || count(row.name) != 1)
            continue;
        Row split = row;
        splitOffSuffix(split);
        const std::string& suffix = split.aggregate;
        const bool isStandard = suffix == "mean" || suffix == "median" || suffix == "stddev" || suffix == "cv";
        const bool hasAggregates =
            count(split.name) > 1 || accompaniesMean(split.name, "stddev") || accompaniesMean(split.name, "median");
        if (!suffix.empty() && hasAggregates && (isStandard || accompaniesMean(split.name, suffix)))
            row = std::move(split);
    }
}

/// "Conv/batch:32/8" has the family Conv, a batch of 32 and a second argument of 8.
void addNameParts(Result& result)
{
    const std::string& name = result.caseText;
    std::size_t end = name.find('/');
    addProperty(result.columns, "family", name.substr(0, end));
    for (int position = 1; end != std::string::npos; ++position) {
        const std::size_t start = end + 1;
        end = name.find('/', start);
        const std::string part = name.substr(start, end - start);
        const std::size_t colon = part.find(':');
        if (colon != std::string::npos && colon > 0 && part.find("::") == std::string::npos)
            addProperty(result.columns, part.substr(0, colon), part.substr(colon + 1));
        else if (part != "real_time" && part != "manual_time" && part != "process_time")
            addProperty(result.columns, "arg" + std::to_string(position), part);
    }
}

void addCounters(Result& result, const Row& row)
{
    if (const double time = timeOf(numberOf(member(*row.json, "cpu_time")), row.unit); !std::isnan(time))
        addProperty(result.columns, "cpu_time_ns", textOf(time));
    addProperties(result.columns, *row.json,
                  {"name", "run_name", "run_type", "family_index", "per_family_instance_index", "repetitions",
                   "repetition_index", "threads", "iterations", "real_time", "cpu_time", "time_unit", "aggregate_name",
                   "aggregate_unit", "error_occurred", "error_message", "skipped", "skip_message"});
}

void takeAggregate(Summary& figures, const Row& row)
{
    const std::map<std::string_view, double*> places{
        {"mean", &figures.mean}, {"median", &figures.median}, {"min", &figures.min}, {"max", &figures.max}};
    if (places.contains(row.aggregate))
        *places.at(row.aggregate) = row.time;
}

Result resultOf(std::span<const Row* const> rows, bool dividesByThreads)
{
    const Row* typical = rows.front();
    Result result = importedResult(typical->name);
    std::vector<Samples> repetitions;
    Summary figures = unknownSummary;
    for (const Row* row : rows) {
        const Json& json = *row->json;
        if (member(json, "error_occurred") == true) {
            setFailure(result, textOf(member(json, "error_message")));
        } else if (member(json, "skipped") == true) {
            setFailure(result, textOf(member(json, "skip_message")), Status::Unsupported);
        } else if (row->aggregate.empty()) {
            repetitions.push_back({row->time});
        } else if (textOf(member(json, "aggregate_unit")) != "percentage") {
            takeAggregate(figures, *row);
            typical = row->aggregate == "mean" ? row : typical;
        }
    }
    const Summary& known = repetitions.empty() ? figures : unknownSummary;
    setTimes(result, std::move(repetitions), known);

    addNameParts(result);
    const auto threadsInName = result.columns.extract("threads");
    result.contender.threads = countOf(member(*typical->json, "threads"));
    if (threadsInName && result.contender.threads == 0)
        result.contender.threads = countOf(threadsInName.mapped());
    else if (threadsInName && countOf(threadsInName.mapped()) != result.contender.threads)
        addProperty(result.columns, "threads_argument", threadsInName.mapped());
    if (dividesByThreads && result.contender.threads > 1)
        result.caseDetail = "time divided by threads";
    addCounters(result, *typical);
    return result;
}

/// Versions before 1.9 did, and most of them do not give their number.
bool dividesTimeByThreads(const Json& context)
{
    const std::string version = textOf(member(context, "library_version"));
    const std::size_t start = version.starts_with('v') ? 1 : 0;
    if (version.compare(start, 2, "1.") != 0)
        return version.empty();
    int minor = 0;
    std::from_chars(version.data() + start + 2, version.data() + version.size(), minor);
    return minor < 9;
}

void readContext(const Json& context, Report& report)
{
    report.date = dateOf(textOf(member(context, "date")));
    report.machine.host = textOf(member(context, "host_name"));
    report.machine.logicalCores = countOf(member(context, "num_cpus"));
    addLibraryProperty(report, "google-benchmark", "version", member(context, "library_version"));
    addLibraryProperty(report, "google-benchmark", "build", member(context, "library_build_type"));
    addProperties(report.tags, context,
                  {"date", "host_name", "num_cpus", "caches", "load_avg", "library_version", "library_build_type",
                   "json_schema_version"});
}

void readGoogleBenchmark(const Json& document, Report& report)
{
    const Json& context = member(document, "context");
    readContext(context, report);
    std::vector<Row> rows;
    readEach(elementsOf(member(document, "benchmarks")), report, [&](const Json& json) {
        if (std::optional<Row> row = rowOf(json))
            rows.push_back(std::move(*row));
    });
    findUnmarkedAggregates(rows);

    // Repetitions may be interleaved, and two benchmarks may have been registered under one name.
    Groups<std::tuple<std::string_view, int, int>, std::vector<const Row*>> groups;
    for (const Row& row : rows) {
        const auto index = [&](const char* key) { return countOf(member(*row.json, key)); };
        groups.of({row.name, index("family_index"), index("per_family_instance_index")}).push_back(&row);
    }
    const bool dividesByThreads = dividesTimeByThreads(context);
    for (const std::vector<const Row*>& group : groups.values)
        report.results.push_back(resultOf(group, dividesByThreads));
}

} // namespace

const Reader googleBenchmarkReader{.name = "google-benchmark",
                                   .title = "Google Benchmark",
                                   .recognises = isGoogleBenchmark,
                                   .read = readGoogleBenchmark,
                                   .precedence = 2};

} // namespace layerbench
