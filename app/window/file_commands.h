/// Opening, saving and exporting, with their dialogs, and the question that guards unsaved results.
#pragma once

#include "app/models/document.h"
#include "app/models/runner.h"

class QMenu;

namespace layerbench {

struct Actions;
struct ChartData;

class FileCommands : public QObject
{
    Q_OBJECT

public:
    enum class Threat { Closing, NewRun };

    FileCommands(Document& document, Runner& runner, const Actions& actions, QWidget& window);

    bool open(const QString& path);
    void exportChart(const ChartData& data);

    /// Offers to save what is unsaved, and ends a run that is going. False when the user would rather keep things.
    bool mayReplaceReport(Threat threat = Threat::Closing);

signals:
    void succeeded(const QString& message);

private:
    void askAndOpen();
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    /// Each filter names one suffix, which a name without any gets. Empty when the user cancels.
    QString askForTarget(const QString& title, const QStringList& filters, const QString& name);
    QString proposedName() const;
    void noteRecent(const QString& path);
    void listRecent(QMenu& menu);

    Document& m_document;
    Runner& m_runner;
    QWidget& m_window;
};

} // namespace layerbench
