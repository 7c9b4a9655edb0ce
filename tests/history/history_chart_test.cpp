/// What the history chart draws, and where.
#include "app/charts/data/history_ticks.h"
#include "app/export/export.h"
#include "tests/charts/drawing_checks.h"
#include "tests/history/nights.h"

#include <QTest>
#include <QTextDocumentFragment>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

ExportSubject subjectOf(std::vector<Report> nights, const std::string& against = {})
{
    ExportSubject subject{combined(std::move(nights)), {}, {.kind = "history", .against = against}};
    subject.shown = subject.report.allIndices();
    return subject;
}

QString labelsOf(const std::vector<Tick>& ticks)
{
    QStringList labels;
    for (const Tick& tick : ticks)
        labels << tick.label;
    return labels.join(u' ');
}

} // namespace

class HistoryChartTest : public QObject
{
    Q_OBJECT

private slots:
    void aStepRisesAtItsReportAndIsNamed()
    {
        const Drawing drawing = draw(subjectOf(twentyNights()).chartData(), true);
        QCOMPARE(drawing.content.dots.size(), 40U);
        const auto riser = std::ranges::find(drawing.content.lines, std::optional<std::size_t>(20), &Line::result);
        QVERIFY(riser != drawing.content.lines.end());
        const auto dot = std::ranges::find(drawing.content.dots, riser->result, &Dot::result);
        QCOMPARE(riser->line.x1(), dot->center.x());
        QVERIFY(std::abs(drawing.scale.value(riser->line.y1()) - 1000) < 15);
        QVERIFY(std::abs(drawing.scale.value(riser->line.y2()) - 1500) < 20);
        QVERIFY(allText(drawing).contains("× slower"));
        QVERIFY(allText(drawing).contains("oneDNN version: 3.12 → 3.13"));
        QCOMPARE(misplacedText(drawing), QString());
    }

    void missingNightsLeaveAGapAndAWrongResultIsNoPoint()
    {
        std::vector<Report> nights = twentyNights();
        nights[8].results[0].status = Status::Wrong;
        nights.erase(nights.begin() + 2, nights.begin() + 5);
        const Drawing drawing = draw(subjectOf(nights).chartData());
        const std::vector<Dot>& dots = drawing.content.dots;
        QCOMPARE(dots.size(), 33U);
        QCOMPARE(std::lround((dots[2].center.x() - dots[1].center.x()) / (dots[1].center.x() - dots[0].center.x())), 4);
        QVERIFY(allText(drawing).contains("Not drawn: Wrong (1).") && allText(drawing).contains("Failure"));
    }

    void ofManyLinesThoseWithStepsAreDrawn()
    {
        Report model;
        for (int index = 0; index < 30; ++index)
            model.results.push_back(timedAt("onednn", 1000 * (1 + index), Message("L%1@1").arg(index)));
        std::vector<Report> nights = nightsOf(model, 20, 10);
        for (Report& night : std::span(nights).subspan(5))
            scaleTimes(night.results[25], 2);
        const ChartData data = subjectOf(nights).chartData();
        QCOMPARE(data.cases, QStringList({"L25@1", "L0@1"}));
        const QString text = allText(draw(data));
        QVERIFY2(text.contains("Drawn: 2 of 30 lines") && text.contains("relative to the start"), qPrintable(text));
    }

    void ticksAreRoundDatesOrTheTagsValues()
    {
        const auto day = [](int month, int dayOfMonth) {
            return static_cast<double>(QDate(1970, 1, 1).daysTo(QDate(2026, month, dayOfMonth)));
        };
        QCOMPARE(labelsOf(dateTicks({day(1, 20), day(12, 20)}, 4)), "2026-04 2026-07 2026-10");
        QCOMPARE(labelsOf(dateTicks({day(3, 1) - 0.1, day(3, 3) + 0.1}, 4)), "2026-03-01 2026-03-02 2026-03-03");
        QCOMPARE(labelsOf(dateTicks({day(3, 1) + 0.1, day(3, 1) + 0.6}, 3)), "03-01 06:00 03-01 12:00");
        QCOMPARE(labelsOf(nameTicks({"a", "b", "c", "d", "e"}, {0.5, 5.5}, 3)), "a c e");
        QVERIFY(allText(draw(subjectOf(twentyNights(), "release").chartData())).contains("v1.0 v1.2 v1.4"));
    }

    void usersTextStaysText()
    {
        const std::string markup = "<b>x</b>&amp;%1";
        std::vector<Report> nights = twentyNights("A" + markup);
        for (Report& night : nights) {
            night.tags[markup] = night.tags.at("release");
            night.backends["onednn"]["version"] += markup;
        }
        const ExportSubject subject = subjectOf(nights, markup);
        const ChartData data = subject.chartData();
        const QString tooltip = QTextDocumentFragment::fromHtml(tooltipText(data, data.entries[10], {})).toPlainText();
        QCOMPARE(tooltip.count(QString::fromStdString(markup)), 4);
        for (const ExportFormat format : {ExportFormat::Svg, ExportFormat::Html}) {
            const QByteArray bytes = exported(subject, format, sizeOf(ExportPreset::Page));
            QVERIFY(bytes.contains("&lt;b&gt;x") && !bytes.contains("<b>x"));
        }
    }

    void reportsWithoutDatesGetAnExplanation()
    {
        const Report undated{.results = {timedAt("eigen", 1)}};
        QVERIFY(allText(draw(subjectOf({undated}).chartData())).contains("A history needs"));
    }
};

QTEST_MAIN(HistoryChartTest)
#include "history_chart_test.moc"
