/// What is concluded from samples: verdicts, their words, warnings, and the share of the machine's peak.
#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/analysis/warnings.h"
#include "tests/report/made_up_results.h"

#include <QTest>

#include <random>

using namespace layerbench;
using namespace layerbench::testing;
using Results = std::vector<Result>;

namespace {

std::string summaryOf(const Results& results)
{
    return summarySentence(results, Report{.results = results}.allIndices());
}

/// Adds rounds until a winner is named, as one who presses "Measure more" again and again would. One who is watching
/// also stops a run at the first round that names a winner.
bool findsWinner(double ratio, int looks, bool watching, std::mt19937& random)
{
    std::lognormal_distribution<double> noise(0, 0.15);
    Results results{timed("a", {}), timed("b", {})};
    for (int look = 1, planned = 5; look <= looks; ++look, planned *= 2) {
        for (Result& result : results) {
            result.look = look;
            result.plannedRounds = planned;
        }
        while (results[0].isUnfinished()) {
            addRound(results[0], {noise(random)});
            addRound(results[1], {ratio * noise(random)});
            if ((watching || !results[0].isUnfinished()) &&
                verdictsOf(results).at(0).comparison.outcome == Outcome::Winner)
                return true;
        }
    }
    return false;
}

std::vector<std::string> warningCodes(const Result& result)
{
    std::vector<std::string> codes;
    for (const Reason& warning : warningsOf(result))
        codes.push_back(warning.code);
    return codes;
}

Report underRoof()
{
    return {.roofs = {{"cpu", 1, 100e9, {{"L1", 1e4, 200e9}, {"L2", 1e6, 50e9}, {"DRAM", 0, 10e9}}}}};
}

Result costing(double flops, double bytes, double time)
{
    Result result = timed("a", {time});
    result.cost = {flops, bytes};
    return result;
}

} // namespace

class VerdictTest : public QObject
{
    Q_OBJECT

private slots:
    void theRatioIsTheRunnerUpOverTheBest()
    {
        const Results results{timed("c", {30, 30, 30}), timed("eigen", {15, 30, 15}), timed("onednn", {10, 20, 10})};
        const Verdict verdict = verdictsOf(results).at(0);
        QVERIFY(verdict.best == 2 && verdict.runnerUp == 1);
        QCOMPARE(verdict.comparison.ratio, 1.5);
        QCOMPARE(summaryOf(results), "oneDNN is 1.50× as fast as Eigen (95% interval 1.50–1.50×).");
        const auto standings = standingsOf(results);
        QCOMPARE(standingTitle(standings[2].value()), "Fastest by 1.50×");
        QCOMPARE(standingTitle(standings[1].value()), "1.50× slower");
        QCOMPARE(standings[0].value().rival, 2U);
    }

    void onlyAResultThatIsInOrderCanWin()
    {
        std::mt19937 random(1);
        for (int trial = 0; trial < 500; ++trial) {
            Results results;
            for (const char* backend : {"a", "b", "c", "d"}) {
                const bool spoilt = random() % 2 == 0;
                results.push_back(
                    timed(backend, std::vector<double>(1 + random() % 4, spoilt ? 1 : 10 + random() % 9)));
                results.back().status = spoilt ? static_cast<Status>(1 + random() % 7) : Status::Ok;
            }
            const std::vector<Verdict> verdicts = verdictsOf(results);
            QCOMPARE(verdicts.size(), std::ranges::count(results, Status::Ok, &Result::status) >= 2 ? 1U : 0U);
            for (const Verdict& verdict : verdicts) {
                QVERIFY(results[verdict.best].status == Status::Ok && results[verdict.runnerUp].status == Status::Ok);
                QCOMPARE_GE(verdict.comparison.ratio, 1);
            }
            const auto standings = standingsOf(results);
            for (std::size_t i = 0; i < results.size(); ++i)
                QVERIFY(results[i].status == Status::Ok || !standings[i]);
        }
    }

    void thereIsOneVerdictPerCasePassDataTypeAndThreadCount()
    {
        Results results;
        for (int variant = 0; variant < 5; ++variant) {
            for (const char* backend : {"onednn", "onednn#2"}) {
                Result& result = results.emplace_back(timed(backend, {1, 1}, variant == 1 ? "B@1" : "A@1"));
                result.pass = variant == 2 ? Pass::Backward : Pass::Forward;
                result.contender.dataType = variant == 3 ? "f16" : "f32";
                result.contender.threads = variant == 4 ? 2 : 1;
            }
        }
        const std::vector<Verdict> verdicts = verdictsOf(results);
        QCOMPARE(verdicts.size(), 5U);
        for (const Verdict& verdict : verdicts)
            QCOMPARE(verdict.runnerUp, verdict.best + 1);
    }

    void eachBackendSendsItsBestUnlessItRanAlone()
    {
        Results results{timed("a", {11, 11}), timed("a", {10, 10})};
        results[1].contender.mode = "fused";
        QVERIFY(verdictsOf(results).at(0).best == 1 && verdictsOf(results).at(0).runnerUp == 0);
        results.push_back(timed("b", {20, 20}));
        QVERIFY(verdictsOf(results).at(0).best == 1 && verdictsOf(results).at(0).runnerUp == 2);
    }

    void aResultThatMayBeFoldedCannotWin()
    {
        std::vector results{timed("a", {1, 1, 1}), timed("b", {20, 20, 20}), timed("c", {30, 30, 30})};
        results[0].warnings = {{reasons::foldable}};
        QCOMPARE(verdictsOf(results).at(0).best, 1U);
    }

    void sharedRoundsDecide()
    {
        const Verdict verdict = verdictsOf(Results{timed("a", {20, 20, 1, 1}), timed("b", {10, 10})}).at(0);
        QCOMPARE(verdict.best, 1U);
        QCOMPARE(verdict.comparison.ratio, 2.0);
    }

    void lookingAgainAndAgainStaysHonest()
    {
        std::mt19937 random(1);
        const auto winnersIn = [&](int trials, double ratio, int looks, bool watching) {
            int winners = 0;
            for (int trial = 0; trial < trials; ++trial)
                winners += findsWinner(ratio, looks, watching, random) ? 1 : 0;
            return winners;
        };
        // 6% are allowed, and the count has a standard deviation of 11. Four looks at 95% would give about 15%.
        QCOMPARE_LT(winnersIn(2000, 1, 4, false), 120 + 22);
        QCOMPARE_LT(winnersIn(2000, 1, 1, true), 120 + 22);
        QCOMPARE_GT(winnersIn(100, 1.2, 4, false), 90);
    }

    void manyCasesGiveWinsAndAGeometricMean()
    {
        Results results;
        const std::vector<std::vector<double>> times{{80, 80}, {40, 40}, {5, 5}, {10, 10}, {20, 5}};
        for (const std::vector<double>& each : times) {
            const std::string caseText = "A@" + std::to_string(results.size());
            results.push_back(timed("onednn", {10, 10}, caseText));
            results.push_back(timed("eigen", each, caseText));
        }
        // The ratios 8, 4, 1/2, 1 and 1 multiply to 16, whose fifth root is 1.741.
        QCOMPARE(summaryOf(results), "oneDNN is fastest on 2 of 5 cases, Eigen on 1; 1 is a tie; 1 is undecided. "
                                     "By geometric mean, oneDNN is 1.74× as fast as Eigen.");
        QVERIFY(summarySentence(results, std::vector<std::size_t>{4}).starts_with("Eigen is 2.00× as fast as oneDNN"));
        QVERIFY(summarySentence(results, {}).empty());
    }

    void driftAndHumpsAreWarnedOf()
    {
        QCOMPARE(warningCodes(timed("a", {100, 105, 110, 116, 121})), std::vector<std::string>{reasons::drift});
        QVERIFY(warningCodes(timed("a", {100, 101, 102, 103, 104})).empty());

        std::mt19937 random(1);
        std::lognormal_distribution<double> noise(0, 0.03);
        const auto sampled = [&](double slowFactor) {
            Result result = timed("a", {});
            for (int round = 0; round < 5; ++round) {
                Samples samples(80);
                std::ranges::generate(samples, [&] { return noise(random) * (random() % 3 == 0 ? slowFactor : 1); });
                addRound(result, samples);
            }
            return result;
        };
        for (int trial = 0; trial < 50; ++trial) {
            QVERIFY(warningCodes(sampled(1)).empty());
            QCOMPARE(std::ranges::count(warningCodes(sampled(1.5)), reasons::twoHumps), 1);
        }
    }

    void theNearerLimitBindsAResult()
    {
        Report report = underRoof();
        const auto boundOf = [&](const Result& result) { return efficiencyOf(report, result).value().bound.value(); };
        // 50 GFLOP/s and 1 GB/s; then 1 GFLOP/s and 5 GB/s.
        QVERIFY(boundOf(costing(50e3, 1e3, 1000)).byCompute);
        QCOMPARE(boundOf(costing(50e3, 1e3, 1000)).share, 0.5);
        const Result streaming = costing(1e5, 5e5, 1e5);
        QCOMPARE(boundOf(streaming).level, "L2");
        QCOMPARE(boundOf(streaming).share, 0.1);
        report.cache = CacheState::Cold;
        QCOMPARE(boundOf(streaming).level, "DRAM");
        QCOMPARE(boundOf(streaming).share, 0.5);
    }

    void noResultLiesAboveItsRoofOnceThatIsRaised()
    {
        std::mt19937 random(1);
        const auto amount = [&] { return std::pow(10, std::uniform_real_distribution<double>(2, 8)(random)); };
        for (int trial = 0; trial < 200; ++trial) {
            Report report = underRoof();
            for (int i = 0; i < 5; ++i)
                raiseRoofs(report, report.results.emplace_back(costing(amount(), amount(), amount())));
            for (const Result& result : report.results)
                QCOMPARE_LE(efficiencyOf(report, result).value().bound.value().share, 1);
            QCOMPARE_GE(report.roofs[0].flopsPerSecond, 100e9);
            QVERIFY(std::ranges::is_sorted(report.roofs[0].levels, std::greater(), &MemoryRoof::bytesPerSecond));
        }
    }
};

QTEST_GUILESS_MAIN(VerdictTest)
#include "verdict_test.moc"
