/// Decides what the strip above the results offers: skipped files, or a run that is unfinished, has failures or is
/// unsaved.
#pragma once

#include "app/window/commands/file_commands.h"

class QAction;

namespace layerbench {

class Notice;

/// An offer stays until it is answered, and one that another has displaced comes back.
class Notices : public QObject
{
    Q_OBJECT

public:
    Notices(Notice& notice, Workspace& workspace, FileCommands& files, const Actions& actions);

signals:
    /// The user wants to see why this result of the workspace's report failed.
    void explanationRequested(std::size_t /*result*/);

private:
    void refresh();
    void offerSkippedFiles();
    void offerResumption();
    void offerRetry();
    void explainFirstFault();
    void offerAbandonedRun();
    void recover(const QString& journal);
    void discard(const QString& journal);

    Notice& m_notice;
    Workspace& m_workspace;
    FileCommands& m_files;
    QAction& m_resume;
    QAction& m_retry;
    QStringList m_skipped;
    QStringList m_abandoned = abandonedJournals();
    const Document* m_dismissed = nullptr;
};

} // namespace layerbench
