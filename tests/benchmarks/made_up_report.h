/// A report of any size, the same every time.
#pragma once

#include "core/report/data/report.h"

#include <algorithm>
#include <random>

namespace layerbench::testing {

/// Two backends, in five rounds.
inline Report madeUpReport(int cases, std::size_t samplesPerRound, unsigned seed = 1)
{
    std::mt19937 random(seed);
    Report report;
    for (int index = 0; index < 2 * cases; ++index) {
        Result result{.caseText = Message("Dense(units=%1)@8x8").arg(index / 2 + 1),
                      .layer = "Dense",
                      .contender = {index % 2 == 0 ? "onednn" : "eigen"},
                      .status = Status::Ok};
        std::lognormal_distribution<double> time(8 + index % 7, 0.1);
        result.rounds.assign(5, Samples(samplesPerRound));
        for (Samples& round : result.rounds)
            std::ranges::generate(round, [&] { return time(random); });
        result.stats = summarize(result.rounds);
        report.results.push_back(std::move(result));
    }
    return report;
}

} // namespace layerbench::testing
