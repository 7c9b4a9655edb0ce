/// One open report: its file, whether it is saved, and the journal that guards it until then.
#pragma once

#include "core/import/files/opening.h"
#include "core/remote/site.h"
#include "core/run/journal.h"

#include <memory>

namespace layerbench {

/// Whatever throws InputError here leaves the document as it was.
class Document
{
public:
    explicit Document(OpenedSource source);
    /// For a new run.
    explicit Document(Report planned);
    /// Takes over the journal of a run whose program died. Its results count as unsaved.
    static std::unique_ptr<Document> recovered(const QString& journalPath);

    const Report& report() const { return *m_report; }
    /// As it is now, for another thread. Its name is not kept up to date.
    std::shared_ptr<const Report> snapshot() const { return m_report; }
    const std::string& name() const { return m_name; }
    void setName(const std::string& name) { m_name = name; }
    /// Those that it was read from or saved to.
    const QStringList& files() const { return m_files; }
    /// Empty where saving has to ask: for a run, and for a file that is read-only or not wholly ours.
    QString savePath() const { return m_savePath; }
    /// Whether closing it would lose a result.
    bool hasUnsavedResults() const;

    /// The next run replaces such a one.
    bool isLatestRun() const { return m_isLatestRun; }
    void keep() { m_isLatestRun = false; }
    bool isRunning() const { return m_isRunning; }

    /// Saving has two steps: any thread writes a snapshot(), and then the document is told.
    static void write(Report report, const QString& path);
    void noteSaved(const Report& written, const QString& path);

    /// For a run whose plan is still to come.
    void awaitRun() { m_isRunning = true; }
    /// The journal may be null.
    void beginRun(Report planned, std::shared_ptr<Journal> journal);
    void update(Report report);
    void endRun();

    /// For when the user has agreed to lose what is unsaved.
    void dropJournal();

    bool isHidden = false;
    std::optional<Site> site; ///< where the user has had it measured since it is open

private:
    std::string m_name;
    std::shared_ptr<const Report> m_report;
    QStringList m_files;
    QString m_savePath;
    bool m_isLatestRun = false;
    bool m_isModified = false;
    bool m_isRunning = false;
    std::shared_ptr<Journal> m_journal;
};

} // namespace layerbench
