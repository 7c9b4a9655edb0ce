/// The dialogs that ask for files. They start in the folder that was used last, and give nothing when cancelled.
#pragma once

#include <QStringList>

class QWidget;

namespace layerbench {

QStringList askForReports(QWidget* parent);
QString askForSuite(QWidget* parent);
QStringList askForModels(QWidget* parent);
QString askForArtifactFolder(QWidget* parent);
QStringList askForFolder(QWidget* parent);
/// A name without a suffix gets `suffix`.
QString askForTarget(QWidget* parent, const QString& title, const QString& kind, const QString& suffix,
                     const QString& stem);

} // namespace layerbench
