/// The chart widget, driven by mouse and keyboard.
#include "app/charts/layout/drawing.h"
#include "app/charts/view/chart_view.h"
#include "tests/charts/example_reports.h"
#include "tests/charts/mark_count.h"

#include <QHelpEvent>
#include <QMenu>
#include <QScrollBar>
#include <QSignalSpy>
#include <QTest>
#include <QToolButton>
#include <QToolTip>

using namespace layerbench;

class ChartViewTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_view = std::make_unique<ChartView>();
        m_view->resize(950, 350);
        m_view->setData(chartOf(m_report));
        m_view->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_view.get()));
    }

    void cleanup() { m_view.reset(); }

    void clickSelectsAndDoubleClickActivates()
    {
        const QSignalSpy clicked(m_view.get(), &ChartView::resultClicked);
        const QSignalSpy activated(m_view.get(), &ChartView::resultActivated);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, pointOf(2));
        QCOMPARE(clicked.size(), 1);
        QCOMPARE(clicked[0][0].toInt(), 2);
        QTest::mouseDClick(m_view.get(), Qt::LeftButton, {}, pointOf(1));
        QCOMPARE(activated.size(), 1);
        QCOMPARE(activated[0][0].toInt(), 1);
    }

    void hoverNamesCaseContenderAndFigures()
    {
        QHelpEvent event(QEvent::ToolTip, pointOf(1), m_view->mapToGlobal(pointOf(1)));
        QCoreApplication::sendEvent(m_view.get(), &event);
        for (const char* part : {"Dense@4", "Eigen", "2.00 µs"})
            QVERIFY2(QToolTip::text().contains(part), part);
    }

    void dragZoomsUntilTheButtonIsPressed()
    {
        QCOMPARE(markCount(*m_view), 4);
        drag(pointOf(2) - QPoint(40, 8), pointOf(3) + QPoint(0, 8));
        m_view->setData(chartOf(m_report));
        QCOMPARE(markCount(*m_view), 2);

        auto* reset = m_view->findChild<QToolButton*>();
        QVERIFY(reset->isVisible());
        reset->click();
        QCOMPARE(markCount(*m_view), 4);
        QVERIFY(!reset->isVisible());
    }

    void dragInARooflineZoomsBothAxes()
    {
        m_view->setData(chartOf(withRoofs(exampleReport({})), {.kind = "roofline"}));
        const int all = markCount(*m_view);
        const Drawing before = m_view->drawing();
        const QPoint from = pointOf(4) - QPoint(12, 12);
        const QPoint to = pointOf(4) + QPoint(12, 12);
        drag(from, to);
        QCOMPARE(m_view->drawing().across->range.low, before.across->value(from.x()));
        QCOMPARE(m_view->drawing().scale.range.low, before.scale.value(to.y()));

        const QSignalSpy clicked(m_view.get(), &ChartView::resultClicked);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, pointOf(4));
        QCOMPARE(clicked.at(0).at(0).toInt(), 4);
        QTest::keyClick(m_view.get(), Qt::Key_Escape);
        QCOMPARE(markCount(*m_view), all);
    }

    void levelDragPicksRoundsAndKeepsTheTimes()
    {
        m_view->setData(chartOf(inRounds(exampleReport({1, 2, 50}), 5), {.kind = "samples"}));
        const Drawing before = m_view->drawing();
        const int y = qRound(before.plot.center().y());
        drag({qRound(before.across->pixel(1)), y}, {qRound(before.across->pixel(2)), y + 2});
        QCOMPARE(markCount(*m_view), 20);
        QCOMPARE(m_view->drawing().scale.range.high, before.scale.range.high);

        for (int press = 0; press < 100; ++press)
            QTest::keyClick(m_view.get(), Qt::Key_Minus);
        QCOMPARE(m_view->drawing().across->range.high, 5.0);
    }

    void explanationCannotBeZoomed()
    {
        m_view->setData(chartOf(m_report, {.kind = "roofline"}));
        QTest::keyClick(m_view.get(), Qt::Key_Plus);
        QVERIFY(!m_view->isZoomed());
    }

    void zoomEndsWhenTheMeasureChanges()
    {
        QTest::keyClick(m_view.get(), Qt::Key_Plus);
        QVERIFY(m_view->isZoomed());
        m_view->setData(chartOf(m_report, {.measure = Measure::Throughput}));
        QCOMPARE(markCount(*m_view), 4);
    }

    void keyboardSelectsActivatesAndZooms()
    {
        const QSignalSpy activated(m_view.get(), &ChartView::resultActivated);
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Return})
            QTest::keyClick(m_view.get(), key);
        QCOMPARE(activated.size(), 1);
        QCOMPARE(activated[0][0].toInt(), 0); // the second point from the top of the first column

        for (int press = 0; press < 100; ++press)
            QTest::keyClick(m_view.get(), Qt::Key_Plus);
        QCOMPARE(markCount(*m_view), 1);
        QTest::keyClick(m_view.get(), Qt::Key_Escape);
        QCOMPARE(markCount(*m_view), 4);
    }

    void legendHidesASeriesThroughNewData()
    {
        QVERIFY(m_view->drawing().scale.logarithmic);
        const QPoint key = m_view->drawing().toggles.at(1).box.center().toPoint();
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, key);
        m_view->setData(chartOf(m_report));
        QCOMPARE(markCount(*m_view), 2);
        QVERIFY(m_view->hidden().contains("LSTM"));
        QVERIFY(!m_view->drawing().scale.logarithmic);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, key);
        QCOMPARE(markCount(*m_view), 4);
    }

    void contextMenuSwitchesSeries()
    {
        QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
        QCoreApplication::sendEvent(m_view.get(), &event);
        m_view->findChild<QMenu*>()->actions().constLast()->trigger();
        QCOMPARE(markCount(*m_view), 2);
    }

    void selectionScrollsIntoViewAndNewDataKeepsThePlace()
    {
        const ChartData bars = chartOf(exampleReport({60, 2, 3}), {.kind = "bar", .axis = fields::caseTitle});
        m_view->setData(bars);
        m_view->setSelectedResult(100);
        m_view->setData(bars);
        const QPoint bar = pointOf(100) - QPoint(0, m_view->findChild<QScrollBar*>()->value());
        QVERIFY(m_view->drawing().plot.contains(bar));

        const QSignalSpy clicked(m_view.get(), &ChartView::resultClicked);
        QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, bar);
        QCOMPARE(clicked.size(), 1);
        QCOMPARE(clicked[0][0].toInt(), 100);
    }

    void comparingChartsScrollAndGiveTheOtherSidesResult()
    {
        const Report report = twoSources(exampleReport({60, 2, 3}));
        for (const char* kind : {"speedup", "heatmap"}) {
            m_view->setData(chartOf(report, {.kind = kind}));
            m_view->setSelectedResult(std::nullopt);
            m_view->setSelectedResult(220);
            const int scrolled = m_view->findChild<QScrollBar*>()->value();
            QVERIFY(scrolled > 0);
            const QPoint mark = pointOf(220) - QPoint(0, scrolled);
            const QSignalSpy clicked(m_view.get(), &ChartView::resultClicked);
            QTest::mouseClick(m_view.get(), Qt::LeftButton, {}, mark);
            QCOMPARE(clicked.size(), 1);
            QCOMPARE(clicked[0][0].toInt(), 220);

            QHelpEvent event(QEvent::ToolTip, mark, m_view->mapToGlobal(mark));
            QCoreApplication::sendEvent(m_view.get(), &event);
            for (const char* part : {"oneDNN · laptop", "oneDNN · server", "Speed-up"})
                QVERIFY2(QToolTip::text().contains(part), part);
            QTest::keyClick(m_view.get(), Qt::Key_Plus);
            QCOMPARE(m_view->isZoomed(), std::string_view(kind) == "speedup");
        }
    }

    void wheelAndPageKeysScroll()
    {
        m_view->setData(chartOf(exampleReport({60, 2, 3}), {.kind = "bar"}));
        const auto* scrollBar = m_view->findChild<QScrollBar*>();
        QWheelEvent wheel({500, 200}, {}, {}, {0, -120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(m_view.get(), &wheel);
        const int afterWheel = scrollBar->value();
        QVERIFY(afterWheel > 0);
        QTest::keyClick(m_view.get(), Qt::Key_PageDown);
        QVERIFY(scrollBar->value() > afterWheel);
    }

    void backgroundFollowsThePalette()
    {
        QPalette dark;
        dark.setColor(QPalette::Base, QColor(30, 30, 30));
        dark.setColor(QPalette::Text, Qt::white);
        m_view->setPalette(dark);
        QCOMPARE(m_view->grab().toImage().pixelColor(4, 4), QColor(30, 30, 30));
    }

    void resizingLeavesNoOldGridBehind()
    {
        ChartView fresh;
        fresh.resize(700, 300);
        fresh.setData(chartOf(m_report));
        ChartView resized;
        resized.resize(950, 350);
        resized.setData(chartOf(m_report));
        resized.grab();
        resized.resize(fresh.size());
        QCOMPARE(resized.grab().toImage(), fresh.grab().toImage());
    }

    void emptyViewShowsItsPlaceholder()
    {
        m_view->setData(ChartData());
        const QImage blank = m_view->grab().toImage();
        m_view->setPlaceholder("Press Run");
        QCOMPARE(markCount(*m_view), 0);
        QVERIFY(m_view->grab().toImage() != blank);
    }

private:
    void drag(QPoint from, QPoint to)
    {
        QTest::mousePress(m_view.get(), Qt::LeftButton, {}, from);
        QTest::mouseMove(m_view.get(), to);
        QTest::mouseRelease(m_view.get(), Qt::LeftButton, {}, to);
    }

    QPoint pointOf(std::size_t result) const { return m_view->drawing().boxesOf(result).at(0).center().toPoint(); }

    Report m_report{.results = {timedResult("Dense@4", "onednn", {1e3}), timedResult("Dense@4", "eigen", {2e3}),
                                timedResult("LSTM@4", "onednn", {2e6}), timedResult("LSTM@4", "eigen", {1e6})}};
    std::unique_ptr<ChartView> m_view;
};

QTEST_MAIN(ChartViewTest)
#include "chart_view_test.moc"
