/// Results whose times a test chooses.
#pragma once

#include "core/report/data/report.h"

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

/// Three rounds of one time, so that a difference is beyond doubt.
inline Result timedAt(const std::string& backend, double time, const std::string& caseText = "A@1")
{
    return timed(backend, {time, time, time}, caseText);
}

/// A model on two backends, and then its two layers on both. The second layer, "head", takes most of the time.
inline Report modelWithLayers()
{
    Report report;
    for (const auto& [backend, factor] : {std::pair("onednn", 1.0), {"eigen", 20.0}}) {
        Result& model = report.results.emplace_back(timedAt(backend, 1e6 * factor, "net@1x8"));
        model.model = {.parts = {{"ReLU@1x8", {"act1", "act2"}}, {"Dense(units=4)@1x8", {"head"}}}};
    }
    for (const auto& [text, time] : {std::pair("ReLU@1x8", 1e5), {"Dense(units=4)@1x8", 6e5}}) {
        report.results.push_back(timedAt("onednn", time, text));
        report.results.push_back(timedAt("eigen", 20 * time, text));
    }
    return report;
}

inline Result withOrigin(Origin origin, Result result)
{
    result.implementation.origin = origin;
    return result;
}

/// oneDNN and Eigen, with more samples in their fast rounds. In three rounds of four Eigen takes twice as long, and in
/// the other half as long, so the ratio is the square root of 2. Of all samples together, Eigen has the lower median.
inline Report unequalRounds(const std::string& caseText = "A@1")
{
    Report report{.results = {timed("onednn", {}, caseText), timed("eigen", {}, caseText)}};
    for (int round = 0; round < 40; ++round) {
        addRound(report.results[0], Samples(10, 100));
        addRound(report.results[1], round % 4 == 0 ? Samples(20, 50) : Samples(5, 200));
    }
    return report;
}

} // namespace layerbench::testing
