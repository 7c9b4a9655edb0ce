/// TensorFlow Probability's benchmark_tf_function: a record per runtime and hardware, with the user's own columns.
#include "core/import/readers.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr std::array<std::string_view, 6> ownKeys{"runtime",         "hardware",   "iters",
                                                  "first_iter_time", "total_time", "avg_warm_iter_time"};

bool isTfp(const Json& record)
{
    return record.contains("avg_warm_iter_time") || (record.contains("first_iter_time") && record.contains("runtime"));
}

std::string caseTextOf(const Json& record)
{
    std::vector<std::string> parts;
    for (const auto& [key, value] : membersOf(record)) {
        // A table of several benchmarks has null where a column belongs to another.
        if (std::ranges::count(ownKeys, key) == 0 && !value.is_null())
            parts.push_back(key + '=' + textOf(value));
    }
    std::ranges::sort(parts); // the order of keys must not change a case's identity
    return parts.empty() ? "(unnamed)" : joined(parts, ", ");
}

void readTfp(const Json& record, Report& report)
{
    Result result = importedResult(caseTextOf(record));
    result.contender.mode = textOf(member(record, "runtime"));
    result.contender.device = deviceName(textOf(member(record, "hardware")));
    Summary figures = unknownSummary;
    figures.mean = timeOf(requiredNumber(record, "avg_warm_iter_time"), second);
    setTimes(result, {}, figures);
    if (const double firstCall = timeOf(numberOf(member(record, "first_iter_time")), second); !std::isnan(firstCall))
        result.metrics[Metric::FirstCall] = firstCall;
    addProperties(result.columns, record, {"runtime", "hardware", "first_iter_time", "avg_warm_iter_time"});
    report.results.push_back(std::move(result));
}

} // namespace

const Reader tfpReader{"tfp", "TensorFlow Probability", isTfp, readTfp, true};

} // namespace layerbench
