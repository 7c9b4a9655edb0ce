/// The commands that lead to another machine, what is sent there, and what its reports may tell.
#include "core/host/files.h"
#include "core/planning/plan.h"
#include "core/remote/joint_run.h"
#include "core/remote/parcels.h"
#include "core/remote/python_imports.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"
#include "core/run/continuation.h"
#include "tests/support/programs.h"
#include "tests/support/variables.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

Workers workersOn(std::vector<int> cpus)
{
    Workers workers = assumedWorkers();
    workers.platform = {{.host = "node7", .processor = "Other", .logicalCores = 64},
                        {cpus, static_cast<int>(cpus.size())},
                        {{3, 1 << 20, cpus}}};
    return workers;
}

Report planOn(const Workers& workers, const char* text = "Dense(8)@2x4", std::vector<int> cpus = {})
{
    return planRun({.sweeps = {parseSweep(text)}, .backends = {"eigen"}, .cpus = std::move(cpus)}, workers);
}

} // namespace

class SitesTest : public QObject
{
    Q_OBJECT

private slots:
    void aNameThatIsNoHostIsRefused()
    {
        for (const char* name :
             {"-oProxyCommand=x", "a b", "a;b", "$(x)", "`x`", "a\nb", "me@-oX", "", "a|b", "a'b", "%h"})
            QVERIFY_THROWS_EXCEPTION(InputError, shellCommand({.host = name}));
        for (const char* name :
             {"gpu1", "me@gpu-1.example.org", "10.0.0.7", "fe80::1%eth0", "ssh://me@[::1]:2222", "a@b@c"}) {
            const QStringList command = shellCommand({.host = name});
            QCOMPARE(command.mid(command.size() - 3, 2), QStringList({"--", name}));
        }
    }

    void theUsersOwnSshGetsOurWordsAsArguments()
    {
        const auto own = withVariable("LAYERBENCH_SSH", "printf '%s\\n' \"two words\"");
        const QStringList command = shellCommand({.host = "gpu1"});
        QProcess process;
        process.start(command.front(), command.mid(1));
        QVERIFY(process.waitForFinished());
        QCOMPARE(QString(process.readAll()).split(u'\n', Qt::SkipEmptyParts),
                 QStringList("two words") + command.mid(4));
    }

    void slurmsOptionsAreSplitAsByAShellButNotExpanded()
    {
        const QStringList words = allocationCommand({.slurm = "-p  gpu -C 'a|b c' --comment=\"$(x) it's\" -J*"});
        QCOMPARE(words.mid(2, 6), QStringList({"-p", "gpu", "-C", "a|b c", "--comment=$(x) it's", "-J*"}));
        QVERIFY_THROWS_EXCEPTION(InputError, requireValid({.slurm = "-C 'open"}));
        QVERIFY_THROWS_EXCEPTION(InputError, requireValid({.slurm = "rm -r x"}));
        for (const char* diverting : {"-c 2 -o job.out", "--output=x", "-l", "--pty", "-inone"})
            QVERIFY_THROWS_EXCEPTION(InputError, requireValid({.slurm = diverting}));
        requireValid({.slurm = "--licenses=x --overlap --immediate"});
    }

    void anyWordsComeOutOfAShellAsTheyWent()
    {
        std::mt19937 random(22);
        const QString letters = "ab '\"$`\\;&|*?~#(){}<>!\n\t-=%ü";
        QStringList words;
        for (int count = 0; count < 300; ++count) {
            QString& word = words.emplace_back();
            for (std::size_t left = random() % 12; left > 0; --left)
                word += letters[static_cast<qsizetype>(random() % letters.size())];
        }
        QProcess shell;
        shell.start("sh", {"-c", QString::fromStdString("printf '%s\\0' " + commandText(words))});
        QVERIFY(shell.waitForFinished());
        const QByteArray printed = shell.readAll();
        QCOMPARE(QString::fromUtf8(printed.constData(), printed.size() - 1).split(QChar()), words);
    }

    void aFunctionTakesTheModulesThatItImportsAndNoOthers()
    {
        const QTemporaryDir folder;
        const std::map<QString, const char*> files{
            {"work/main.py", "import os, first as f\r\nfrom pack.inner import (\n a,  # import unused\n deep)\n"
                             "def g():\n    if 1: import late\nfrom .. import outside\n"},
            {"work/first.py", "import main"},
            {"work/late.py", ""},
            {"work/unused.py", ""},
            {"work/pack/__init__.py", "from . import sibling"},
            {"work/pack/sibling.py", ""},
            {"work/pack/unused.py", ""},
            {"work/pack/inner/deep.py", "from ..cousin import x"},
            {"work/pack/cousin.py", ""},
            {"outside.py", ""}};
        for (const auto& [name, text] : files) {
            QDir().mkpath(QFileInfo(folder.filePath(name)).path());
            writeFile(folder.filePath(name), text);
        }
        QStringList found = importedNeighboursOf(folder.filePath("work/main.py"));
        found.replaceInStrings(folder.filePath("work/"), "").sort();
        QCOMPARE(found.join(u' '),
                 "first.py late.py pack/__init__.py pack/cousin.py pack/inner/deep.py pack/sibling.py");
    }

    void aFilesPlaceChangesWithItsContentAlone()
    {
        const QTemporaryDir folder;
        const auto placeWith = [&](const char* text) {
            writeFile(folder.filePath("m.pt2"), std::string(1 << 20, ' ') + text);
            Shipment shipment;
            return addUsersFile(shipment, {.path = folder.filePath("m.pt2"), .isWhole = true}).path;
        };
        const QString first = placeWith("a");
        QVERIFY(first.endsWith(folder.filePath("m.pt2")));
        QCOMPARE_NE(placeWith("bb"), first);
        QCOMPARE(placeWith("a"), first);
    }

    void aRunIsPlannedForTheOtherMachine()
    {
        const Report report = planOn(workersOn({8, 9, 10}), "GatedMLP(512)@1x1x512");
        QCOMPARE(report.machine.processor, "Other");
        QCOMPARE(report.cpus, (std::vector{8, 9, 10}));
        QCOMPARE(report.results.at(0).contender.threads, 3);
        QCOMPARE(report.results[0].metrics[Metric::WeightCopies], 6); // of 3 MiB, for 16 times its cache

        Workers small = workersOn({0});
        small.platform->machine.memoryBytes = std::int64_t{12} * (9 << 20);
        QCOMPARE(planOn(small, "GatedMLP(512)@1x1x512").results.at(0).metrics[Metric::WeightCopies], 3);
    }

    void aDamagedOfferIsRefusedOrCanBePlannedFor()
    {
        const Json whole = offerJson(workersOn({0, 1}));
        const Json flat = whole.flatten();
        const std::array<Json, 8> others{nullptr, 0, -1, 1e300, "", "eigen#2", Json::array(), true};
        std::mt19937 random(22);
        int planned = 0;
        for (int trial = 0; trial < 600; ++trial) {
            Json::json_pointer place(std::next(flat.begin(), static_cast<int>(random() % flat.size())).key());
            Json damaged = whole;
            damaged[random() % 3 == 0 ? place.parent_pointer() : place] = others.at(random() % others.size());
            try {
                const Report report =
                    planRun({.sweeps = {parseSweep("GatedMLP(512)@1x1x512")}}, readOffer(JsonReader(damaged)));
                planned += report.results.empty() ? 0 : 1;
            } catch (const InputError&) { // NOLINT(bugprone-empty-catch): a refusal is right
            }
        }
        QVERIFY(planned > 20 && planned < 580);
    }

    void aResumedRunMovesToTheCpusOfItsNewAllocation()
    {
        Report report = planOn(workersOn({8, 9}));
        planResumption(report, workersOn({30, 31, 32}));
        QCOMPARE(report.cpus, (std::vector{30, 31}));
        QVERIFY_THROWS_EXCEPTION(InputError, planResumption(report, workersOn({4})));
        Report pinned = planOn(workersOn({8, 9}), "Dense(8)@2x4", {9});
        QVERIFY_THROWS_EXCEPTION(InputError, planResumption(pinned, workersOn({30, 31})));
        Workers unlike = workersOn({30, 31});
        unlike.platform->machine.processor = "Third";
        QVERIFY_THROWS_EXCEPTION(InputError, planResumption(report, unlike));
    }

    void aResumedRunNeedsItsKindOfGpu()
    {
        Workers workers = workersOn({0});
        const auto gpu = std::ranges::find(workers.backends, gpuBackend().id, &BackendInfo::name);
        gpu->description.devices = {{"gpu:0", "A100"}};
        Report report = planRun({.sweeps = {parseSweep("Dense(8)@2x4")}, .backends = {gpu->name}}, workers);
        planResumption(report, workers);
        gpu->description.devices[0].name = "H100";
        QVERIFY_THROWS_EXCEPTION(InputError, planResumption(report, workers));
    }

    void hostsTakeTheSourcesOfTheirNamesAndThenTheOthers()
    {
        std::vector<Report> reports(3, planOn(workersOn({0})));
        for (std::size_t number = 0; number < reports.size(); ++number)
            reports[number].name = std::string(1, "abc"[number]);
        reports[2].results.clear();
        const std::vector<Report> parts =
            partsForSites(combined(reports), {{.host = "c"}, {.host = "other"}, {.host = "a"}, {.host = "late"}});
        QCOMPARE(Message("%1,%2,%3,%4").arg(parts[0].name, parts[1].name, parts[2].name, parts[3].name), "c,b,a,");

        // As after --anonymous, where no name is left to go by.
        reports[0].results[0].status = Status::Unsupported;
        const std::vector<Report> inOrder =
            partsForSites(combined(reports), {{.host = "x"}, {.host = "y"}, {.host = "z"}});
        QCOMPARE(Message("%1,%2,%3").arg(inOrder[0].name, inOrder[1].name, inOrder[2].name), "a,b,c");
    }

    void aSavedReportLosesItsHostsNamesLaterToo()
    {
        std::vector<Report> reports(2, planOn(workersOn({0})));
        reports[0].name = "ssh://alice@secret-box:2222";
        reports[0].isNamedAfterHost = true;
        reports[0].results[0].implementation.text = "from secret-box, by alice on node7";
        reports[1].name = "8.0.0.7";
        reports[1].isNamedAfterHost = true;
        const QString text =
            QString::fromStdString(reportText(withoutNames(parseReport(reportText(combined(reports))))));
        for (const char* name : {"alice", "secret-box", "node7", "8.0.0.7"})
            QVERIFY2(!text.contains(name), name);
        QVERIFY(!text.contains("units=host") && !text.contains("Dense(host"));
        QCOMPARE(separated(parseReport(text.toStdString())).size(), 2U);
    }
};

QTEST_GUILESS_MAIN(SitesTest)
#include "sites_test.moc"
