/// All that the user can do from the menus and the toolbar. Others connect to those listed here.
#pragma once

#include <QAction>
#include <QCoreApplication>

class QComboBox;
class QMainWindow;
class QMenu;
class QToolButton;

namespace layerbench {

class LanguageMenu;

struct Actions
{
    /// Builds the window's menus and toolbar, which own what is listed here.
    Actions(QMainWindow& window, QToolButton* sites);

    QAction* open;
    QAction* openFolder;
    QAction* openHistory;
    QMenu* recent;
    QAction* close;
    QAction* save;
    QAction* saveAs;
    QAction* exportView;
    QAction* exportArtifacts;
    QAction* openSuite;
    QAction* saveSuite;
    QAction* preferences;
    QAction* quit;

    QAction* run;
    QAction* stop;
    QAction* resume;
    QAction* retry;
    QAction* measureUndecided;
    QAction* measureSelected;
    QAction* raceSelected;
    QAction* addCase;
    QAction* addModel;
    QAction* addFunction;
    QAction* findBackends;
    QAction* checkGpu;
    QAction* copyCommand;
    QComboBox* effort; ///< its entries are in the order of Effort

    QAction* showResults;
    QAction* showComparison;
    QAction* showCoverage;
    QAction* showBreakdown;
    QAction* showHistory;
    QAction* findResults;
    QAction* showCase;
    QAction* showAll;
    QAction* showEachResult;
    QAction* showDetails;
    QAction* showSidePanel;
    QAction* resetLayout;
    LanguageMenu* language;

    QAction* openExamples;

private:
    Q_DECLARE_TR_FUNCTIONS(Actions)

    void addToolBar(QMainWindow& window, QToolButton* sites);
};

} // namespace layerbench
