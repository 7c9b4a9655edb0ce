/// The report that the window shows: its file, whether it is saved, and the journal that guards it until then.
#pragma once

#include "app/models/results_model.h"
#include "core/run/journal.h"

#include <memory>

namespace layerbench {

/// Whatever throws InputError here leaves the document as it was.
class Document : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    ResultsModel& model() { return m_model; }
    const Report& report() const { return m_model.report(); }
    /// Empty for a report that has no file yet.
    QString path() const { return m_path; }
    /// Whether closing it would lose a result.
    bool hasUnsavedResults() const;

    /// `report` is what the file holds.
    void open(Report report, const QString& path);
    /// Takes over the journal of a run whose program died. Its results count as unsaved.
    void recover(const QString& journalPath);
    void save(const QString& path);

    /// For a new plan, and for more work on this report. They give the run's journal, if there is a place for one.
    Journal* beginRun(Report planned);
    Journal* continueRun(Report planned);
    void update(Report report);
    void endRun();

    /// For when the user has agreed to lose what is unsaved.
    void dropJournal();

signals:
    /// Its results, its path or its being saved.
    void changed();

private:
    Journal* startJournal(Report& planned);

    ResultsModel m_model;
    QString m_path;
    bool m_isModified = false;
    bool m_isRunning = false;
    std::unique_ptr<Journal> m_journal;
};

} // namespace layerbench
