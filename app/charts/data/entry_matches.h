/// Sets results against a baseline, for the kinds of chart that compare.
#pragma once

#include "app/charts/data/chart_data.h"

namespace layerbench {

/// A result with its speed-up, or with the reason why it has none.
struct MatchedEntry
{
    Entry entry;               ///< its places in the chart are still to be filled in
    std::string rival;         ///< the label of its series
    std::size_t looksLike = 0; ///< the result whose contender gives the series its look
};

struct MatchedEntries
{
    std::vector<MatchedEntry> entries; ///< none if nothing could be compared
    QString baseline;
    QString note;            ///< on the matching; without entries, on what is lacking
    bool isBySource = false; ///< some series is a source's best, and so no one backend
};

/// Two results of one run as their verdict compares them, and all others as Compare does. Both need drawable times of
/// one kind.
Match matchOfPair(const Report& report, std::size_t baseIndex, std::size_t otherIndex);

/// Sources against the baseline source; where only one is shown, its contenders against the baseline contender.
MatchedEntries matchEntries(const Report& report, const std::vector<std::size_t>& shown, const ChartOptions& options);

} // namespace layerbench
