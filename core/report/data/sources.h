/// Several reports as one, for a table, a chart or a comparison, and back again.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// Each result's contender gets its report's name as its source, so the names must differ. A single report stays as it
/// is.
Report combined(std::vector<Report> reports);
/// The same, but a single report becomes a source too.
Report withSources(std::vector<Report> reports);

/// The named reports that a combined one was made of; for any other, itself.
std::vector<Report> separated(Report report);

/// `name`, or "name (2)" and so on where that is taken.
std::string unusedName(const std::string& name, const std::vector<std::string>& taken);

/// The reports that describe the machines of these results, each once.
std::vector<const Report*> sourcesOf(const Report& report, std::span<const std::size_t> results);

/// With these results alone, and only their sources.
Report narrowed(const Report& report, std::span<const std::size_t> results);

} // namespace layerbench
