/// The window in each language: it fits a small screen, its controls have names, and the keyboard reaches them.
#include "app/application.h"
#include "app/languages.h"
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

QStringList faultsOf(const QWidget& window)
{
    QStringList faults;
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

QStringList sharedMnemonics(const QWidget& menu)
{
    QStringList faults;
    std::set<QKeySequence> taken;
    for (const QAction* action : menu.actions()) {
        const QKeySequence key = QKeySequence::mnemonic(action->text());
        if (!key.isEmpty() && !taken.insert(key).second)
            faults << action->text() + " shares its letter";
    }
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
        QStringList faults = faultsOf(driver.window) + sharedMnemonics(*driver.window.menuBar());
        for (const QMenu* menu : driver.window.findChildren<QMenu*>())
            faults << sharedMnemonics(*menu);

        driver.action("openExamples").trigger();
        QVERIFY(driver.waitForPoints());
        for (const char* view : {"showComparison", "showCoverage", "showBreakdown", "showResults"}) {
            driver.action(view).trigger();
            QCoreApplication::processEvents();
            faults << faultsOf(driver.window);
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
