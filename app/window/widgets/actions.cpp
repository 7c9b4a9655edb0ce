#include "app/window/widgets/actions.h"

#include "app/export/method_text.h"
#include "app/window/widgets/language_menu.h"
#include "core/planning/selection/selection.h"

#include <QComboBox>
#include <QFile>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace layerbench {
namespace {

/// `name` is that of its icon too, where it has one.
QAction* add(QMenu* menu, const QString& name, const QString& text, const QKeySequence& shortcut = {})
{
    QAction* action = menu->addAction(text);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    if (const QString icon = ":/icons/" + name + ".svg"; QFile::exists(icon))
        action->setIcon(QIcon(icon));
    if (!shortcut.isEmpty())
        action->setToolTip(action->toolTip() + " (" + shortcut.toString(QKeySequence::NativeText) + u')');
    return action;
}

void showMethod(QWidget* parent)
{
    QMessageBox::about(parent, QCoreApplication::translate("Help", "How It Measures"),
                       measuringMethodHtml() + comparingMethodHtml());
}

void showAbout(QWidget* parent)
{
    QMessageBox::about(parent, QCoreApplication::translate("Help", "About LayerBench"),
                       QCoreApplication::translate(
                           "Help",
                           "<h3>LayerBench %1</h3>"
                           "<p>Finds the backend that runs your layers fastest on this machine.</p>"
                           "<p>The source is under the MIT licence. This program uses Qt %2 with Qt Charts, and "
                           "is therefore distributed under the GNU GPL, version 3.</p>")
                           .arg(QCoreApplication::applicationVersion(), qVersion()));
}

} // namespace

Actions::Actions(QMainWindow& window, QToolButton* sites)
{
    QMenu* menu = window.menuBar()->addMenu(tr("&File"));
    open = add(menu, "open", tr("&Open…"), QKeySequence::Open);
    openFolder = add(menu, "openFolder", tr("Open &Folder…"), tr("Ctrl+Shift+O"));
    openHistory = add(menu, "openHistory", tr("Open Folder as &History…"), tr("Ctrl+Shift+H"));
    recent = menu->addMenu(tr("Open &Recent"));
    close = add(menu, "close", tr("&Close Report"), tr("Ctrl+W"));
    menu->addSeparator();
    save = add(menu, "save", tr("&Save"), QKeySequence::Save);
    saveAs = add(menu, "saveAs", tr("Save &As…"), tr("Ctrl+Shift+S"));
    exportView = add(menu, "export", tr("&Export…"), tr("Ctrl+E"));
    exportArtifacts = add(menu, "exportArtifacts", tr("Export Art&ifacts…"));
    menu->addSeparator();
    openSuite = add(menu, "openSuite", tr("Open S&uite…"));
    saveSuite = add(menu, "saveSuite", tr("Save Se&lection as Suite…"));
    menu->addSeparator();
    preferences = add(menu, "preferences", tr("Se&ttings…"), tr("Ctrl+,"));
    menu->addSeparator();
    quit = add(menu, "quit", tr("&Quit"), tr("Ctrl+Q"));

    menu = window.menuBar()->addMenu(tr("&Run"));
    run = add(menu, "run", tr("&Run"), tr("Ctrl+R"));
    run->setShortcuts({run->shortcut(), Qt::Key_F5});
    stop = add(menu, "stop", tr("&Stop"), tr("Ctrl+."));
    resume = add(menu, "resume", tr("R&esume"), tr("Ctrl+Shift+R"));
    retry = add(menu, "retry", tr("Re&try Failed Results"));
    menu->addSeparator();
    measureUndecided = add(menu, "measureUndecided", tr("Measure &Undecided Cases More"), tr("Ctrl+M"));
    measureSelected = add(menu, "measureSelected", tr("&Measure Selected Cases More"), tr("Ctrl+Shift+M"));
    raceSelected = add(menu, "raceSelected", tr("Race Selected Cases as &Variants"));
    menu->addSeparator();
    addCase = add(menu, "addCase", tr("&Add Case…"), QKeySequence::New);
    addModel = add(menu, "addModel", tr("Add M&odel…"));
    addFunction = add(menu, "addFunction", tr("Add &Function…"), tr("Ctrl+Shift+N"));
    findBackends = add(menu, "findBackends", tr("&Look for Backends Again"));
    checkGpu = add(menu, "checkGpu", tr("Check the &GPU…"));
    copyCommand = add(menu, "copyCommand", tr("&Copy Command to Repeat"), tr("Ctrl+Shift+C"));

    menu = window.menuBar()->addMenu(tr("&View"));
    showResults = add(menu, "showResults", tr("R&esults"), tr("Ctrl+1"));
    showComparison = add(menu, "showComparison", tr("C&ompare"), tr("Ctrl+2"));
    showCoverage = add(menu, "showCoverage", tr("Co&verage"), tr("Ctrl+3"));
    showBreakdown = add(menu, "showBreakdown", tr("&Breakdown"), tr("Ctrl+4"));
    showHistory = add(menu, "showHistory", tr("&History"), tr("Ctrl+5"));
    menu->addSeparator();
    findResults = add(menu, "findResults", tr("&Filter Results"), QKeySequence::Find);
    showCase = add(menu, "showCase", tr("Show Only This &Case"), tr("Ctrl+I"));
    showAll = add(menu, "showAll", tr("Show &All"), tr("Ctrl+0"));
    menu->addSeparator();
    showEachResult = add(menu, "showEachResult", tr("A Row &per Result"), Qt::Key_F7);
    showDetails = add(menu, "showDetails", tr("&Details"), Qt::Key_F8);
    for (QAction* action : {showEachResult, showDetails}) {
        const QString key = "layout/" + action->objectName();
        action->setCheckable(true);
        action->setChecked(QSettings().value(key).toBool());
        QObject::connect(action, &QAction::toggled, action, [key](bool isOn) { QSettings().setValue(key, isOn); });
    }
    showSidePanel = add(menu, "showSidePanel", tr("&Side Panel"), Qt::Key_F9);
    showSidePanel->setCheckable(true);
    showSidePanel->setChecked(true);
    resetLayout = add(menu, "resetLayout", tr("&Reset Layout"));
    language = new LanguageMenu(&window);
    menu->addMenu(language);

    menu = window.menuBar()->addMenu(tr("&Help"));
    QObject::connect(add(menu, "explainMethod", tr("&How It Measures"), QKeySequence::HelpContents),
                     &QAction::triggered, &window, [&window] { showMethod(&window); });
    openExamples = add(menu, "openExamples", tr("Open &Example Reports"));
    QObject::connect(add(menu, "about", tr("&About LayerBench")), &QAction::triggered, &window,
                     [&window] { showAbout(&window); });

    addToolBar(window, sites);
}

void Actions::addToolBar(QMainWindow& window, QToolButton* sites)
{
    effort = new QComboBox;
    effort->setObjectName("effort");
    effort->addItems({tr("Quick"), tr("Normal"), tr("Thorough")});
    for (int index = 0; index < effort->count(); ++index)
        effort->setItemData(index, tr("%n round(s)", nullptr, roundsOf(static_cast<Effort>(index))), Qt::ToolTipRole);
    const int remembered = QSettings().value("selection/effort", static_cast<int>(Effort::Normal)).toInt();
    effort->setCurrentIndex(std::clamp(remembered, 0, effort->count() - 1));
    QObject::connect(effort, &QComboBox::currentIndexChanged, effort,
                     [](int index) { QSettings().setValue("selection/effort", index); });
    const auto labelFor = [](const QString& text, QWidget* buddy) {
        auto* label = new QLabel(text);
        label->setBuddy(buddy);
        label->setContentsMargins(12, 0, 5, 0);
        return label;
    };
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    open->setIconText(tr("Open"));
    exportView->setIconText(tr("Export"));

    QToolBar* bar = window.addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->toggleViewAction()->setVisible(false);
    bar->addActions({run, stop});
    bar->addWidget(labelFor(tr("&Effort"), effort));
    bar->addWidget(effort);
    bar->addWidget(labelFor(tr("On"), sites));
    bar->addWidget(sites);
    bar->addWidget(gap);
    bar->addActions({open, save, exportView});
}

} // namespace layerbench
