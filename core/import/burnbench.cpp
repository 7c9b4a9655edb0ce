/// burnbench, the benchmark runner of the Burn framework: a record per benchmark and backend.
#include "core/import/readers.h"
#include "core/text/strings.h"

#include <QDateTime>

#include <algorithm>
#include <set>
#include <utility>

namespace layerbench {
namespace {

constexpr auto versionColumn = "burn_version";
constexpr auto commitColumn = "git_hash";
constexpr auto machineColumn = "machine";

bool isBurnbench(const Json& record)
{
    return record.contains("backend") && record.contains("name") &&
           (record.contains("rawDurations") || record.contains("gitHash") || record.contains("numSamples") ||
            (record.contains("shapes") && record.contains("median")));
}

std::vector<std::string> textsOf(const Json& array)
{
    std::vector<std::string> texts;
    for (const Json& element : elementsOf(array))
        texts.push_back(textOf(element));
    return texts;
}

/// "2x3, 3x4".
std::string shapesText(const Json& shapes)
{
    std::vector<std::string> texts;
    for (const Json& shape : elementsOf(shapes))
        texts.push_back(shape.is_array() ? joined(textsOf(shape), "x") : textOf(shape));
    return joined(texts, ", ");
}

std::string listed(std::vector<std::string> parts, std::string_view separator)
{
    std::erase(parts, "");
    return joined(parts, separator);
}

Machine machineOf(const Json& system)
{
    // The lists come out of hash sets, in another order each time.
    std::vector<std::string> processors = textsOf(member(system, "cpus"));
    std::vector<std::string> gpus = textsOf(member(system, "gpus"));
    std::ranges::sort(processors);
    std::ranges::sort(gpus);
    const Json& os = member(system, "os");
    Machine machine{.processor = joined(processors, ", "), .system = textOf(os.is_object() ? member(os, "name") : os)};
    if (member(os, "wsl") == true)
        machine.system += " (WSL)";
    for (std::size_t index = 0; index < gpus.size(); ++index)
        addProperty(machine.gpus, "gpu:" + std::to_string(index), gpus[index]);
    return machine;
}

std::string dateOfTimestamp(const Json& timestamp)
{
    const double milliseconds = numberOf(timestamp).value_or(0);
    // What would be a day before 1973 is in another unit.
    if (milliseconds < 1e11 || milliseconds > 1e14)
        return {};
    const QDateTime epoch = QDateTime::fromMSecsSinceEpoch(0).toUTC();
    return epoch.addMSecs(static_cast<qint64>(milliseconds)).toString(Qt::ISODate).toStdString();
}

void readBurnbench(const Json& record, Report& report)
{
    Result result = importedResult(requiredText(record, "name"));
    result.contender.backend = requiredText(record, "backend");
    result.contender.device = textOf(member(record, "device"));
    result.contender.feature = textOf(member(record, "feature", "backendConfigName"));
    const std::string shapes = shapesText(member(record, "shapes"));
    result.caseDetail = listed({shapes, textOf(member(record, "options"))}, "; ");

    Samples samples;
    for (const Json& duration : elementsOf(member(record, "rawDurations")))
        samples.push_back(requiredNumber(duration, "secs") * second + requiredNumber(duration, "nanos"));
    constexpr double microsecond = 1e3;
    readTimes(result, {samples}, record, microsecond);

    const Machine machine = machineOf(member(record, "systemInfo"));
    std::vector<std::string> parts{machine.processor};
    for (const auto& [device, name] : machine.gpus)
        parts.push_back(name);
    const std::string date = dateOfTimestamp(member(record, "timestamp"));
    addProperty(result.columns, "shapes", shapes);
    addProperty(result.columns, "date", date);
    addProperty(result.columns, machineColumn, listed(parts, ", "));
    addProperty(result.columns, versionColumn, textOf(member(record, "burnVersion", "burn_version")));
    addProperty(result.columns, commitColumn, textOf(member(record, "gitHash")));
    addProperties(result.columns, record,
                  {"name", "backend", "device", "feature", "backendConfigName", "shapes", "rawDurations", "numSamples",
                   "mean", "median", "min", "max", "variance", "systemInfo", "timestamp", "burnVersion", "gitHash"});
    if (report.results.empty())
        report.machine = machine;
    report.results.push_back(std::move(result));
}

std::string columnOf(const Result& result, const char* name)
{
    const auto found = result.columns.find(name);
    return found == result.columns.end() ? std::string() : found->second;
}

/// A version tells series apart only where there are several, so that two sources of one version each still match.
void nameVersions(Report& report)
{
    std::map<std::string, std::set<std::string>> commits; // by version
    for (const Result& result : report.results)
        commits[columnOf(result, versionColumn)].insert(columnOf(result, commitColumn));
    if (commits.size() == 1 && commits.begin()->second.size() == 1) {
        addLibraryProperty(report, "burn", "version", commits.begin()->first);
        addLibraryProperty(report, "burn", "commit", *commits.begin()->second.begin());
        return;
    }
    for (Result& result : report.results) {
        const std::string version = columnOf(result, versionColumn);
        const bool needsCommit = version.empty() || commits[version].size() > 1;
        const QString commit = QString::fromStdString(needsCommit ? columnOf(result, commitColumn) : "");
        result.contender.version = listed({version, commit.left(8).toStdString()}, " ");
    }
}

/// Names the versions, and joins the runs that repeat each other.
void joinBurnbenchRuns(Report& report)
{
    nameVersions(report);
    std::map<std::tuple<std::string, std::string, Contender, std::string>, std::size_t> positions;
    std::set<std::pair<std::size_t, Samples>> seen; // a copy of a file is no second run
    for (Result& result : std::exchange(report.results, {})) {
        if (const std::string date = columnOf(result, "date");
            !date.empty() && (report.date.empty() || date < report.date))
            report.date = date;
        if (!result.rounds.empty()) {
            const auto [position, isNew] = positions.try_emplace(
                {result.caseText, result.caseDetail, result.contender, columnOf(result, machineColumn)},
                report.results.size());
            if (seen.emplace(position->second, result.rounds.front()).second && !isNew) {
                report.results[position->second].rounds.push_back(std::move(result.rounds.front()));
                continue;
            }
        }
        report.results.push_back(std::move(result));
    }
    for (Result& result : report.results) {
        if (result.rounds.size() > 1)
            result.stats = summarize(result.rounds);
    }
}

} // namespace

const Reader burnbenchReader{"burnbench", "burnbench", isBurnbench, readBurnbench, true, 0, joinBurnbenchRuns};

} // namespace layerbench
