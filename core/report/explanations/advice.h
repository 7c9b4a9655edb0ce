/// What a report's own figures say about why a result is slow. Each rule gives a sentence with its figure.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

enum class AdviceRule { Conversions, Quantisation, ReferenceKernel, BelowRoof, MemoryBound, Threads, MissingType };
inline constexpr auto adviceRuleNames = enumNames<AdviceRule>("conversions", "quantisation", "reference_kernel",
                                                              "below_roof", "memory_bound", "threads", "missing_type");

struct Advice
{
    AdviceRule rule = AdviceRule::Conversions;
    std::size_t result = 0;
    double weight = 0;    ///< roughly, the share of the result's time that is at stake
    std::string sentence; ///< in the user's language; it does not name the result
};

/// The weightiest first.
std::vector<Advice> adviceOf(const Report& report, std::span<const std::size_t> shown);

/// The first few, each with its case and contender.
std::vector<std::string> adviceSentences(const Report& report, const std::vector<Advice>& advice, std::size_t most);

} // namespace layerbench
