/// Asks for a Python function and the values of its parameters, and says how many cases they make.
#pragma once

#include "core/workers/user_file.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace layerbench {

class FunctionDialog : public QDialog
{
    Q_OBJECT

public:
    /// Nothing when the user cancels.
    static std::optional<FileSweep> ask(const QString& title, const FileSweep& start, QWidget* parent);

private:
    FunctionDialog(const FileSweep& start, QWidget* parent);
    void browse();
    void offerFunctions();
    void interpret();

    QLineEdit* m_file;
    QComboBox* m_name;
    QPlainTextEdit* m_parameters;
    QLabel* m_meaning;
    QPushButton* m_acceptButton = nullptr;
    std::optional<FileSweep> m_sweep;
};

} // namespace layerbench
