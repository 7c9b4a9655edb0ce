#include "app/window/commands/file_commands.h"

#include "app/models/preferences.h"
#include "app/window/dialogs/file_dialogs.h"
#include "app/window/widgets/actions.h"
#include "app/window/widgets/waiting.h"
#include "app/window/widgets/widgets.h"
#include "core/host/files.h"
#include "core/planning/selection/model_files.h"
#include "core/planning/selection/suites.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/explanations/trace.h"
#include "core/text/strings.h"

#include <QApplication>
#include <QCheckBox>
#include <QDateTime>
#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

#include <set>

namespace layerbench {
namespace {

constexpr auto recentKey = "files/recent";

QString proposedStem(const Document& document)
{
    if (!document.savePath().isEmpty())
        return QFileInfo(document.savePath()).completeBaseName();
    // It must not be the name of the other tool's file that the document was read from.
    if (!document.files().empty())
        return QString::fromStdString(document.name()) + "-layerbench";
    const QDateTime date = QDateTime::fromString(QString::fromStdString(document.report().date), Qt::ISODate);
    return "layerbench" + date.toLocalTime().toString("-yyyy-MM-dd-HHmmss");
}

QStringList examplePaths()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, Runner& runner, const Actions& actions, QWidget& window)
    : m_workspace(workspace), m_runner(runner), m_window(window)
{
    m_reader.setMaxThreadCount(1);
    connect(actions.open, &QAction::triggered, this, [this] { open(askForReports(&m_window)); });
    connect(actions.openFolder, &QAction::triggered, this, [this] { open(askForFolder(&m_window)); });
    connect(actions.openHistory, &QAction::triggered, this, [this, show = actions.showHistory] {
        if (const QStringList folder = askForFolder(&m_window); !folder.empty()) {
            show->trigger();
            open(folder);
        }
    });
    connect(actions.openExamples, &QAction::triggered, this, [this] { open(examplePaths()); });
    connect(actions.close, &QAction::triggered, this, &FileCommands::closeCurrent);
    for (QAction* action : {actions.save, actions.saveAs}) {
        connect(action, &QAction::triggered, this, [this, asksAnyway = action == actions.saveAs] {
            Document& document = *m_workspace.current();
            saveTo(document, targetFor(document, asksAnyway));
        });
    }
    connect(actions.recent, &QMenu::aboutToShow, this, [this, menu = actions.recent] { listRecent(*menu); });
}

void FileCommands::open(const QStringList& paths)
{
    QStringList reports;
    QStringList suites;
    QStringList models;
    for (const QString& path : paths) {
        if (modelKindOf(path) || isModelFile(path))
            models << path;
        else
            (isSuiteFile(path) ? suites : reports) << path;
    }
    if (!models.empty())
        QTimer::singleShot(0, this, [this, models] { emit modelsFound(models); });
    if (!reports.empty()) {
        emit told(tr("Opening…"), false);
        m_reader.start([this, reports] { read(reports); });
    }
    if (suites.empty())
        return;
    noteRecent({suites.last()});
    if (suites.size() > 1)
        emit told(tr("One suite can be open at a time: %1").arg(suites.last()));
    // A faulty one brings up a dialog, which must not hold up a drop or the program's start.
    QTimer::singleShot(0, this, [this, path = suites.last()] { emit suiteFound(path); });
}

QString FileCommands::saveAsSuite(const Selection& selection)
{
    QString path = askForTarget(&m_window, tr("Save Selection as Suite"), tr("Suite"), "json", "my-suite");
    const auto write = [&] {
        requireNoInput(path, inputs());
        saveSuite(path, selection);
    };
    if (path.isEmpty() || !attempt(&m_window, write))
        return {};
    noteRecent({path});
    emit told(
        selection.files.empty()
            ? tr("Saved %1").arg(path)
            : tr("Saved %1 without the functions, modules and ONNX files, since a suite names no files").arg(path));
    return path;
}

QStringList FileCommands::inputs() const
{
    QStringList files = m_runInputs ? m_runInputs() : QStringList();
    for (const auto& document : m_workspace.documents())
        files << document->files();
    return files;
}

void FileCommands::read(const QStringList& paths)
{
    const auto result = std::make_shared<Opened>();
    try {
        *result = openSources(paths, m_stopReading.get_token());
    } catch (const std::bad_alloc&) {
        result->errors = {tr("There is not enough memory to open %1.").arg(paths.join(", ")).toStdString()};
    }
    QMetaObject::invokeMethod(this, [this, result, paths] { take(result, paths); }, Qt::QueuedConnection);
}

void FileCommands::take(const std::shared_ptr<Opened>& outcome, const QStringList& paths)
{
    // A dialog may be about a document that this would replace.
    if (QApplication::activeModalWidget()) {
        QTimer::singleShot(100, this, [this, outcome, paths] { take(outcome, paths); });
        return;
    }
    Opened& result = *outcome;
    if (!result.sources.empty()) {
        m_workspace.add(std::move(result.sources));
        noteRecent(paths);
        QStringList skipped(std::ssize(result.skipped));
        std::ranges::transform(result.skipped, skipped.begin(), QString::fromStdString);
        emit opened(skipped);
    }
    emit told({});
    constexpr std::size_t mostErrors = 10;
    if (const std::size_t count = result.errors.size(); count > mostErrors) {
        result.errors.resize(mostErrors);
        result.errors.push_back(tr("And %n more.", nullptr, static_cast<int>(count - mostErrors)).toStdString());
    }
    if (!result.errors.empty())
        showError(&m_window, QString::fromStdString(joined(result.errors, "\n\n")));
}

QString FileCommands::targetFor(const Document& document, bool asksAnyway)
{
    if (!asksAnyway && !document.savePath().isEmpty())
        return document.savePath();
    return askForTarget(&m_window, tr("Save Report"), tr("Report"), "json", proposedStem(document));
}

bool FileCommands::saveTo(Document& document, const QString& path)
{
    const auto write = [&] {
        if (!isSameFile(path, document.savePath()))
            requireNoInput(path, inputs());
        const std::shared_ptr<const Report> report = document.snapshot();
        waitFor(&m_window, tr("Saving…"), report->results.size(), [&] { Document::write(*report, path); });
        m_workspace.noteSaved(document, *report, path);
    };
    if (path.isEmpty() || !attempt(&m_window, write))
        return false;
    noteRecent({path});
    emit told(tr("Saved %1").arg(path));
    return true;
}

void FileCommands::exportView(ExportedView view)
{
    const Document* source = view.shown->report().sources.empty() ? m_workspace.locate(0).first : nullptr;
    const QString stem = source ? proposedStem(*source) : "comparison";
    if (const QString outcome = askToExport(std::move(view), stem, inputs(), &m_window); !outcome.isEmpty())
        emit told(outcome);
}

void FileCommands::exportTrace()
{
    const QString path = askForTarget(&m_window, tr("Export Trace"), tr("Trace"), "json", "trace");
    const auto write = [&] {
        requireNoInput(path, inputs());
        writeFile(path, traceText(m_workspace.report(), m_workspace.report().allIndices()));
    };
    if (!path.isEmpty() && attempt(&m_window, write))
        emit told(tr("Saved %1").arg(path));
}

bool FileCommands::mayLose(Document& document, Threat threat)
{
    Preferences preferences = Preferences::load();
    if (!document.hasUnsavedResults() || (threat == Threat::NewRun && !preferences.asksBeforeNewRun))
        return true;
    QMessageBox box(QMessageBox::Question, tr("Unsaved Results"), {},
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.setTextFormat(Qt::PlainText);
    box.setText(
        document.isRunning()
            ? tr("This stops the run. Save its results so far?")
            : tr("The results of “%1” are not saved. Save them first?").arg(QString::fromStdString(document.name())));
    box.button(QMessageBox::Discard)->setText(tr("&Discard"));
    box.setDefaultButton(QMessageBox::Save);
    const QAbstractButton* keep =
        threat == Threat::NewRun ? box.addButton(tr("&Keep to Compare"), QMessageBox::ActionRole) : nullptr;
    if (keep)
        box.setCheckBox(new QCheckBox(tr("&Always discard them for a new run")));
    box.exec();
    const QMessageBox::StandardButton answer = box.standardButton(box.clickedButton());
    if (keep && box.clickedButton() == keep) {
        m_workspace.keepLatestRun();
        return true;
    }
    if (answer == QMessageBox::Discard && keep && box.checkBox()->isChecked()) {
        preferences.asksBeforeNewRun = false;
        preferences.save();
    }
    m_hasDiscarded = answer == QMessageBox::Discard;
    const QString path = answer == QMessageBox::Save ? targetFor(document, false) : QString();
    if (!path.isEmpty() && document.isRunning())
        m_runner.stopAndWait();
    return answer == QMessageBox::Discard || saveTo(document, path);
}

bool FileCommands::makeRoomForRun()
{
    // A run on several machines has a document for each. One answer to discard or to keep is for all of them.
    m_hasDiscarded = false;
    return std::ranges::all_of(m_workspace.documents(), [this](const auto& document) {
        return m_hasDiscarded || !document->isLatestRun() || mayLose(*document, Threat::NewRun);
    });
}

bool FileCommands::prepareToQuit()
{
    // Saving one ends the run, and that may remove those of machines which never began.
    const auto& documents = m_workspace.documents();
    for (std::set<const Document*> asked;;) {
        const auto next =
            std::ranges::find_if(documents, [&](const auto& each) { return !asked.contains(each.get()); });
        if (next == documents.end())
            break;
        asked.insert(next->get());
        if (!mayLose(**next, Threat::Closing))
            return false;
    }
    m_runner.stopAndWait();
    std::ranges::for_each(documents, &Document::dropJournal);
    return true;
}

void FileCommands::closeCurrent()
{
    Document& document = *m_workspace.current();
    if (!mayLose(document, Threat::Closing))
        return;
    if (document.isRunning())
        m_runner.stopAndWait();
    if (m_workspace.indexOf(&document).isValid()) // one that never got a plan has gone with the run
        m_workspace.close(document);
}

void FileCommands::noteRecent(const QStringList& paths)
{
    constexpr qsizetype mostRecent = 10;
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    for (const QString& path : paths.mid(0, mostRecent)) {
        if (!path.startsWith(u':'))
            recent.prepend(QFileInfo(path).absoluteFilePath());
    }
    recent.removeDuplicates();
    settings.setValue(recentKey, recent.mid(0, mostRecent));
}

void FileCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& path : QSettings().value(recentKey).toStringList()) {
        if (QFileInfo::exists(path))
            menu.addAction(withoutMnemonic(path), this, [this, path] { open({path}); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("No recent reports"))->setEnabled(false);
}

} // namespace layerbench
