/// The file that each round reaches at once, so that a run survives whatever happens to the program.
#pragma once

#include "core/report/data/report.h"

#include <QFile>

namespace layerbench {

/// Takes each round of a run as soon as it is measured.
class RoundKeeper
{
public:
    RoundKeeper() = default;
    RoundKeeper(const RoundKeeper&) = delete;
    RoundKeeper& operator=(const RoundKeeper&) = delete;
    virtual ~RoundKeeper() = default;

    /// Returns when the last round and the state of the given results are safe. Throws InputError.
    virtual void append(const Report& report, std::span<const std::size_t> changed) = 0;
    /// Whether the results have no other safe place, so that the run stops when this one fails.
    virtual bool isEssential() const = 0;
};

class Journal : public RoundKeeper
{
public:
    /// Starts the file with the report as it stands, in one step, and locks it while this object lives.
    /// Throws InputError.
    Journal(const QString& path, const Report& report);

    /// Starts anew, for a report that has gained results. If that fails, it is as after a failed append().
    void restart(const Report& report);
    /// As one line. After a failure, it holds what it held before and takes no more.
    void append(const Report& report, std::span<const std::size_t> changed) override;

    void makeEssential() { m_isEssential = true; }
    bool isEssential() const override { return m_isEssential; }
    /// Why an append() failed.
    const std::optional<std::string>& failure() const { return m_failure; }
    /// A sentence that counts how much of the run's report is in the file.
    std::string account(const Report& report) const;

    /// For when the report is safe elsewhere, or not wanted.
    void remove() { m_file.remove(); }
    QString path() const { return m_file.fileName(); }

private:
    /// What the file holds of one result.
    struct Kept
    {
        std::size_t rounds = 0;
        bool tellsSomething = false;
    };

    QFile m_file;
    std::vector<Kept> m_kept;
    bool m_isEssential = false;
    std::optional<std::string> m_failure;
};

/// Where the journal of a run with this output lies.
QString journalBeside(const QString& reportPath);
/// A run that was killed leaves the report of the run before it in place. If this is such a report, a sentence on that.
std::optional<std::string> whyOutdated(const QString& reportPath);
/// For a run without an output; empty where there is no folder for it.
QString newJournalPath();
/// Whether a program that is alive writes this journal.
bool isInUse(const QString& journalPath);
/// Those of runs without an output whose program has died, the newest first.
QStringList abandonedJournals();

} // namespace layerbench
