/// hyperfine's --export-json: a record per command, each run of which is a process of its own.
#include "core/import/readers.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

bool isHyperfine(const Json& document)
{
    return std::ranges::any_of(elementsOf(member(document, "results")), [](const Json& record) {
        return record.contains("command") && (record.contains("mean") || record.contains("times"));
    });
}

Result hyperfineResult(const Json& record)
{
    Result result = importedResult(requiredText(record, "command"));
    const std::span<const Json> codes = elementsOf(member(record, "exit_codes"));
    if (const auto code = std::ranges::find_if(codes, [](const Json& each) { return numberOf(each) != 0.0; });
        code != codes.end())
        setFailure(result, code->is_null() ? "A signal ended the command."
                                           : "The command's exit code was " + textOf(*code) + '.');

    std::vector<Samples> runs;
    for (const Json& time : elementsOf(member(record, "times")))
        runs.push_back({timeOf(numberOf(time), second)});
    readTimes(result, std::move(runs), record, second);

    addProperties(result.columns, member(record, "parameters"));
    addProperty(result.columns, "parameter", textOf(member(record, "parameter"))); // of versions that took only one
    addProperty(result.columns, "user_seconds", textOf(member(record, "user")));
    addProperty(result.columns, "system_seconds", textOf(member(record, "system")));
    for (const Json& usage : elementsOf(member(record, "memory_usage_byte"))) {
        if (const double bytes = numberOf(usage).value_or(0); bytes >= 1 && bytes < 1e15)
            result.metrics[Metric::PeakMemory] =
                std::max(result.metrics[Metric::PeakMemory].value_or(0), std::floor(bytes));
    }
    return result;
}

void readHyperfine(const Json& document, Report& report)
{
    readEach(elementsOf(member(document, "results")), report,
             [&](const Json& record) { report.results.push_back(hyperfineResult(record)); });
}

} // namespace

const Reader hyperfineReader{
    .name = "hyperfine", .title = "hyperfine", .recognises = isHyperfine, .read = readHyperfine, .precedence = 1};

} // namespace layerbench
