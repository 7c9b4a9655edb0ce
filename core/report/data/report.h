/// The results of a run, with all that is needed to understand, repeat and continue it.
#pragma once

#include "core/host/machine.h"
#include "core/report/data/result.h"
#include "core/report/data/roof.h"

#include <map>

namespace layerbench {

enum class CacheState {
    Hot,  ///< calls follow each other, and find what the last one left
    Cold, ///< the caches are emptied before each call, off the clock
};
inline constexpr auto cacheStateNames = enumNames<CacheState>("hot", "cold");

/// The flag of `run`, under which a report's selection holds the percentage of its gate.
inline constexpr auto gateFlag = "fail-if-slower";

struct Report
{
    std::string date; ///< ISO 8601, UTC
    std::string programVersion;
    std::string command;                                       ///< repeats the run; for people, and never read
    std::map<std::string, std::vector<std::string>> selection; ///< what was asked for: `run`'s flags with their values
    std::string effort;
    std::optional<CacheState> cache;
    std::vector<int> cpus; ///< where compute threads are pinned, the first thread on the first
    Machine machine;
    std::map<std::string, Properties> backends; ///< library version, build flags and the like, by backend name
    Properties tags;
    std::vector<Reason> warnings; ///< about the conditions of the run
    std::vector<Roof> roofs;
    std::vector<Result> results;

    /// Of a report that combines several: each of them, without its results. Its own fields above are then empty.
    std::vector<Report> sources;
    std::string name; ///< of a source, as the `source` of its results' contenders has it
    /// That name is the user's for the machine that it was measured on, through ssh.
    bool isNamedAfterHost = false;

    std::string unknownKeys; ///< a JSON object of what a file held beyond these fields, kept for saving

    /// The report that says where and how a result was measured: its source, or else this one.
    const Report& sourceOf(const Result& result) const;

    /// 0, 1, 2 and so on.
    std::vector<std::size_t> allIndices() const;
    bool isUnfinished() const;
    /// Whether a result was wrong, crashed, timed out, ran out of memory or failed.
    bool hasFault() const;

    /// Keeps one warning of each code.
    void warn(Reason warning);
    /// Marks the results that have nothing to show as cancelled, as a report that is saved must.
    void cancelWaiting();
};

} // namespace layerbench
