/// Works the main window as a user would, with real workers and a home of its own.
#pragma once

#include "app/charts/view/chart_view.h"
#include "app/jobs/latest_job.h"
#include "app/window/main_window.h"
#include "app/window/pages/results_page.h"
#include "tests/support/programs.h"

#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QFileInfo>
#include <QLineEdit>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <QToolBar>

namespace layerbench::testing {

/// While it lives, the program's settings, journals and caches are those of a first start.
class FreshHome : public QTemporaryDir
{
public:
    FreshHome()
    {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path());
        qputenv("XDG_DATA_HOME", path().toUtf8());
        qputenv("XDG_CACHE_HOME", path().toUtf8());
    }
};

/// Calls `cause`, and `answer` on the dialog that it opens.
template <typename Dialog = QDialog>
void withDialog(const std::function<void()>& cause, const std::function<void(Dialog&)>& answer)
{
    bool wasShown = false;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            watch.stop();
            wasShown = true;
            answer(*dialog);
        }
    });
    watch.start(5);
    cause();
    QTRY_VERIFY(wasShown);
}

inline void chooseFile(const QString& path, const std::function<void()>& cause)
{
    withDialog<QFileDialog>(cause, [&](QFileDialog& dialog) {
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

class WindowDriver
{
public:
    WindowDriver() : window(QFileInfo(programPath()).path())
    {
        window.resize(1280, 690);
        window.show();
        QVERIFY(QTest::qWaitForWindowExposed(&window));
        QTRY_VERIFY_WITH_TIMEOUT(window.findChild<QWidget*>("eigen"), 60'000);
        QCoreApplication::processEvents();
    }

    template <typename Type>
    Type& find(const QString& name = {}) const
    {
        Type* found = name.isEmpty() ? window.findChild<Type*>() : window.findChild<Type*>(name);
        if (!found)
            qFatal("The window has no '%s'.", qPrintable(name));
        return *found;
    }

    QAction& action(const QString& name) const { return find<QAction>(name); }
    ChartView& chart() const { return *find<ResultsPage>().findChild<ChartView*>(); }
    bool isRunning() const { return action("stop").isEnabled(); }

    void press(const QString& tool) const
    {
        QTRY_VERIFY(action(tool).isEnabled());
        QTest::mouseClick(find<QToolBar>().widgetForAction(&action(tool)), Qt::LeftButton);
    }

    /// Unlike QTest's waiting, this sleeps until there is an event, as the program does.
    static bool waitUntil(const std::function<bool()>& isDone)
    {
        QTimer deadline;
        deadline.setSingleShot(true);
        deadline.start(std::chrono::minutes(5));
        while (!isDone() && deadline.isActive())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        return isDone();
    }

    /// Until Python has answered, whatever it has of the frameworks.
    bool waitForSearch() const
    {
        return waitUntil([this] { return !find<QWidget>("tensorflow").toolTip().contains("Looking for"); });
    }

    bool waitForPoints() const
    {
        const auto hasValues = [](const Entry& entry) { return entry.values.has_value(); };
        return waitUntil([&] { return std::ranges::any_of(chart().data().entries, hasValues); });
    }
    /// Until all that was left to the background is in view.
    static void settle()
    {
        for (int quiet = 0; quiet < 3; quiet = LatestJob::areAllDone() ? quiet + 1 : 0)
            QTest::qWait(2);
    }

    bool waitForEnd() const
    {
        return waitUntil([this] { return !isRunning(); });
    }

    MainWindow window;
};

} // namespace layerbench::testing
