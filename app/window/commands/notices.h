/// A strip above the results that offers something, without stopping the user as a dialog would: skipped files, or a
/// run that is unfinished, has failures or is unsaved.
#pragma once

#include "app/window/commands/file_commands.h"
#include "app/window/widgets/widgets.h"

#include <QFrame>

class QAction;

namespace layerbench {

/// An offer stays until it is answered, and one that another has displaced comes back.
class Notices : public QFrame
{
    Q_OBJECT

public:
    Notices(Workspace& workspace, FileCommands& files, const Actions& actions, QWidget* parent);

signals:
    /// The user wants to see why this result of the workspace's report failed.
    void explanationRequested(std::size_t /*result*/);

private:
    struct Answer
    {
        QString title;
        std::function<void()> act;
    };

    void refresh();
    /// Replaces what it showed, unless that has the same text.
    void offer(const QString& text, const std::vector<Answer>& answers);
    void offerSkippedFiles();
    void offerResumption();
    void offerRetry();
    void explainFirstFault();
    void offerAbandonedRun();
    void recover(const QString& journal);
    void discard(const QString& journal);

    QLabel* m_text = plainLabel();
    Workspace& m_workspace;
    FileCommands& m_files;
    QAction& m_resume;
    QAction& m_retry;
    QStringList m_skipped;
    QStringList m_abandoned = abandonedJournals();
    const Document* m_dismissed = nullptr;
};

} // namespace layerbench
