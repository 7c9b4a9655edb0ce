/// `layerbench history` and `chart --kind history`, as a script uses them.
#include "tests/app/program.h"
#include "tests/history/nights.h"

#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

class HistoryCommandTest : public QObject
{
    Q_OBJECT

    Shell m_shell;

    QString textOf(const QString& name) const { return QString::fromStdString(readTextFile(m_shell.path(name))); }

private slots:
    void initTestCase()
    {
        writeNights(m_shell.path("nightly"), twentyNights());
        writeFile(m_shell.path("nightly/notes.txt"), "Nothing to see.");
    }

    void jsonGivesEachChange()
    {
        const ProgramRun run = m_shell.run("history nightly --format json");
        QCOMPARE(run.status, 0);
        QVERIFY(run.errors.contains("notes.txt"));
        const Json changes = run.json().at("changes");
        QCOMPARE(changes.size(), 1U);
        const Json& change = changes[0];
        QVERIFY(change.at("case") == "A@1" && change.at("backend") == "onednn");
        QVERIFY(change.at("at") == "2026-03-11T02:00:00Z" && change.at("source") == "night10");
        QVERIFY(std::abs(change.at("ratio").get<double>() - 1.5) < 0.03);
        QVERIFY(change.at("interval").at(0) < change.at("ratio") && change.at("interval").at(1) > change.at("ratio"));
        QVERIFY(change.at("also_changed").at("onednn.version").at("after") == "3.13");
        QVERIFY(m_shell.run("history nightly --against release --format json").json()["changes"][0]["at"] == "v1.10");
    }

    void theTableEndsWithTheAnswerAndFiltersNarrowIt()
    {
        const QString all = m_shell.run("history nightly").output;
        QVERIFY2(all.contains("slower since 2026-03-11.") && all.contains("oneDNN version: 3.12 → 3.13"),
                 qPrintable(all));
        QVERIFY(m_shell.run("history nightly --filter eigen").output.contains("No step stands out"));
        QVERIFY(m_shell.run("history nightly --where library=Eigen").output.contains("Lines: 1."));
    }

    void aReportWithoutThePlaceIsNamedAndLeftOut()
    {
        std::vector<Report> nights = twentyNights();
        nights[3].date = "last Tuesday";
        nights[4].tags.clear();
        writeNights(m_shell.path("gaps"), nights);
        const ProgramRun byDate = m_shell.run("history gaps");
        QVERIFY(byDate.status == 0 && byDate.output.contains("Reports: 19."));
        QVERIFY2(byDate.errors.contains("'gaps/night3.json' is left out: it has no date"), qPrintable(byDate.errors));
        QVERIFY(m_shell.run("history gaps --against release")
                    .errors.contains("'gaps/night4.json' is left out: it has no tag 'release'."));

        const ProgramRun undated = m_shell.run("history gaps/night3.json");
        QVERIFY(undated.status == 2 && undated.errors.contains("gaps/night3.json") && undated.output.isEmpty());
        const ProgramRun misspelt = m_shell.run("history gaps --against relaese");
        QVERIFY(misspelt.status == 2 && misspelt.errors.contains("'release'"));
        QCOMPARE(m_shell.run("history").status, 2);
    }

    void otherToolsReportsWork()
    {
        const Message google(R"({"context": {"date": "2026-05-%1T01:00:00+02:00", "num_cpus": 2}, "benchmarks": [
            {"name": "BM_Sort/8", "iterations": 9, "real_time": %2, "cpu_time": %2, "time_unit": "ns"}]})");
        const Message hyperfine(R"({"results": [{"command": "make", "mean": %1, "median": %1, "times": [%1],
                                                 "exit_codes": [0]}]})");
        QVERIFY(QDir(m_shell.path("")).mkdir("google") && QDir(m_shell.path("")).mkdir("hyperfine"));
        for (int day = 10; day < 22; ++day) {
            const int time = (day < 16 ? 300 : 200) + day % 3;
            writeFile(m_shell.path(QString("google/%1.json").arg(99 - day)), google.arg(day, time));
            writeFile(m_shell.path(QString("hyperfine/run-2026-05-%1.json").arg(day)), hyperfine.arg(time));
        }
        const Json changes = m_shell.run("history google hyperfine --format json").json().at("changes");
        std::map<std::string, std::string> dates;
        for (const Json& change : changes)
            dates[change.at("case")] = change.at("at");
        QCOMPARE(changes.size(), 2U);
        QCOMPARE(dates["BM_Sort/8"], "2026-05-15T23:00:00Z");
        QCOMPARE(dates["make"], "2026-05-16");
    }

    void theChartCommandExportsPicturesTablesAndAPage()
    {
        for (const QString name : {"h.svg", "h.csv", "h.md", "h.html"}) {
            const ProgramRun run = m_shell.run("chart nightly --kind history --against release --output " + name);
            QVERIFY2(run.status == 0, qPrintable(run.errors));
            QVERIFY2(textOf(name).contains("v1.10") && textOf(name).contains("3.13"), qPrintable(name));
        }
        QCOMPARE(textOf("h.csv"), m_shell.run("history nightly --against release --format csv").output);
        QCOMPARE(m_shell.run("chart nightly --kind history --against nothing --output h.png").status, 2);
    }
};

QTEST_GUILESS_MAIN(HistoryCommandTest)
#include "history_command_test.moc"
