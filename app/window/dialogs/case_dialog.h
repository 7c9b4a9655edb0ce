/// Asks for a case or a sweep, and says while the user types what it makes of the text.
#pragma once

#include "core/catalog/sweep.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace layerbench {

class CaseDialog : public QDialog
{
    Q_OBJECT

public:
    /// Nothing when the user cancels.
    static std::optional<Sweep> ask(const QString& title, const QString& text, QWidget* parent,
                                    const Models& known = {});

private:
    CaseDialog(const QString& text, QWidget* parent, Models known);
    void interpret();
    void acceptIfLegal();

    Models m_known;
    QLineEdit* m_text;
    QLabel* m_meaning;
    QLabel* m_arguments;
    QPushButton* m_acceptButton = nullptr;
    std::optional<Sweep> m_sweep;
};

} // namespace layerbench
