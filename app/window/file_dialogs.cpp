#include "app/window/file_dialogs.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QSettings>

namespace layerbench {
namespace {

constexpr auto folderKey = "files/folder";

QString lastFolder()
{
    const QDir folder(QSettings().value(folderKey).toString());
    return folder.exists() ? folder.absolutePath() : QDir::currentPath();
}

QStringList choiceIn(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().empty())
        return {};
    QSettings().setValue(folderKey, QFileInfo(dialog.selectedFiles().front()).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QStringList askForReports(QWidget* parent)
{
    QFileDialog dialog(
        parent, QCoreApplication::translate("Files", "Open Reports"), lastFolder(),
        QCoreApplication::translate("Files", "Reports (*.json *.jsonl *.journal *.txt *.log);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return choiceIn(dialog);
}

QString askForSuite(QWidget* parent)
{
    QFileDialog dialog(parent, QCoreApplication::translate("Files", "Open Suite"), lastFolder(),
                       QCoreApplication::translate("Files", "Suites (*.json);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return choiceIn(dialog).value(0);
}

QString askForModel(QWidget* parent)
{
    QFileDialog dialog(parent, QCoreApplication::translate("Files", "Add Model"), lastFolder(),
                       QCoreApplication::translate("Files", "Keras models (*.keras *.json);;All files (*)"));
    dialog.setFileMode(QFileDialog::ExistingFile);
    return choiceIn(dialog).value(0);
}

QString askForArtifactFolder(QWidget* parent)
{
    QFileDialog dialog(parent, QCoreApplication::translate("Files", "Export Artifacts of the Selection"), lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
    return choiceIn(dialog).value(0);
}

QStringList askForFolder(QWidget* parent)
{
    QFileDialog dialog(parent, QCoreApplication::translate("Files", "Open Folder"), lastFolder());
    dialog.setFileMode(QFileDialog::Directory);
    return choiceIn(dialog);
}

QString askForTarget(QWidget* parent, const QString& title, const QString& kind, const QString& suffix,
                     const QString& stem)
{
    QFileDialog dialog(parent, title, lastFolder(), kind + " (*." + suffix + u')');
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QString(stem).replace(u'/', u'-') + u'.' + suffix);
    return choiceIn(dialog).value(0);
}

} // namespace layerbench
