/// What the tests of ssh and of Slurm both ask of a run.
#pragma once

#include "core/report/files/journal_text.h"
#include "tests/app/program.h"

namespace layerbench::testing {

/// Six results of some seconds together, three of them on the worker that logs its requests.
inline QString loggedRun(const QString& flags)
{
    return withFaultyWorker("run --case Dense(8)@{1,2,3}x4 --backends eigen --output r.json " + flags);
}

/// From the report, or from the journal while that is there.
inline std::optional<Report> keptRun(const Shell& shell)
{
    const QString name = shell.has("r.json.journal") ? "r.json.journal" : "r.json";
    return shell.has(name) ? std::optional(loadReport(shell.path(name))) : std::nullopt;
}

inline qsizetype roundsIn(const std::optional<Report>& report, std::string_view backend = "faulty")
{
    qsizetype count = 0;
    for (const Result& result : report.value_or(Report()).results)
        count += result.contender.backend == backend ? std::ssize(result.rounds) : 0;
    return count;
}

inline bool keepsAllRoundsOf(const Report& earlier, const Report& later)
{
    return std::ranges::all_of(earlier.allIndices(), [&](std::size_t index) {
        const std::vector<Samples>& before = earlier.results[index].rounds;
        return std::ranges::mismatch(before, later.results.at(index).rounds).in1 == before.end();
    });
}

} // namespace layerbench::testing
