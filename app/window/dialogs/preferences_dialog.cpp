#include "app/window/dialogs/preferences_dialog.h"

#include "app/models/preferences.h"
#include "app/window/widgets/widgets.h"
#include "core/host/topology.h"
#include "core/workers/python.h"
#include "core/workers/runtime_builds.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>

namespace layerbench {
namespace {

/// No shell expands "~" here, and the next start may be in another folder.
QStringList pathsOf(const QPlainTextEdit& edit)
{
    QStringList paths = linesOf(edit);
    for (QString& path : paths) {
        if (path.startsWith("~/"))
            path.replace(0, 1, QDir::homePath());
        if (QFileInfo::exists(path))
            path = QFileInfo(path).absoluteFilePath();
    }
    return paths;
}

void validate(const Preferences& preferences)
{
    if (!preferences.cpus.isEmpty())
        parseCpuList(preferences.cpus.toStdString());
    std::ranges::for_each(preferences.interpreters, requireInterpreter);
    std::ranges::for_each(preferences.outsideWorkers, requireOutsideWorker);
    std::ranges::for_each(preferences.runtimeBuilds, findRuntimeLibrary);
}

} // namespace

PreferencesDialog::PreferencesDialog(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Settings"));
    const Preferences preferences = Preferences::load();
    auto* time = new QSpinBox;
    time->setRange(1, 86400);
    time->setSuffix(tr(" s"));
    time->setValue(preferences.timeLimitSeconds);
    auto* memory = new QDoubleSpinBox;
    memory->setRange(0, 65536);
    memory->setSuffix(tr(" GiB"));
    memory->setSpecialValueText(tr("80% of what is free"));
    memory->setValue(preferences.memoryLimitGibibytes);
    auto* cpus = new QLineEdit(preferences.cpus);
    cpus->setPlaceholderText(QString::fromStdString(cpuListText(ownTopology().cpus)));
    auto* asks = new QCheckBox(tr("&Ask before a new run replaces unsaved results"));
    asks->setChecked(preferences.asksBeforeNewRun);
    QPlainTextEdit* interpreters =
        linesEdit(preferences.interpreters, tr("The active environment, or that of packaging/dev keras"));
    interpreters->setObjectName("interpreters");
    QPlainTextEdit* workers = linesEdit(preferences.outsideWorkers, {});
    workers->setObjectName("outsideWorkers");
    QPlainTextEdit* builds = linesEdit(preferences.runtimeBuilds, {});
    builds->setObjectName("runtimeBuilds");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Time limit"), time);
    form->addRow({}, noteLabel(tr("For one backend's round of one case.")));
    form->addRow(tr("&Memory limit"), memory);
    form->addRow({}, noteLabel(tr("A case that needs more is refused before it starts.")));
    form->addRow(tr("&CPUs"), cpus);
    form->addRow({}, noteLabel(tr("Threads are pinned to these, in this order.")));
    form->addRow(tr("&Python"), interpreters);
    form->addRow(
        {},
        noteLabel(tr("Interpreters or environments with PyTorch or Keras, one per line. Several race each other.")));
    form->addRow(tr("ONNX &Runtime"), builds);
    form->addRow(
        {}, noteLabel(tr("Other builds of the library, or their folders, one per line. They race the built-in one.")));
    form->addRow(tr("Outside &workers"), workers);
    form->addRow({}, noteLabel(tr("Programs that speak the worker protocol, one per line. Each is a backend.")));
    form->addRow(asks);
    form->addRow(buttons);
    setMinimumWidth(90 * fontMetrics().averageCharWidth());

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
        const Preferences chosen{time->value(),          memory->value(),   cpus->text().trimmed(), asks->isChecked(),
                                 pathsOf(*interpreters), pathsOf(*workers), pathsOf(*builds)};
        if (!attempt(this, [&] { validate(chosen); }))
            return;
        chosen.save();
        accept();
    });
}

} // namespace layerbench
