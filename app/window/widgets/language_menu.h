/// Lets the user choose the window's language.
#pragma once

#include <QMenu>

namespace layerbench {

class LanguageMenu : public QMenu
{
    Q_OBJECT

public:
    explicit LanguageMenu(QWidget* parent);

signals:
    /// The user wants the new language now.
    void restartRequested();

private:
    void choose(const QString& code);

    QString m_spoken;
};

} // namespace layerbench
