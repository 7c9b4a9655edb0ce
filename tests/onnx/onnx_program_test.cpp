/// The user's own models on the command line and in the window: their sizes, inputs, files and other builds.
#include "app/startup/application.h"
#include "app/window/selection/layer_picker.h"
#include "tests/app/program.h"
#include "tests/app/window_driver.h"
#include "tests/keras/environment.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QPushButton>

#include <random>

using namespace layerbench;
using namespace layerbench::testing;

class OnnxProgramTest : public QObject
{
    Q_OBJECT

    Json checked(const QString& flags) const
    {
        const ProgramRun run = m_shell.run("run --check-only --format json " + flags);
        if (run.status != 0)
            qFatal("%s: %s %s", qPrintable(flags), qPrintable(run.errors), qPrintable(run.output));
        return run.json();
    }

    static QPushButton& okButtonOf(const QDialog& dialog)
    {
        return *dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
    }

    Shell m_shell;

private slots:
    void initTestCase()
    {
        setUpApplication();
        const ProgramRun made = m_shell.run(SOURCE_FOLDER "/program_models.py", kerasPython());
        QVERIFY2(made.status == 0, qPrintable(made.errors));
        writeFile(m_shell.path("net.py"), "open('it-ran', 'w')\ndef net():\n    pass\n");
        writeFile(m_shell.path("weights.pth"), "PK");
        writeFile(m_shell.path("code.flags"), "--model=net.py:net\n");
        writeFile(m_shell.path("program.flags"), "--model=net.pt2\n");
        writeFile(m_shell.path("library.flags"), "--onnxruntime=libonnxruntime.so\n");
        writeFile(m_shell.path("libonnxruntime.so"), "no library");
    }

    void aFileRunsOnEveryBackendThatNeedsNoPython()
    {
        const Json report = checked("--model dense.onnx --devices cpu");
        QCOMPARE(eachOf(report, "/backend"), "onednn eigen onnxruntime");
        QCOMPARE(eachOf(report, "/check/status"), "passed passed passed");
        QCOMPARE(eachOf(report, "/check/against"), "unoptimised unoptimised unoptimised");
        QCOMPARE(eachOf(report, "/onnx"), "dense.onnx dense.onnx dense.onnx");
        QCOMPARE(eachOf(report, "/columns/N"), "1 1 1");
        QCOMPARE(report["results"][2]["flops"].get<double>(), 2 * 64 * 32 + 32);
        QVERIFY(!QString::fromStdString(report.dump()).contains(m_shell.path({})));
    }

    void opsThatOurGraphLacksCostOnlyOurBackends()
    {
        const Json report = checked("--model odd.onnx --backends eigen,onnxruntime");
        QCOMPARE(eachOf(report, "/status"), "unsupported ok");
        const QString reason = eachOf(report, "/reason");
        QVERIFY2(reason.contains("Det") && reason.contains("Atan"), qPrintable(reason));
    }

    void outputsThatWouldHideAFaultAreNotCalledChecked()
    {
        const QString flags = "--backends eigen,onnxruntime --model ";
        QCOMPARE(eachOf(checked(flags + "faded.onnx"), "/check/status"), "passed passed");
        const std::map<QString, QString> causes{{"zero", "all zero"}, {"masked", "masked with -1"}};
        for (const auto& [name, cause] : causes) {
            const Json report = m_shell.run("run --check-only --format json " + flags + name + ".onnx").json();
            QCOMPARE(eachOf(report, "/check/status"), "skipped skipped");
            QCOMPARE(eachOf(report, "/check/reason").count(cause), 2);
        }
    }

    void openSizesComeFromFlagsSweepsAndInputs()
    {
        const QString flags = "--backends onnxruntime --model ";
        const Json swept = checked(flags + "text.onnx --dim seq=4..16*2 --batch 3");
        QCOMPARE(eachOf(swept, "/columns/seq"), "4 8 16");
        QCOMPARE(eachOf(swept, "/columns/batch"), "3 3 3");
        QCOMPARE(eachOf(checked(flags + "dense.onnx --dim batch={2,5}"), "/columns/N"), "2 5");
        QCOMPARE(eachOf(checked(flags + "dense.onnx --model text.onnx --dim seq=7"), "/columns/seq"), "- 7");

        const Json given = checked(flags + "text.onnx --input ids=ids.npy");
        QCOMPARE(eachOf(given, "/check/status"), "passed");
        QVERIFY(eachOf(given, "/case").left(13) != eachOf(swept, "/case").left(13));
        QCOMPARE(eachOf(checked(flags + "text.onnx --input ids.npy"), "/case"), eachOf(given, "/case"));
    }

    void badUsageNamesItsCause_data()
    {
        QTest::addColumn<QString>("cause");
        const std::map<const char*, const char*> rows{
            {"run --model text.onnx", "leaves sizes open: seq"},
            {"run --model text.onnx --dim sequence=4", "no open size 'sequence'"},
            {"run --model text.onnx --dim seq=-4", "whole number"},
            {"run --model text.onnx --dim seq=1..1000000", "more than 10000"},
            {"run --model text.onnx --dim seq", "seq=128"},
            {"run --model fixed.onnx --batch 4", "no open size 'batch'"},
            {"run --model future.onnx", "opset 99"},
            {"run --model gone.onnx", "gone.onnx"},
            {"run --model dense.onnx --input-shape 64", "--dim"},
            {"run --layers Dense --dim seq=4", "--dim seq=4"},
            {"run --layers Dense --input ids.npy", "--input belongs"},
            {"run --model net.py", "net.py:net"},
            {"run --model weights.pth", "FILE.py:NAME"},
            {"run --model dense.onnx --output dense.onnx", "overwrite the input"},
            {"run --model apart.onnx --output w", "overwrite the input"},
            {"run --model text.onnx --input ids.npy --output ids.npy", "overwrite the input"},
            {"run --flagfile code.flags", "Only the command line may"},
            {"run --flagfile program.flags", "Only the command line may"},
            {"run --flagfile library.flags", "Only the command line may"},
            {"run --layers Dense --onnxruntime nowhere", "nowhere"},
            {"run --layers Dense --onnxruntime libonnxruntime.so", "libonnxruntime.so"},
            {"artifacts --model dense.onnx --dir artifacts", "holds its own weights"},
        };
        for (const auto& [line, cause] : rows)
            QTest::newRow(line) << cause;
    }

    void badUsageNamesItsCause()
    {
        QFETCH(QString, cause);
        const ProgramRun run = m_shell.run(QTest::currentDataTag());
        QVERIFY2(run.status == 2 && run.errors.contains(cause), qPrintable(run.errors));
        QVERIFY(!m_shell.has("it-ran"));
    }

    void anySizeTextIsReadOrRefused()
    {
        std::mt19937 random(17);
        const std::string letters = "s=={},,..*+-0129 ('";
        int read = 0;
        for (int i = 0; i < 5000; ++i) {
            std::string text = "n=";
            std::generate_n(std::back_inserter(text), random() % 8, [&] { return letters[random() % letters.size()]; });
            try {
                const FileParameter dimension = parseDimension(text);
                QVERIFY2(!dimension.values.empty() && dimension.name == "n", text.c_str());
                ++read;
            } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the other right outcome
            }
        }
        QCOMPARE_GT(read, 500);
    }

    void externalDataIsPartOfTheIdentity()
    {
        const QString flags = "--backends onnxruntime --model apart.onnx";
        const QString before = eachOf(checked(flags), "/case");
        QFile weights(m_shell.path("w"));
        QVERIFY(weights.open(QIODevice::ReadWrite) && weights.write("\1\2") == 2);
        weights.close();
        QVERIFY(eachOf(checked(flags), "/case") != before);
    }

    void aRunResumesOnlyWithItsFile()
    {
        const ProgramRun plan = m_shell.run(
            "run --model text.onnx --dim seq=4 --backends eigen,onnxruntime --effort quick --dry-run --format json");
        writeFile(m_shell.path("stopped.json"), plan.output.toStdString());
        const ProgramRun refused = m_shell.run("run --resume stopped.json");
        QVERIFY2(refused.status == 2 && refused.errors.contains("text.onnx"), qPrintable(refused.errors));
        QCOMPARE(m_shell.run("run --resume stopped.json --model text.onnx").status, 0);
        const Json report = m_shell.json("stopped.json");
        QCOMPARE(eachOf(report, "/status"), "ok ok");
        QCOMPARE(report["results"][1]["rounds"].size(), 3U);
    }

    void anotherBuildRacesAsAnEnvironment()
    {
        const QString environment = QFileInfo(kerasPython()).path() + "/..";
        const Json report = checked("--model dense.onnx --backends onnxruntime --onnxruntime " + environment);
        const QString version =
            m_shell.run("-c \"import onnxruntime as o; print(o.__version__)\"", kerasPython()).output;
        QCOMPARE(eachOf(report, "/backend"), "onnxruntime onnxruntime@" + version.trimmed());
        QCOMPARE(eachOf(report, "/check/status"), "passed passed");
    }

    void theOnnxProjectsNodeTestsAreRightOrSayWhyNot_data()
    {
        QTest::addColumn<QString>("choice");
        QTest::newRow("a sample") << (runsFullTests() ? "--every 10" : "--every 150");
        QTest::newRow("one loads only with optimisations") << "--filter attention_4d_(fp16_)?expanded";
    }

    void theOnnxProjectsNodeTestsAreRightOrSayWhyNot()
    {
        QFETCH(QString, choice);
        const ProgramRun run =
            m_shell.run("\"" SOURCE_FOLDER "/node_tests.py\" \"" + programPath() + "\" " + choice, kerasPython());
        QVERIFY2(run.status == 0, qPrintable(run.output + run.errors));
        QVERIFY2(run.output.contains(QRegularExpression("ok and checked on onnxruntime: [1-9]")),
                 qPrintable(run.output));
    }

    void artifactsHoldAnOnnxFileThatRuns()
    {
        QCOMPARE(
            m_shell.run("artifacts --case Conv2D(4,3)@2x6x6x3 --backends onnxruntime --check-only --dir kept").status,
            0);
        const QString folder = QDir(m_shell.path("kept")).entryList({"Conv2D*"}).value(0);
        QCOMPARE(
            eachOf(checked("--backends eigen --model kept/" + folder + "/onnxruntime/model.onnx"), "/check/status"),
            "passed");
        QCOMPARE(m_shell.run("replay kept").status, 0);
    }

    void theWindowAsksForOpenSizesAndRemembersThem()
    {
        const FreshHome home;
        {
            WindowDriver driver;
            withDialog<QDialog>([&] { driver.window.open({m_shell.path("text.onnx")}); },
                                [](QDialog& dialog) {
                                    const bool wasEnabled = okButtonOf(dialog).isEnabled();
                                    QTest::keyClicks(dialog.focusWidget(), "4,8");
                                    okButtonOf(dialog).click();
                                    QVERIFY(!wasEnabled);
                                });
        }
        WindowDriver driver;
        QCOMPARE(driver.find<LayerPicker>().model().tickedNames(), QStringList("text.onnx seq=4,8"));
        driver.press("run");
        QVERIFY(driver.waitForPoints());
        QVERIFY(driver.waitForEnd());
        const auto hasValues = [](const Entry& entry) { return entry.values.has_value(); };
        QCOMPARE(std::ranges::count_if(driver.chart().data().entries, hasValues), 6);
    }

    void theWindowKeepsModelsThatDifferOnlyInTheirFolders()
    {
        const FreshHome home;
        WindowDriver driver;
        const LayerModel& model = driver.find<LayerPicker>().model();
        driver.window.open({m_shell.path("dense.onnx")});
        QTRY_COMPARE(model.tickedNames(), QStringList("dense.onnx"));
        driver.window.open({m_shell.path("other/dense.onnx")});
        QTRY_COMPARE(model.tickedNames(), QStringList(m_shell.path("other/dense.onnx")));
        QCOMPARE(model.ownFiles().size(), 2U);
        driver.window.open({m_shell.path("dense.onnx"), m_shell.path("other/dense.onnx")});
        QTRY_COMPARE(model.tickedNames().size(), 2);
    }

    void theWindowAsksBeforeItTakesCode()
    {
        const FreshHome home;
        WindowDriver driver;
        QVERIFY(driver.waitForSearch());
        const auto drop = [&] { driver.window.open({m_shell.path("net.py")}); };
        withDialog<QDialog>(drop, [](QDialog& dialog) { dialog.reject(); });
        QVERIFY(driver.find<LayerPicker>().model().ownFiles().empty());
        QVERIFY(!driver.find<QCheckBox>("pytorch").isChecked());

        withDialog<QDialog>(drop, [](QDialog& dialog) { okButtonOf(dialog).click(); });
        QCOMPARE(driver.find<LayerPicker>().model().tickedNames(), QStringList("net.py:net"));
        QVERIFY(driver.find<QCheckBox>("pytorch").isChecked());
    }
};

int main(int count, char** arguments)
{
    return runWithKeras<OnnxProgramTest, QApplication>(count, arguments);
}

#include "onnx_program_test.moc"
