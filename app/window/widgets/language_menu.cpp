#include "app/window/widgets/language_menu.h"

#include "app/startup/languages.h"

#include <QActionGroup>
#include <QMessageBox>
#include <QPushButton>

namespace layerbench {

LanguageMenu::LanguageMenu(QWidget* parent) : QMenu(tr("&Language"), parent), m_spoken(windowLanguage())
{
    setObjectName("language");
    auto* group = new QActionGroup(this);
    const auto offer = [&](const QString& title, const QString& code) {
        QAction* action = group->addAction(title);
        action->setCheckable(true);
        action->setChecked(code == chosenLanguage());
        connect(action, &QAction::triggered, this, [this, code] { choose(code); });
        addAction(action);
    };
    offer(tr("As the &System"), {});
    addSeparator();
    for (const Language& language : languages)
        offer(language.ownName, language.code);
    addSeparator();
    addAction(tr("The translations are machine-made"))->setEnabled(false);
}

void LanguageMenu::choose(const QString& code)
{
    chooseLanguage(code);
    if (windowLanguage() == m_spoken)
        return;
    // The question is in the new language, since the user may not read the old one.
    installLanguage(windowLanguage());
    QMessageBox box(QMessageBox::Question, tr("Language"), tr("The language changes when LayerBench starts again."),
                    QMessageBox::NoButton, parentWidget());
    const QPushButton* restart = box.addButton(tr("&Restart Now"), QMessageBox::AcceptRole);
    box.addButton(tr("&Later"), QMessageBox::RejectRole);
    installLanguage(m_spoken);
    box.exec();
    if (box.clickedButton() == restart)
        emit restartRequested();
}

} // namespace layerbench
