/// Exports at a chosen size. Set LAYERBENCH_CHART_FOLDER to get the charts of the overlap test as files, to look at.
#include "app/charts/data/chart_wording.h"
#include "app/export/export.h"
#include "tests/charts/drawing_checks.h"
#include "tests/charts/example_reports.h"

#include <QRegularExpression>
#include <QTest>
#include <QTextDocumentFragment>
#include <QXmlStreamReader>

using namespace layerbench;

namespace {

constexpr std::array kindsOfCategories{"swarm", "bar", "box", "speedup", "heatmap"};

/// Nothing if the file is not well-formed.
QStringList textsIn(const QByteArray& bytes)
{
    QXmlStreamReader svg(bytes);
    QStringList texts;
    while (!svg.atEnd()) {
        if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
            texts << svg.readElementText();
    }
    return svg.hasError() ? QStringList() : texts;
}

/// Cases that differ only in a number are of one layer.
Report withOtherToolsNames(Report report)
{
    for (Result& result : report.results) {
        result.caseText = "tests/benchmarks/test_layers.py::test_" + result.layer + "[float32-channels_last-1024]";
        result.layer.erase(result.layer.find_last_not_of("0123456789") + 1);
        result.contender.feature = "wgpu-spirv-fusion-" + result.contender.backend;
        result.contender.backend = "fusion<jit<wgpu<spirv>>>";
    }
    return report;
}

/// Says what is wrong with the chart, if anything.
QString faultOf(const Report& report, const std::string& kind, ExportPreset preset, const QString& name)
{
    const bool isByCase = kind == "bar" || kind == "box";
    const Report drawn = chartKindNamed(kind).compares ? twoSources(report) : report;
    const ChartOptions options{.kind = kind, .axis = isByCase ? fields::caseTitle : fields::backend};
    const ChartData data = chartOf(drawn, options);
    const QString title = QString::fromStdString(kind + '-' + exportPresetNames.of(preset)) + u'-' + name;
    if (const QString folder = qEnvironmentVariable("LAYERBENCH_CHART_FOLDER"); !folder.isEmpty()) {
        for (const char* suffix : {".svg", ".pdf"})
            exportTo(folder + u'/' + title + suffix, {drawn, drawn.allIndices(), options}, sizeOf(preset));
    }
    QString fault = misplacedText(exportDrawing(data, sizeOf(preset)));
    if (fault.isEmpty() && preset == ExportPreset::Page)
        fault = misplacedText(draw(data));
    return fault.isEmpty() ? fault : title + ": " + fault + u'\n';
}

} // namespace

class ChartExportTest : public QObject
{
    Q_OBJECT

private slots:
    void noTextIsClippedOrOverlappedInAnyPreset()
    {
        std::vector<ExampleSize> sizes{{1, 2}, {1, 12}, {12, 2}};
        if (qEnvironmentVariableIsSet("LAYERBENCH_FULL_TESTS"))
            sizes.insert(sizes.end(), {{12, 12}, {150, 2}, {150, 12}});
        QString faults;
        for (const ExampleSize size : sizes) {
            const Report report = inRounds(exampleReport(size), 4);
            const QString name = QString("%1x%2").arg(size.cases).arg(size.contenders);
            for (const char* kind : kindsOfCategories) {
                for (const ExportPreset preset : {ExportPreset::Page, ExportPreset::Column, ExportPreset::Slide}) {
                    faults += faultOf(report, kind, preset, name);
                    faults += faultOf(withOtherToolsNames(report), kind, preset, name + "-long");
                }
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void chosenSizeIsMetExactly()
    {
        for (const std::string& kind : chartKindNames()) {
            const ChartData data =
                chartOf(twoSources(withRoofs(exampleReport({3, 2}))), {.kind = kind, .axis = fields::caseTitle});
            QCOMPARE(chartImage(data, sizeOf(ExportPreset::Slide)).size(), QSize(1920, 1080));
        }
        const ChartData data = chartOf(exampleReport({3, 2}));
        const ExportSize size{85, 70, 7, 254};
        const QImage image = QImage::fromData(chartBytes(data, ImageFormat::Png, size));
        QCOMPARE(image.size(), QSize(850, 700));
        QCOMPARE(image.dotsPerMeterX(), 10000);
        QVERIFY(chartBytes(data, ImageFormat::Svg, size).contains(R"(width="85mm" height="70mm")"));
        const QString pdf = QString::fromLatin1(chartBytes(data, ImageFormat::Pdf, size));
        const auto box = QRegularExpression(R"(/MediaBox \[0 (\S+) (\S+) ([\d.]+))").match(pdf);
        QVERIFY(std::abs(box.captured(2).toDouble() - 240.945) < 0.01);
        QVERIFY(std::abs(box.captured(3).toDouble() - box.captured(1).toDouble() - 198.425) < 0.01);
    }

    void aDozenCasesFitASlide()
    {
        const Report report = inRounds(exampleReport({12, 2}), 4);
        for (const char* kind : kindsOfCategories) {
            const ChartData data = chartOf(chartKindNamed(kind).compares ? twoSources(report) : report,
                                           {.kind = kind, .axis = fields::caseTitle});
            QCOMPARE(chartImage(data, sizeOf(ExportPreset::Slide)).size(), QSize(1920, 1080));
        }
    }

    void chartThatDoesNotFitGrowsDownwards()
    {
        const QImage image = chartImage(chartOf(exampleReport({30, 2, 3}), {"bar"}), sizeOf(ExportPreset::Slide));
        QVERIFY(image.width() == 1920 && image.height() > 1080);
    }

    void impossibleSizeIsRefused()
    {
        const ChartData data = chartOf(exampleReport({3, 2}));
        for (const ExportSize size : {ExportSize{},
                                      {85, -1, 8, 300},
                                      {unknownFigure, 0, 8, 300},
                                      {30, 0, 12, 300},
                                      {85, 0, 8, 0},
                                      {2000, 2000, 20, 600}})
            QVERIFY_THROWS_EXCEPTION(InputError, chartImage(data, size));
    }

    void svgCanStandInHtmlSeveralTimes()
    {
        for (const char* kind : kindsOfCategories) {
            const QByteArray svg =
                chartBytes(chartOf(exampleReport({3, 4}), {kind}), ImageFormat::Svg, sizeOf(ExportPreset::Page));
            QVERIFY(svg.startsWith("<svg ") && !textsIn(svg).isEmpty());
            for (const char* part : {" id=", "url(", "<style", "<image", "xlink"})
                QVERIFY2(!svg.contains(part), part);
        }
    }

    void usersTextStaysAsItIs()
    {
        for (const char* name : {"fusion<jit<wgpu>>", "<img src=x>", "=1+1", "a|b", "50%_x", "a&b", "50%1"}) {
            const std::string text = name;
            Report server = withRoofs(
                {.results = {timedResult("A" + text, "B" + text, {1, 2}), timedResult("Z", "B" + text, {2, 3})}});
            Report laptop = server;
            server.name = "C" + text;
            laptop.name = "D" + text;
            Report report = combined({server, laptop});
            for (Result& result : report.results)
                result.model = ModelFacts{.parts = {{"A" + text, {text}}}};
            Report swept = report;
            for (const std::size_t index : swept.allIndices()) {
                Result& result = swept.results[index];
                result.kind = WorkloadKind::Imported;
                result.importedFrom = "hyperfine";
                result.columns = {{text, std::to_string(index % 2)}};
                result.caseText = Message("A%1 %1=%2").arg(text, index % 2);
            }
            const QString contender = QString("B") + name + " · D" + name;
            for (const std::string& kind : chartKindNames()) {
                if (kind == historyChart.name)
                    continue; // its lines name no source, and history_chart_test has the same check
                const ChartOptions options{.kind = kind, .measure = Measure::SpeedUp, .title = name};
                const ChartData data = chartOf(options.kind == "line" ? swept : report, options);
                const QString tooltip =
                    tooltipText(data, *std::ranges::find(data.entries, 2U, &Entry::result), std::nullopt);
                const QString shown = QTextDocumentFragment::fromHtml(tooltip).toPlainText();
                QVERIFY2(shown.contains(QString("A") + name) && shown.contains(contender), qPrintable(shown));

                const QStringList texts = textsIn(chartBytes(data, ImageFormat::Svg, sizeOf(ExportPreset::Page)));
                QVERIFY2(texts.contains(name) && texts.join(u' ').contains(contender), qPrintable(texts.join(u'\n')));
                QVERIFY(allText(draw(data)).contains(contender));
            }
        }
    }
};

QTEST_MAIN(ChartExportTest)
#include "chart_export_test.moc"
