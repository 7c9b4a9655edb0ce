#include "app/window/preferences_dialog.h"

#include "app/models/preferences.h"
#include "app/window/widgets.h"
#include "core/run/topology.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace layerbench {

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
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Time limit"), time);
    form->addRow({}, noteLabel(tr("For one backend's round of one case.")));
    form->addRow(tr("&Memory limit"), memory);
    form->addRow({}, noteLabel(tr("A case that needs more is refused before it starts.")));
    form->addRow(tr("&CPUs"), cpus);
    form->addRow({}, noteLabel(tr("Threads are pinned to these, in this order.")));
    form->addRow(asks);
    form->addRow(buttons);
    setMinimumWidth(70 * fontMetrics().averageCharWidth());

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
        const QString list = cpus->text().trimmed();
        if (!list.isEmpty() && !attempt(this, [&] { parseCpuList(list.toStdString()); }))
            return;
        Preferences{time->value(), memory->value(), list, asks->isChecked()}.save();
        accept();
    });
}

} // namespace layerbench
