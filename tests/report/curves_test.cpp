/// Finding what was swept in a report, and where backends cross over.
#include "core/catalog/sweep.h"
#include "core/report/analysis/columns.h"
#include "core/report/analysis/curves.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/filter.h"
#include "core/text/strings.h"
#include "tests/report/made_up_results.h"

#include <QTest>

#include <cmath>
#include <random>

using namespace layerbench;
using testing::timed;

namespace {

Report reportOf(const std::vector<std::string>& sweeps)
{
    Report report;
    for (const std::string& text : sweeps) {
        for (const Case& each : parseSweep(text).cases)
            report.results.push_back(timed("eigen", {1, 1}, each.text()));
    }
    return report;
}

/// "pattern: 1 2 4" for each curve.
QStringList curvesAlong(const Report& report, const std::string& key)
{
    QStringList lines;
    for (const Curve& curve : curvesOf(report, Fields(report), report.allIndices(), key)) {
        lines << QString::fromStdString(curve.pattern) + u':';
        for (const CurvePoint& point : curve.points)
            lines.last() += u' ' + QString::number(point.x);
    }
    return lines;
}

QStringList axesOf(const Report& report)
{
    QStringList keys;
    for (const Field& axis : curveAxes(report, Fields(report), report.allIndices()))
        keys << QString::fromStdString(axis.key);
    return keys;
}

Result imported(const std::string& name, const Properties& columns)
{
    Result result = timed("", {1}, name);
    result.kind = WorkloadKind::Imported;
    result.importedFrom = "google-benchmark";
    result.columns = columns;
    return result;
}

/// Eigen takes 100 in each round, and oneDNN these times, at a batch of 1, 2 and so on.
Report raceOf(const std::vector<std::vector<double>>& steps)
{
    Report report;
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const std::string text = Message("Softmax@%1x9").arg(step + 1);
        report.results.push_back(timed("eigen", std::vector<double>(steps[step].size(), 100), text));
        report.results.push_back(timed("onednn", steps[step], text));
    }
    return report;
}

std::vector<std::string> sentencesOf(const Report& report)
{
    return crossoverSentences(report, Fields(report), report.allIndices());
}

} // namespace

class CurvesTest : public QObject
{
    Q_OBJECT

private slots:
    void eachSweptValueIsAnAxisAndTheLongestComesFirst()
    {
        const Report report = reportOf({"Dense({8,16})@{4,1,2}x3"});
        QCOMPARE(axesOf(report), (QStringList{"batch", "units"}));
        QCOMPARE(curvesAlong(report, "batch"),
                 (QStringList{"Dense(units=8)@{batch}x3: 1 2 4", "Dense(units=16)@{batch}x3: 1 2 4"}));
        QCOMPARE(curvesAlong(report, "units").at(0), "Dense(units={units})@4x3: 8 16");
    }

    void anyGridInAnyOrderGivesBackItsLists()
    {
        std::mt19937 random(11);
        const auto someOf = [&] {
            std::vector<std::string> values{"1", "2", "4", "8", "16"};
            std::ranges::shuffle(values, random);
            values.resize(2 + random() % 3);
            return values;
        };
        for (int trial = 0; trial < 100; ++trial) {
            const std::map<std::string, std::vector<std::string>> lists{
                {"units", someOf()}, {"batch", someOf()}, {"dim1", someOf()}};
            const std::string text =
                Message("Dense({%1})@{%2}x{%3}")
                    .arg(joined(lists.at("units"), ","), joined(lists.at("batch"), ","), joined(lists.at("dim1"), ","));
            const Report report = reportOf({text});
            QVERIFY2(axesOf(report).size() == 3, text.c_str());
            for (const auto& [name, values] : lists) {
                const QStringList curves = curvesAlong(report, name);
                QVERIFY2(curves.size() * values.size() == report.results.size(), text.c_str());
            }
        }
    }

    void aDefaultIsAValueLikeAnyOther()
    {
        QCOMPARE(curvesAlong(reportOf({"Conv2D(2, 1, strides={1..3})@1x9x9x1"}), "strides"),
                 QStringList{"Conv2D(filters=2, kernel_size=1, strides={strides})@1x9x9x1: 1 2 3"});
        for (const char* text : {"MaxPooling2D({2..4})@1x9x9x1", "MaxPooling2D({2..4}, strides=2)@1x9x9x1"}) {
            const QStringList curves = curvesAlong(reportOf({text}), "pool_size");
            QVERIFY2(curves.size() == 1 && curves[0].endsWith(": 2 3 4"), text);
        }
    }

    void aWrappedLayersArgumentsAreSweptToo()
    {
        QCOMPARE(curvesAlong(reportOf({"Bidirectional(LSTM({2,4}))@1x2x3"}), "layer.units"),
                 QStringList{"Bidirectional(layer=LSTM(units={layer.units}))@1x2x3: 2 4"});
        QCOMPARE(curvesAlong(reportOf({"TimeDistributed(Conv2D(2, 1, {1,2}))@1x2x3x3x1"}), "layer.strides").size(), 1);
    }

    void sizesInProportionAreOneValueEvenBesideOtherCases()
    {
        const Report report = reportOf({"MatMul@3x5,5x7", "MatMul@{n=2..8*2}x{n*2},{n*2}x{n}"});
        QCOMPARE(axesOf(report), QStringList{"n"});
        QCOMPARE(curvesAlong(report, "n"), QStringList{"MatMul@{n}x{n*2},{n*2}x{n}: 2 4 8"});
        QCOMPARE(axesOf(reportOf({"Binary(op=add)@{b=1..3}x4,{b}x4"})), QStringList{"batch"});
    }

    void theShapesOfLayersAreNoSweep()
    {
        QVERIFY(axesOf(reportOf({"Dense(32)@1x16", "Dense(3072)@128x768", "Dense(11008)@512x4096"})).empty());
    }

    void aSweptWordIsAFieldButNoAxis()
    {
        const Report report = reportOf({"Dense(2, activation={relu,tanh})@{1,2}x3"});
        QCOMPARE(axesOf(report), QStringList{"batch"});
        QCOMPARE(Fields(report).valuesOf("activation"), (std::vector<std::string>{"relu", "tanh"}));
        const ResultFilter filter{.excludedValues = {{"activation", {"relu"}}, {"batch", {"1"}}}};
        QCOMPARE(filter.select(report), std::vector<std::size_t>{3});
    }

    void parametersOfOtherToolsAreAxesAndTheirFiguresAreNot()
    {
        Report report;
        for (const std::string rows : {"2", "8"}) {
            for (const std::string width : {"2", "8"}) {
                report.results.push_back(imported(Message("conv2d/%1/%2").arg(rows, width),
                                                  {{"arg0", rows}, {"arg1", width}, {"bytes", rows + width + "01"}}));
            }
        }
        QCOMPARE(axesOf(report), (QStringList{"arg0", "arg1"}));
        QCOMPARE(curvesAlong(report, "arg1"), (QStringList{"conv2d/2/{arg1}: 2 8", "conv2d/8/{arg1}: 2 8"}));

        report.results = {imported("copy N=2^4 T=I8", {{"N", "16"}}), imported("copy N=2^5 T=I8", {{"N", "32"}})};
        QCOMPARE(curvesAlong(report, "N"), QStringList{"copy N={N} T=I8: 16 32"});
    }

    void aFunctionsParametersAreAxes()
    {
        Report report;
        for (const std::string size : {"10", "100"}) {
            report.results.push_back(timed("jax", {1}, "f#12ab(size=" + size + ')'));
            report.results.back().layer = "f";
            report.results.back().kind = WorkloadKind::Function;
            report.results.back().usersFile = "a.py:f";
            report.results.back().columns = {{"size", size}};
        }
        QCOMPARE(curvesAlong(report, "size"), QStringList{"f(size={size}): 10 100"});
    }

    void threadCountsMakeACurvePerCase()
    {
        Report report{.results = {timed("eigen", {1}), timed("eigen", {1})}};
        report.results[0].contender.threads = 4;
        QCOMPARE(curvesAlong(report, "threads"), QStringList{"A@1: 1 4"});
    }

    void aCrossoverNeedsAWinnerOnEachSide()
    {
        const std::vector<double> slow{200, 201, 202};
        const std::vector<double> fast{50, 51, 52};
        const std::vector<double> noisy{30, 90, 200};
        QCOMPARE(sentencesOf(raceOf({slow, slow, noisy, fast})),
                 std::vector<std::string>{"Eigen is faster at batch = 2, but oneDNN at batch = 4."});
        QCOMPARE(sentencesOf(raceOf({fast, slow, fast})).size(), 2U);
        QVERIFY(sentencesOf(raceOf({slow, noisy, slow})).empty());
        QVERIFY(sentencesOf(raceOf({{101, 101, 101}, {99, 99, 99}})).empty());
        QVERIFY(sentencesOf(raceOf({{200}, {50}})).empty());

        Report wrong = raceOf({slow, fast});
        wrong.results[3].status = Status::Wrong;
        QVERIFY(sentencesOf(wrong).empty());
    }

    void equalBackendsSeldomSeemToCross()
    {
        std::mt19937 random(3);
        std::lognormal_distribution<double> time(std::log(100), 0.1);
        int crossed = 0;
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<std::vector<double>> steps(9, std::vector<double>(5));
            for (std::vector<double>& rounds : steps)
                std::ranges::generate(rounds, [&] { return time(random); });
            crossed += sentencesOf(raceOf(steps)).empty() ? 0 : 1;
        }
        QCOMPARE_LE(crossed, 20);
    }

    void aLayersColumnsAreShownAndMakeNoFunctionOfIt()
    {
        Report report = reportOf({"Dense({8,16})@{1,2}x3"});
        for (Result& result : report.results)
            result.columns = {{"size", "5"}};
        QStringList shown;
        for (const Column& column : columnsFor(ResultRows(report))) {
            if (column.isShownByDefault)
                shown << QString::fromStdString(column.key);
        }
        QVERIFY(shown.contains("size") && !shown.contains("units") && !shown.contains("total"));
    }

    void onlyWorkInSinglePrecisionIsHeldAgainstTheRoofs()
    {
        Report report = reportOf({"Dense(8)@1x3"});
        report.roofs = {{.device = "cpu", .threads = 1, .flopsPerSecond = 1e9, .levels = {{"DRAM", 0, 1e9}}}};
        Result& result = report.results[0];
        result.cost = Cost{};
        QVERIFY(!efficiencyOf(report, result));
        result.cost = Cost{100, 1};
        QVERIFY(efficiencyOf(report, result)->bound);
        result.contender.dataType = "bf16";
        raiseRoofs(report, result);
        QVERIFY(!efficiencyOf(report, result)->bound && report.roofs[0].flopsPerSecond == 1e9);
    }
};

QTEST_GUILESS_MAIN(CurvesTest)
#include "curves_test.moc"
