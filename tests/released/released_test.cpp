/// What a release has saved opens whole, and the commands and the outside worker of its manual still work.
#include "core/host/host.h"
#include "core/host/topology.h"
#include "tests/app/program.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <filesystem>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// The values of `saved` that `now` lacks or has changed, but for those whose pointers match `workedOut`.
QStringList lostFrom(const Json& saved, const Json& now, const QString& workedOut)
{
    QStringList lost;
    const Json values = saved.flatten();
    const Json later = now.flatten();
    for (const auto& [pointer, value] : values.items()) {
        const bool mayDiffer = QString::fromStdString(pointer).contains(QRegularExpression(workedOut));
        // An empty list or object flattens to null.
        if (!value.is_null() && !mayDiffer && later.value(pointer, Json()) != value)
            lost << QString::fromStdString(pointer);
    }
    return lost;
}

} // namespace

#define VERIFY_DONE(outcome)                                                                                           \
    do {                                                                                                               \
        const ProgramRun& checked = (outcome);                                                                         \
        QVERIFY2(checked.status == 0, qPrintable(checked.output + checked.errors));                                    \
    } while (false)

class ReleasedTest : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        if (!QFileInfo::exists(workerPath("onednn")) || !QFileInfo::exists(workerPath("eigen")))
            QSKIP("The release's files are of oneDNN and Eigen.");
        m_shell.emplace();
        const QStringList path{QFileInfo(programPath()).path(), m_python, qEnvironmentVariable("PATH")};
        m_shell->environment.insert("PATH", path.join(u':'));
        std::filesystem::copy(m_release.toStdString(), m_shell->path(".").toStdString(),
                              std::filesystem::copy_options::recursive);
    }

    void aReportOpensWhole_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"layers", "cold", "checked", "model", "function"})
            QTest::newRow(name) << name;
    }

    void aReportOpensWhole()
    {
        QFETCH(QString, name);
        const ProgramRun shown = m_shell->run("show " + name + ".json --format json");
        VERIFY_DONE(shown);
        QCOMPARE(lostFrom(m_shell->json(name + ".json"), shown.json(), "^/(verdicts|summary)/"), QStringList());

        const auto columnsOf = [](const QString& table) { return table.section(u'\n', 0, 0).trimmed().split(u','); };
        const QStringList columns = columnsOf(m_shell->run("show " + name + ".json --format csv").output);
        for (const QString& column : columnsOf(QString::fromStdString(readTextFile(m_shell->path(name + ".csv")))))
            QVERIFY2(columns.contains(column), qPrintable(column));
    }

    void aComparisonHasTheSameKeysAndMatches()
    {
        const ProgramRun compared = m_shell->run("compare layers.json cold.json --format json");
        VERIFY_DONE(compared);
        QCOMPARE(lostFrom(m_shell->json("comparison.json"), compared.json(), "^/warnings/"), QStringList());
    }

    void aSuiteAndAModelNameTheSameCases()
    {
        const auto plannedCases = [&](const QString& options) {
            return eachOf(m_shell->run("run --dry-run --format json " + options).json(), "/case");
        };
        QCOMPARE(plannedCases("--suite suite.json --backends onednn,eigen"),
                 eachOf(m_shell->json("layers.json"), "/case"));
        QCOMPARE(plannedCases("--model net.json --breakdown --passes forward,train --backends eigen"),
                 eachOf(m_shell->json("model.json"), "/case"));
    }

    void aKilledRunGoesOnFromItsRounds()
    {
        moveJournalToThisMachine();
        const Json before = m_shell->run("show killed.json.journal --format json").json().at("results");
        QVERIFY(!before.at(0).at("rounds").empty());
        VERIFY_DONE(m_shell->run("run --resume killed.json"));
        const Json after = m_shell->json("killed.json").at("results");
        for (std::size_t i = 0; i < before.size(); ++i) {
            QCOMPARE(lostFrom(before[i].at("rounds"), after.at(i).at("rounds"), "^$"), QStringList());
            QCOMPARE_GE(after[i].at("rounds").size(), before[i].at("planned_rounds").get<std::size_t>());
        }
    }

    void artifactsReplayAndTheirFlagfilesRun()
    {
        const ProgramRun replayed = m_shell->run("replay artifacts --format json");
        VERIFY_DONE(replayed);
        QCOMPARE(eachOf(replayed.json(), "/check/status"), "passed");
        const QString folder =
            "artifacts/" + QDir(m_shell->path("artifacts")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).at(0);
        const ProgramRun rerun =
            m_shell->run("run --check-only --format json --flagfile " + folder + "/eigen/flagfile");
        VERIFY_DONE(rerun);
        QCOMPARE(eachOf(rerun.json(), "/case"), eachOf(m_shell->json(folder + "/report.json"), "/case"));
    }

    void itsOutsideWorkerIsCheckedAndTimed()
    {
        if (!QFileInfo::exists(m_python))
            QSKIP("`packaging/dev keras` installs the NumPy that this needs.");
        const ProgramRun raced =
            m_shell->run("run --suite suite.json --worker ./worker.py --backends numpy --effort quick --format json");
        VERIFY_DONE(raced);
        QCOMPARE(eachOf(raced.json(), "/check/status"), "passed passed");
        QCOMPARE_GT(raced.json().at("results").at(0).at("stats").at("median_ns").get<double>(), 0);
    }

    /// What measures is only planned. The others get the release's files under the names that they expect.
    void theCommandsOfItsManualWork()
    {
        if (!QFileInfo::exists(m_python))
            QSKIP("`packaging/dev keras` installs what some of them need.");
        for (const char* name : {"mine", "theirs", "main", "new", "sweep"})
            QFile::copy(m_shell->path("layers.json"), m_shell->path(name + QString(".json")));
        QFile::copy(m_shell->path("model.json"), m_shell->path("r.json"));
        QFile::link(SOURCE_FOLDER "/../../examples", m_shell->path("examples"));
        const QStringList commands =
            QString::fromStdString(readTextFile(m_shell->path("commands.txt"))).split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE_GT(commands.size(), 20);
        for (QString command : commands) {
            command.replace(QRegularExpression("^layerbench (run|artifacts) "), "layerbench \\1 --dry-run ")
                .replace("my_model.keras", "net.json")
                .replace("main.json r.json", "main.json new.json")
                .replace("for-a-colleague/ResNet50-*/onednn", "artifacts/*/eigen")
                .replace("replay for-a-colleague", "replay artifacts");
            writeFile(m_shell->path("command.sh"), command.toStdString());
            const ProgramRun outcome = m_shell->run("command.sh", "bash");
            QVERIFY2(outcome.status == 0, qPrintable(command + '\n' + outcome.errors));
        }
    }

private:
    /// A run goes on only with the same processor and libraries.
    void moveJournalToThisMachine() const
    {
        const QString file = m_shell->path("killed.json.journal");
        const std::string text = readTextFile(file);
        Json head = parseJson(text.substr(0, text.find('\n')));
        Json& report = head.at("report");
        report["machine"]["processor"] = Host().describe().processor;
        report["machine"]["logical_cores"] = Host().describe().logicalCores;
        report["cpus"] = Json::array({ownTopology().cpus.front()});
        report["backends"]["eigen"].erase("version");
        writeFile(file, head.dump() + text.substr(text.find('\n')));
    }

    QString m_release = SOURCE_FOLDER "/" + qEnvironmentVariable("LAYERBENCH_TEST_PART");
    QString m_python = QFileInfo(programPath()).path() + "/../keras/bin";
    std::optional<Shell> m_shell;
};

QTEST_GUILESS_MAIN(ReleasedTest)
#include "released_test.moc"
