#include "app/window/file_commands.h"

#include "app/charts/chart_data.h"
#include "app/charts/chart_export.h"
#include "app/models/preferences.h"
#include "app/window/actions.h"
#include "app/window/widgets.h"

#include <QCheckBox>
#include <QDateTime>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace layerbench {
namespace {

constexpr auto recentKey = "files/recent";
constexpr auto folderKey = "files/folder";

QDir lastFolder()
{
    const QDir folder(QSettings().value(folderKey).toString());
    return folder.exists() ? folder : QDir::current();
}

/// "png" for "PNG image (*.png)".
QString suffixOf(const QString& filter)
{
    return filter.section(u'.', -1).chopped(1);
}

} // namespace

FileCommands::FileCommands(Document& document, Runner& runner, const Actions& actions, QWidget& window)
    : m_document(document), m_runner(runner), m_window(window)
{
    connect(actions.open, &QAction::triggered, this, &FileCommands::askAndOpen);
    connect(actions.save, &QAction::triggered, this, &FileCommands::save);
    connect(actions.saveAs, &QAction::triggered, this, &FileCommands::saveAs);
    connect(actions.recent, &QMenu::aboutToShow, this, [this, menu = actions.recent] { listRecent(*menu); });
}

void FileCommands::askAndOpen()
{
    const QString path = QFileDialog::getOpenFileName(&m_window, tr("Open Report"), lastFolder().path(),
                                                      tr("Reports (*.json *.journal);;All files (*)"));
    if (!path.isEmpty())
        open(path);
}

bool FileCommands::open(const QString& path)
{
    // A file that cannot be read must not cost the user a question, nor their run.
    Report report;
    if (!attempt(&m_window, [&] { report = loadReport(path); }) || !mayReplaceReport())
        return false;
    m_document.open(std::move(report), path);
    noteRecent(path);
    return true;
}

bool FileCommands::save()
{
    return m_document.path().isEmpty() ? saveAs() : saveTo(m_document.path());
}

bool FileCommands::saveAs()
{
    const QString path = askForTarget(tr("Save Report"), {tr("Report (*.json)")}, proposedName());
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path)
{
    if (!attempt(&m_window, [&] { m_document.save(path); }))
        return false;
    noteRecent(path);
    emit succeeded(tr("Saved %1").arg(path));
    return true;
}

void FileCommands::exportChart(const ChartData& data)
{
    const QString path = askForTarget(
        tr("Export Chart"), {tr("PNG image (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)")},
        proposedName() + u'-' + QString::fromStdString(chartKindNames.of(data.options.kind)));
    if (!path.isEmpty() && attempt(&m_window, [&] { layerbench::exportChart(data, path); }))
        emit succeeded(tr("Exported %1").arg(path));
}

QString FileCommands::askForTarget(const QString& title, const QStringList& filters, const QString& name)
{
    QFileDialog dialog(&m_window, title, lastFolder().path());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixOf(filters.front()));
    dialog.selectFile(name + u'.' + dialog.defaultSuffix());
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&](const QString& filter) { dialog.setDefaultSuffix(suffixOf(filter)); });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().value(0);
    QSettings().setValue(folderKey, QFileInfo(path).absolutePath());
    return path;
}

QString FileCommands::proposedName() const
{
    if (!m_document.path().isEmpty())
        return QFileInfo(m_document.path()).completeBaseName();
    const QDateTime date = QDateTime::fromString(QString::fromStdString(m_document.report().date), Qt::ISODate);
    return "layerbench" + date.toLocalTime().toString("-yyyy-MM-dd-HHmm");
}

bool FileCommands::mayReplaceReport(Threat threat)
{
    Preferences preferences = Preferences::load();
    if (!m_document.hasUnsavedResults() || (threat == Threat::NewRun && !preferences.asksBeforeNewRun)) {
        m_runner.stopAndWait();
        return true;
    }
    QMessageBox box(QMessageBox::Question, tr("Unsaved Results"),
                    m_runner.isRunning() ? tr("This stops the run. Save its results so far?")
                                         : tr("The results of the last run are not saved. Save them first?"),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_window);
    box.button(QMessageBox::Discard)->setText(tr("&Discard"));
    box.setDefaultButton(QMessageBox::Save);
    if (threat == Threat::NewRun)
        box.setCheckBox(new QCheckBox(tr("&Always discard them for a new run")));
    const int answer = box.exec();
    if (answer == QMessageBox::Cancel)
        return false;
    if (answer == QMessageBox::Discard && box.checkBox() && box.checkBox()->isChecked()) {
        preferences.asksBeforeNewRun = false;
        preferences.save();
    }
    m_runner.stopAndWait();
    return answer == QMessageBox::Discard || save();
}

void FileCommands::noteRecent(const QString& path)
{
    const QFileInfo file(path);
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    recent.removeAll(file.absoluteFilePath());
    recent.prepend(file.absoluteFilePath());
    settings.setValue(recentKey, recent.mid(0, 10));
    settings.setValue(folderKey, file.absolutePath());
}

void FileCommands::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& path : QSettings().value(recentKey).toStringList()) {
        if (QFileInfo::exists(path))
            menu.addAction(withoutMnemonic(path), this, [this, path] { open(path); });
    }
    if (menu.isEmpty())
        menu.addAction(tr("No recent reports"))->setEnabled(false);
}

} // namespace layerbench
