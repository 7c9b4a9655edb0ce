#include "app/cli/options/run_options.h"

#include "core/planning/estimates.h"
#include "core/report/data/labels.h"

#include <QRegularExpression>

#include <cmath>

namespace layerbench {
namespace {

/// "8G", "512MiB", "1.5 GB": all in powers of 1024.
std::int64_t parseMemorySize(const QString& text)
{
    static const QRegularExpression pattern(R"(^(\d{1,6}(?:\.\d+)?) ?([KMGT])(?:i?B)?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = pattern.match(text);
    const double bytes =
        match.captured(1).toDouble() * std::pow(1024, QString(" KMGT").indexOf(match.captured(2).toUpper()));
    if (bytes < 1) {
        throw InputError(
            translate("Run", "--memory-limit needs a size such as 512M or 8G, not '%1'.").arg(text.toStdString()));
    }
    return static_cast<std::int64_t>(bytes);
}

bool anyCanRun(const Report& report)
{
    return std::ranges::any_of(report.results, [](const Result& result) { return result.status == Status::Ok; });
}

} // namespace

std::vector<Option> limitOptions()
{
    return {
        {"time-limit", "SECONDS", translate("Run", "For one contender's round of one case. By default, 300.")},
        {"memory-limit", "SIZE", translate("Run", "For one case, such as 8G. By default, 80% of what is free.")},
    };
}

WorkerLimits limitsOf(const CommandLine& line)
{
    WorkerLimits limits;
    limits.time = Seconds(line.positiveNumber("time-limit").value_or(limits.time.count()));
    if (line.has("memory-limit"))
        limits.memoryBytes = parseMemorySize(line.value("memory-limit"));
    return limits;
}

ExitStatus statusOf(const Report& report)
{
    if (report.hasFault())
        return ExitStatus::Fault;
    const auto isCheckedOrTimed = [](const Result& each) {
        return each.status == Status::Ok && (each.plannedRounds > 0 || !each.isUnchecked());
    };
    if (anyCanRun(report) && std::ranges::none_of(report.results, isCheckedOrTimed)) {
        printError(translate("Run", "Nothing could be checked.").text());
        return ExitStatus::Fault;
    }
    if (anyCanRun(report))
        return ExitStatus::Done;
    printError(translate("Run", "Nothing could run. %1")
                   .arg(report.results.empty() ? "" : reasonText(report.results[0].reason)));
    return ExitStatus::Fault;
}

} // namespace layerbench
