/// The window, which only puts its parts together and keeps their actions' state true.
#pragma once

#include "app/window/commands/notices.h"
#include "app/window/commands/run_commands.h"
#include "app/window/pages/report_views.h"
#include "app/window/selection/selection_panel.h"
#include "app/window/selection/site_button.h"
#include "app/window/widgets/actions.h"
#include "app/window/widgets/run_status.h"

#include <QMainWindow>
#include <QSplitter>
#include <QTabWidget>
#include <QTimer>

namespace layerbench {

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
    void connectSites();
    /// Brings them into view.
    LayerPicker& shownLayers();
    void refreshPlan();
    void refreshActions();
    void refreshState();

    Workspace m_workspace;
    WorkerSearch m_search;
    SiteList m_sites;
    Runner m_runner; ///< after the workspace, whose journal it writes until it is destroyed
    SiteButton* m_siteButton = new SiteButton(m_sites);
    Actions m_actions;
    QSplitter* m_sides = new QSplitter;
    SelectionPanel* m_selection = new SelectionPanel;
    QTabWidget* m_sidePanel = new QTabWidget;
    ReportViews* m_views = new ReportViews(m_workspace, m_actions);
    RunStatus* m_status = new RunStatus;
    FileCommands m_files;
    RunCommands m_runs;
    Notices m_notices;
    QTimer m_planTimer;
    bool m_hasPlan = false;
};

} // namespace layerbench
