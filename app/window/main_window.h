/// The window, which only puts its parts together and keeps their actions' state true.
#pragma once

#include "app/window/commands/notices.h"
#include "app/window/commands/run_commands.h"
#include "app/window/widgets/actions.h"

#include <QMainWindow>
#include <QTimer>

class QSplitter;
class QTabWidget;

namespace layerbench {

class LayerPicker;
class ReportViews;
class RunStatus;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(const QString& workerFolder);
    ~MainWindow() override;

    /// Files and folders. It returns at once, and tells the user what it cannot read.
    void open(const QStringList& paths) { m_files.open(paths); }
    const Report& report() const { return m_workspace.report(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void resetLayout();
    void restart();
    void connectActions();
    void connectSelection();
    void connectState();
    /// Brings them into view.
    LayerPicker& shownLayers();
    void refreshPlan();
    void refreshActions();
    void refreshState();

    Workspace m_workspace;
    WorkerSearch m_search;
    Runner m_runner; ///< after the workspace, whose journal it writes until it is destroyed
    Actions m_actions;
    QSplitter* m_sides;
    SelectionPanel* m_selection;
    QTabWidget* m_sidePanel;
    ReportViews* m_views;
    RunStatus* m_status;
    FileCommands m_files;
    RunCommands m_runs;
    Notices m_notices;
    QTimer m_planTimer;
    bool m_hasPlan = false;
};

} // namespace layerbench
