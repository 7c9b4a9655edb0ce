/// Whole runs of workers with known times: settling, equal rounds, extra rounds, a busy machine, peers and the control.
#include "core/host/topology.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"
#include "core/run/continuation.h"
#include "core/run/control.h"
#include "core/run/extra_rounds.h"
#include "core/run/journal.h"
#include "tests/run/paced.h"

#include <QTest>

#include <list>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

Comparison comparisonIn(const Report& report)
{
    return verdictsOf(parseReport(reportText(report)).results).at(0).comparison;
}

} // namespace

class TurnsTest : public QObject
{
    Q_OBJECT

private slots:
    void aWorkerThatNeedsFortyCallsToRecoverIsReportedAtItsSteadyTime_data()
    {
        QTest::addColumn<double>("call");
        for (const double call : {2e4, 2e5, 1e6, 5e6})
            QTest::addRow("%g ns", call) << call;
    }

    void aWorkerThatNeedsFortyCallsToRecoverIsReportedAtItsSteadyTime()
    {
        QFETCH(double, call);
        const Report report = PacedField()
                                  .add(Message("PACED_CALLS=%1 PACED_RECOVERY=40").arg(std::llround(call)))
                                  .add(Message("PACED_CALLS=%1").arg(std::llround(1.5 * call)))
                                  .run();
        QCOMPARE(report.results[0].stats.value().max, call);
        QCOMPARE_GE(report.results[0].settlingCalls.value(), 39); // and the lead-in
        QCOMPARE_LE(static_cast<double>(report.results[1].settlingCalls.value()) * 1.5 * call, 8e6);
        QCOMPARE(verdictsOf(report.results).at(0).best, 0U);
        QCOMPARE(comparisonIn(report).ratio, 1.5);
    }

    void warmUpOutlastsASlowPlateauInEveryRound()
    {
        const Report report = PacedField().add("PACED_CALLS=1000000 PACED_WARM_UP=40").run();
        QCOMPARE(report.results[0].rounds.size(), 3U);
        QCOMPARE(report.results[0].stats.value().max, 1e6);
        QCOMPARE(report.results[0].settlingCalls, 0);
    }

    void aFastRoundHasNoMoreSamplesThanASlowOne()
    {
        const Result result = PacedField().add("PACED_CALLS=400000,100000,1600000").run().results[0];
        for (const Samples& round : result.rounds)
            QCOMPARE(round.size(), result.rounds[0].size());
        QCOMPARE(result.stats.value().median, 400000.0);
    }

    void anUndecidedCaseGetsMoreRoundsUntilItIsDecided()
    {
        // 12% slower, give or take 12%: five rounds cannot tell, and twenty can.
        const char* noisy = "PACED_CALLS=1000,1254";
        QCOMPARE(PacedField().add("PACED_CALLS=1000").add(noisy).run(Effort::Quick).results[0].rounds.size(), 3U);
        const Report report = PacedField().add("PACED_CALLS=1000").add(noisy).run(Effort::Normal);
        for (const Result& result : report.results)
            QVERIFY(result.rounds.size() == 20 && result.look == 3 && !result.isUnfinished());
        QCOMPARE(comparisonIn(report).outcome, Outcome::Winner);
        QCOMPARE_GT(comparisonIn(report).confidence, 0.998);
    }

    void extraRoundsAreBounded()
    {
        const Report report = PacedField().add("PACED_CALLS=1000").add("PACED_CALLS=500,2000").run(Effort::Normal);
        QCOMPARE(report.results[0].rounds.size(), 40U);
        QCOMPARE(comparisonIn(report).outcome, Outcome::Undecided);
        // Rounds of seconds use up the time for them sooner.
        const Report slow = PacedField().add("PACED_CALLS=1e9").add("PACED_CALLS=5e8,2e9").run(Effort::Normal);
        QCOMPARE(slow.results[0].rounds.size(), 10U);
    }

    void aBusyMachineHasLessTimeForExtraRounds()
    {
        PacedField field;
        Report report = field.add("PACED_CALLS=1e9").add("PACED_CALLS=5e8,2e9").run();
        report.effort = effortNames.of(Effort::Normal);
        QVERIFY(planExtraRounds(report, field.workers(), {.isBusy = true}).empty());
        QCOMPARE(planExtraRounds(report, field.workers(), {}).size(), 2U);
    }

    void onlyAClearWinnerEndsARunAtTheFirstLook()
    {
        const auto roundsAgainst = [](const char* rival) {
            return PacedField().add("PACED_CALLS=1000").add(rival).run(Effort::Normal).results[0].rounds.size();
        };
        QCOMPARE(roundsAgainst("PACED_CALLS=1490,1510"), 5U);
        QCOMPARE(roundsAgainst("PACED_CALLS=999,1001"), 5U);
        QCOMPARE(roundsAgainst("PACED_CALLS=1050,1170"), 10U); // t is 3.5: enough for 95%, and not for 99.5%
    }

    void anImpreciseTimeGetsMoreRoundsWithoutARival()
    {
        const auto roundsOf = [](const char* worker, Effort effort) {
            return PacedField().with("roofs").add(worker).run(effort).results[0].rounds.size();
        };
        QCOMPARE(roundsOf("PACED_CALLS=800,1200", Effort::Normal), 20U);
        QCOMPARE(roundsOf("PACED_CALLS=800,1200", Effort::Quick), 3U);
    }

    void aSteadyTimeGetsMoreRoundsOnlyOnAVirtualMachine()
    {
        PacedField field;
        Report report = field.with("roofs").add("PACED_CALLS=999,1001").run();
        report.effort = effortNames.of(Effort::Normal);
        QVERIFY(planExtraRounds(report, field.workers(), {}).empty());
        QCOMPARE(planExtraRounds(report, field.workers(), {.isVirtual = true}).size(), 1U);
    }

    void aRunThatIsKilledInItsExtraRoundsResumes()
    {
        PacedField field;
        const Workers workers = field.add("PACED_CALLS=1000").add("PACED_CALLS=1000,1254").workers();
        const Report planned = planRun({.cases = {parseCase("Dense(3)@2x4")}, .threads = {1}}, workers);
        const QTemporaryDir folder;
        Journal journal(folder.filePath("journal"), planned);
        std::stop_source stop;
        const auto watch = [&](const Report& report, auto, const Progress&) {
            if (report.results[0].rounds.size() == 7)
                stop.request_stop();
        };
        runReport(planned, workers, {.stop = stop.get_token(), .journal = &journal, .observer = watch});
        Report report = loadReport(journal.path());
        QVERIFY(report.results[0].plannedRounds == 10 && report.results[0].rounds.size() == 7);
        planResumption(report, workers);
        QCOMPARE(runReport(report, workers, {}).results[1].rounds.size(), 20U);
    }

    void aSteadilyBusyMachineLeavesTheCaseUndecidedAndSaysWhy()
    {
        if (!QFile::exists("/proc/self/schedstat"))
            QSKIP("This kernel does not count how long threads wait.");
        // The workers are not pinned, so every CPU gets its hogs.
        const std::vector<int>& cpus = ownTopology().cpus;
        if (cpus.size() > 16)
            QSKIP("It would take all of a large machine.");
        std::list<Hog> hogs;
        for (std::size_t hog = 0; hog < 3 * cpus.size(); ++hog)
            hogs.emplace_back(QStringList{"steady", QString::number(cpus[hog % cpus.size()])});
        PacedField field;
        const Report report = field.add("PACED_CALLS=3e7 PACED_REAL=1").add("PACED_CALLS=15e7 PACED_REAL=1").run();
        for (const Result& result : report.results)
            QVERIFY(result.isTimed() && result.isAllDisturbed());
        QCOMPARE(comparisonIn(report).outcome, Outcome::Undecided);
        QCOMPARE(comparisonIn(report).doubt, Doubt::Busy);
    }

    void contendersThatDoNotFitTogetherAreNotPaired()
    {
        const std::string text = "Unary(relu)@1024x1024";
        PacedField field;
        field.add("PACED_CALLS=1000,2000,4000").add("PACED_CALLS=1100,2200,4400");
        const Report together = field.run(Effort::Quick, {}, text);
        QVERIFY(comparisonIn(together).isPaired);
        QCOMPARE(comparisonIn(together).outcome, Outcome::Winner);

        // As if earlier rounds had found them to be this large.
        Report planned =
            planRun({.cases = {parseCase(text)}, .threads = {1}, .effort = Effort::Quick}, field.workers());
        for (Result& result : planned.results)
            result.metrics[Metric::PeakMemory] = 600 << 20;
        const Report apart = runReport(planned, field.workers(), {.limits = {.memoryBytes = 1 << 30}});
        QVERIFY(apart.results[0].isTimed() && !apart.results[0].tookTurns && !comparisonIn(apart).isPaired);
        QCOMPARE(comparisonIn(apart).outcome, Outcome::Undecided);
        QCOMPARE(comparisonIn(apart).ratio, 1.1);
    }

    void withoutAReferenceContendersAreHeldAgainstEachOther()
    {
        const Report agreed = PacedField().add("PACED_CALLS=1000").add("PACED_CALLS=2000").run();
        for (const Result& result : parseReport(reportText(agreed)).results)
            QVERIFY(result.check.value().status == CheckStatus::Passed && result.check->against == OracleKind::Peers);
        QCOMPARE(comparisonIn(agreed).outcome, Outcome::Winner);

        const Report disputed = PacedField().add("PACED_CALLS=1000 PACED_ERROR=0.01").add("PACED_CALLS=2000").run();
        QVERIFY(disputed.results[0].isUnchecked() && disputed.results[1].isUnchecked());
        QCOMPARE(comparisonIn(disputed).outcome, Outcome::Undecided);
        QCOMPARE(comparisonIn(disputed).doubt, Doubt::Disagreement);

        const Result alone = PacedField().add("PACED_CALLS=1000").run().results[0];
        QVERIFY(alone.isUnchecked() && !alone.check->against);
    }

    void theReferenceTellsWhichOfTwoIsWrong()
    {
        const Report report =
            PacedField().with("reference").add("PACED_CALLS=1000 PACED_ERROR=0.01").add("PACED_CALLS=2000").run();
        QCOMPARE(report.results[0].status, Status::Wrong);
        QVERIFY(report.results[1].isTimed() && report.results[1].check.value().against == OracleKind::Reference);
    }

    void anInterruptionOfTheControlCountsAsTwiceItsUsualTime()
    {
        QCOMPARE(controlFigure({10, 10, 10, 5000}), 10 * std::pow(2, 0.25));
    }

    void theControlIsTimedInEveryRoundAndSaved()
    {
        const Report report = PacedField().with("roofs").add("PACED_CALLS=1000").run();
        const ControlTimes control = parseReport(reportText(report)).results.at(0).control;
        QCOMPARE(control.size(), 6U);
        for (const char* part : {"arithmetic", "cache", "integers", "polynomial"})
            QVERIFY2(control.at(part).size() == 3 && std::ranges::min(control.at(part)) > 200, part);
        // No core moves 64 MiB in a tenth of a millisecond: a loop that the compiler removed would.
        QCOMPARE_GT(std::ranges::min(control.at("memory")), 1e5);
    }
};

QTEST_GUILESS_MAIN(TurnsTest)
#include "turns_test.moc"
