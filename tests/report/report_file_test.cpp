/// Reports as JSON, as tables and as files.
#include "core/host/files.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/labels.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"
#include "core/report/files/result_json.h"
#include "core/report/tables/table.h"
#include "core/text/json.h"
#include "tests/report/made_up_results.h"
#include "tests/support/file_size_limit.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

#include <QDir>
#include <QTemporaryDir>

#include <set>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// All that outside scripts may rely on, and all that they need to write.
constexpr std::string_view minimalReport = R"({"format": "layerbench-report", "version": 1,
 "results": [{"case": "Dense(units=256)@32x256", "layer": "Dense", "pass": "forward",
   "backend": "onednn", "device": "cpu", "mode": "graph", "dtype": "f32", "threads": 2,
   "status": "ok", "check": {"status": "passed", "error": 2.1e-7},
   "implementation": "brg_matmul:avx512_core", "setup_ns": 410000, "first_call_ns": 95000,
   "rounds": [[11020.5, 11003.1], [10990.0, 11100.2]],
   "stats": {"mean_ns": 11028.45, "median_ns": 11011.8, "min_ns": 10990.0, "max_ns": 11100.2}}],
 "verdicts": [{"case": "Dense(units=256)@32x256", "pass": "forward", "outcome": "winner",
   "best": 0, "runner_up": 1, "ratio": 1.42, "interval": [1.38, 1.47]}]})";

std::string minimalWith(std::string_view old, std::string_view replacement)
{
    std::string text(minimalReport);
    return text.replace(text.find(old), old.size(), replacement);
}

/// Every field is set somewhere.
Report fullReport()
{
    Report report{.date = "2026-01-02T03:04:05Z",
                  .programVersion = "0.1.0",
                  .command = "layerbench run",
                  .effort = "quick",
                  .cache = CacheState::Cold,
                  .cpus = {0, 2},
                  .machine = {"host", "processor", "x86_64", "system", 4, 1 << 30, {{"gpu:0", "name"}}},
                  .backends = {{"onednn", {{"version", "3.1"}}}},
                  .tags = {{"key", "välue"}},
                  .warnings = {{reasons::busyMachine, "Very."}},
                  .roofs = {{"cpu", 1, 1e11, {{"L1", 1e4, 2e11}, {"DRAM", 0, 1e10}}}},
                  .results = {timed("onednn", {100.1, 101, 102}), timed("eigen", {200, 1e3 / 4.9, 203}),
                              timed("crasher", {}), timed("waiter", {})}};
    Result& first = report.results[0];
    first.check = {CheckStatus::Passed, 1e-7, 1e-4, "output_0", 2};
    first.implementation.text = "jit:avx2";
    first.implementation.origin = Origin::Composed;
    first.metrics[Metric::Setup] = 5000;
    first.metrics[Metric::FirstCall] = 700;
    first.cost = {1000, 400};
    first.callsPerSample = 7;
    first.metrics[Metric::PeakMemory] = 4096;
    first.look = 2;
    report.results[1].check = {.status = CheckStatus::Skipped, .reason = "Why not."};
    report.results[2].status = Status::Crashed;
    report.results[2].reason = {reasons::workerDied, "Its exit status was 3."};
    report.results[2].workerEnd = {.exitCode = 3, .standardOutput = "out\nput", .standardError = "error"};
    report.results[3].plannedRounds = 3;
    return report;
}

constexpr std::array allFormats{OutputFormat::Table, OutputFormat::Json, OutputFormat::Csv, OutputFormat::Markdown};

/// Either it is refused in words, or all that can be done with a report works, and what is saved opens again.
void expectNoSurprise(const std::string& text)
{
    std::optional<Report> report;
    try {
        report = parseReport(text);
    } catch (const InputError& error) {
        QVERIFY(std::string_view(error.what()).size() > 10);
        return;
    }
    for (const OutputFormat format : allFormats)
        QVERIFY(!printed(*report, format).empty());
    const std::string saved = reportText(*report);
    QCOMPARE(jsonText(Json::diff(parseJson(saved), parseJson(reportText(parseReport(saved))))), "[]");
}

QString printedText(const Report& report, OutputFormat format)
{
    return QString::fromStdString(printed(report, format));
}

} // namespace

class ReportFileTest : public QObject
{
    Q_OBJECT

private slots:
    void eachMetricIsSavedUnderItsOwnKeyAndReadBack()
    {
        for (const MetricRow& row : metricRows) {
            QCOMPARE(metricRow(row.metric).key, row.key);
            Report report{.results = {timed("onednn", {100})}};
            report.results[0].metrics[row.metric] = 4321;
            const Json saved = reportJson(report)["results"][0];
            QVERIFY2((row.isInStats ? saved.at("stats") : saved).at(row.key) == 4321, row.key);
            const Result read = parseReport(reportText(report)).results.at(0);
            QVERIFY2(read.metrics[row.metric] == 4321 && read.unknownKeys.empty(), row.key);
            QCOMPARE(reportCsv(report).find("4321") != std::string::npos, row.title != nullptr);
        }
    }

    void theContractsExampleOpensAndKeepsItsKeys()
    {
        const Json expected = parseJson(minimalReport);
        const Json saved = parseJson(reportText(parseReport(minimalReport)));
        QVERIFY(saved["format"] == expected["format"] && saved["version"] == expected["version"]);
        const Json flat = expected["results"].flatten();
        const Json written = saved["results"].flatten();
        QCOMPARE(written.size(), flat.size() + 2);
        QVERIFY(written.at("/0/origin") == "library" && written.contains("/0/time_ns"));
        for (const auto& [key, value] : flat.items()) {
            if (value.is_number())
                QCOMPARE(written.at(key).get<double>(), value.get<double>());
            else
                QCOMPARE(written.at(key).get<std::string>(), value.get<std::string>());
        }
        QVERIFY(!parseReport(minimalReport).isUnfinished());
    }

    void anEnvironmentNamedAfterItsUserIsMadeAnonymous()
    {
        Report report{.command = "layerbench run --python /home/alice/.venv --backends jax@alice",
                      .machine = {.host = "jax"},
                      .results = {timed("jax@alice", {1})}};
        report.backends["jax@alice"]["version"] = "0.4";
        const Report shared = withoutNames(report);
        QVERIFY(reportText(shared).find("alice") == std::string::npos);
        const std::string& backend = shared.results.at(0).contender.backend;
        QVERIFY(backend.starts_with("jax@user"));
        QCOMPARE(shared.backends.at(backend).at("version"), std::string("0.4"));
    }

    void theHintToInstallIsTranslatedForPeopleOnly()
    {
        const Reason reason{reasons::notInstalled, "Run: pip install jax"};
        installTranslator([](const char* /*context*/, const char* text) {
            return std::string(std::string_view(text) == "Run: %1" ? "Befehl: %1" : text);
        });
        const std::string shown = reasonText(reason);
        const std::string stored = reasonJson(reason).at("reason").get<std::string>();
        installTranslator(nullptr);
        QCOMPARE(shown, std::string("The framework is not installed. Befehl: pip install jax"));
        QCOMPARE(stored, std::string("The framework is not installed. Run: pip install jax"));
    }

    void verdictsAndFailuresHaveTheContractsKeys()
    {
        const Json json = parseJson(reportText(fullReport()));
        const Json& verdict = json.at("verdicts").at(0);
        QVERIFY(verdict.at("case") == "A@1" && verdict.at("pass") == "forward" && verdict.at("outcome") == "winner");
        QVERIFY(verdict.at("best") == 0 && verdict.at("runner_up") == 1);
        QVERIFY(verdict.at("interval").at(0) < verdict.at("ratio") &&
                verdict.at("ratio") < verdict.at("interval").at(1));
        QVERIFY(json["results"][3].at("status") == "cancelled");
        for (const Json& result : json["results"]) {
            QCOMPARE(result.contains("reason"), result.at("status") != "ok");
            QCOMPARE(result.contains("stats"), result.at("status") == "ok");
        }
    }

    void everyFieldSurvivesTheRoundTrip()
    {
        const Report original = fullReport();
        const Report report = parseReport(reportText(original));
        QCOMPARE(reportText(report), reportText(original));
        QVERIFY(report.cpus == original.cpus && report.tags == original.tags && report.backends == original.backends);
        QVERIFY(report.cache == CacheState::Cold && report.machine.gpus == original.machine.gpus);
        QCOMPARE(report.warnings.at(0).detail, "Very.");
        QCOMPARE(report.roofs.at(0).levels.at(0).capacityBytes, 1e4);
        const Result& first = report.results[0];
        QVERIFY(first.look == 2 && first.callsPerSample == 7 && first.metrics[Metric::PeakMemory] == 4096 &&
                first.check->examples == 2);
        QVERIFY(report.results[1].rounds == original.results[1].rounds);
        QCOMPARE(report.results[2].reason.detail, "Its exit status was 3.");
        QCOMPARE(report.results[2].workerEnd.value().standardOutput, "out\nput");
    }

    void keysOfALaterVersionAreKept()
    {
        std::string text = minimalWith(R"("threads")", R"("joules": [1, {"a": null}], "threads")");
        text.insert(1, R"("owner": "me", )");
        const Json saved = parseJson(reportText(parseReport(text)));
        QVERIFY(saved.at("owner") == "me");
        QCOMPARE(jsonText(saved["results"][0].at("joules")), R"([1,{"a":null}])");
    }

    void aReasonOfAnUnknownKindIsStillShown()
    {
        QCOMPARE(reasonText({"too_hot", "It melted."}), "It melted.");
        QCOMPARE(reasonText({"too_hot"}), "too_hot");
    }

    void samplesAndChecksOutrankWhatAFileClaims()
    {
        QCOMPARE(parseReport(minimalWith("11011.8", "5")).results[0].stats.value().median,
                 std::sqrt(11011.8 * 11045.1)); // of the two rounds' medians
        QCOMPARE(parseReport(minimalWith("passed", "failed")).results[0].status, Status::Wrong);
    }

    void bytesThatAreNoTextCanBeSaved()
    {
        Report report = fullReport();
        report.results[2].workerEnd->standardError = "a\xff";
        QCOMPARE(parseReport(reportText(report)).results[2].workerEnd->standardError, "a\uFFFD");
    }

    void faultsAreNamedWithTheirPlace()
    {
        expectRefusal(parseReport, "[1]", {"format"});
        expectRefusal(parseReport, std::string(minimalReport.substr(0, 200)), {"not valid JSON"});
        expectRefusal(parseReport, minimalWith(R"("version": 1)", R"("version": 2)"), {"version 2", "newer"});
        expectRefusal(parseReport, minimalWith("results", "resuIts"), {"'results' is missing"});
        expectRefusal(parseReport, minimalWith(R"("threads": 2)", R"("threads": -1)"), {"results[0].threads"});
        expectRefusal(parseReport, minimalWith("11020.5", "0"), {"results[0].rounds[0]"});
        expectRefusal(parseReport, minimalWith("[10990.0, 11100.2]", "[]"), {"results[0].rounds[1]"});
        expectRefusal(parseReport, minimalWith(R"("ok")", R"("crashd")"), {"results[0].status", "'crashed'"});
    }

    void damagedFilesNeverCrash()
    {
        const std::string text = reportText(fullReport());
        std::mt19937 random(1);
        for (int trial = 0; trial < 2000 && !QTest::currentTestFailed(); ++trial)
            expectNoSurprise(mutated(text, {"-", "0", "e300", "null", "[]", "{}", "\"", "\\u0000"}, random));
    }

    void anyValueInAnyPlaceIsUsedOrRefused()
    {
        const Json whole = parseJson(reportText(fullReport()));
        const Json values =
            parseJson(R"([null, true, 0, -1, 1e-30, 1e30, 1e300, 1000000, 2147483647, "", "x", [], [[]], {}])");
        const Json leaves = whole.flatten();
        std::set<std::string> places;
        for (const auto& leaf : leaves.items()) {
            for (Json::json_pointer place(leaf.key()); !place.empty(); place.pop_back())
                places.insert(place.to_string());
        }
        for (const std::string& place : places) {
            for (const Json& value : values) {
                Json json = whole;
                json[Json::json_pointer(place)] = value;
                expectNoSurprise(jsonText(json));
                QVERIFY2(!QTest::currentTestFailed(), (place + " = " + jsonText(value)).c_str());
            }
        }
    }

    void csvCellsAreNeverFormulasOrNewCells()
    {
        const auto cellOf = [](const std::string& text) { return csvText({{{"h"}}, {{text}}}).substr(2); };
        QCOMPARE(cellOf("Dense(units=3)@2x2"), "Dense(units=3)@2x2\n");
        QCOMPARE(cellOf("a,\"b\"\r\nc"), "\"a,\"\"b\"\"  c\"\n");
        for (const char* start : {"=", "+", "-", "@", " =", "\t=", "\x01=", "\u0085="})
            QVERIFY2(cellOf(start + std::string("SUM(A1)")).starts_with('\''), start);
    }

    void markdownShowsTextAsItIs()
    {
        QCOMPARE(markdownText({{{"h"}, {"n", true}}, {{"a|<b>\n", "*1*"}}}), "| h         |     n |\n"
                                                                             "| ---       |   --: |\n"
                                                                             "| a\\|\\<b\\>  | \\*1\\* |\n");
        // These are marks only at the start of a line, where notes and the summary put a backend's name.
        QCOMPARE(markdownEscaped("- a-b"), "\\- a-b");
        QCOMPARE(markdownEscaped("    + a"), "\\+ a");
        QCOMPARE(markdownEscaped("12. a"), "12\\. a");
        QCOMPARE(markdownEscaped("1.50 ms"), "1.50 ms");
    }

    void aFilesTextCannotBreakAnyTable()
    {
        const Report plain = fullReport();
        Report report = plain;
        for (Result& result : report.results) {
            for (std::string* text :
                 {&result.caseText, &result.contender.backend, &result.reason.detail, &result.implementation.text})
                text->insert(0, "=<img src=x>|\n\x1b[2J\",");
        }
        for (const OutputFormat format : {OutputFormat::Table, OutputFormat::Csv, OutputFormat::Markdown}) {
            QCOMPARE(printedText(report, format).count('\n'), printedText(plain, format).count('\n'));
            QVERIFY(!printedText(report, format).contains('\x1b'));
        }
        const QString markdown = printedText(report, OutputFormat::Markdown);
        QCOMPARE(markdown.count("<"), markdown.count("\\<"));
        QVERIFY(printedText(report, OutputFormat::Csv).contains("\n\"'=<img"));
    }

    void tablesShowTimesOnlyOfResultsThatAreInOrder()
    {
        Report report = fullReport();
        report.results[2].rounds = {{777}};
        report.results[2].stats = summarize(report.results[2].rounds);
        for (const OutputFormat format : {OutputFormat::Table, OutputFormat::Csv, OutputFormat::Markdown}) {
            const QString text = printedText(report, format);
            QVERIFY(text.contains("101") && !text.contains("777") && text.contains("Its exit status was 3."));
        }
        for (const OutputFormat format : allFormats)
            QVERIFY(!printed({}, format).empty());
    }

    void aFailedWriteLeavesTheOldFileWholeAndSaysSo()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("report.json");
        writeFile(path, "old");
        const auto writeToFullDisk = [&](const std::string& text) {
            const FileSizeLimit limit(100);
            writeFile(path, text);
        };
        for (const std::size_t size : {101, 1 << 20})
            expectRefusal(writeToFullDisk, std::string(size, 'x'),
                          {"Cannot write", "report.json", "too large", "left as it was"});
        QCOMPARE(readTextFile(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"report.json"});
    }

    void savingThroughALinkKeepsTheLink()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("target"), "old");
        QVERIFY(QFile::link(folder.filePath("target"), folder.filePath("link")));
        writeFile(folder.filePath("link"), "new");
        QCOMPARE(readTextFile(folder.filePath("target")), "new");
    }

    void unusablePathsAreRefusedWithTheCause()
    {
        const QTemporaryDir folder;
        const auto write = [&](const std::string& name) { requireWritable(folder.filePath(name.c_str())); };
        const auto read = [&](const std::string& name) { readTextFile(folder.filePath(name.c_str())); };
        write("new.json");
        QVERIFY(QDir(folder.path()).isEmpty());
        expectRefusal(write, "none/new.json", {"no folder"});
        expectRefusal(write, ".", {"is a folder"});
        expectRefusal(read, ".", {"is a folder"});
        expectRefusal(read, "new.json", {"Cannot read", "new.json"});
        writeFile(folder.filePath("empty"), "");
        expectRefusal(read, "empty", {"is empty"});
    }

    void filesThatWindowsShellsWriteAreRead()
    {
        using namespace std::string_view_literals;
        const QTemporaryDir folder;
        for (const std::string_view bytes : {"\xef\xbb\xbf{é}"sv, "\xff\xfe{\0\xe9\0}\0"sv, "{\0\xe9\0}\0"sv}) {
            writeFile(folder.filePath("file"), bytes);
            QCOMPARE(readTextFile(folder.filePath("file")), "{é}");
        }
    }
};

QTEST_GUILESS_MAIN(ReportFileTest)
#include "report_file_test.moc"
