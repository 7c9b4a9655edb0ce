/// Whole runs: on the real backends, and stopped, journalled, resumed and extended.
#include "core/host/files.h"
#include "core/host/host.h"
#include "core/host/topology.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/analysis/verdicts.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"
#include "core/run/continuation.h"
#include "core/run/journal.h"
#include "core/run/roofs.h"
#include "core/workers/worker_process.h"
#include "tests/run/trial.h"
#include "tests/support/file_size_limit.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

#include <QFileInfo>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr std::int64_t mebibyte = 1 << 20;

/// Stops when the given number of results have had a round, counting each as often as it had one.
Report stoppedAfter(std::size_t rounds, const Report& planned, const Workers& workers, Journal* journal = nullptr)
{
    std::stop_source stop;
    std::size_t finished = 0;
    const auto watch = [&](const Report&, std::span<const std::size_t> changed, const Progress&) {
        finished += changed.size();
        if (finished >= rounds)
            stop.request_stop();
    };
    return runReport(planned, workers, {.stop = stop.get_token(), .journal = journal, .observer = watch});
}

bool warnsOf(const Report& report, std::string_view code)
{
    return std::ranges::count(report.warnings, code, &Reason::code) == 1;
}

} // namespace

class RunTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        qputenv("XDG_CACHE_HOME", m_home.filePath("cache").toUtf8());
        qputenv("XDG_DATA_HOME", m_home.filePath("data").toUtf8());
        m_real = discoverWorkers(QFileInfo(programPath()).path());
        for (const char* name : {"onednn", "eigen"}) {
            if (QFile::exists(workerPath(name)))
                m_built.emplace_back(name);
        }
    }

    void realBackendsAreCheckedTimedAndStayUnderTheirRoofs()
    {
        if (m_built.empty())
            QSKIP("No backend for the CPU was built.");
        Selection selection = selectionOf({"Dense(64, activation=relu)@32x64", "LSTM(8)@2x5x4"}, m_built);
        selection.passes = {Pass::Forward, Pass::Backward};
        selection.threads.clear();
        const Report report = runReport(planRun(selection, m_real), m_real, {});

        QCOMPARE(report.results.size(), 4 * m_built.size());
        QCOMPARE(verdictsOf(report.results).size(), m_built.size() == 2 ? 4U : 0U);
        for (const Result& result : report.results) {
            QVERIFY2(result.isTimed(), result.reason.detail.c_str());
            QCOMPARE(result.check.value().status, CheckStatus::Passed);
            QCOMPARE(result.rounds.size(), 3U);
            QCOMPARE_GE(result.rounds[0].size(), 1U);
            QVERIFY(result.metrics[Metric::Setup] && result.metrics[Metric::FirstCall] &&
                    !result.implementation.text.empty());
            const double share = efficiencyOf(report, result).value().bound.value().share;
            QVERIFY(share > 0 && share <= 1);
        }
        QCOMPARE(reportText(parseReport(reportText(report))), reportText(report));
        QCOMPARE(warnsOf(report, reasons::debugBuild), IS_DEBUG_BUILD == 1);
    }

    void peakMemoryIsThatOfEachCaseAlone()
    {
        if (m_built.empty())
            QSKIP("No backend for the CPU was built.");
        if (testing::isSanitized)
            QSKIP("AddressSanitizer holds freed memory back, and adds its own.");
        // An input and an output each, in sizes that the allocator would keep for reuse once it has freed a larger one.
        const std::vector<std::int64_t> mebibytes{16, 8, 0, 8};
        const Selection selection = selectionOf(
            {"Unary(relu)@2048x1024", "Unary(relu)@1024x1024", "Unary(relu)@8", "Unary(abs)@1024x1024"}, m_built);
        const Report report = stoppedAfter(4 * m_built.size(), planRun(selection, m_real), m_real);
        for (const std::size_t index : report.allIndices()) {
            if (!report.results[index].metrics[Metric::PeakMemory] && report.results[index].isTimed())
                QSKIP("This system cannot reset a process's peak memory.");
            const std::int64_t expected = mebibytes[index / m_built.size()] * mebibyte;
            QCOMPARE_LT(std::abs(report.results[index].metrics[Metric::PeakMemory].value() - expected), 3 * mebibyte);
        }
    }

    void coldCachesTimeOneCallAtATime()
    {
        if (m_built.empty())
            QSKIP("No backend for the CPU was built.");
        Selection selection = selectionOf({"Dense(16)@4x16"}, m_built);
        selection.cache = CacheState::Cold;
        selection.threads = {2};
        const Report report = stoppedAfter(m_built.size(), planRun(selection, m_real), m_real);
        QCOMPARE(parseReport(reportText(report)).cache, CacheState::Cold);
        for (const Result& result : report.results) {
            QVERIFY2(result.isTimed(), result.reason.detail.c_str());
            QCOMPARE(result.callsPerSample, 1);
            if (!testing::isSanitized)
                QCOMPARE_LT(result.metrics[Metric::PeakMemory].value_or(0),
                            3 * mebibyte); // without what is read to evict
        }
    }

    void theProbeTimesNothingAfterARefusedLoop()
    {
        WorkerProcess probe(workerPath("roofs"), {std::chrono::minutes(1)}, {});
        probe.ask(HelloRequest{Contender{.backend = "roofs", .threads = 1}});
        probe.ask(PrepareRequest{"read@3072"});
        QVERIFY_THROWS_EXCEPTION(Failure, probe.ask(PrepareRequest{"read@100000001"}));
        QVERIFY_THROWS_EXCEPTION(Failure, probe.ask(MeasureRequest{1, 1}));
        probe.ask(PrepareRequest{"read@3072"});
        QCOMPARE(probe.ask(MeasureRequest{2, 1}).samples.size(), 2U);
    }

    void roofsOnlyRiseAndNoCacheIsSlowerThanTheNext()
    {
        const std::vector<int> cpus{ownTopology().cpus.at(0)};
        const Roof first = bestRoof(m_real.folder, 1, cpus, {}).value();
        const Roof second = bestRoof(m_real.folder, 1, cpus, {}).value();
        QCOMPARE(first.levels.size(), Host().cacheSizes(cpus).size() + 1);
        QCOMPARE(first.levels.back().level, "DRAM");
        QVERIFY(std::ranges::is_sorted(second.levels, std::greater(), &MemoryRoof::bytesPerSecond));
        QCOMPARE_GE(second.flopsPerSecond, first.flopsPerSecond);
        QCOMPARE_GE(second.levels[0].bytesPerSecond, first.levels[0].bytesPerSecond);
        // No core does this much: a loop that the compiler removed would.
        QCOMPARE_LT(second.flopsPerSecond, 2e12);
        QCOMPARE_LT(second.levels[0].bytesPerSecond, 4e12);
    }

    void aResultThatBeatsTheProbeRaisesTheRoof()
    {
        // The made-up workers claim 4 MFLOP in a microsecond.
        const Trial trial;
        QFile::link(workerPath("roofs"), workerProgram(trial.folder(), "roofs"));
        const Report report = trial.run({}, selectionOf({"MatMul@128x128,128x128"}));
        QCOMPARE(report.roofs.at(0).flopsPerSecond, 2.0 * 128 * 128 * 128 * 1e6);
        QCOMPARE(efficiencyOf(report, report.results[0]).value().bound.value().share, 1.0);
    }

    void checkingOnlyTimesNothing()
    {
        const Trial trial("wrong");
        Selection selection = selectionOf(threeCases);
        selection.checkOnly = true;
        const Report report = trial.run({}, selection);
        QCOMPARE(statusesOf(report), "ok ok wrong ok ok ok");
        QVERIFY(
            std::ranges::all_of(report.results, [](const Result& result) { return result.check && !result.stats; }));
        QVERIFY(trial.events("measure").empty());
        QVERIFY(!parseReport(reportText(report)).isUnfinished());
    }

    void progressNeverGoesBack()
    {
        Progress last;
        std::set<std::string> texts;
        const auto watch = [&](const Report&, auto, const Progress& progress) {
            QVERIFY(progress.round >= last.round && progress.share >= last.share && progress.share < 1);
            texts.insert(progress.text());
            last = progress;
        };
        Trial().run({.observer = watch});
        QVERIFY(texts.contains("Round 1 of 3, Dense on the reference"));
        for (const char* text :
             {"Round 1 of 3, starting faulty-2", "Round 1 of 3, preparing Dense on faulty-2",
              "Round 1 of 3, checking Dense on faulty-2", "Round 3 of 3, timing Softmax on faulty-2"})
            QVERIFY2(texts.contains(text), text);
    }

    void aStoppedRunIsAValidReportThatCanBeResumed_data()
    {
        QTest::addColumn<int>("finished");
        QTest::addColumn<QString>("statuses");
        QTest::addColumn<QString>("rounds");
        QTest::newRow("at once") << 0 << "cancelled cancelled cancelled cancelled cancelled cancelled" << "0 0 0 0 0 0";
        QTest::newRow("first round") << 2 << "ok ok cancelled cancelled cancelled cancelled" << "1 1 0 0 0 0";
        QTest::newRow("second round") << 10 << "ok ok ok ok ok ok" << "2 2 2 2 1 1";
    }

    void aStoppedRunIsAValidReportThatCanBeResumed()
    {
        QFETCH(int, finished);
        const Trial trial;
        const Workers workers = trial.workers();
        Report report =
            parseReport(reportText(stoppedAfter(finished, planRun(selectionOf(threeCases), workers), workers)));
        QVERIFY(trial.survivors().empty());
        QTEST(statusesOf(report), "statuses");
        QTEST(roundCountsOf(report), "rounds");
        QVERIFY(report.isUnfinished() && !report.hasFault());

        planResumption(report, workers);
        report = runReport(report, workers, {});
        QCOMPARE(roundCountsOf(report), "3 3 3 3 3 3");
        QCOMPARE(trial.events("check").size(), 6U);
        QCOMPARE(trial.events("release").size(), 18U);
        QVERIFY(!report.isUnfinished());
    }

    void aRunIsNotResumedWhereItsRoundsCouldNotBeCompared()
    {
        const Trial trial;
        const Workers workers = trial.workers();
        const Report stopped = stoppedAfter(2, planRun(selectionOf(threeCases), workers), workers);
        const auto expect = [&](std::string_view phrase, const std::function<void(Report&)>& change) {
            Report report = stopped;
            change(report);
            expectRefusal([&](const std::string&) { planResumption(report, workers); }, std::string(phrase), {phrase});
            QCOMPARE(statusesOf(report), statusesOf(stopped));
        };
        expect("another machine", [](Report& report) { report.machine.processor = "Z80"; });
        expect("CPU 9999", [](Report& report) { report.cpus = {9999}; });
        expect("version 1 is installed", [](Report& report) { report.backends["faulty"]["version"] = "0.9"; });
        expect("--worker", [](Report& report) { report.results[2].contender.backend = "/bin/true"; });
        expect("cannot run now", [](Report& report) { report.results[2].contender.backend = "eigen"; });
        expect("0 threads", [](Report& report) { report.results[2].contender.threads = 0; });
        expect("Dense", [](Report& report) { report.results[2].caseText = "Dence(3)@2x2"; });
        expect("twice", [](Report& report) { report.results[3].contender = report.results[2].contender; });
    }

    void measuringMoreExtendsTheChosenCaseAndRaisesTheConfidence()
    {
        const Trial trial;
        const Workers workers = trial.workers();
        Report report = trial.run();
        QVERIFY(undecidedResults(standingsOf(report.results)).empty());
        report.results[3].rounds[0] = {2000};
        const std::vector<std::size_t> undecided = undecidedResults(standingsOf(report.results));
        QCOMPARE(undecided, std::vector<std::size_t>{2});

        planMoreRounds(report, undecided, workers);
        report = runReport(report, workers, {});
        QCOMPARE(roundCountsOf(report), "3 3 8 8 3 3");
        QCOMPARE(report.results[3].rounds[0], Samples{2000});
        const std::vector<Verdict> verdicts = verdictsOf(parseReport(reportText(report)).results);
        QCOMPARE(verdicts.at(0).comparison.confidence, 0.95);
        QCOMPARE(verdicts.at(1).comparison.confidence, 0.995);
    }

    void eachRoundIsInTheJournalBeforeTheNextBegins()
    {
        const Trial trial("crash");
        const Workers workers = trial.workers();
        const Report planned = planRun(selectionOf(threeCases), workers);
        Journal journal(trial.path("journal"), planned);
        const auto compare = [&](const Report& report, auto, const Progress&) {
            QCOMPARE(reportText(loadReport(journal.path())), reportText(report));
        };
        compare(runReport(planned, workers, {.journal = &journal, .observer = compare}), 0, {});
    }

    void aJournalThatIsCutOffKeepsItsWholeLines()
    {
        const std::string text = journalText();
        const std::size_t firstEnd = text.find('\n');
        for (std::size_t size = firstEnd + 1; size < text.size(); size += 97) {
            const std::string cut = text.substr(0, size);
            const std::string whole = text.substr(0, text.rfind('\n', size) + 1);
            QCOMPARE(reportText(parseJournal(cut)), reportText(parseJournal(whole)));
        }
        // After a power cut, a file may end in zeros.
        QCOMPARE(roundCountsOf(parseJournal(text + std::string(100, '\0'))), "3 3");
        expectRefusal(parseJournal, text.substr(0, firstEnd / 2), {"not valid JSON"});
    }

    void blankLinesAndTheOrderOfKeysMeanNothingInAJournal()
    {
        const std::string text = journalText();
        QCOMPARE(roundCountsOf(parseJournal(text + "\n \r\n")), "3 3");
        QVERIFY(isJournalText(R"({"version": 1, "report": {"results": []}, "format": "layerbench-journal"})"));
        QVERIFY(!isJournalText(R"({"tags": {"layerbench-journal": "no"}})"));
    }

    void damageInsideAJournalIsReported()
    {
        const std::string text = journalText();
        const std::size_t second = text.find('\n') + 1;
        const std::size_t length = text.find('\n', second) + 1 - second;
        expectRefusal(parseJournal, std::string(text).erase(second, 5), {"Line 2"});
        expectRefusal(parseJournal, std::string(text).erase(second, length), {"earlier_rounds"});
        expectRefusal(parseJournal, std::string(text).insert(second, text, second, length),
                      {"Line 3", "earlier_rounds"});

        std::mt19937 random(1);
        for (int trial = 0; trial < 1000; ++trial) {
            try {
                reportText(parseJournal(mutated(text, {"\n", "-1", "null", "[]", "9", "1e99"}, random)));
            } catch (const InputError& error) {
                QVERIFY(*error.what());
            }
        }
    }

    void aJournalBelongsToOneRunAndIsOfferedOnceThatHasEnded()
    {
        const QString path = newJournalPath();
        std::optional<Journal> journal(std::in_place, path, Report{});
        QVERIFY(abandonedJournals().isEmpty());
        expectRefusal([&](const std::string&) { const Journal rival(path, {}); }, "A second run", {"Another run"});
        journal.reset();
        QCOMPARE(abandonedJournals(), QStringList{path});
        Journal(path, {}).remove();
        QVERIFY(abandonedJournals().isEmpty());
    }

    void aFullDiskCostsTheJournalAndNotTheRun()
    {
        const Trial trial;
        const Workers workers = trial.workers();
        Report report = planRun(selectionOf(threeCases), workers);
        Journal journal(trial.path("journal"), report);
        {
            const FileSizeLimit limit(QFileInfo(journal.path()).size() + 10'000);
            QVERIFY(QFile::remove(trial.path("log")) && QFile::link("/dev/null", trial.path("log")));
            report = runReport(report, workers, {.journal = &journal});
        }
        QCOMPARE(roundCountsOf(report), "3 3 3 3 3 3");
        QVERIFY(warnsOf(report, reasons::noJournal));
        QVERIFY(holds(std::ranges::find(report.warnings, reasons::noJournal, &Reason::code)->detail, "too large"));
        QVERIFY(loadReport(journal.path()).results[0].isTimed());
    }

private:
    static std::string journalText()
    {
        const Trial trial;
        const Workers workers = trial.workers();
        const Report planned = planRun(selectionOf({threeCases[0]}), workers);
        Journal journal(trial.path("journal"), planned);
        runReport(planned, workers, {.journal = &journal});
        return readTextFile(journal.path());
    }

    QTemporaryDir m_home;
    Workers m_real;
    std::vector<std::string> m_built;
};

QTEST_GUILESS_MAIN(RunTest)
#include "run_test.moc"
