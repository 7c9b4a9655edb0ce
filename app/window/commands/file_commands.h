/// Opening, saving, closing and exporting, and the question that guards unsaved results.
#pragma once

#include "app/models/runner.h"
#include "app/models/workspace.h"
#include "app/window/dialogs/export_dialog.h"

#include <QThreadPool>

class QMenu;

namespace layerbench {

struct Actions;
struct Selection;

class FileCommands : public QObject
{
    Q_OBJECT

public:
    FileCommands(Workspace& workspace, Runner& runner, const Actions& actions, QWidget& window);
    ~FileCommands() override { m_stopReading.request_stop(); }

    /// Files and folders. It returns at once, and tells the user what it could not read.
    void open(const QStringList& paths);
    void exportView(ExportedView view);
    /// Of the profiles in the open reports.
    void exportTrace();
    /// Asks where. Returns the path, or nothing when no file was written.
    QString saveAsSuite(const Selection& selection);

    /// `files` gives those that a run would read or start.
    void setRunInputs(std::function<QStringList()> files) { m_runInputs = std::move(files); }
    /// The files that nothing may overwrite: those of a run, and of the open reports.
    QStringList inputs() const;

    /// These offer to save or keep what is unsaved. False when the user would rather leave things as they are.
    bool makeRoomForRun();
    /// It also ends a run that is going, and drops the journals.
    bool prepareToQuit();

signals:
    /// For the status bar: until the next one if it is not `isDone`.
    void told(const QString& message, bool isDone = true);
    /// With the causes for which files in folders were passed over.
    void opened(const QStringList& skipped);
    /// A file that was to be opened is a suite, and so is for the selection.
    void suiteFound(const QString& path);
    void modelsFound(const QStringList& paths);

private:
    enum class Threat { Closing, NewRun };

    /// In the reader's thread.
    void read(const QStringList& paths);
    void take(const std::shared_ptr<Opened>& outcome, const QStringList& paths);
    bool mayLose(Document& document, Threat threat);
    void closeCurrent();
    QString targetFor(const Document& document, bool asksAnyway);
    bool saveTo(Document& document, const QString& path);
    void noteRecent(const QStringList& paths);
    void listRecent(QMenu& menu);

    Workspace& m_workspace;
    Runner& m_runner;
    QWidget& m_window;
    std::function<QStringList()> m_runInputs;
    bool m_hasDiscarded = false; ///< at the last question
    std::stop_source m_stopReading;
    QThreadPool m_reader; ///< one thread, so that reports open in the order asked for; last, so that it ends first
};

} // namespace layerbench
