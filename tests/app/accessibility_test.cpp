/// The window in each language: it fits a small screen, its controls have names, and the keyboard reaches them.
#include "app/startup/application.h"
#include "app/startup/languages.h"
#include "app/window/commands/notices.h"
#include "tests/app/window_driver.h"

#include <QAbstractButton>
#include <QAbstractSpinBox>
#include <QAccessible>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

bool isControl(const QWidget* widget)
{
    const QWidget* parent = widget->parentWidget();
    const bool isPart = qobject_cast<const QComboBox*>(parent) || qobject_cast<const QAbstractSpinBox*>(parent) ||
                        widget->inherits("QTabBar") || parent->inherits("QTabBar");
    return widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy() && !isPart;
}

bool hasName(QWidget* control)
{
    QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(control);
    // A combo box gives its value as its name, so it needs a label.
    if (qobject_cast<QComboBox*>(control)) {
        return !control->accessibleName().isEmpty() ||
               std::ranges::count(control->window()->findChildren<QLabel*>(), control, &QLabel::buddy) > 0;
    }
    return !accessible->text(QAccessible::Name).isEmpty();
}

QStringList sharedMnemonics(const QStringList& texts)
{
    QStringList faults;
    std::set<QKeySequence> taken;
    for (const QString& text : texts) {
        const QKeySequence key = QKeySequence::mnemonic(text);
        if (!key.isEmpty() && !taken.insert(key).second)
            faults << text + " shares its letter";
    }
    return faults;
}

QStringList entriesOf(const QWidget& menu)
{
    QStringList texts;
    for (const QAction* action : menu.actions())
        texts << action->text();
    return texts;
}

/// The texts that compete for Alt and a letter.
QStringList captionsOf(const QWidget& window)
{
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->window() != &window || !widget->isVisible())
            continue;
        if (const auto* label = qobject_cast<const QLabel*>(widget); label && label->buddy())
            texts << label->text();
        else if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
            texts << button->text();
        else if (qobject_cast<const QMenuBar*>(widget))
            texts << entriesOf(*widget);
    }
    return texts;
}

/// A notice can lie above any view.
QList<QStringList> answersOfNotices()
{
    const auto answer = [](const char* text) { return Notices::tr(text); };
    return {{answer("Show &Why"), answer("Re&try"), answer("&Dismiss")},
            {answer("Resume Ru&n"), answer("&Dismiss")},
            {answer("Recover Ru&n"), answer("&Discard"), answer("La&ter")}};
}

QStringList faultsOf(const QWidget& window)
{
    QStringList faults = sharedMnemonics(captionsOf(window));
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (widget->window() == &window && isControl(widget) && !hasName(widget)) {
            faults << QString("%1 '%2' in %3 has no name")
                          .arg(widget->metaObject()->className(), widget->objectName(),
                               widget->parent()->metaObject()->className());
        }
    }
    if (const QSize least = window.minimumSizeHint(); least.width() > 1280 || least.height() > 690)
        faults
            << QString("%1 needs %2x%3").arg(window.metaObject()->className()).arg(least.width()).arg(least.height());
    return faults;
}

} // namespace

class AccessibilityTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpApplication(); }

    void everyViewAndDialogCanBeUsed_data()
    {
        QTest::addColumn<QString>("language");
        for (const Language& language : languages)
            QTest::newRow(language.code) << language.code;
    }
    void everyViewAndDialogCanBeUsed()
    {
        QFETCH(QString, language);
        installLanguage(language);
        const FreshHome home;
        const WindowDriver driver;
        QStringList faults = faultsOf(driver.window);
        for (const QMenu* menu : driver.window.findChildren<QMenu*>())
            faults << sharedMnemonics(entriesOf(*menu));

        driver.action("openExamples").trigger();
        QVERIFY(driver.waitForPoints());
        for (const char* view : {"showComparison", "showCoverage", "showBreakdown", "showHistory", "showResults"}) {
            driver.action(view).trigger();
            QCoreApplication::processEvents();
            faults << faultsOf(driver.window);
            for (const QStringList& answers : answersOfNotices())
                faults << sharedMnemonics(captionsOf(driver.window) + answers);
        }
        for (const char* command : {"export", "preferences", "addCase", "addFunction"}) {
            withDialog<QDialog>([&] { driver.action(command).trigger(); },
                                [&](QDialog& dialog) {
                                    faults << faultsOf(dialog);
                                    dialog.reject();
                                });
        }
        faults.removeDuplicates();
        QVERIFY2(faults.empty(), qPrintable(faults.join(u'\n')));
    }
};

QTEST_MAIN(AccessibilityTest)
#include "accessibility_test.moc"
