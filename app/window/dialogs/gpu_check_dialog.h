/// Runs `layerbench gpu-check`, and shows its summary as it grows.
#pragma once

#include <QDialog>
#include <QProcess>

class QLabel;
class QPlainTextEdit;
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
    QPlainTextEdit* m_summary;
    QLabel* m_state;
    QPushButton* m_stop = nullptr;
};

/// Asks where to write the file, and returns when the user closes the dialog.
void checkGpuFrom(QWidget* parent, const QString& folder);

} // namespace layerbench
