/// What the command line writes: never over an input, truthfully on a full disk, and without names when asked.
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"
#include "tests/app/burnbench_folder.h"
#include "tests/app/program.h"
#include "tests/app/small_inputs.h"
#include "tests/report/made_up_results.h"
#include "tests/support/file_size_limit.h"

#include <QSysInfo>
#include <QTest>

#include <filesystem>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

const QString checkOnly = " --backends eigen --check-only";
const QString eighteenCases = withFaultyWorker("run --case Dense({1..18})@1x2 --backends faulty --effort quick");

class Folder : public Shell
{
public:
    Folder()
    {
        environment.insert("LAYERBENCH_FAULT_INSTANT", "1");
        writeFile(path("model.json"), smallModel);
        writeFile(path("suite.json"), smallSuite);
        writeFile(path("f.py"), "def f():\n    return 1\n");
        writeFile(path("flags"), "--model=model.json\n");
        writeFile(path("worker"), "#!/bin/sh\nexit 1\n");
        QFile::setPermissions(path("worker"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        writeFile(path("r.json"), reportText({.results = {timed("eigen", {1, 2})}}));
    }

    /// Empty if the command is refused for the input's sake, and leaves it alone.
    QString harmTo(const QString& input, const QString& line) const
    {
        const std::string before = readTextFile(path(input));
        const auto outcome = run(line);
        const bool isRefused = outcome.status == 2 && outcome.errors.contains("overwrite the input");
        return isRefused && has(input) && readTextFile(path(input)) == before ? "" : line + ": " + outcome.errors;
    }

    auto runWithRoom(qint64 bytes, const QString& line) const
    {
        const FileSizeLimit limit(bytes);
        return run(line);
    }

    /// About the size of the journal before anything is measured.
    qint64 planSize() const { return run(eighteenCases + " --dry-run --format json").output.size(); }
};

qsizetype timedIn(const Report& report)
{
    return std::ranges::count_if(report.results, &Result::isTimed);
}

} // namespace

class OutputsTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunOverwritesNoInput()
    {
        const Folder folder;
        const std::vector<std::pair<QString, QString>> inputs{{"model.json", "--model model.json"},
                                                              {"suite.json", "--suite ./suite.json"},
                                                              {"flags", "--flagfile flags"},
                                                              {"model.json", "--flagfile flags"},
                                                              {"f.py", "--layers Dense --function f.py:f"},
                                                              {"worker", "--layers Dense --worker ./worker"}};
        for (const auto& [file, options] : inputs) {
            for (const char* output : {" --output ", " --save-suite "})
                QCOMPARE(folder.harmTo(file, "run " + options + checkOnly + output + file), "");
        }
    }

    void linksAndTheJournalLeadToNoInputEither()
    {
        const Folder folder;
        const std::filesystem::path root = folder.path(".").toStdString();
        std::filesystem::create_symlink("model.json", root / "soft.json");
        std::filesystem::create_hard_link(root / "model.json", root / "hard.json");
        std::filesystem::create_directory_symlink(".", root / "here");
        std::filesystem::create_symlink("model.json", root / "out.json.journal");
        for (const char* output : {"soft.json", "hard.json", "here/model.json", "out.json"})
            QCOMPARE(folder.harmTo("model.json", "run --model model.json" + checkOnly + " --output " + output), "");
        QCOMPARE(folder.harmTo("model.json", "run --model soft.json" + checkOnly + " --output model.json"), "");

        std::filesystem::create_symlink("new.json", root / "ahead.json");
        for (const char* suite : {"ahead.json", "here/new.json", "new.json.journal"})
            QCOMPARE(folder.run("run --layers Dense --output new.json" + checkOnly + " --save-suite " + suite).status,
                     2);
    }

    void aResumedRunSavesIntoItsOwnReportButNotOverItsModel()
    {
        const Folder folder;
        QCOMPARE(folder.run("run --model model.json --output r.json" + checkOnly).status, 0);
        QCOMPARE(folder.run("run --resume r.json --model model.json").status, 0);
        QCOMPARE(folder.run("run --resume r.json --model model.json --output ./r.json").status, 0);
        QCOMPARE(folder.harmTo("model.json", "run --resume r.json --model model.json --output model.json"), "");
    }

    void aChartOverwritesNoReportButItsOwnEarlierPicture()
    {
        const Folder folder;
        QCOMPARE(folder.harmTo("r.json", "chart r.json --output r.json"), "");
        QCOMPARE(folder.harmTo("r.json", "chart . --output r.json"), "");
        QCOMPARE(folder.harmTo("model.json", "chart . --output model.json"), "");
        QVERIFY(QFile::link("r.json", folder.path("link.svg")));
        QCOMPARE(folder.harmTo("r.json", "chart r.json --output link.svg"), "");
        for (const char* output : {"c.html", "c.html", "c.csv", "c.csv"})
            QCOMPARE(folder.run(QString("chart . --output ") + output).status, 0);
    }

    void artifactsAndReplayOverwriteNoInput()
    {
        const Folder folder;
        QCOMPARE(folder.run("artifacts --model model.json --dir a" + checkOnly).status, 0);
        const QString place = "a/" + QDir(folder.path("a")).entryList(QDir::Dirs | QDir::NoDotAndDotDot).at(0);
        for (const char* file : {"/eigen/result.json", "/model.json", "/report.json", "/inputs/0.npy"})
            QCOMPARE(folder.harmTo(place + file, "replay a --output " + place + file), "");
        QCOMPARE(folder.run("replay a --output a/replay.json").status, 0);

        const QString stored = place + "/model.json";
        QCOMPARE(folder.harmTo(stored, "artifacts --dir a --model " + stored + checkOnly), "");
        const QString model = place + "/eigen/mine.json";
        writeFile(folder.path(model), smallModel);
        QCOMPARE(folder.harmTo(model, "artifacts --dir a --model " + model + checkOnly), "");
    }

    void aFullDiskStopsTheRunAndTheMessageCountsWhatIsKept()
    {
        // The least room does not hold the report either. With more, it may fit where the longer journal does not.
        for (const qint64 room : {500, 2500, 12'000}) {
            const Folder folder;
            const auto outcome =
                folder.runWithRoom(folder.planSize() + room, eighteenCases + " --output full.json --format json");
            QCOMPARE(outcome.status, 2);
            const qsizetype measured = timedIn(parseReport(outcome.output.toStdString()));
            const bool isSaved = folder.has("full.json");
            const qsizetype kept = timedIn(loadReport(folder.path(isSaved ? "full.json" : "full.json.journal")));
            QVERIFY(measured < 18 && (room > 500 || !isSaved));
            QCOMPARE(kept, isSaved ? measured : measured - 1);
            const QString claim = isSaved ? QString("All that it measured is in full.json")
                                          : QString("The journal holds %1 of the run's 18 results").arg(kept);
            QVERIFY2(outcome.errors.contains(claim), qPrintable(outcome.errors));
        }
    }

    void aDiskThatIsFullFromTheStartMeasuresNothing()
    {
        Folder folder;
        folder.environment.insert("LAYERBENCH_FAULT_LOG", folder.path("log"));
        const auto outcome = folder.runWithRoom(2000, eighteenCases + " --output full.json");
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.output.isEmpty() && readTextFile(folder.path("log")).find("prepare") == std::string::npos);
    }

    void aRunThatIsOnlyPrintedNeedsNoDisk()
    {
        Folder folder;
        const auto timedBy = [](const auto& outcome) {
            return outcome.status == 0 ? timedIn(parseReport(outcome.output.toStdString())) : -1;
        };
        QCOMPARE(timedBy(folder.runWithRoom(folder.planSize() + 1000, eighteenCases + " --format json")), 18);
        for (const char* name : {"HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"})
            folder.environment.remove(name);
        QCOMPARE(timedBy(folder.run(eighteenCases + " --format json")), 18);
    }

    void aRunKeepsTheReferencesAnswersWithinTheirBound()
    {
        Folder folder;
        folder.environment.insert("XDG_CACHE_HOME", folder.path("cache"));
        const QDir answers(folder.path("cache/layerbench/answers"));
        QVERIFY(answers.mkpath("."));
        for (int number = 0; number < 100; ++number) {
            QFile sparse(answers.filePath(QString::number(number)));
            QVERIFY(sparse.open(QIODevice::WriteOnly) && sparse.resize(1 << 20));
        }
        QCOMPARE(folder.run("run --case Softmax@2x3" + checkOnly).status, 0);
        qint64 bytes = 0;
        for (const QFileInfo& file : answers.entryInfoList(QDir::Files))
            bytes += file.size();
        QCOMPARE_LE(bytes, 64 << 20);
        QCOMPARE_GT(bytes, 32 << 20);
    }

    void anonymousOutputNamesNoFolderAndNoHost()
    {
        const Folder folder;
        for (const QString name : {"secret-a", "secret-b"}) {
            writeBurnbenchFolder(folder.path(name + "-burn"));
            QVERIFY(QDir().mkpath(folder.path(name)));
            for (const char* file : {"/r.json", "/s.json"})
                QVERIFY(QFile::copy(folder.path("r.json"), folder.path(name + file)));
        }
        for (const QString operands :
             {"secret-a/r.json secret-b/r.json", "secret-a secret-b", "secret-a-burn secret-b-burn"}) {
            for (const char* command : {"show ", "compare ", "compare --format json ", "chart --output page.html "}) {
                const auto outcome = folder.run(command + operands + " --anonymous");
                QCOMPARE(outcome.status, 0);
                QVERIFY2(!outcome.output.contains("secret"), qPrintable(outcome.output));
            }
            QVERIFY(readTextFile(folder.path("page.html")).find("secret") == std::string::npos);
        }
        QCOMPARE(folder
                     .run("chart secret-a-burn secret-b-burn --kind speedup --baseline secret-b-burn --anonymous "
                          "--output c.svg")
                     .status,
                 0);

        const QString host = QSysInfo::machineHostName().toUpper();
        const Json plan = folder.run("run --layers Dense --dry-run --anonymous --format json --tag on=" + host).json();
        QVERIFY(!plan["machine"].contains("host") && plan["tags"]["on"] == "host1");
    }
};

QTEST_GUILESS_MAIN(OutputsTest)
#include "outputs_test.moc"
