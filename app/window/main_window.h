/// The window, which only puts its parts together and keeps their actions' state true.
#pragma once

#include "app/window/actions.h"
#include "app/window/run_commands.h"

#include <QMainWindow>
#include <QTimer>

class QSplitter;

namespace layerbench {

class ResultsPage;
class RunStatus;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(const QString& workerFolder, const QStringList& outsideWorkers = {});
    ~MainWindow() override;

    /// Tells the user when it cannot.
    bool open(const QString& path) { return m_files.open(path); }
    const Report& report() const { return m_document.report(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void resetLayout();
    void connectActions();
    void connectState();
    void refreshPlan();
    void refreshState();

    Document m_document;
    Runner m_runner; ///< after the document, whose journal it writes until it is destroyed
    Actions m_actions;
    QSplitter* m_sides;
    SelectionPanel* m_selection;
    ResultsPage* m_results;
    Notice* m_notice;
    RunStatus* m_status;
    FileCommands m_files;
    RunCommands m_runs;
    QTimer m_planTimer;
    bool m_hasPlan = false;
};

} // namespace layerbench
