#include "app/window/dialogs/gpu_check_dialog.h"

#include "app/models/preferences.h"
#include "app/window/dialogs/file_dialogs.h"

#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QPushButton>

namespace layerbench {

GpuCheckDialog::GpuCheckDialog(const QString& folder, QString target, QWidget* parent)
    : QDialog(parent), m_target(std::move(target))
{
    setWindowTitle(tr("GPU Check"));
    resize(820, 520);
    m_summary->setReadOnly(true);
    m_summary->setAccessibleName(tr("Summary"));
    m_summary->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    m_state->setObjectName("gpuCheckState");
    m_state->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_stop = buttons->addButton(tr("&Stop"), QDialogButtonBox::ActionRole);
    m_stop->setAutoDefault(false);
    columnOf(this, {m_summary, m_state, buttons});

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_stop, &QPushButton::clicked, &m_process, &QProcess::terminate);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &GpuCheckDialog::showOutput);
    connect(&m_process, &QProcess::finished, this, &GpuCheckDialog::showEnd);
    QStringList arguments{"gpu-check", "--output", m_target};
    for (const QString& interpreter : Preferences::load().interpreters)
        arguments << "--python" << interpreter;
    m_process.start(folder + "/layerbench", arguments);
    if (!m_process.waitForStarted()) {
        m_stop->setEnabled(false);
        m_state->setText(m_process.errorString());
    }
}

GpuCheckDialog::~GpuCheckDialog()
{
    m_process.disconnect(this);
    m_process.terminate();
    m_process.waitForFinished();
}

void GpuCheckDialog::showOutput()
{
    while (m_process.canReadLine())
        m_summary->appendPlainText(QString::fromUtf8(m_process.readLine()).chopped(1));
}

void GpuCheckDialog::showEnd()
{
    showOutput();
    m_stop->setEnabled(false);
    const bool isRefused = m_process.exitStatus() == QProcess::NormalExit && m_process.exitCode() == 2;
    m_state->setText(isRefused ? QString::fromUtf8(m_process.readAllStandardError()).trimmed()
                               : tr("For a bug report: %1").arg(m_target));
}

void checkGpuFrom(QWidget* parent, const QString& folder)
{
    const QString target = askForTarget(parent, GpuCheckDialog::tr("Save the GPU Check"),
                                        GpuCheckDialog::tr("Zip files"), "zip", "gpu-check");
    if (!target.isEmpty())
        GpuCheckDialog(folder, target, parent).exec();
}

} // namespace layerbench
