/// What is left of a run, and of its processes, after Ctrl-C, Ctrl-Z and a kill.
#include "core/report/files/journal_text.h"
#include "tests/app/program.h"
#include "tests/run/trial.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <random>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

const QString longRun =
    withFaultyWorker("run --layers Dense,Softmax,Unary --shapes small --backends eigen --output r.json");
const QString resumption = withFaultyWorker("run --resume r.json");

/// The test adopts the orphans of all that it starts, so it has no descendant exactly when it has no child.
bool hasDescendants()
{
    pid_t ended = 0;
    while ((ended = waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    return ended == 0;
}

/// Its worker "faulty" is sound, but starts children and logs its requests.
class Run : public Shell
{
public:
    Run()
    {
        environment.insert("LAYERBENCH_FAULT", "child");
        environment.insert("LAYERBENCH_FAULT_LOG", path("log"));
        process.setChildProcessModifier([] { setpgid(0, 0); }); // as a shell's job
    }

    void begin(const QString& line)
    {
        QFile::remove(path("log"));
        start(process, line);
    }
    void send(int signal) const { kill(static_cast<pid_t>(process.processId()), signal); }
    /// When a case is prepared, the round of the case before it is finished.
    qsizetype finishedRounds() const
    {
        return std::max<qsizetype>(0, SystemFiles().text(path("log")).count(" prepare ") - 1);
    }
    qint64 lastWorker() const
    {
        return SystemFiles().text(path("log")).section(" prepare ", -2, -2).section(u'\n', -1).toLongLong();
    }

    QProcess process;
};

qsizetype roundsOf(const Report& report, std::string_view backend)
{
    qsizetype count = 0;
    for (const Result& result : report.results)
        count += result.contender.backend == backend ? std::ssize(result.rounds) : 0;
    return count;
}

bool keepsTheRoundsOf(const Report& earlier, const Report& later)
{
    return std::ranges::all_of(earlier.allIndices(), [&](std::size_t index) {
        const std::vector<Samples>& before = earlier.results[index].rounds;
        return std::ranges::mismatch(before, later.results.at(index).rounds).in1 == before.end();
    });
}

} // namespace

class InterruptionTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QCOMPARE(prctl(PR_SET_CHILD_SUBREAPER, 1), 0); }
    void cleanup() { QTRY_VERIFY(!hasDescendants()); }

    void ctrlCLeavesAReportThatResumeFinishes()
    {
        Run run;
        run.begin(longRun + " --effort quick");
        QTRY_VERIFY_WITH_TIMEOUT(run.finishedRounds() >= 1, 60'000);
        run.send(SIGINT);
        const ProgramRun outcome = Shell::finish(run.process);
        QCOMPARE(outcome.status, 130);
        QVERIFY(outcome.errors.contains("layerbench run --resume r.json"));
        const Report stopped = loadReport(run.path("r.json"));
        QVERIFY(stopped.isUnfinished() && stopped.results[0].isTimed());
        for (const Result& result : stopped.results)
            QCOMPARE(result.status, result.rounds.empty() ? Status::Cancelled : Status::Ok);

        QCOMPARE(run.run(resumption).status, 0);
        const Report finished = loadReport(run.path("r.json"));
        QCOMPARE(roundCountsOf(finished), "3 3 3 3 3 3");
        QVERIFY(keepsTheRoundsOf(stopped, finished));
    }

    void twentyKillsLoseNoFinishedRoundAndLeaveNoProcess()
    {
        Run run;
        std::mt19937 random(20);
        Report known;
        for (int kills = 0; kills < 20; ++kills) {
            run.begin(known.results.empty() ? longRun + " --effort thorough --threads 1,2" : resumption);
            // On a busy machine, no round might ever finish between two kills.
            const bool waitsForRound = kills % 7 == 3;
            QTRY_VERIFY_WITH_TIMEOUT(!waitsForRound || run.finishedRounds() >= 2, 60'000);
            QTest::qSleep(std::uniform_int_distribution(0, waitsForRound ? 300 : 900)(random));
            run.send(SIGKILL);
            QCOMPARE(Shell::finish(run.process).status, -1);
            QTRY_VERIFY(!hasDescendants());
            if (!run.has("r.json.journal")) {
                QVERIFY(known.results.empty() && run.finishedRounds() == 0);
                continue;
            }
            const Report journal = loadReport(run.path("r.json.journal"));
            QVERIFY(keepsTheRoundsOf(known, journal));
            // Both thread counts prepare a case before either has finished it.
            QVERIFY(roundsOf(journal, "faulty") >= roundsOf(known, "faulty") + run.finishedRounds() / 2 * 2);
            known = journal;
        }
        QVERIFY(roundsOf(known, "eigen") > 0);
        QCOMPARE(run.run(withFaultyWorker("run --resume r.json.journal")).status, 0);
        const Report finished = loadReport(run.path("r.json"));
        QCOMPARE(finished.results.size(), 12U);
        for (const Result& result : finished.results) // each look at an open contrast doubles the rounds
            QCOMPARE(result.rounds.size(), 10U << (result.look - 1));
        QVERIFY(keepsTheRoundsOf(known, finished));
        QVERIFY(!run.has("r.json.journal"));
    }

    void aNewRunKeepsTheJournalOfAKilledOneAndRefusesThatOfALiveOne()
    {
        Run run;
        run.begin(longRun + " --effort thorough");
        QTRY_VERIFY_WITH_TIMEOUT(run.finishedRounds() >= 1, 60'000);
        run.send(SIGSTOP);
        QCOMPARE(run.run(longRun).status, 2);
        QCOMPARE(run.run(resumption).status, 2);
        run.send(SIGKILL);
        Shell::finish(run.process);
        QVERIFY(run.run(longRun + " --check-only").errors.contains("r.1.json.journal"));
        QVERIFY(loadReport(run.path("r.1.json.journal")).results[0].isTimed());
    }

    void aStaleJournalNeverReplacesALaterReport()
    {
        Run run;
        run.begin(longRun + " --effort thorough");
        QTRY_VERIFY_WITH_TIMEOUT(run.finishedRounds() >= 1, 60'000);
        run.send(SIGKILL);
        Shell::finish(run.process);
        QCOMPARE(run.run("run --case Dense(7)@1x1 --backends eigen --check-only --output other.json").status, 0);
        QVERIFY(QFile::rename(run.path("other.json"), run.path("r.json")));
        QCOMPARE(run.run(withFaultyWorker("run --resume r.json.journal")).status, 2);
        QCOMPARE(run.run(resumption).status, 0);
        QCOMPARE(loadReport(run.path("r.json")).results[0].caseText, "Dense(units=7)@1x1");
        QVERIFY(run.has("r.1.json.journal"));
    }

    void ctrlZFreezesTheWorkersAndCostsNoResult()
    {
        Run run;
        run.begin(longRun + " --effort quick --time-limit 3");
        QTRY_VERIFY_WITH_TIMEOUT(run.finishedRounds() >= 1, 60'000);
        run.send(SIGTSTP);
        QTRY_COMPARE(stateOf(run.process.processId()), "T");
        QTRY_VERIFY(stateOf(run.lastWorker()) != "R" && stateOf(run.lastWorker()) != "S");
        QTest::qSleep(3500);
        run.send(SIGCONT);
        QCOMPARE(Shell::finish(run.process).status, 0);
        const Report report = loadReport(run.path("r.json"));
        QCOMPARE(roundCountsOf(report), "3 3 3 3 3 3");
        // A sample that held the pause would have lasted longer than it.
        for (const Result& result : report.results)
            QVERIFY(result.stats->max * *result.callsPerSample < 3.5e9);
    }

    void aTerminalGetsAProgressLine()
    {
        QFile terminal;
        QVERIFY(
            terminal.open(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK), QIODevice::ReadOnly, QFile::AutoCloseHandle));
        QVERIFY(grantpt(terminal.handle()) == 0 && unlockpt(terminal.handle()) == 0);
        Run run;
        run.environment.insert("TERM", "xterm");
        run.process.setStandardErrorFile(ptsname(terminal.handle()));
        run.begin("run --layers Dense --shapes small --backends eigen --effort quick");
        const ProgramRun outcome = Shell::finish(run.process);
        std::array<char, 4096> bytes{};
        const QString shown = QString::fromUtf8(bytes.data(), read(terminal.handle(), bytes.data(), bytes.size()));
        QVERIFY2(shown.contains("] ") && shown.contains("Round 1 of 3, Dense on"), qPrintable(shown));
        QVERIFY(!outcome.output.contains("Round"));
    }
};

QTEST_GUILESS_MAIN(InterruptionTest)
#include "interruption_test.moc"
