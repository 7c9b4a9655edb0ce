/// Whatever a worker does, it costs only its own result; whatever happens to the program, no worker outlives it.
#include "core/host/terminal_keys.h"
#include "core/report/files/journal_text.h"
#include "core/run/continuation.h"
#include "core/run/journal.h"
#include "tests/run/trial.h"

#include <QScopeGuard>

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <random>

using namespace layerbench;
using namespace layerbench::testing;
using namespace std::chrono_literals;

namespace {

constexpr std::int64_t mebibyte = 1 << 20;
/// Of the faulty worker on the middle case.
constexpr std::size_t struck = 2;
constexpr int patience = 60'000;
constexpr auto victimFlag = "--victim";

/// This program again, as one that runs a trial and is there to be signalled. It prints the number of rounds that it
/// has finished, as that grows. With the argument "fork", it dies at the moment that it has forked a worker.
int runAsVictim(const QString& folder)
{
    const StopOnSignal keys;
    suspension::install();
    const Workers workers = Trial::workersIn(folder);
    Selection selection = selectionOf(threeCases);
    selection.effort = Effort::Thorough;
    const Report planned = planRun(selection, workers);
    Journal journal(folder + "/journal", planned);
    if (QCoreApplication::arguments().contains("fork"))
        pthread_atfork(nullptr, [] { raise(SIGKILL); }, nullptr);
    const auto printRounds = [](const Report& report, auto /*changed*/, const Progress& /*progress*/) {
        std::size_t rounds = 0;
        for (const Result& result : report.results)
            rounds += result.rounds.size();
        std::cout << rounds << '\n' << std::flush;
    };
    runReport(planned, workers, {.stop = keys.token(), .journal = &journal, .observer = printRounds});
    return keys.token().stop_requested() ? 130 : 0;
}

class Victim : public QProcess
{
public:
    explicit Victim(const Trial& trial)
    {
        setChildProcessModifier([] { setpgid(0, 0); }); // as a shell's job
        start(QCoreApplication::applicationFilePath(), {victimFlag, trial.folder()});
        waitForStarted();
    }

    void send(int signal) const { ::kill(static_cast<pid_t>(processId()), signal); }

    std::size_t roundsFinished()
    {
        while (canReadLine())
            m_rounds = readLine().trimmed().toULong();
        return m_rounds;
    }

private:
    std::size_t m_rounds = 0;
};

} // namespace

class SupervisionTest : public QObject
{
    Q_OBJECT

private slots:
    void aFaultCostsOnlyItsOwnResult_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("code");
        const auto add = [](const char* fault, const char* request, const char* status, const char* code) {
            QTest::addRow("%s at %s", fault, request) << fault << request << status << code;
        };
        add("wrong", "check", "wrong", "mismatch");
        add("nan", "check", "wrong", "not_finite");
        for (const char* request : {"prepare", "check", "measure", "release"}) {
            add("crash", request, "crashed", "worker_died");
            add("error", request, "failed", "library_error");
        }
        add("exit", "measure", "crashed", "worker_died");
        add("child,exit", "prepare", "crashed", "worker_died");
        add("dies_frozen", "prepare", "crashed", "worker_died");
        add("dies_frozen", "measure", "crashed", "worker_died");
        add("child,hang", "measure", "timeout", "time_limit");
        add("flood", "prepare", "failed", "protocol_error");
        add("flood_stderr", "measure", "timeout", "time_limit");
        add("broken_line", "prepare", "failed", "protocol_error");
        add("endless_line", "check", "failed", "protocol_error");
        add("memory", "prepare", "out_of_memory", "memory");
        add("unsupported", "prepare", "unsupported", "unsupported");
        add("unsupported", "measure", "unsupported", "unsupported");
    }

    void aFaultCostsOnlyItsOwnResult()
    {
        QFETCH(QString, fault);
        QFETCH(QString, request);
        QFETCH(QString, status);
        QFETCH(QString, code);
        const Trial trial(fault, request);
        const Report report = trial.run({.limits = {status == "timeout" ? 2s : 60s, 64 * mebibyte}});

        QCOMPARE(statusesOf(report), "ok ok " + status + " ok ok ok");
        QCOMPARE(QString::fromStdString(report.results[struck].reason.code), code);
        QCOMPARE(roundCountsOf(report), "3 3 0 3 3 3");
        for (const Result& result : report.results)
            QVERIFY(result.status != Status::Ok || result.check.value().status == CheckStatus::Passed);
        QCOMPARE(report.hasFault(), status != "unsupported");
        QVERIFY(!report.isUnfinished());
        QTRY_VERIFY(trial.survivors().empty());
    }

    void aDeathKeepsItsCauseAndTheLastLinesOfBothStreams()
    {
        const WorkerEnd crash = Trial("crash").run().results[struck].workerEnd.value();
        QCOMPARE(crash.signal, SIGSEGV);
        QVERIFY(!crash.exitCode);
        const WorkerEnd exit = Trial("chatter,exit").run().results[struck].workerEnd.value();
        QCOMPARE(exit.exitCode, 3);
        QVERIFY(!exit.signal);
        for (const WorkerEnd& end : {crash, exit}) {
            QVERIFY(end.standardOutput.ends_with("last words on stdout"));
            QVERIFY(end.standardError.ends_with("last words on stderr"));
            QCOMPARE_LT(end.standardOutput.size() + end.standardError.size(), 10'000U);
        }
    }

    void aWorkerMayPrintAsMuchAsItLikesToStandardError()
    {
        QCOMPARE(statusesOf(Trial("chatter").run()), "ok ok ok ok ok ok");
    }

    void anotherProtocolVersionFailsThatBackendAlone()
    {
        const Trial trial("other_protocol");
        const Report report = trial.run();
        QCOMPARE(statusesOf(report), "failed ok failed ok failed ok");
        QVERIFY(holds(report.results[0].reason.detail, "version 999"));
        QTRY_VERIFY(trial.survivors().empty());
    }

    void aWorkerThatVanishesFailsItsResults()
    {
        const Trial trial;
        Workers workers = trial.workers();
        const Report planned = planRun(selectionOf({"Softmax@2x5"}), workers);
        QVERIFY(QFile::remove(trial.path("faulty")));
        const Report report = runReport(planned, workers, {});
        QCOMPARE(statusesOf(report), "failed ok");
        QCOMPARE(report.results[0].reason.code, reasons::cannotStart);

        workers.backends.clear();
        QCOMPARE(statusesOf(runReport(planned, workers, {})), "failed failed");
    }

    void withoutTheReferencePeersStandInAndSayWhy()
    {
        const Trial trial;
        QVERIFY(QFile::remove(workerProgram(trial.folder(), "reference")));
        const Check check = trial.run().results[0].check.value();
        QCOMPARE(check.against, OracleKind::Peers);
        QVERIFY(holds(check.reason, "could not be started"));
    }

    void eachRoundHasFreshWorkersAndALostOneIsReplaced()
    {
        const auto processesOf = [](const Trial& trial) {
            trial.run();
            std::set<qint64> processes;
            for (const Trial::Event& event : trial.events("prepare"))
                processes.insert(event.process);
            return processes.size();
        };
        QCOMPARE(processesOf(Trial()), 6U);
        QCOMPARE(processesOf(Trial("unsupported")), 6U);
        QCOMPARE(processesOf(Trial("crash")), 7U);
    }

    void aCrashInALaterRoundTakesTheResultOutOfTheRace()
    {
        Trial trial;
        const auto sabotage = [&](const Report&, auto, const Progress& progress) {
            if (progress.round == 1)
                trial.setFaults(trial.events("release").size() >= 4 ? "crash" : "");
        };
        const Report report = trial.run({.observer = sabotage});
        QCOMPARE(statusesOf(report), "ok ok crashed ok ok ok");
        QCOMPARE(roundCountsOf(report), "3 3 1 3 3 3");
        QVERIFY(!report.results[struck].isTimed());
    }

    void idleWorkersAreFrozen()
    {
        const Trial trial("child");
        std::size_t mostFrozen = 0;
        const auto inspect = [&](const Report&, auto, const Progress&) {
            for (const qint64 process : trial.survivors())
                QTRY_VERIFY(stateOf(process) != "R" && stateOf(process) != "S");
            mostFrozen = std::max(mostFrozen, trial.survivors().size());
        };
        QCOMPARE(statusesOf(trial.run({.observer = inspect})), "ok ok ok ok ok ok");
        QCOMPARE_GE(mostFrozen, 3U);
        QTRY_VERIFY(trial.survivors().empty());
    }

    void aWorkerHasStoppedBeforeItsRivalIsAsked()
    {
        // On our own CPU, it cannot handle the signal until we give way.
        cpu_set_t usual;
        sched_getaffinity(0, sizeof(usual), &usual);
        const auto restore = qScopeGuard([&] { sched_setaffinity(0, sizeof(usual), &usual); });
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        sched_setaffinity(0, sizeof(one), &one);

        const Trial trial;
        WorkerProcess worker(trial.path("sound"));
        worker.ask(HelloRequest{});
        const qint64 process = *trial.survivors().begin();
        int stopped = 0;
        for (int request = 0; request < 50; ++request) {
            worker.ask(HelloRequest{});
            stopped += stateOf(process) == "T" ? 1 : 0;
        }
        QCOMPARE_GE(stopped, 45); // the wait is bounded, and the machine may be busy
    }

    void aCaseThatCannotFitIsRefusedBeforeAnyWorkerSeesIt()
    {
        const Trial trial;
        const Report report = trial.run({.limits = {.memoryBytes = 1024 * mebibyte}},
                                        selectionOf({"MatMul@30000x30000,30000x30000", "Softmax@2x5"}));
        QCOMPARE(statusesOf(report), "out_of_memory out_of_memory ok ok");
        QVERIFY(holds(report.results[0].reason.detail, "It needs about"));
        for (const Trial::Event& event : trial.events("prepare"))
            QVERIFY(event.caseText.startsWith("Softmax"));
    }

    void contendersThatDoNotFitTogetherGoOneAtATime()
    {
        // Its input, its output and a copy are 4 MiB each. The workers here allocate none of that unless they check.
        const auto mostAtOnce = [](std::int64_t limit) {
            const Trial trial;
            const Workers workers = trial.workers();
            Report planned = planRun(selectionOf({"Softmax@1024x1024"}), workers);
            for (Result& result : planned.results)
                result.check = Check{};
            const Report report = runReport(planned, workers, {.limits = {.memoryBytes = limit}});
            int holders = 0;
            int most = 0;
            for (const Trial::Event& event : trial.events()) {
                holders += int{event.request == "prepare"} - int{event.request == "release"};
                most = std::max(most, holders);
            }
            return roundCountsOf(report) == "3 3" ? most : 0;
        };
        QCOMPARE(mostAtOnce(25 * mebibyte), 2);
        QCOMPARE(mostAtOnce(23 * mebibyte), 1);
        QCOMPARE(mostAtOnce(11 * mebibyte), 0);
    }

    void contendersAlternateInShuffledTurns()
    {
        const Trial trial;
        Selection selection = selectionOf(threeCases);
        selection.effort = Effort::Thorough;
        trial.run({}, selection);
        // The last eight measurements before a case's two releases are its four pairs of turns.
        const std::vector<Trial::Event> events = trial.events();
        std::set<std::vector<bool>> orders;
        int alternating = 0;
        for (std::size_t end = 8; end < events.size(); ++end) {
            if (events[end].request != "release" || events[end - 1].request != "measure")
                continue;
            std::vector<bool> order;
            for (std::size_t turn = end - 8; turn < end && events[turn].process != events[turn + 1].process; turn += 2)
                order.push_back(events[turn].process < events[turn + 1].process);
            if (order.size() == 4) {
                ++alternating;
                orders.insert(order);
            }
        }
        QCOMPARE_GE(alternating, 20);   // of 30: on a busy machine, a turn is taken again
        QCOMPARE_GT(orders.size(), 4U); // of 16, in 30 draws
    }

    void ctrlCEndsAHungWorkerAndItsChild()
    {
        const Trial trial("child,hang");
        Victim victim(trial);
        QTRY_VERIFY_WITH_TIMEOUT(!trial.events("child").empty(), patience);
        victim.send(SIGINT);
        QVERIFY(victim.waitForFinished(patience));
        QCOMPARE(victim.exitCode(), 130);
        QTRY_VERIFY(trial.survivors().empty());
        QCOMPARE(statusesOf(loadReport(trial.path("journal"))), "ok ok cancelled cancelled cancelled cancelled");
    }

    void ctrlZFreezesTheWorkerTooAndFgContinuesIt()
    {
        const Trial trial("child,hang");
        Victim victim(trial);
        QTRY_VERIFY_WITH_TIMEOUT(!trial.events("child").empty(), patience);
        const qint64 child = trial.events("child")[0].process;
        for (int time = 0; time < 2; ++time) {
            victim.send(SIGTSTP);
            QTRY_COMPARE(stateOf(victim.processId()), "T");
            for (const qint64 process : trial.survivors())
                QTRY_COMPARE(stateOf(process), "T");
            victim.send(SIGCONT);
            QTRY_COMPARE(stateOf(child), "S");
        }
        victim.kill();
        QVERIFY(victim.waitForFinished(patience));
        QTRY_VERIFY(trial.survivors().empty());
    }

    void aCaseThatASuspensionFellIntoIsMeasuredAgain()
    {
        suspension::install();
        const Trial trial;
        int announcements = 0;
        const auto resumeOnce = [&](const Report&, auto, const Progress&) {
            if (++announcements == 3)
                raise(SIGCONT);
        };
        QCOMPARE(roundCountsOf(trial.run({.observer = resumeOnce})), "3 3 3 3 3 3");
        QCOMPARE(trial.events("release").size(), 20U);
    }

    void aKillWhileAWorkerStartsLeavesNoProcess()
    {
        const Trial trial;
        QProcess victim;
        victim.start(QCoreApplication::applicationFilePath(), {victimFlag, trial.folder(), "fork"});
        QVERIFY(victim.waitForFinished(patience));
        if (victim.exitStatus() == QProcess::NormalExit)
            QSKIP("This Qt starts processes without fork().");
        QTRY_VERIFY(!isInUse(trial.path("journal")));
    }

    void killsLoseNoFinishedRoundAndLeaveNoProcess()
    {
        std::mt19937 random(1);
        for (int kill = 0; kill < (runsFullTests() ? 100 : 20); ++kill) {
            const Trial trial("child");
            Victim victim(trial);
            const std::size_t due = 1 + random() % 50;
            while (victim.roundsFinished() < due)
                QVERIFY(victim.waitForReadyRead(patience));
            std::this_thread::sleep_for(std::chrono::microseconds(random() % 5000));
            victim.kill();
            QVERIFY(victim.state() == QProcess::NotRunning || victim.waitForFinished(patience));
            QTRY_VERIFY(trial.survivors().empty());

            // A child that has not become a worker yet shares the lock, so this finds those that no log knows of.
            QTRY_VERIFY(!isInUse(trial.path("journal")));
            Report report = loadReport(trial.path("journal"));
            std::size_t rounds = 0;
            for (const Result& result : report.results)
                rounds += result.rounds.size();
            QCOMPARE_GE(rounds, victim.roundsFinished());

            const Workers workers = trial.workers();
            planResumption(report, workers);
            QCOMPARE(roundCountsOf(runReport(report, workers, {})), "10 10 10 10 10 10");
        }
    }
};

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (QCoreApplication::arguments().value(1) == victimFlag)
        return runAsVictim(QCoreApplication::arguments().value(2));
    SupervisionTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "supervision_test.moc"
