/// The files of a run from the command line: what it resumes, its journal and its report.
#pragma once

#include "core/run/journal.h"

namespace layerbench {

class RunFiles
{
public:
    /// Either path may be empty. A resumed run goes back into its own report, unless there is an output.
    /// Throws InputError for an output that cannot be written.
    /// `moreFlags` follow the file in each command that resumes this run.
    RunFiles(const QString& output, const QString& resumed, std::string moreFlags = {});

    /// Throws InputError if the report or its journal would overwrite one of the inputs.
    void requireApartFrom(const QStringList& inputs) const;

    /// Throws InputError.
    Report resumedReport() const;

    /// Null where there is no place for a journal. Throws InputError if another run has the place, or if there is
    /// no room for the report either.
    Journal* startJournal(const Report& report);

    /// Saves the report and removes the journal. Throws InputError, which says where the results still are.
    void finish(const Report& report);

private:
    bool savesToFile() const;
    void save(const Report& report) const;

    QString m_output;
    QString m_resumed;
    std::string m_moreFlags;
    std::optional<Journal> m_journal;
};

} // namespace layerbench
