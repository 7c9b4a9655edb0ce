/// Reports in CSV: Google Benchmark's, our own, and the tables that spreadsheets save.
#include "core/compare/matching.h"
#include "core/import/files/opening.h"
#include "core/report/data/sources.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"
#include "core/text/strings.h"
#include "tests/import/examples.h"
#include "tests/support/refusals.h"

#include <QTemporaryDir>

#include <random>
#include <tuple>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

using Rounds = std::vector<Samples>;

/// "a=1000 b=2000", in nanoseconds.
QString timesOf(const std::string& text)
{
    QStringList times;
    for (const Result& result : importReport(text).results) {
        const QString time = result.isTimed() ? QString::number(result.stats->typical(), 'g', 12) : QString("none");
        times << QString::fromStdString(result.caseTitle()) + u'=' + time;
    }
    return times.join(u' ');
}

SourceComparison comparisonOf(Report base, Report other)
{
    base.name = "base";
    other.name = "other";
    const Report both = combined({std::move(base), std::move(other)});
    return compareSources(both, both.allIndices(), "base", Matching::ByContender).others.at(0);
}

std::string repeated(const std::string& text, int count)
{
    std::string all;
    for (int step = 0; step < count; ++step)
        all += text;
    return all;
}

/// One of the ways in which a spreadsheet may save a table.
struct Dialect
{
    std::string separator;
    std::string lineEnd;
    std::string decimalMark;
    std::string groupMark;
    std::string padding;

    std::string line(std::vector<std::string> cells) const
    {
        for (std::string& cell : cells) {
            if (cell.find_first_of(separator + '"') == std::string::npos)
                cell = Message("%1%2%1").arg(padding, cell);
            else
                cell = Message("\"%1\"").arg(QString::fromStdString(cell).replace("\"", "\"\"").toStdString());
        }
        return joined(cells, separator) + lineEnd;
    }

    std::string number(int hundredths) const
    {
        std::string whole = std::to_string(hundredths / 100);
        for (std::size_t end = whole.size(); end > 3; end -= 3)
            whole.insert(end - 3, groupMark);
        return whole + decimalMark + std::to_string(100 + hundredths % 100).substr(1);
    }
};

std::string anyOf(std::mt19937& random, std::initializer_list<std::string> choices)
{
    return choices.begin()[random() % choices.size()];
}

Dialect randomDialect(std::mt19937& random)
{
    Dialect dialect{anyOf(random, {",", ";", "\t", "|"}), anyOf(random, {"\n", "\r\n", "\r"}),
                    random() % 2 == 0 ? "." : ","};
    dialect.groupMark = anyOf(random, {"", " ", "'", "\u202F", dialect.decimalMark == "." ? "," : "."});
    dialect.padding = anyOf(random, {"", " ", "  "});
    return dialect;
}

} // namespace

class ImportTablesTest : public QObject
{
    Q_OBJECT

private slots:
    void googleRowsAreReadAsItsJsonIs()
    {
        const Report report = importReport(example("google-benchmark/rows.csv"));
        QCOMPARE(casesOf(report), "Sort/size:8 Fails Skips Scan");
        QCOMPARE(warningLines(report), "");
        const Result& sort = report.results[0];
        QCOMPARE(sort.importedFrom, "google-benchmark");
        QCOMPARE(sort.rounds, (Rounds{{1000}, {3000}}));
        QCOMPARE(sort.columns, (Properties{{"family", "Sort"},
                                           {"size", "8"},
                                           {"cpu_time_ns", "2000"},
                                           {"bytes_per_second", "2500000000"},
                                           {"label", "hot, \"small\""},
                                           {"swaps", "7"}}));
        QCOMPARE(report.results[1].status, Status::Failed);
        QCOMPARE(report.results[1].reason.detail, "no device");
        QCOMPARE(report.results[2].status, Status::Unsupported);
        QCOMPARE(report.results[2].reason.detail, "no AVX");
        QCOMPARE(report.results[3].stats->median, 1.5e6);
        QCOMPARE(report.date, "2025-03-04T04:06:07Z");
        QCOMPARE(report.machine.logicalCores, 4);
    }

    void googleColumnsGoByTheirHeadings()
    {
        const Report report = importReport("Time_Unit,CPU_TIME,Iterations,Name,Real_Time,Swaps\n"
                                           "us,2,10,Sort,3,7\n"
                                           ",1,,Sort_BigO,1,\n");
        QCOMPARE(warningLines(report), "");
        QCOMPARE(casesOf(report), "Sort");
        QCOMPARE(report.results[0].importedFrom, "google-benchmark");
        QCOMPARE(report.results[0].stats->median, 3000);
        QCOMPARE(report.results[0].columns.at("Swaps"), "7");
    }

    void aProgramsRowThatIsCutGivesNoWrongNumber()
    {
        const std::string text = example("google-benchmark/rows.csv");
        for (std::size_t length = text.find("\"Scan") + 1; length < text.size(); ++length) {
            const Report report = importReport(text.substr(0, length));
            const Result& last = report.results.back();
            QVERIFY(last.caseText == "Skips" || (last.stats->median == 1.5e6 && !last.columns.contains("swaps")));
            QVERIFY(last.caseText != "Skips" || warningLines(report).startsWith("cut_short"));
        }
        QCOMPARE(warningLines(importReport(text.substr(0, text.size() - 2))), "cut_short: ");
    }

    void ourOwnCsvKeepsWhatItsResultsSay()
    {
        const Report report = importReport(example("layerbench-csv/run.csv"));
        QCOMPARE(warningLines(report), "");
        const Result& timed = report.results.at(0);
        QCOMPARE(timed.caseText, "Softmax@2x5");
        QCOMPARE(timed.pass, Pass::Forward);
        QVERIFY(timed.contender == (Contender{"eigen", "cpu", "graph", "f32", 2}));
        QCOMPARE(*timed.stats, (Summary{120.5, 112, 100, 150}));
        QVERIFY(timed.implementation.origin == Origin::Own);
        QCOMPARE(timed.columns, (Properties{{"host", "guest"}, {"offset", "-1"}, {"median_of_all_samples_ns", "110"}}));
        QCOMPARE(report.results.at(1).status, Status::Wrong);
        QCOMPARE(report.results.at(1).reason.detail, "The answer differs from the reference.");
        QCOMPARE(report.machine.host, "orion");
        QCOMPARE(report.backends.at("onednn").at("version"), "3.9.1");
    }

    void ourOwnCsvComparesAsEqualWithItsReport()
    {
        for (const char* name : {"layers", "cold", "model", "function"}) {
            const QString stem = QString(SOURCE_FOLDER "/tests/released/b8b2e94/") + name;
            const Report report = parseFile(stem + ".json", importReport);
            const auto timed = std::ranges::count_if(report.results, &Result::isTimed);
            QVERIFY(timed > 0);
            const SourceComparison comparison = comparisonOf(report, importReport(reportCsv(report)));
            QCOMPARE(std::ssize(comparison.matches), timed);
            for (const Match& match : comparison.matches)
                QCOMPARE(match.comparison.ratio, 1.0);
            const Report released = parseFile(stem + ".csv", importReport);
            QCOMPARE(warningLines(released), "");
            QCOMPARE(std::ssize(comparisonOf(report, released).matches), timed);
        }
    }

    void joinedFilesOfOursAreASourceForEachRun()
    {
        const std::string first = example("layerbench-csv/run.csv");
        const Report report = importReport(first + "case,layer,pass,backend,dtype,status,mean_ns,date\n" +
                                           "'=f,f,train,jax,f16,ok,5,2026-01-01T00:00:00Z\n");
        QCOMPARE(casesOf(report), "Softmax@2x5 Softmax@2x5 =f");
        QCOMPARE(report.sources.size(), 2U);
        QCOMPARE(report.sourceOf(report.results[2]).date, "2026-01-01T00:00:00Z");
        QCOMPARE(report.results[2].pass, Pass::Train);
    }

    void aSpreadsheetsTableIsReadBelowItsTitle()
    {
        const std::string text = example("table/semicolons.csv");
        QCOMPARE(timesOf(text), "pool=1250500 pool=12250 norm=2000000");
        const Report report = importReport(text);
        QCOMPARE(warningLines(report), "");
        QCOMPARE(report.results[0].importedFrom, "table");
        QCOMPARE(report.results[0].contender.backend, "left");
        QCOMPARE(report.results[2].columns, (Properties{{"Note", "cold; first"}}));
        QCOMPARE(timesOf("Benchmark, time in ms\n\nname,time_us\ntest,2 ms\n"), "test=2000000");
    }

    void statisticsAndParametersHaveColumnsOfTheirOwn()
    {
        const Report report = importReport(example("table/statistics.csv"));
        QCOMPARE(casesOf(report), "scan [batch=1] scan [batch=8]");
        QCOMPARE(*report.results[0].stats, (Summary{3e6, 2e6, 1e6, 4e6}));
        QCOMPARE(*report.results[1].stats, (Summary{1'300'500, 1'200'000, 1'100'000, 1'400'000}));
        QCOMPARE(timesOf("name,GB/s,stddev (ms),GPU time (ms)\na,9,1,2\n"), "a=2000000");
    }

    void repeatedRowsAreRepetitions()
    {
        const Report report = importReport("name,run,size,time_ns\na,1,8,5\nb,1,8,6\na,2,8,7\n");
        QCOMPARE(casesOf(report), "a b");
        QCOMPARE(report.results[0].rounds, (Rounds{{5}, {7}}));
        QCOMPARE(report.results[0].columns, (Properties{{"size", "8"}}));
    }

    void otherNumbersTellWhatAMarkMeans()
    {
        QCOMPARE(timesOf("name\ttime_ns\na\t1,234\nb\t0,5\n"), "a=1.234 b=0.5");
        QCOMPARE(timesOf("name\ttime_ns\na\t1,234\nb\t0.5\n"), "a=1234 b=0.5");
        QCOMPARE(timesOf("name;time_ns\na;1.234\nb;1.234.567\n"), "a=1234 b=1234567");
        QCOMPARE(timesOf("name;time_ns\na;1,234\n"), "a=1.234");
        QCOMPARE(timesOf("name,time_ns\na,1.234\n"), "a=1.234");
        QCOMPARE(timesOf("name;time_ns\na;1,234E+03\n"), "a=1234");
    }

    void whatIsAmbiguousIsRefusedWithWhatToAdd()
    {
        expectRefusal(importReport, "name,time (ms)\na,\"1,234\"\n", {"'1,234'", "1,2340"});
        expectRefusal(importReport, "name;time (ms)\na;1.234\n", {"'1.234'", "1.2340"});
        expectRefusal(importReport, "name\ttime (ms)\na\t1,234\nb\t5,6", {"'1,234'"}); // the last may be a cut 5,678
        expectRefusal(importReport, "name,backend,time\na,b,1\n", {"unit", "Time (ms)"});
        expectRefusal(importReport, "name,left (ms),right (ms)\na,1,2\n", {"'left (ms)'", "'right (ms)'", "Backend"});
        expectRefusal(importReport, "backend,time (ms)\nb,1\n", {"'Name'"});
        expectRefusal(importReport, "name,backend,score\na,b,1\n", {"Time (ms)"});
        expectRefusal(importReport, "city,people\nRome,3\n", {"format is unknown", "CSV"});
    }

    void aBadRowIsNamedAndTheOthersAreRead()
    {
        for (const std::string row : {"bad,soon", "bad,1,5", "bad,", "bad,-1", "bad,1 kg", "bad,1.2.3"}) {
            const Report report = importReport("Title\nname,time_ns\na,1\n\n" + row + "\nb,2\n");
            QCOMPARE(casesOf(report), "a b");
            QVERIFY2(warningLines(report).startsWith("bad_record: Row 5, 'bad': "), qPrintable(warningLines(report)));
        }
        QCOMPARE(timesOf("name,time_ns\na,0\nb,2\n"), "a=none b=2");
    }

    void aTableThatIsCutLosesItsLastRowWhereThatShows()
    {
        const std::string start = "name,backend,time_ns\na,x,1.25\nb,x,2.50\nc,x,3.75\n";
        for (const char* end : {"d", "d,x", "d,x,4", "d,x,4.2", "d,x,\"4.25"}) {
            const Report report = importReport(start + end);
            QCOMPARE(casesOf(report), "a b c");
            QVERIFY2(warningLines(report).startsWith("cut_short: Row 5 "), end);
        }
        for (const char* end : {"d,x,4.25", "d,x,4.2\n", "d,x,\"4.2\""})
            QCOMPARE(casesOf(importReport(start + end)), "a b c d");
    }

    void jsonAndCsvAreNotMistakenForEachOther()
    {
        const std::string json = example("hyperfine/three.json");
        QCOMPARE(reportText(importReport("name,time (ms)\nwarm-up,1\n" + json)), reportText(importReport(json)));
        const std::string record = R"({"layer": "x", "throughput": 1, "backend": "y"})";
        QCOMPARE(timesOf("name\tnote\ttime_ns\n[1]\t" + record + "\t5\n"), "[1]=5");
        QCOMPARE(timesOf("[draft]\nname,note,time_ns\na,\"[{\"\"k\"\": [\",5\n"), "a=5");
    }

    void aFolderSkipsOtherTablesAndMissesADamagedOne()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("a.dat"), example("table/semicolons.csv"));
        writeFile(folder.filePath("cities.csv"), "city,people\nRome,3\n");
        writeFile(folder.filePath("meetings.csv"), "name,time\nlunch,12:30\n");
        writeFile(folder.filePath("notes.md"), "| Case | Backend | Time |\n|---|---|---|\n| a | b | 1 ms |\n");
        writeFile(folder.filePath("unitless.csv"), "name,backend,time\na,b,1\n");
        writeFile(folder.filePath("export.csv"), example("layerbench-csv/run.csv"));
        QCOMPARE(openSources({folder.path(), folder.filePath("export.csv")}).sources.size(), 2U);
        const Opened opened = openSources({folder.path()});
        QCOMPARE(opened.sources.size(), 1U);
        QVERIFY(!opened.sources[0].isOwnFile);
        QCOMPARE(opened.skipped.size(), 5U);
        QCOMPARE(opened.lost.size(), 1U);
        QVERIFY(QString::fromStdString(opened.lost[0]).contains("unitless.csv"));
    }

    void anOversizedTableIsRefusedWithTheLimit()
    {
        const std::string headings = "name,time_ns\na,1\n";
        expectRefusal(importReport, headings + std::string(std::size_t{64} << 20, 'x'), {"64 MiB"});
        expectRefusal(importReport, headings + std::string(500'000, '\n'), {"500000 rows"});
        expectRefusal(importReport, headings + repeated(std::string(10'000, ','), 1000), {"10000000 cells"});
        expectRefusal(importReport, "name,time_ns" + repeated(",x", 999) + "\na,1\n", {"1000 columns"});
    }

    void randomTablesInRandomDialectsReadBackTheSame()
    {
        const std::vector<std::pair<std::string, double>> units{{"ns", 1}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
        std::mt19937 random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const Dialect dialect = randomDialect(random);
            const auto& [unit, nanoseconds] = units[random() % units.size()];
            const std::string place = anyOf(random, {"heading", "cell", "column"});
            std::string text = anyOf(random, {"", "sep=" + dialect.separator + dialect.lineEnd});
            text += anyOf(random, {"", dialect.line({"Results, week 3", "", "", ""}) + dialect.lineEnd});
            const std::string heading = Message(anyOf(random, {"Time (%1)", "latency [%1]", "time_%1"})).arg(unit);
            text += dialect.line({"Name", "Backend", place == "heading" ? heading : "Time", "Unit"});

            std::vector<std::tuple<std::string, std::string, double>> expected;
            for (auto rows = 1 + random() % 6; rows > 0; --rows) {
                const std::string name =
                    anyOf(random, {"conv", "a,b;c|d", "say \"x\"", "{[", "größe "}) + std::to_string(rows);
                const std::string backend = anyOf(random, {"left", "right, new"});
                const std::size_t range = random() % 2 == 0 ? 1000 : 1'000'000'000;
                const auto hundredths = static_cast<int>(1 + random() % range);
                std::string time = dialect.number(hundredths);
                if (place == "cell")
                    time.append(anyOf(random, {"", " "})).append(unit);
                text += dialect.line({name, backend, time, place == "column" ? unit : ""});
                text += anyOf(random, {"", "", dialect.lineEnd, dialect.line({"", "", "", ""})});
                expected.emplace_back(name, backend, hundredths / 100.0 * nanoseconds);
            }

            const Report report = importReport(text);
            QVERIFY2(report.warnings.empty() && report.results.size() == expected.size(), text.c_str());
            for (std::size_t index = 0; index < expected.size(); ++index) {
                const Result& result = report.results[index];
                const auto& [name, backend, time] = expected[index];
                QVERIFY2(result.caseTitle() == name && result.contender.backend == backend, text.c_str());
                QVERIFY2(result.isTimed() && qFuzzyCompare(result.stats->median, time), text.c_str());
            }
        }
    }
};

QTEST_GUILESS_MAIN(ImportTablesTest)
#include "import_tables_test.moc"
