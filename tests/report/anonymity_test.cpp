/// What a report that is made anonymous no longer tells, and what it still does.
#include "core/report/data/anonymity.h"
#include "core/report/data/sources.h"
#include "core/report/files/printing.h"
#include "tests/report/made_up_results.h"

#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString inEveryFormat(const Report& report)
{
    std::string text;
    for (const char* format : {"table", "json", "csv", "markdown", "latex"})
        text += printed(report, outputFormatNames.parse(format, Message("%1")));
    return QString::fromStdString(text);
}

Result from(const std::string& tool, const std::string& name)
{
    Result result = timed("", {1}, name);
    result.layer = name;
    result.kind = WorkloadKind::Imported;
    result.importedFrom = tool;
    return result;
}

} // namespace

class AnonymityTest : public QObject
{
    Q_OBJECT

private slots:
    void aPathKeepsOnlyItsFile_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* text, const char* expected) { QTest::newRow(text) << text << expected; };
        row(R"(File "/srv/acme/secret/net.py", line 3)", R"(File "folder1/net.py", line 3)");
        row("/home/kim/My Secret Plan/net.py failed", "folder1/net.py failed");
        row(R"(D:\secret\bench.exe)", "folder1/bench.exe");
        row(R"(\\server\secret\bench.exe)", "folder1/bench.exe");
        row("~/secret/net.py", "folder1/net.py");
        row("secret/test_net.py::test_a", "folder1/test_net.py::test_a");
        row("../secret/net.json", "folder1/net.json");
        row("--python /opt/secret --layers Dense", "--python folder1 --layers Dense");
        row("/opt/secret/bin/python3", "folder1/python3");
        row("-I/opt/secret/include", "-Ifolder1");
        row("PATH=/a/secret:/b/secret", "PATH=folder1:folder2");
        row("/a/x.so /b/x.so /a/y.so", "folder1/x.so folder2/x.so folder1/y.so");
        for (const char* noPath :
             {"12.5 GB/s", "copy/1024/real_time", "copy<int>/8/0.5", "/device:GPU:0", "./net.py", "1 / 2"})
            row(noPath, noPath);
    }
    void aPathKeepsOnlyItsFile()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const Report shared = withoutNames({.tags = {{"note", text.toStdString()}}});
        QCOMPARE(QString::fromStdString(shared.tags.at("note")), expected);
    }

    void noFieldKeepsAHostInAnyLetterCaseOrAFolder()
    {
        const std::string text = "ORION /srv/secret/a.so";
        Result own = timed("orion-worker", {1}, "Orion_net#01@1");
        own.implementation.text = own.contender.feature = own.contender.version = own.check->reason = text;
        own.warnings = {{reasons::workaround, text}};
        own.model = {.fileName = "ORION.json", .parts = {{"Dense@1", {text}}}};
        Result foreign = from("hyperfine", "secret/bench --on Orion");
        foreign.columns = {{text, text}};
        foreign.caseDetail = foreign.contender.device = text;
        const Report report{.command = "layerbench run --backends jax@secret --tag " + text,
                            .machine = {.host = "orion.example", .system = text},
                            .backends = {{"orion-worker", {{"build", text}}}, {"jax@secret", {{"version", "1"}}}},
                            .tags = {{"executable", "build/secret/bench"}, {"node", "ORION.EXAMPLE"}},
                            .warnings = {{reasons::noJournal, text}},
                            .results = {own, foreign, timed("jax@secret", {1})}};
        const QString shared = inEveryFormat(withoutNames(report));
        for (const char* name : {"orion", "example\"", "secret", "srv"})
            QVERIFY2(!shared.contains(name, Qt::CaseInsensitive), qPrintable(name + shared));
        QVERIFY(shared.contains("/bench --on") && shared.contains("a.so") && shared.contains("Keras on JAX"));
    }

    void sourcesLoseTheirFoldersAndStayApart()
    {
        std::vector<Report> reports;
        for (const char* name : {"secret-a/r", "secret-b/r", "orion", "ORION", "secret-runs"})
            reports.push_back({.machine = {.host = "orion"}, .results = {timed("eigen", {1})}, .name = name});
        reports.push_back({.results = {from("burnbench", "matmul")}, .name = "secret-burn"});
        const Report shared = withoutNames(combined(reports), {.folderSources = {"secret-runs"}});
        QVERIFY(!inEveryFormat(shared).contains("secret"));
        for (const std::size_t index : shared.allIndices())
            QCOMPARE(&shared.sourceOf(shared.results[index]), &shared.sources.at(index));
    }
};

QTEST_GUILESS_MAIN(AnonymityTest)
#include "anonymity_test.moc"
