/// Runs `layerbench gpu-check`, and shows its summary as it grows.
#pragma once

#include "app/window/widgets/widgets.h"

#include <QDialog>
#include <QPlainTextEdit>
#include <QProcess>

class QPushButton;

namespace layerbench {

class GpuCheckDialog : public QDialog
{
    Q_OBJECT

public:
    /// The check starts at once, with the program in `folder`, and writes to `target`.
    GpuCheckDialog(const QString& folder, QString target, QWidget* parent);
    ~GpuCheckDialog() override;

private:
    void showOutput();
    void showEnd();

    QString m_target;
    QProcess m_process;
    QPlainTextEdit* m_summary = new QPlainTextEdit;
    QLabel* m_state = plainLabel(tr("Checking. This takes up to nine minutes."));
    QPushButton* m_stop = nullptr;
};

/// Asks where to write the file, and returns when the user closes the dialog.
void checkGpuFrom(QWidget* parent, const QString& folder);

} // namespace layerbench
