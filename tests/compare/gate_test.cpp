/// What `compare --fail-if-slower` lets pass, and the cause that it gives for all else. The times are made up.
#include "core/compare/gate.h"
#include "core/import/formats.h"
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"
#include "tests/app/program.h"
#include "tests/report/made_up_results.h"

#include <QDir>
#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

using Results = std::vector<Result>;

/// Five rounds within 1% of the time.
Result steady(const std::string& caseText, double time = 100, const std::string& backend = "eigen")
{
    Result result = timed(backend, {time, 1.01 * time, 0.99 * time, time, time}, caseText);
    result.settlingCalls = 0;
    return result;
}

Result ended(const std::string& caseText, Status status)
{
    return {.caseText = caseText, .contender = {"eigen"}, .status = status, .reason = {reasons::libraryError}};
}

Result onlyChecked(const std::string& caseText)
{
    return timed("eigen", {}, caseText);
}

Result unfinished(Result result)
{
    result.plannedRounds += 2;
    return result;
}

Result withControl(Result result, double time)
{
    result.control["compute"] = Samples(result.rounds.size(), time);
    return result;
}

Result ofModel(const std::string& caseText, const std::string& file, double time = 100)
{
    Result result = steady(caseText, time);
    result.model = {.fileName = file};
    return result;
}

/// Reports in a folder of their own.
class Pipeline : public Shell
{
public:
    Pipeline(const Results& base, const Results& other)
    {
        write("old.json", {.results = base});
        write("new.json", {.results = other});
    }

    void write(const QString& name, const Report& report) const { writeFile(path(name), reportText(report)); }

    /// "missing faulty", or "passes". The exit status and the standard error must say the same as the JSON.
    QString causes(const QString& arguments = "old.json new.json") const
    {
        const auto outcome = run("compare --fail-if-slower 5 --format json " + arguments);
        if (outcome.status > 1)
            return outcome.errors;
        const Json gate = outcome.json().at("gate");
        QStringList names;
        for (const Json& failure : gate.at("failures")) {
            const bool isPrinted = outcome.errors.contains(QString::fromStdString(failure.at("reason")));
            names << QString::fromStdString(failure.at("cause")) + (isPrinted ? "" : " (in silence)");
        }
        if (gate.at("passed") != names.empty() || outcome.status != (names.empty() ? 0 : 1))
            names << "(with the wrong status)";
        return names.empty() ? "passes" : names.join(u' ');
    }
    QString causesAllowingMissing() const { return causes("old.json new.json --allow-missing"); }
};

} // namespace

class GateTest : public QObject
{
    Q_OBJECT

    const Result m_first = steady("A@1");
    const Result m_second = steady("B@1");

private slots:
    void aVanishedResultFailsUnlessThatIsAllowed()
    {
        const Pipeline pipeline({m_first, m_second}, {m_first});
        QCOMPARE(pipeline.causes(), "missing");
        QCOMPARE(pipeline.causesAllowingMissing(), "passes");
        QCOMPARE(Pipeline({m_first}, {m_second}).causesAllowingMissing(), "nothing_compared");
    }

    void aResultWithoutItsTimeFailsEvenIfMissingOnesAreAllowed()
    {
        Result unchecked = m_second;
        unchecked.check->status = CheckStatus::Skipped;
        const std::map<QString, Result> results{{"unsupported", ended("B@1", Status::Unsupported)},
                                                {"cancelled", ended("B@1", Status::Cancelled)},
                                                {"faulty", ended("B@1", Status::Crashed)},
                                                {"unfinished", unfinished(m_second)},
                                                {"not_timed", onlyChecked("B@1")},
                                                {"not_checked", unchecked}};
        for (const auto& [cause, result] : results)
            QCOMPARE(Pipeline({m_first, m_second}, {m_first, result}).causesAllowingMissing(), cause);
    }

    void aBaselineWithoutItsTimeFails()
    {
        for (const Result& base : {ended("B@1", Status::Cancelled), onlyChecked("B@1"), unfinished(m_second)})
            QCOMPARE(Pipeline({m_first, base}, {m_first, m_second}).causes(), "incomplete_baseline");
    }

    void aFaultFailsWithOrWithoutACounterpart()
    {
        const Result wrong = ended("B@1", Status::Wrong);
        QCOMPARE(Pipeline({m_first}, {m_first, wrong}).causes(), "faulty");
        QCOMPARE(Pipeline({m_first, wrong}, {m_first, wrong}).causes(), "faulty");
        Result rival = ended("A@1", Status::Wrong);
        rival.contender.backend = "onednn";
        QCOMPARE(Pipeline({m_first}, {m_first, rival}).causes("old.json new.json --match best"), "faulty");
    }

    void newCasesRepairsAndWhatNeverRanPass()
    {
        const Result unsupported = ended("C@1", Status::Unsupported);
        QCOMPARE(Pipeline({m_first}, {m_first, m_second, unsupported}).causes(), "passes");
        QCOMPARE(Pipeline({m_first, unsupported}, {m_first, unsupported}).causes(), "passes");
        QCOMPARE(Pipeline({m_first, unsupported}, {m_first}).causes(), "passes");
        QCOMPARE(Pipeline({m_first, ended("B@1", Status::Wrong)}, {m_first, m_second}).causes(), "passes");
    }

    void noiseDoesNotHideALargeSlowdown()
    {
        const Pipeline everyRound({timed("eigen", {100, 101, 99})}, {timed("eigen", {200, 400, 2000})});
        QCOMPARE_LT(everyRound.run("compare old.json new.json --format json")
                        .json()["comparisons"][0]["matches"][0]["interval"][0]
                        .get<double>(),
                    1.0);
        QCOMPARE(everyRound.causes(), "slower");
        QCOMPARE(Pipeline({m_first}, {timed("eigen", {95, 500, 900})}).causes(), "too_noisy");
        QCOMPARE(Pipeline({withControl(m_first, 1000)}, {withControl(timed("eigen", {98, 130, 170}), 1010)}).causes(),
                 "too_noisy");
        QCOMPARE(Pipeline({m_first}, {timed("eigen", {95, 110, 130})}).causes(), "passes");
    }

    void theFasterRivalDoesNotHideAVanishedContender()
    {
        const Pipeline pipeline({m_first}, {steady("A@1", 50, "onednn")});
        QCOMPARE(pipeline.causes(), "missing");
        QCOMPARE(pipeline.causesAllowingMissing(), "passes");
        QCOMPARE(pipeline.causes("old.json new.json --match best"), "passes");
    }

    void aDamagedFileFailsOnEitherSide()
    {
        const Pipeline pipeline({m_first}, {m_first});
        const std::string text = reportText({.results = {m_first, m_second}});
        writeFile(pipeline.path("cut.json"), text.substr(0, text.find("B@1")));
        Json bad = parseJson(text);
        bad["results"][1]["rounds"] = "none";
        writeFile(pipeline.path("bad.json"), jsonText(bad));
        const Json header{{"format", "layerbench-journal"}, {"version", 1}, {"report", pipeline.json("old.json")}};
        writeFile(pipeline.path("cut.journal"), jsonText(header) + "\n{\"results\": [");
        for (const QString name : {"cut.json", "bad.json", "cut.journal"}) {
            QCOMPARE(pipeline.causes("--allow-missing old.json " + name), "damaged_file");
            QCOMPARE(pipeline.causes(name + " new.json"), "damaged_file");
        }
    }

    void aFileThatIsCutAnywhereNeverPasses()
    {
        const std::string text = reportText({.results = {m_first, m_second}});
        for (std::size_t length = 1; length <= text.rfind('}'); ++length) {
            Report cut;
            try {
                cut = importReport(text.substr(0, length));
            } catch (const InputError&) {
                continue;
            }
            cut.name = "new";
            const Report both = combined({{.results = {m_first}, .name = "old"}, cut});
            const std::vector<std::size_t> all = both.allIndices();
            QVERIFY2(!gateOf(both, all, compareSources(both, all, "old"), {5, true}).passes(),
                     qPrintable(QString::number(length)));
        }
    }

    void anUnreadableReportInAFolderFailsAndOtherFilesDoNot()
    {
        const Pipeline pipeline({m_first}, {m_first});
        QVERIFY(QDir().mkpath(pipeline.path("runs")));
        pipeline.write("runs/a.json", {.results = {m_first}});
        writeFile(pipeline.path("runs/build.log"), "[1/20] Building {");
        writeFile(pipeline.path("runs/settings.json"), R"({"colour": "red"})");
        QCOMPARE(pipeline.causes("old.json runs"), "passes");
        for (const std::string& content :
             {std::string(), std::string("{\"format\": \"layerb"), std::string(99, '\0')}) {
            writeFile(pipeline.path("runs/b.json"), content);
            QCOMPARE(pipeline.causes("old.json runs --allow-missing"), "damaged_file");
        }
        QVERIFY(QFile::remove(pipeline.path("runs/b.json")) && QFile::link("gone", pipeline.path("runs/b.json")));
        QCOMPARE(pipeline.causes("runs new.json"), "damaged_file");
    }

    void theReportThatAKilledRunLeftInPlaceFails()
    {
        const Pipeline pipeline({m_first}, {m_first});
        writeFile(pipeline.path("new.json.journal"), "{}");
        QCOMPARE(pipeline.causes(), "damaged_file");
    }

    void anEditedModelOrFunctionIsComparedAndSaidToHaveChanged()
    {
        const Pipeline pipeline({m_first, ofModel("net#0123456789ab@1x8", "net.json")},
                                {m_first, ofModel("net#ba9876543210@1x8", "edited.json", 400)});
        QCOMPARE(pipeline.causesAllowingMissing(), "slower");
        for (const QString format : {"table", "json", "csv", "markdown", "latex"}) {
            const QString text = pipeline.run("compare old.json new.json --format " + format).output;
            QVERIFY2(text.contains("changed") && text.contains("0123456789ab"), qPrintable(text));
        }
        QCOMPARE(pipeline.run("chart old.json new.json --kind speedup --output chart.svg").status, 0);
        QVERIFY(readTextFile(pipeline.path("chart.svg")).find("changed") != std::string::npos);

        QCOMPARE(Pipeline({steady("f#01234567(n=1)"), steady("f#01234567(n=4)", 400)},
                          {steady("f#89abcdef(n=1)", 400), steady("f#89abcdef(n=4)", 400)})
                     .causes(),
                 "slower");
        QCOMPARE(Pipeline({m_first, steady("net#01@1x8")}, {m_first, steady("net#02@4x8")}).causes(), "missing");
    }

    void namesakesArePairedByTheirFilesOrNotAtAll()
    {
        const Results base{m_first, ofModel("net#01@1", "a.json", 100), ofModel("net#02@1", "b.json", 400)};
        QCOMPARE(
            Pipeline(base, {m_first, ofModel("net#04@1", "a.json", 100), ofModel("net#03@1", "b.json", 400)}).causes(),
            "passes");
        QCOMPARE(Pipeline(base, {m_first, ofModel("net#03@1", "c.json"), ofModel("net#04@1", "d.json")})
                     .causesAllowingMissing(),
                 "ambiguous ambiguous");
    }

    void aContenderThatAlsoCrashedOnceInTheBaselineIsNotMissing()
    {
        Result crashed = m_first;
        crashed.status = Status::Crashed;
        QCOMPARE(Pipeline({crashed, m_first}, {m_first}).causes(), "passes");
    }

    void anonymousHidesTheHostOfEveryReportInAFolder()
    {
        const Pipeline pipeline({m_first}, {m_first});
        QVERIFY(QDir().mkpath(pipeline.path("runs")));
        pipeline.write("runs/a.json", {.machine = {.host = "first"}, .results = {m_first}});
        pipeline.write(
            "runs/b.json",
            {.machine = {.host = "secretbox"}, .warnings = {{"note", "It ran on secretbox."}}, .results = {m_second}});
        const QString errors = pipeline.run("compare runs new.json --anonymous").errors;
        QVERIFY2(errors.contains("It ran on host") && !errors.contains("secretbox"), qPrintable(errors));
    }

    void whatTheControlExplainsIsNoRegression()
    {
        const Result base = withControl(m_first, 1000);
        QCOMPARE(Pipeline({base}, {withControl(steady("A@1", 108), 1000)}).causes(), "slower");
        QCOMPARE(Pipeline({base}, {withControl(steady("A@1", 140), 1060)}).causes(), "slower");
        const Pipeline drifted({base}, {withControl(steady("A@1", 108), 1060)});
        QCOMPARE(drifted.causes(), "passes");
        for (const QString format : {"table", "json", "csv"})
            QVERIFY(drifted.run("compare old.json new.json --format " + format)
                        .output.contains("drift", Qt::CaseInsensitive));
    }

    void aFasterMachineDoesNotLetSlowerCodePass()
    {
        const Pipeline pipeline({withControl(m_first, 1000)}, {withControl(steady("A@1", 100), 800)});
        QCOMPARE(pipeline.causes(), "machine_changed");
    }

    void aMachineThatIsMuchSlowerFailsNothingThatFollowsTheControl()
    {
        Result base = timed("eigen", {100, 120, 140, 110, 130});
        Result other = timed("eigen", {160, 192, 224, 176, 208});
        base.control["compute"] = {10, 12, 14, 11, 13};
        other.control["compute"] = {16, 19.2, 22.4, 17.6, 20.8};
        QCOMPARE(Pipeline({base}, {other}).causes(), "passes");
    }

    void codeIsNotBlamedForLessThanAPartOfTheControlHasSlowed()
    {
        // Within each run, the case follows "integers" alone.
        Result base = timed("eigen", {100, 150, 100, 120, 100});
        base.control = {{"integers", {10, 15, 10, 12, 10}}, {"polynomial", {10, 10, 11, 10, 12}}};
        const auto causesAfter = [&](double polynomial) {
            Result other = timed("eigen", {130, 195, 130, 156, 130});
            other.control = base.control;
            for (double& time : other.control["polynomial"])
                time *= polynomial;
            return Pipeline({base}, {other}).causes();
        };
        QCOMPARE(causesAfter(1.4), "machine_changed");
        QCOMPARE(causesAfter(1.2), "slower");
    }

    void codeIsNotBlamedForWhatOtherProgramsMayHaveAdded()
    {
        const auto causesAt = [&](double time) {
            const Pipeline pipeline({m_first}, {});
            Report busy{.results = {steady("A@1", time)}};
            busy.warnings = {{reasons::busyMachine}};
            pipeline.write("new.json", busy);
            return pipeline.causes();
        };
        QCOMPARE(causesAt(101), "passes");
        QCOMPARE(causesAt(112), "busy_machine");
        QCOMPARE(causesAt(130), "slower");
    }

    void allCasesShareTheChanceOfBlamingTheCodeForTheMachine()
    {
        // 10% slower, with t near 3: enough for one case at 95%, and not for one of twenty.
        Results bases{withControl(timed("eigen", {94, 97, 100, 103, 106}), 1000)};
        Results others{withControl(timed("eigen", {103.4, 106.7, 110, 113.3, 116.6}), 1000)};
        QCOMPARE(Pipeline(bases, others).causes(), "slower");
        for (int number = 1; number < 20; ++number)
            others.push_back(bases.emplace_back(withControl(steady(Message("B@%1").arg(number), 100), 1000)));
        QCOMPARE(Pipeline(bases, others).causes(), "passes");
    }

    void aDoubtFailsAndIsNeverCalledARegression()
    {
        Result busy = steady("A@1", 300);
        busy.disturbedRounds = {0, 1, 2, 3, 4};
        const std::map<QString, Result> results{{"busy_machine", busy},
                                                {"machine_changed", withControl(steady("A@1", 300), 2000)}};
        for (const auto& [cause, result] : results) {
            const Pipeline pipeline({withControl(m_first, 1000)}, {result});
            QCOMPARE(pipeline.causes(), cause);
            QVERIFY(pipeline.run("compare old.json new.json --format csv").output.contains(cause));
            const auto outcome = pipeline.run("compare old.json new.json --fail-if-slower 5");
            QVERIFY2(!(outcome.output + outcome.errors).contains("slower"),
                     qPrintable(outcome.output + outcome.errors));
        }
    }

    void anotherMachineOrThreadCountIsNoDrift()
    {
        const Result base = withControl(m_first, 1000);
        Result other = withControl(steady("A@1", 200), 2000);
        const Pipeline pipeline({base}, {});
        pipeline.write("new.json", {.machine = {.processor = "Another"}, .results = {other}});
        QCOMPARE(pipeline.causes(), "slower");
        other.contender.threads = 2;
        QCOMPARE(Pipeline({base}, {other}).causes(), "slower");
    }

    void timesFromBeforeSettledTurnsAreSaidToReadHigh()
    {
        const Pipeline pipeline({timed("eigen", {100, 101})}, {m_first});
        const auto outcome = pipeline.run("compare old.json new.json --format json");
        QVERIFY(outcome.errors.contains("Times in old may read too high"));
        QCOMPARE(outcome.json()["warnings"].size(), 1U);
        QVERIFY(!pipeline.run("compare new.json new.json").errors.contains("too high"));
    }
};

QTEST_GUILESS_MAIN(GateTest)
#include "gate_test.moc"
