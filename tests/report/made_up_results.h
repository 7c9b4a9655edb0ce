/// Results whose times a test chooses.
#pragma once

#include "core/report/report.h"

namespace layerbench::testing {

inline void addRound(Result& result, Samples samples)
{
    result.rounds.push_back(std::move(samples));
    result.summarizeRounds();
}

/// Finished, with one sample in each round.
inline Result timed(const std::string& backend, const std::vector<double>& times, const std::string& caseText = "A@1")
{
    Result result{.caseText = caseText,
                  .layer = caseText.substr(0, caseText.find_first_of("(@")),
                  .contender = {backend},
                  .status = Status::Ok,
                  .check = Check{.status = CheckStatus::Passed},
                  .plannedRounds = static_cast<int>(times.size())};
    for (const double time : times)
        addRound(result, {time});
    return result;
}

} // namespace layerbench::testing
