/// Files as they really arrive: in other encodings, damaged, in folders, and too large.
#include "core/import/files/opening.h"
#include "core/report/files/report_json.h"
#include "tests/import/examples.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

#include <QDir>
#include <QScopeGuard>
#include <QStringEncoder>
#include <QTemporaryDir>

#include <clocale>
#include <locale>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

class Folder
{
public:
    QString path(const QString& name = {}) const { return QDir(m_folder.path()).canonicalPath() + u'/' + name; }

    QString write(const QString& name, std::string_view content) const
    {
        QDir().mkpath(QFileInfo(path(name)).path());
        writeFile(path(name), content);
        return path(name);
    }

private:
    QTemporaryDir m_folder;
};

QString namesOf(const Opened& opened)
{
    QStringList names;
    for (const OpenedSource& source : opened.sources)
        names << QString::fromStdString(source.report.name);
    return names.join(u'|');
}

bool mentions(const std::string& message, std::initializer_list<const char*> phrases)
{
    return std::ranges::all_of(phrases, [&](const char* phrase) { return message.find(phrase) != std::string::npos; });
}

std::string encoded(const QString& text, QStringConverter::Encoding encoding, bool hasMark)
{
    QStringEncoder encoder(encoding, hasMark ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    return QByteArray(encoder.encode(text)).toStdString();
}

std::string burnFile(const std::string& name, const std::string& gpus)
{
    return Message(
               R"({"backend": "b", "name": "%1", "rawDurations": [{"secs": 0, "nanos": 5}], "systemInfo": {"gpus": [%2]}})")
        .arg(name, gpus);
}

struct GermanNumbers : std::numpunct<char>
{
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
};

} // namespace

class ImportFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void encodingsAndLineEndsReadTheSame()
    {
        const Folder folder;
        const auto saved = [&](const std::string& bytes) {
            return reportText(openSources({folder.write("Größe 測/é.json", bytes)}).sources.at(0).report);
        };
        for (const QString& name : exampleNames) {
            const std::string clean = saved(example(name));
            const QString windows = QString::fromStdString(example(name)).replace("\n", "\r\n");
            for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
                QCOMPARE(saved(encoded(windows, encoding, true)), clean);
                QCOMPARE(saved(encoded(windows, encoding, false)), clean);
            }
            QCOMPARE(saved(encoded(windows, QStringConverter::Latin1, false)), clean);
        }
        QCOMPARE(namesOf(openSources({folder.path()})), "é");
    }

    void consoleTextAroundTheJsonChangesNothing()
    {
        std::string before = "[ RUN ] {it's} \"open [1, 2] {\"level\": \"info\"}\n";
        for (int step = 0; step < 100; ++step)
            before += "\x1b[32m=";
        for (const QString& name : exampleNames) {
            if (!name.endsWith("old.json") && !name.endsWith(".journal") && !name.endsWith(".csv"))
                QCOMPARE(reportText(importReport(before + '\n' + example(name) + "Done [100%] }\n")),
                         reportText(importReport(example(name))));
        }
    }

    void consoleTextBetweenRecordsChangesNothing()
    {
        const std::string text = example("google-benchmark/new.json");
        for (const char* noise : {"},\nloading [a] 5\n", "}12 items\n,\n", "},\n\x1b[1mbold\n"})
            QCOMPARE(reportText(importReport(edited(text, "5},\n", std::string("5") + noise))),
                     reportText(importReport(text)));
    }

    void aFileThatIsCutAnywhereGivesItsWholeResults_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QStringList>("ends"); // of each result
        QTest::newRow("burnbench") << "burnbench/array.json" << QStringList{"1700000000000}", "1700000001000}"};
        QTest::newRow("hyperfine") << "hyperfine/three.json" << QStringList{"\"-n\"}}", "[0]}", "3]}"};
        QTest::newRow("nvbench") << "nvbench/axes.json" << QStringList{"false}", "wide.\"}"};
        QTest::newRow("pytest") << "pytest-benchmark/two.json" << QStringList{"0.75]}}", "5}}"};
        QTest::newRow("ours") << "report/measured.json" << QStringList{"[3]]}", "null}}", "\"x\"}}"};
    }

    void aFileThatIsCutAnywhereGivesItsWholeResults()
    {
        QFETCH(QString, name);
        QFETCH(QStringList, ends);
        const std::string text = example(name);
        for (std::size_t length = 1; length + 1 < text.size(); ++length) {
            const std::string start = text.substr(0, length);
            const auto whole =
                std::ranges::count_if(ends, [&](const QString& end) { return mentions(start, {qPrintable(end)}); });
            if (whole == 0) {
                expectRefusal(importReport, start, {});
                continue;
            }
            const Report report = importReport(start);
            QVERIFY2(std::ssize(report.results) == whole, start.c_str());
            QVERIFY2(warningLines(report).endsWith("cut_short: "), start.c_str());
        }
    }

    void aCutFileMayEndInTheShellsLastWordsOrInALine()
    {
        const Report killed = importReport(example("google-benchmark/old.json") + "Killed\n");
        QCOMPARE(killed.results.size(), 2U);
        QCOMPARE(warningLines(killed), "cut_short: ");
        const std::string lines = example("tfp/lines.jsonl");
        const Report cut = importReport(lines.substr(0, lines.size() - 20));
        QCOMPARE(cut.results.size(), 1U);
        QCOMPARE(warningLines(cut), "cut_short: ");
        const std::string journal = example("journal/run.journal");
        QVERIFY(warningLines(importReport(journal.substr(0, journal.size() - 20))).contains("cut_short"));
    }

    void oneBadRecordIsNamedAndTheOthersAreRead_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("old");
        QTest::addColumn<QString>("replacement");
        QTest::addColumn<QString>("phrase");
        const char* hyperfine = "hyperfine/three.json";
        QTest::newRow("no name") << hyperfine << R"("command": "once",)" << "" << "Record 2";
        QTest::newRow("no comma") << hyperfine << "2.0," << "2.0" << "once";
        QTest::newRow("no quote") << hyperfine << "once\"" << "once" << "line 3";
        QTest::newRow("no bracket") << hyperfine << "[2.0]" << "[2.0" << "once";
        QTest::newRow("no brace") << hyperfine << "[0]}" << "[0]" << "once";
        QTest::newRow("no keys")
            << hyperfine
            << R"({"command": "once", "mean": 2.0, "stddev": null, "median": 2.0, "min": 2.0, "max": 2.0, )"
               R"("times": [2.0], "exit_codes": [0]})"
            << "{oops}" << "oops";
        QTest::newRow("last") << hyperfine << "3]}" << "3]" << "false";
        QTest::newRow("first") << "burnbench/array.json" << "1500" << "15oo" << "line 2";
        QTest::newRow("type") << "burnbench/array.json" << "1500" << "[]" << "matmul";
        QTest::newRow("unit") << "google-benchmark/new.json" << "ns\"}\n  ]" << "h\"}]" << "Skips";
        QTest::newRow("nested") << "nvbench/axes.json" << R"("0.75")" << "0.7.5" << "T=I8";
        QTest::newRow("stats") << "pytest-benchmark/two.json" << R"("mean": 3, "median": 2,)" << "" << "test_b";
        QTest::newRow("line") << "tfp/lines.jsonl" << R"("dense"})" << "" << "line 1";
        QTest::newRow("key") << "keras/lines.txt" << R"("throughput": 125.0,)" << "" << "Conv2D";
        QTest::newRow("ours") << "report/measured.json" << "[[4]" << "[[-4]" << "results[1]";
    }

    void oneBadRecordIsNamedAndTheOthersAreRead()
    {
        QFETCH(QString, name);
        QFETCH(QString, old);
        QFETCH(QString, replacement);
        QFETCH(QString, phrase);
        const Report clean = importReport(example(name));
        const Report report = importReport(edited(example(name), old.toStdString(), replacement.toStdString()));
        QCOMPARE(report.results.size(), clean.results.size() - 1);
        QVERIFY2(report.warnings.size() == clean.warnings.size() + 1, qPrintable(warningLines(report)));
        QCOMPARE(report.warnings.back().code, reasons::badRecord);
        QVERIFY2(warningLines(report).contains(phrase), qPrintable(warningLines(report)));
    }

    void aFolderGivesEveryReportAndListsTheRest()
    {
        const Folder folder;
        folder.write("a/run.json", example("hyperfine/three.json"));
        folder.write("b/run.json", example("nvbench/axes.json"));
        folder.write("b/run.log", example("keras/lines.txt"));
        folder.write(".benchmarks/Linux/0001.json", example("pytest-benchmark/two.json"));
        folder.write(".git/x.json", example("hyperfine/three.json"));
        folder.write("notes.txt", "Nothing.");
        folder.write("picture.png", std::string("\x89PNG\0\0\0", 7));
        QFile::link(folder.path(), folder.path("a/loop"));
        const Opened opened = openSources({folder.path()});
        QCOMPARE(namesOf(opened), "a/run|b/run|b/run (2)|0001");
        QCOMPARE(opened.skipped.size(), 2U);
        QVERIFY(mentions(opened.skipped[0], {"notes.txt", "unknown"}));
        QVERIFY(mentions(opened.skipped[1], {"picture.png", "not a text file"}));
        QVERIFY(opened.errors.empty());
    }

    void burnbenchFilesMakeASourcePerFolderAndMachine()
    {
        const Folder folder;
        const QStringList files{folder.write("burn/1.json", burnFile("a", R"("G", "H")")),
                                folder.write("burn/2.json", burnFile("b", R"("H", "G")")),
                                folder.write("burn/3.json", burnFile("a", R"("other")"))};
        for (const Opened& opened : {openSources(files), openSources({folder.path("burn")})}) {
            QCOMPARE(namesOf(opened), "burn|burn (2)");
            QCOMPARE(casesOf(opened.sources[0].report), "a b");
            QCOMPARE(opened.sources[0].paths, files.first(2));
        }
    }

    void theSamePathTwiceIsOpenedOnce()
    {
        const Folder folder;
        const QString path = folder.write("a.json", example("hyperfine/three.json"));
        QFile::link(path, folder.path("link.json"));
        const Opened opened = openSources({path, folder.path("./a.json"), folder.path("link.json"), folder.path()});
        QCOMPARE(namesOf(opened), "a");
        QCOMPARE(opened.sources[0].paths, QStringList(path));
        QVERIFY(opened.errors.empty() && opened.skipped.empty());
    }

    void onlyAWholeReportOfOursMayBeOverwritten()
    {
        const Folder folder;
        const auto isOwn = [&](const std::string& text) {
            return openSources({folder.write("a.json", text)}).sources.at(0).isOwnFile;
        };
        const std::string ours = example("report/measured.json");
        QVERIFY(isOwn(ours));
        QVERIFY(!isOwn(ours.substr(0, ours.size() - 3)));
        QVERIFY(!isOwn(edited(ours, "[[4]", "[[-4]")));
        QVERIFY(!isOwn("log\n" + ours));
        for (const char* name : {"report/combined.json", "journal/run.journal", "hyperfine/three.json"})
            QVERIFY(!isOwn(example(name)));
        QCOMPARE(namesOf(openSources({folder.write("a.json", example("report/combined.json"))})), "x|y");
    }

    void unknownKeysOfOurFormatAreKept()
    {
        QVERIFY(mentions(reportText(importReport(example("report/measured.json"))),
                         {R"("mine": [1])", R"("note":{"x":null})"}));
        const Folder folder;
        const QString path =
            folder.write("a.json", edited(example("report/combined.json"), "1, ", R"(1, "mine": 2, )"));
        QVERIFY(mentions(reportText(openSources({path}).sources.at(0).report), {R"("mine": 2)"}));
    }

    void aRefusalNamesTheFileAndTheCause()
    {
        const Folder folder;
        const auto refusal = [&](const std::string& text) {
            return openSources({folder.write("bad.json", text)}).errors.at(0);
        };
        QVERIFY(
            mentions(refusal(R"({"format": "layerbench-report", "version": 2})"), {"bad.json", "version 2", "newer"}));
        QVERIFY(mentions(refusal(R"({"name": "package"})"), {"bad.json", "format is unknown"}));
        QVERIFY(mentions(refusal(R"({"name": "package"})"), {"JSON of burnbench, Keras, TensorFlow Probability, Google "
                                                             "Benchmark, NVBench, pytest-benchmark and hyperfine."}));
        for (const char* empty : {R"({"format": "layerbench-report", "version": 1, "results": []})", "[]",
                                  R"({"results": []})", R"({"context": {"num_cpus": 1}, "benchmarks": []})"})
            QVERIFY(mentions(refusal(empty), {"bad.json", "no results"}));
        QVERIFY(mentions(refusal(R"({"context": {"num_cpus": )"), {"bad.json", "ends early"}));
        QVERIFY(mentions(refusal("{'python': 1}"), {"bad.json", "not valid JSON"}));
        QVERIFY(mentions(openSources({folder.path("missing.json")}).errors.at(0), {"missing.json", "No such file"}));
        QVERIFY(mentions(openSources({folder.path()}).errors.at(0), {"no reports"}));
    }

    void whatIsTooLargeOrTooDeepIsRefusedWithTheLimit()
    {
        const Folder folder;
        QVERIFY(QFile::resize(folder.write("large.json", "{"), (512 << 20) + 1));
        QVERIFY(mentions(openSources({folder.path("large.json")}).errors.at(0), {"large.json", "512"}));
        const std::string deep = std::string(100'000, '[');
        for (const std::string& text : {deep, R"(log {"results": [{"a": )" + deep})
            expectRefusal(importReport, text, {"deeper", "64"});
    }

    void aStopGivesNothing()
    {
        const Folder folder;
        const std::stop_source stop;
        std::stop_source(stop).request_stop();
        QVERIFY(
            openSources({folder.write("a.json", example("hyperfine/three.json"))}, stop.get_token()).sources.empty());
    }

    void whateverOpensSavesOpensAndSavesToTheSameBytes()
    {
        std::mt19937 random(1);
        const std::vector<std::string> pieces{"NaN", "null", "-", "1e308", "0",  "\"", "{",
                                              "}",   "[",    "]", ",",     "\\", "\n", "é"};
        int opened = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            const std::string text = mutated(example(exampleNames[trial % exampleNames.size()]), pieces, random);
            std::string saved;
            try {
                saved = reportText(importReport(text));
            } catch (const InputError&) {
                continue;
            }
            QVERIFY2(reportText(importReport(saved)) == saved, text.c_str());
            ++opened;
        }
        QVERIFY(opened > 1500);
    }

    void filesAreTheSameUnderAGermanLocale()
    {
        const auto saveAll = [] {
            std::string all;
            for (const QString& name : exampleNames)
                all += reportText(importReport(example(name)));
            return all;
        };
        const std::string usual = saveAll();
        const QLocale oldQt;
        const std::locale old = std::locale::global(std::locale(std::locale::classic(), new GermanNumbers));
        const auto restore = qScopeGuard([&] {
            std::locale::global(old);
            QLocale::setDefault(oldQt);
        });
        QLocale::setDefault(QLocale(QLocale::German, QLocale::Germany));
        if (!std::setlocale(LC_ALL, "de_DE.UTF-8"))
            qInfo("The C library has no German locale, so only those of C++ and Qt are tried.");
        QCOMPARE(saveAll(), usual);
    }
};

QTEST_GUILESS_MAIN(ImportFilesTest)
#include "import_files_test.moc"
