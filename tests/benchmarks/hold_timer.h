/// How long the window's thread is held by what a user does.
#pragma once

#include "tests/app/window_driver.h"
#include "tests/benchmarks/figures.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTreeView>

namespace layerbench::testing {

/// Times the gaps between the beats of a timer, which fires whenever the window's thread is free.
class HoldTimer
{
public:
    explicit HoldTimer(Figures& figures) : m_figures(figures)
    {
        m_heart.setTimerType(Qt::PreciseTimer);
        QObject::connect(&m_heart, &QTimer::timeout,
                         [this] { m_longest = std::max(m_longest, m_sinceBeat.restart()); });
    }

    /// From the input until all that follows from it has been painted.
    void time(const std::string& name, const std::function<void()>& input)
    {
        QElapsedTimer whole;
        whole.start();
        m_longest = 0;
        m_sinceBeat.start();
        m_heart.start(1);
        input();
        WindowDriver::settle();
        m_heart.stop();
        m_figures.expect(Message("%1 (done after %2 ms), ms").arg(name, whole.elapsed()),
                         static_cast<double>(m_longest), 0, 100);
    }

    void type(const std::string& name, QWidget& field, const QString& keys)
    {
        time(name, [&] {
            for (const QChar key : keys) {
                key == u'\b' ? QTest::keyClick(&field, Qt::Key_Backspace) : QTest::keyClicks(&field, key);
                QTest::qWait(150);
            }
        });
    }

    void click(const std::string& name, QWidget& widget, QPoint place = {})
    {
        time(name, [&] { QTest::mouseClick(&widget, Qt::LeftButton, {}, place); });
    }

    void useTable(const std::string& name, QTreeView& table, int sortedColumn)
    {
        click(name + ": select", *table.viewport(), {40, 30});
        time(name + ": go to the end", [&] { QTest::keyClick(&table, Qt::Key_End); });
        const QPoint heading(table.header()->sectionViewportPosition(sortedColumn) + 20, 8);
        click(name + ": sort", *table.header()->viewport(), heading);
        time(name + ": select all", [&] { QTest::keyClick(&table, Qt::Key_A, Qt::ControlModifier); });
        time(name + ": copy all", [&] { QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier); });
        click(name + ": sort with all selected", *table.header()->viewport(), heading);
        click(name + ": select one again", *table.viewport(), {40, 30});
    }

    /// Each entry in turn, and then the first again.
    void choose(const std::string& name, QComboBox& box, int count)
    {
        for (int step = 1; step <= count; ++step)
            time(name + ": " + box.itemText(step % count).toStdString(), [&] { box.setCurrentIndex(step % count); });
    }

private:
    Figures& m_figures;
    QTimer m_heart;
    QElapsedTimer m_sinceBeat;
    qint64 m_longest = 0;
};

} // namespace layerbench::testing
