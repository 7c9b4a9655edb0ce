/// The text of a journal: a line with the whole report, and then a line for each change.
#pragma once

#include "core/report/data/report.h"

#include <QString>

#include <functional>

namespace layerbench {

class JsonReader;

std::string journalHeader(const Report& report);
/// The state of the given results, without the first `keptRounds(index)` rounds of each, which earlier lines hold.
std::string journalLine(const Report& report, std::span<const std::size_t> changed,
                        const std::function<std::size_t(std::size_t)>& keptRounds);

/// Gives the indices of the results that have changed. Throws InputError.
std::vector<std::size_t> applyJournalLine(const JsonReader& line, Report& report);

bool isJournalText(std::string_view text);
/// The report as of the last whole line. Throws InputError.
Report parseJournal(std::string_view text);

/// Reads a report or a journal. Throws InputError.
Report loadReport(const QString& path);

} // namespace layerbench
