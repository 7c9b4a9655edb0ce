/// The file that each round reaches at once, so that a run survives whatever happens to the program.
#pragma once

#include "core/report/report.h"

#include <QFile>

namespace layerbench {

class Journal
{
public:
    /// Starts the file with the report as it stands, in one step, and locks it while this object lives.
    /// Throws InputError.
    Journal(const QString& path, const Report& report);

    /// Adds the last round and the state of the given results as one line, and returns when that is on the disk.
    /// Throws InputError.
    void append(const Report& report, std::span<const std::size_t> changed);

    /// For when the report is safe elsewhere, or not wanted.
    void remove() { m_file.remove(); }
    QString path() const { return m_file.fileName(); }

private:
    QFile m_file;
    std::vector<std::size_t> m_roundsWritten;
};

bool isJournalText(std::string_view text);
/// The report as of the last whole line. Throws InputError.
Report parseJournal(std::string_view text);

/// Reads a report or a journal. Throws InputError.
Report loadReport(const QString& path);

/// Where the journal of a run with this output lies.
QString journalBeside(const QString& reportPath);
/// For a run without an output; empty where there is no folder for it.
QString newJournalPath();
/// Whether a program that is alive writes this journal.
bool isInUse(const QString& journalPath);
/// Those of runs without an output whose program has died, the newest first.
QStringList abandonedJournals();

} // namespace layerbench
