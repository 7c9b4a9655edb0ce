/// pytest-benchmark's --benchmark-json and --benchmark-save: a record per test, timed in one process.
#include "core/import/readers.h"

#include <algorithm>

namespace layerbench {
namespace {

bool isPytest(const Json& document)
{
    const Json& records = member(document, "benchmarks");
    return records.is_array() &&
           (document.contains("machine_info") || std::ranges::any_of(elementsOf(records), [](const Json& record) {
                return record.contains("fullname") && record.contains("stats");
            }));
}

void readConditions(const Json& document, Report& report)
{
    const Json& info = member(document, "machine_info");
    const Json& cpu = member(info, "cpu");
    report.machine = {.host = textOf(member(info, "node")),
                      .processor = textOf(member(cpu, "brand_raw", "brand")),
                      .architecture = textOf(member(info, "machine")),
                      .system = textOf(member(info, "system")),
                      .logicalCores = countOf(member(cpu, "count"))};
    if (const std::string release = textOf(member(info, "release")); !release.empty())
        report.machine.system += ' ' + release;

    // Versions that name no zone write UTC.
    report.date = dateOf(textOf(member(document, "datetime")) + 'Z');
    if (report.date.empty())
        report.date = dateOf(textOf(member(document, "datetime")));
    addLibraryProperty(report, "pytest-benchmark", "version", member(document, "version"));
    addLibraryProperty(report, "python", "version", member(info, "python_version"));
    addLibraryProperty(report, "python", "implementation", member(info, "python_implementation"));
    const Json& commit = member(document, "commit_info");
    addProperty(report.tags, "commit", textOf(member(commit, "id")));
    for (const char* key : {"branch", "project"})
        addProperty(report.tags, key, textOf(member(commit, key)));
}

Result pytestResult(const Json& record)
{
    Result result = importedResult(requiredText(record, record.contains("fullname") ? "fullname" : "name"));
    const Json& stats = member(record, "stats");
    Samples samples;
    for (const Json& time : elementsOf(member(stats, "data")))
        samples.push_back(timeOf(numberOf(time), second));
    // People shorten the list to keep a file small, and the figures are then the better witness.
    if (const int count = countOf(member(stats, "rounds")); count > std::ssize(samples))
        samples.clear();
    readTimes(result, {samples}, stats, second);
    if (const int calls = countOf(member(stats, "iterations")); calls > 0)
        result.callsPerSample = calls;
    addProperties(result.columns, member(record, "params"));
    addProperties(result.columns, member(record, "extra_info"));
    addProperty(result.columns, "group", textOf(member(record, "group")));
    return result;
}

void readPytest(const Json& document, Report& report)
{
    readConditions(document, report);
    readEach(elementsOf(member(document, "benchmarks")), report,
             [&](const Json& record) { report.results.push_back(pytestResult(record)); });
}

} // namespace

const Reader pytestReader{.name = "pytest-benchmark",
                          .title = "pytest-benchmark",
                          .recognises = isPytest,
                          .read = readPytest,
                          .precedence = 3};

} // namespace layerbench
