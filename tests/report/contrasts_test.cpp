/// Contrasts between variants, types, threads and environments, and the gate on variants.
#include "core/report/answers/headline.h"
#include "core/report/data/anonymity.h"
#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/variant_gate.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "tests/report/made_up_results.h"

#include <QFloat16>
#include <QTest>

#include <random>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

Result variant(int position, const std::vector<double>& times, const std::string& backend = "onednn")
{
    const std::string name(1, static_cast<char>('A' + position));
    Result result = timed(backend, times, name + "@1");
    result.variant = {0, position, name};
    return result;
}

Report gated(std::vector<Result> results)
{
    return {.selection = {{"fail-if-slower", {"5"}}}, .results = std::move(results)};
}

QString causesOf(const Report& report)
{
    QStringList causes;
    const Json json = reportJson(report);
    for (const Json& failure : json.at("gate").at("failures"))
        causes << QString::fromStdString(failure.at("cause"));
    return causes.join(u' ');
}

Result ended(Result result, Status status)
{
    result.status = status;
    result.rounds.clear();
    result.stats.reset();
    return result;
}

} // namespace

class ContrastsTest : public QObject
{
    Q_OBJECT

private slots:
    void eachVariantIsHeldAgainstTheFirstOnEachContender()
    {
        Report report{.results = {variant(0, {100, 200, 100}), variant(0, {50, 50, 50}, "eigen"),
                                  variant(1, {50, 100, 50}), variant(1, {50, 50, 50}, "eigen"),
                                  variant(2, {300, 600, 300})}};
        report.results[2].variant->outputDifference = 0.012;
        const Json contrasts = reportJson(report)["contrasts"];
        QCOMPARE(contrasts.size(), 3U);
        const auto expect = [&](int index, int base, int other, const char* outcome, double ratio) {
            const Json& contrast = contrasts[index];
            QCOMPARE(contrast["between"], "variant");
            QCOMPARE(std::pair(contrast["base"].get<int>(), contrast["other"].get<int>()), std::pair(base, other));
            QCOMPARE(contrast["outcome"], outcome);
            QCOMPARE(contrast["ratio"].get<double>(), ratio);
            QCOMPARE(contrast["interval"][1].get<double>(), ratio);
        };
        expect(0, 0, 2, "faster", 0.5);
        expect(1, 0, 4, "slower", 3);
        expect(2, 1, 3, "same", 1);
        QCOMPARE(contrasts[0]["output_difference"], 0.012);
        QVERIFY(!contrasts[1].contains("output_difference"));

        const Headline headline = headlineOf(ResultRows(report), std::vector<std::size_t>{0, 2});
        QCOMPARE(headline.answer,
                 "B is 2.00× as fast as A on oneDNN (95% interval 2.00–2.00×). Their outputs differ by 1.2%.");
    }

    void typesThreadsAndEnvironmentsDifferInOneThingOnly()
    {
        Report report{.results = {timedAt("jax", 100), timedAt("jax", 80), timedAt("jax", 60), timedAt("jax@old", 120),
                                  timedAt("eigen", 10), timedAt("jax", 7, "B@1")}};
        report.results[1].contender.dataType = "bf16";
        report.results[2].contender.threads = 2;
        report.results[5].contender.threads = 4;
        QStringList found;
        const Json json = reportJson(report);
        for (const Json& each : json.at("contrasts"))
            found << QString::fromStdString(Message("%1 %2>%3 %4")
                                                .arg(each["between"].get<std::string>(), each["base"].dump(),
                                                     each["other"].dump(),
                                                     std::lround(100 * each["ratio"].get<double>())));
        QCOMPARE(found, QStringList({"environment 0>3 120", "dtype 0>1 80", "threads 0>2 60"}));
    }

    void aWrongVariantHasNoContrast()
    {
        Report report = gated({variant(0, {100, 100, 100}), variant(1, {50, 50, 50})});
        report.results[1].status = Status::Wrong;
        QVERIFY(reportJson(report)["contrasts"].empty());
        QCOMPARE(causesOf(report), "faulty nothing_compared");
    }

    void aReportKeepsItsVariantsAndNotWhatFollowsFromThem()
    {
        Report report = gated({variant(0, {100, 100, 100}), variant(1, {150, 150, 150})});
        report.results[1].variant->outputDifference = 0.25;
        const Report opened = parseReport(reportText(report));
        QCOMPARE(reportText(opened), reportText(report));
        QCOMPARE(opened.unknownKeys + opened.results[1].unknownKeys, "");
    }

    void aVariantsNameStaysTextAndLosesItsFolder()
    {
        Report report{.results = {variant(0, {100, 100, 100}), variant(1, {50, 50, 50})}};
        report.results[1].variant->name = "secret/<b>|x.onnx";
        QVERIFY(printed(report, OutputFormat::Markdown).find("<b>|") == std::string::npos);
        report.results[1].variant->name = "secret/x.onnx";
        QVERIFY(reportText(withoutNames(report)).find("secret") == std::string::npos);
    }

    void theGateGoesByTheLimitAndTheInterval_data()
    {
        QTest::addColumn<std::vector<double>>("times");
        QTest::addColumn<QString>("causes");
        QTest::addColumn<bool>("isOpen");
        const auto row = [](const char* name, const std::vector<double>& times, const char* causes, bool isOpen) {
            QTest::newRow(name) << times << causes << isOpen;
        };
        row("faster", {50, 51, 50}, "", false);
        row("exactly the limit", {105, 105, 105}, "", false);
        row("clearly slower", {110, 110.5, 110}, "slower", false);
        row("slower, perhaps within the limit", {105, 106, 107}, "slower", true);
        row("within the limit, perhaps not", {102, 104, 106}, "", true);
        row("beyond the limit, perhaps by chance", {95, 130, 110}, "too_noisy", true);
        row("within the limit, but it could be anything", {70, 130, 100}, "too_noisy", true);
    }
    void theGateGoesByTheLimitAndTheInterval()
    {
        QFETCH(std::vector<double>, times);
        const Report report = gated({variant(0, {100, 100, 100}), variant(1, times)});
        QTEST(causesOf(report), "causes");
        QTEST(!variantGateOf(report).value().open.empty(), "isOpen");
    }

    void whatCannotBeComparedFailsTheGate()
    {
        const Result first = variant(0, {100, 100, 100});
        const Result second = variant(1, {100, 100, 100});
        const Result firstElsewhere = variant(0, {9, 9, 9}, "eigen");
        const Result unsupported = ended(variant(1, {9, 9, 9}, "eigen"), Status::Unsupported);
        QCOMPARE(causesOf(gated({first, second, firstElsewhere, unsupported})), "unsupported");
        QCOMPARE(causesOf(gated({first, second, ended(firstElsewhere, Status::Unsupported), unsupported})), "");
        QCOMPARE(causesOf(gated({ended(firstElsewhere, Status::Unsupported), unsupported})), "nothing_compared");
        QCOMPARE(causesOf(gated({ended(first, Status::Crashed), second})), "faulty nothing_compared");
        QCOMPARE(causesOf(gated({first, ended(second, Status::Cancelled)})), "cancelled nothing_compared");

        Result unchecked = second;
        unchecked.check = Check{.status = CheckStatus::Skipped};
        QCOMPARE(causesOf(gated({first, unchecked})), "not_checked");
        Result unfinished = second;
        unfinished.plannedRounds = 5;
        QCOMPARE(causesOf(gated({first, unfinished})), "unfinished");
    }

    /// The load changes from round to round by up to three times, and meets both variants.
    void aBusyMachineStillGivesAnAnswer()
    {
        std::mt19937 random(1);
        std::lognormal_distribution noise(0.0, 0.01);
        for (const double factor : {1.0, 1.1}) {
            Report report = gated({variant(0, {}), variant(1, {})});
            for (int round = 0; round < 20; ++round) {
                const double load = std::uniform_real_distribution(100.0, 300.0)(random);
                for (Result& result : report.results) {
                    if (round > 0)
                        result.disturbedRounds.push_back(round);
                    addRound(result, {load * noise(random) * (result.variant->position > 0 ? factor : 1)});
                    ++result.plannedRounds;
                }
            }
            QCOMPARE(causesOf(report), factor > 1 ? "slower" : "");
        }
    }

    void aPercentageIsANumberOfZeroOrMore()
    {
        QCOMPARE(percentIn("2.5%"), 2.5);
        QCOMPARE(percentIn("0"), 0.0);
        for (const char* text : {"", "%", "-1", "nan", "inf", "five"})
            QVERIFY2(!percentIn(text), text);
    }
};

QTEST_GUILESS_MAIN(ContrastsTest)
#include "contrasts_test.moc"
