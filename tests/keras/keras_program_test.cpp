/// Frameworks, interpreters, functions and the example worker, from the command line and from the window.
#include "app/startup/application.h"
#include "app/window/selection/layer_picker.h"
#include "tests/app/program.h"
#include "tests/app/window_driver.h"
#include "tests/charts/mark_count.h"
#include "tests/keras/environment.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

const QString examples = SOURCE_FOLDER "/../../examples/";
const QString smallCheck = "run --layers Dense --shapes small --check-only --format json ";

QString quoted(const QString& word)
{
    return u'"' + word + u'"';
}

QString repeated(const char* word, int count)
{
    return QStringList(count, word).join(u' ');
}

/// Outside the user's own environments, so that the one of `packaging/dev keras` is found.
void leaveActiveEnvironments()
{
    qunsetenv("VIRTUAL_ENV");
    qunsetenv("CONDA_PREFIX");
}

} // namespace

class KerasProgramTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        setUpApplication();
        leaveActiveEnvironments();
    }

    void init()
    {
        m_settings.emplace(helperPath("settings-XXXXXX"));
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_settings->path());
    }

    void theEnvironmentIsFoundByItself()
    {
        const Json backends = Shell().run("list backends --format json").json();
        QStringList offers;
        for (const Json& backend : backends) {
            if (backend["available"] && backend["properties"].contains("keras"))
                offers << QString::fromStdString(backend["name"].get<std::string>() + backend["modes"].dump());
        }
        QCOMPARE(offers, QStringList({R"(jax["fused","eager"])", R"(torch["eager","fused"])",
                                      R"(tensorflow["graph","eager","fused","autocluster"])"}));
    }

    void fiveBackendsInTwoPassesGiveTenCheckedResults()
    {
        if (!QFileInfo::exists(workerPath("onednn")))
            QSKIP("The oneDNN backend was not built.");
        const auto outcome = Shell().run(
            "run --layers Conv2D --backends onednn,eigen,jax,torch,tensorflow --passes forward,backward --format json" +
            QString(runsFullTests() ? "" : " --shapes small --check-only"));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QCOMPARE(eachOf(outcome.json(), "/check/status"), repeated("passed", 10));
        QCOMPARE(eachOf(outcome.json(), "/mode"), repeated("graph graph fused eager graph", 2));
    }

    void eachInterpreterGivesContendersOfItsOwn()
    {
        const QTemporaryDir folder(helperPath("pythons-XXXXXX"));
        const QString without = writeInterpreter(folder, "Bare env", "-S");
        const QString line = smallCheck + "--backends JAX --python " + quoted(writeInterpreter(folder, "new/.venv")) +
                             " --python " + quoted(folder.filePath("Bare env"));
        const auto outcome = Shell().run(line);
        QCOMPARE(outcome.status, 0);
        QCOMPARE(eachOf(outcome.json(), "/backend"), "jax@new jax@bare_env");
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok unsupported");
        QVERIFY(
            eachOf(outcome.json(), "/reason").contains(QRegularExpression("not installed. Run: .* install .*jax$")));
        QVERIFY2(!outcome.output.contains(without), "A report names no program to run.");
    }

    void theActiveEnvironmentComesFirstAndAFailedImportIsToldInFull()
    {
        const QTemporaryDir folder(helperPath("pythons-XXXXXX"));
        writeFile(folder.filePath("jax.py"), "def load():\n    raise ImportError('libxla is damaged')\nload()\n");
        Shell shell;
        shell.environment.insert("PYTHONPATH", folder.path());
        const auto outcome = shell.run(smallCheck + "--backends eigen,jax");
        QCOMPARE(outcome.status, 1);
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok failed");
        QVERIFY2(eachOf(outcome.json(), "/reason")
                     .endsWith("in load: raise ImportError('libxla is damaged')\n"
                               "ImportError: libxla is damaged"),
                 qPrintable(outcome.output));

        writeInterpreter(folder, "active", "-E");
        shell.environment.insert("VIRTUAL_ENV", folder.filePath("active"));
        QCOMPARE(eachOf(shell.run(smallCheck + "--backends jax").json(), "/status"), "ok");
    }

    void theExampleIsTimedForEveryCombinationInEveryMode()
    {
        const Shell shell;
        const auto outcome = shell.run("run --function " + quoted(examples + "feed_forward.py:feed_forward") +
                                       " --param width=8,16 --param activation=relu --tag who=me --backends jax"
                                       " --modes eager,fused --effort quick --cache cold --output r.json");
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QVERIFY2(outcome.output.contains(QRegularExpression("activation +who +width .* First call +Total")),
                 qPrintable(outcome.output));
        const Json report = shell.json("r.json");
        QCOMPARE(eachOf(report, "/columns/width"), "8 8 16 16");
        QCOMPARE(eachOf(report, "/check/status"), repeated("passed", 4));
        for (const Json& result : report["results"]) {
            QCOMPARE(result["rounds"].size(), 3U);
            QCOMPARE_GT(result["total_ns"].get<double>(), result["first_call_ns"].get<double>());
        }
        const QStringList rows = shell.run("show r.json --format csv").output.trimmed().split(u'\n');
        QVERIFY2(rows.front().trimmed().endsWith(",activation,who,width,date,host,version"), qPrintable(rows.front()));
        QVERIFY2(rows.back().contains(",relu,me,16,"), qPrintable(rows.back()));
    }

    void aFunctionThatRaisesCostsOnlyItsOwnResults()
    {
        const auto outcome = Shell().run(smallCheck + "--backends eigen,jax --param failing:size=0,1 --function " +
                                         quoted(SOURCE_FOLDER "/functions.py:failing") + " --function " +
                                         quoted(SOURCE_FOLDER "/functions.py:unseeded"));
        QCOMPARE(outcome.status, 1);
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok ok failed ok ok");
        QCOMPARE(eachOf(outcome.json(), "/check/status"), "passed passed - passed skipped");
        QVERIFY(eachOf(outcome.json(), "/reason").contains("ZeroDivisionError: division by zero"));
    }

    void twoFilesDoNotShareWhatTheyImport()
    {
        const Shell shell;
        for (const std::string version : {"old", "new"}) {
            const QString folder = shell.path(QString::fromStdString(version));
            QDir().mkpath(folder);
            writeFile(folder + "/model.py", "version = '" + version + "'\n");
            writeFile(folder + "/own.py",
                      "import model\ndef f():\n    assert model.version == '" + version + "'\n    return 1\n");
        }
        const auto outcome = shell.run("run --function old/own.py:f --function new/own.py:f --backends jax,eigen "
                                       "--modes eager --check-only --format json");
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok ok");
        QVERIFY2(outcome.errors.contains("'eigen' runs no functions"), qPrintable(outcome.errors));
    }

    void aResumedRunGetsItsFunctionFromTheUserAlone()
    {
        const Shell shell;
        writeFile(shell.path("own.py"), "def f(n):\r\n    return n\r\n");
        const QString planned =
            "run --function own.py:f --param n=1 --backends jax --check-only --dry-run --format json";
        writeFile(shell.path("r.json"), shell.run(planned).output.toStdString());
        const auto refused = shell.run("run --resume r.json");
        QCOMPARE(refused.status, 2);
        QVERIFY2(refused.errors.contains("needs the function own.py:f"), qPrintable(refused.errors));
        QCOMPARE(shell.run("run --resume r.json --function own.py:f").status, 0);
        QCOMPARE(eachOf(shell.json("r.json"), "/check/status"), "passed");
    }

    void theNumPyExampleIsAWholeWorkerInUnderAHundredLines()
    {
        QCOMPARE_LT(std::ranges::count(readTextFile(examples + "numpy_worker.py"), '\n'), 100);
        Shell shell;
        shell.environment.insert("PATH", QFileInfo(kerasPython()).path() + u':' + qEnvironmentVariable("PATH"));
        const auto outcome = shell.run("run --case Dense(40)@30x20 --case MatMul@3x4,4x5 --case Softmax@2x3 --backends "
                                       "numpy --effort quick --format json --worker " +
                                       quoted(examples + "numpy_worker.py"));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.errors));
        QCOMPARE(eachOf(outcome.json(), "/status"), "ok ok unsupported");
        QCOMPARE(eachOf(outcome.json(), "/check/status"), "passed passed -");
        QCOMPARE(outcome.json()["results"][0]["rounds"].size(), 3U);
    }

    void theWindowRacesTheFrameworksOnceTheyAreTicked()
    {
        const WindowDriver driver;
        QVERIFY(driver.waitForSearch());
        driver.find<LayerPicker>().model().tickOnly({"Conv2D"});
        for (const char* name : {"jax", "torch", "tensorflow", "backward", "small", "normal"}) {
            QCOMPARE(driver.find<QCheckBox>(name).isChecked(), name == std::string_view("normal"));
            driver.find<QCheckBox>(name).click();
        }
        driver.find<QCheckBox>("onnxruntime").setChecked(false); // it has no backward pass
        driver.find<QComboBox>("effort").setCurrentText("Quick");
        driver.press("run");
        QVERIFY(driver.waitForEnd());
        const std::vector<Result>& results = driver.window.report().results;
        QCOMPARE(results.size(), QFileInfo::exists(workerPath("onednn")) ? 10U : 8U);
        for (const Result& result : results)
            QVERIFY(result.isTimed() && result.check->status == CheckStatus::Passed);
        QCOMPARE_GT(markCount(driver.chart()), std::ssize(results)); // one case shows its samples
        const QSize needed = driver.window.minimumSizeHint();
        QVERIFY(needed.width() <= 1280 && needed.height() <= 690);
    }

    void aFunctionIsAddedInTheWindowAndRemembered()
    {
        {
            const WindowDriver driver;
            driver.find<LayerPicker>().model().tickOnly({});
            withDialog<QDialog>([&] { driver.action("addFunction").trigger(); },
                                [](QDialog& dialog) {
                                    const auto closer = qScopeGuard([&] { dialog.close(); });
                                    QPushButton* accept =
                                        dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok);
                                    dialog.findChild<QLineEdit*>("file")->setText(examples + "feed_forward.py");
                                    QCOMPARE(dialog.findChild<QComboBox*>()->count(), 1);
                                    dialog.findChild<QPlainTextEdit*>()->setPlainText("width=8,");
                                    QVERIFY(!accept->isEnabled());
                                    dialog.findChild<QPlainTextEdit*>()->setPlainText("width=8,16\n\ntokens=4");
                                    accept->click();
                                });
            QTRY_VERIFY(driver.find<QLabel>("plan").text().contains("A function runs only on"));
        }
        const WindowDriver driver;
        QVERIFY(driver.waitForSearch());
        driver.find<QCheckBox>("jax").click();
        driver.find<QComboBox>("effort").setCurrentText("Quick");
        driver.press("run");
        QVERIFY(driver.waitForEnd());
        const std::vector<Result>& results = driver.window.report().results;
        QCOMPARE(results.size(), 2U);
        QVERIFY(results[1].isTimed() && results[1].columns == Properties({{"tokens", "4"}, {"width", "16"}}));
    }

    void aFrameworkThatTheChosenPythonLacksIsGreyedOutWithItsCommand()
    {
        const QTemporaryDir folder(helperPath("pythons-XXXXXX"));
        const WindowDriver driver;
        withDialog<QDialog>(
            [&] { driver.action("preferences").trigger(); },
            [&](QDialog& dialog) {
                dialog.findChild<QPlainTextEdit*>("interpreters")->setPlainText(writeInterpreter(folder, "bare", "-S"));
                dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
            });
        QVERIFY(driver.waitUntil([&] { return driver.find<QCheckBox>("torch").toolTip().contains("install"); }));
        QVERIFY(!driver.find<QCheckBox>("torch").isEnabled());
        QVERIFY(std::ranges::any_of(driver.find<QWidget>("backends").findChildren<QLabel*>(), [](const QLabel* label) {
            return label->accessibleName().contains(QRegularExpression("^Not installed. Run: .* install .*torch$"));
        }));
    }

private:
    /// An environment whose interpreter is the real one with some options.
    static QString writeInterpreter(const QTemporaryDir& folder, const QString& name, const QString& options = {})
    {
        const QString path = folder.filePath(name + "/bin/python");
        QDir().mkpath(QFileInfo(path).path());
        writeFile(path, QString("#!/bin/sh\nexec '%1' %2 \"$@\"\n").arg(kerasPython(), options).toStdString());
        QFile::setPermissions(path, QFile::permissions(path) | QFile::ExeOwner);
        return path;
    }

    std::optional<QTemporaryDir> m_settings;
};

int main(int count, char** arguments)
{
    return runWithKeras<KerasProgramTest, QApplication>(count, arguments);
}

#include "keras_program_test.moc"
