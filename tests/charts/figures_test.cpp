/// Charts that answer at a glance, and figures that are dressed for a paper.
#include "app/export/export.h"
#include "app/export/html_report.h"
#include "tests/charts/drawing_checks.h"
#include "tests/charts/example_reports.h"
#include "tests/history/nights.h"
#include "tests/report/made_up_results.h"

#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// oneDNN takes 100 ns on both cases, and Eigen a quarter of that and `slowest`.
Report twoRaces(double slowest = 400)
{
    return {.results = {timedAt("onednn", 100, "A@1"), timedAt("eigen", 25, "A@1"), timedAt("onednn", 100, "B@1"),
                        timedAt("eigen", slowest, "B@1")}};
}

/// One that the kind has something to draw of.
Report reportFor(const ChartKind& kind, ExampleSize size)
{
    if (&kind == &breakdownChart)
        return modelWithLayers();
    Report report = withRoofs(inRounds(exampleReport(size), 4));
    if (&kind == &historyChart)
        return combined(nightsOf(report, 12, 6));
    for (std::size_t index = 0; kind.axes && index < report.results.size(); ++index) {
        report.results[index].layer = "Dense";
        report.results[index].caseText = Message("Dense(units=8)@%1x8").arg(1 + index / size.contenders);
    }
    return report;
}

/// The share of the figure that lies below its legend.
double plotShareOf(const Drawing& drawing)
{
    double top = drawing.plot.top();
    if (!drawing.hasValueAxis) {
        for (const Bar& key : drawing.surround.bars)
            top = std::min(top, key.box.bottom() + 2);
    }
    return (drawing.size.height() - top - 2) * (drawing.size.width() - 4) /
           (drawing.size.height() * drawing.size.width());
}

const Text& textOf(const Drawing& drawing, const QString& text)
{
    const std::vector<Text>& texts = drawing.surround.texts;
    return texts.at(std::ranges::find(texts, text, &Text::text) - texts.begin());
}

} // namespace

class FiguresTest : public QObject
{
    Q_OBJECT

private slots:
    void aSwarmJoinsThePointsOfEachCase()
    {
        const Drawing drawing = draw(chartOf(twoRaces()));
        std::map<std::size_t, QPointF> places;
        for (const Dot& dot : drawing.content.dots)
            places[*dot.result] = dot.center;
        QCOMPARE(drawing.content.guides.size(), 2U);
        QCOMPARE(drawing.content.guides[0].line, QLineF(places[0], places[1]));
        QCOMPARE(drawing.content.guides[1].line, QLineF(places[2], places[3]));

        Report failed = twoRaces();
        failed.results[3].status = Status::Wrong;
        QCOMPARE(draw(chartOf(failed)).content.guides.size(), 1U);
    }

    void rivalsStandSideBySideAndTheWinnerIsMarked()
    {
        for (const char* kind : {"bar", "box"}) {
            const Drawing drawing = draw(chartOf(twoRaces(), {kind}));
            QCOMPARE(drawing.results(), (std::vector<std::size_t>{0, 1, 2, 3}));
            QCOMPARE(allText(drawing).count(QRegularExpression("★\\d")), 2);
            QVERIFY(allText(drawing).contains("★25.0 ns") && allText(drawing).contains("★100 ns"));
        }
    }

    void eightCasesOfEightContendersAreInViewAtOnce()
    {
        Report report;
        for (const char* layer : {"Dense", "LayerNormalization", "A", "B", "C", "D", "E", "F"}) {
            for (int rival = 1; rival <= 8; ++rival)
                report.results.push_back(timedAt(Message("b%1").arg(rival), 100 * rival, Message("%1@1").arg(layer)));
        }
        report.results[2].status = report.results[3].status = Status::Wrong;
        QFont font;
        font.setPixelSize(12);
        for (const char* kind : {"bar", "box"}) {
            const Drawing drawing = drawChart(chartOf(report, {kind}), {QSizeF(980, 286), Theme::paper(), font});
            QCOMPARE(drawing.overflow, 0);
            QCOMPARE(drawing.results().size(), 64U);
            QCOMPARE(std::ranges::count(drawing.content.texts, QString("★"), &Text::text), 8);
            QCOMPARE(misplacedText(drawing), QString());
        }
    }

    void ratioBarsStartAtOne()
    {
        const Drawing drawing = draw(chartOf(twoRaces(), {.kind = "bar", .measure = Measure::SpeedUp}));
        const double one = drawing.scale.pixel(1);
        const QRectF faster = drawing.content.bars.at(1).box;
        const QRectF slower = drawing.content.bars.at(3).box;
        QCOMPARE(faster.bottom(), one);
        QCOMPARE(slower.top(), one);
        QCOMPARE(faster.height(), slower.height());
    }

    void onALogAxisDotsTakeThePlaceOfBars()
    {
        const Drawing drawing = draw(chartOf(twoRaces(1e5), {"bar"}));
        QVERIFY(drawing.scale.logarithmic && drawing.content.bars.empty());
        QCOMPARE(drawing.content.dots.size(), 4U);
    }

    void barsAreFlatUnlessForPrintAndStillDiffer()
    {
        const Report report = exampleReport({.cases = 1, .contenders = 8});
        std::set<QRgb> colors;
        for (const Bar& bar : draw(chartOf(report, {"bar"})).content.bars) {
            QCOMPARE(bar.look.motif, 0);
            colors.insert(bar.look.color.rgb());
        }
        QCOMPARE(colors.size(), 8U);
        const Drawing print = draw(chartOf(report, {.kind = "bar", .style = {.hasPatterns = true}}));
        QVERIFY(print.content.bars.at(1).look.motif != 0);
    }

    void aRooflineNamesItsPoints()
    {
        const QString text = allText(draw(chartOf(withRoofs(exampleReport({.cases = 3})), {"roofline"})));
        for (const char* name : {"Conv2D 64", "MultiHeadAttention 12", "MatMul"})
            QVERIFY2(text.contains(name), name);
    }

    void inSharesAFastBackendIsAsLongAsASlowOne()
    {
        const Drawing drawing = draw(chartOf(modelWithLayers(), {.kind = "breakdown", .showsShares = true}));
        QCOMPARE(drawing.targets.size(), 4U);
        for (const std::size_t last : {1, 3})
            QCOMPARE(drawing.targets[last].box.right(), drawing.plot.right());
    }

    void noLabelIsClippedOrOverlapped_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<int>("cases");
        QTest::addColumn<int>("contenders");
        for (const ChartKind* kind : chartKinds) {
            for (const int cases : {1, 8, 200}) {
                for (const int contenders : {2, 8})
                    QTest::addRow("%s %d %d", kind->name, cases, contenders) << kind->name << cases << contenders;
            }
        }
    }

    void noLabelIsClippedOrOverlapped()
    {
        QFETCH(QString, kind);
        QFETCH(int, cases);
        QFETCH(int, contenders);
        const Report report = reportFor(chartKindNamed(kind.toStdString()), {cases, contenders});
        ChartOptions options{kind.toStdString()};
        QFont font;
        font.setPixelSize(13);
        // As in a window of 1280x720, without and with the details.
        for (const QSizeF size : {QSizeF(970, 270), QSizeF(520, 270)})
            QCOMPARE(misplacedText(drawChart(chartOf(report, options), {size, Theme::paper(), font})), QString());

        options.style = {.isBare = true};
        const Drawing bare = exportDrawing(chartOf(report, options), sizeOf(ExportPreset::Column));
        QCOMPARE(misplacedText(bare), QString());
        if (!bare.plot.isEmpty())
            QCOMPARE_GE(plotShareOf(bare), 0.75);

        options.style.xLabel = options.style.yLabel = QString("A title that goes on and on. ").repeated(3);
        QCOMPARE(misplacedText(exportDrawing(chartOf(report, options), sizeOf(ExportPreset::Column))), QString());
    }

    void aBareFigureOffersItsWordsAsACaption()
    {
        const Drawing drawing = draw(chartOf(exampleReport({.cases = 2}), {.style = {.isBare = true}}), true);
        for (const char* part : {"by backend", "Lower is better", "Each point", "Example CPU", "@8x56x56x64"})
            QVERIFY2(drawing.caption.contains(part) && !allText(drawing).contains(part), part);
    }

    void ownTitlesStandUnderAndBesideThePlot()
    {
        for (const char* kind : {"swarm", "bar", "samples", "speedup", "heatmap"}) {
            const Drawing drawing =
                draw(chartOf(twoRaces(), {.kind = kind, .style = {.xLabel = "<b>x", .yLabel = "y%1"}}), true);
            QCOMPARE_GE(textOf(drawing, "<b>x").box.top(), drawing.plot.bottom());
            QCOMPARE_LE(textOf(drawing, "y%1").box.right(), drawing.plot.left());
        }
    }

    void aNewNameStandsEverywhereAndOnlyForItsOwner()
    {
        Report report = twoRaces();
        report.results[1].contender.mode = report.results[3].contender.mode = "eager";
        for (const char* kind : {"swarm", "bar", "box", "samples", "speedup", "heatmap"}) {
            const FigureStyle style{.renames = {{"oneDNN", "Ours"}, {"Eig", "no"}, {"A", "First"}}};
            const QString text = allText(draw(chartOf(report, {.kind = kind, .style = style}), true));
            QVERIFY2(text.contains("Ours (graph)") && text.contains("Eigen (eager)") && !text.contains("oneDNN"), kind);
            QVERIFY2(text.contains("First") || kind == std::string("samples") || kind == std::string("swarm"), kind);
        }
    }

    void thePageGivesTheAnswerFirstAndTheParticularsLast()
    {
        const Report report = modelWithLayers();
        ExportSubject subject{report, report.allIndices()};
        subject.options.kind = kindForPage(subject);
        QCOMPARE(subject.options.kind, "bar");
        const QString page = exported(subject, ExportFormat::Html, {});
        qsizetype place = 0;
        for (const char* part : {"oneDNN is 20.0× as fast", "<svg", "★ 1.00 ms", "Where the time goes", "<svg",
                                 "<td>head</td>", "Particulars", "Method"}) {
            place = page.indexOf(QString::fromUtf8(part), place + 1);
            QVERIFY2(place > 0, part);
        }
        QCOMPARE(page.count("<svg"), 2);
        QVERIFY(!page.contains("1000000"));
    }
};

QTEST_MAIN(FiguresTest)
#include "figures_test.moc"
