/// A user's PyTorch module, from a function or a .pt2 file, through the real program.
#include "tests/app/program.h"
#include "tests/keras/environment.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

const QString example = " --model \"" SOURCE_FOLDER "/../../examples/image_classifier.py:small_net\"";

/// The flags for these functions of a file beside this one.
QString modelsIn(const char* file, const QString& names)
{
    QString flags;
    for (const QString& name : names.split(u' '))
        flags += QString(" --model \"%1/%2:%3\"").arg(SOURCE_FOLDER, file, name);
    return flags;
}

QString modules(const QString& names)
{
    return modelsIn("modules.py", names);
}

QString repeated(const char* word, qsizetype count)
{
    return QStringList(count, word).join(u' ');
}

QString textOf(const Json& report, std::size_t result, const char* pointer)
{
    return QString::fromStdString(report.at("results").at(result).value(Json::json_pointer(pointer), "-"));
}

bool isBuilt(const QString& backend)
{
    return QFileInfo::exists(workerPath(backend));
}

} // namespace

#define VERIFY_TEXT(report, result, pointer, pattern)                                                                  \
    QVERIFY2(textOf(report, result, pointer).contains(QRegularExpression(pattern)),                                    \
             qPrintable(textOf(report, result, pointer)))

#define VERIFY_ALL_PASSED(report, count)                                                                               \
    QVERIFY2(eachOf(report, "/check/status") == repeated("passed", count), (report).at("results").dump().c_str())

/// Each result starts a Python, which takes seconds.
#define SKIP_UNLESS_FULL()                                                                                             \
    if (!runsFullTests())                                                                                              \
    QSKIP("This is one of the full tests.")

class PyTorchModulesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        // Outside the user's own environments, so that the one of `packaging/dev keras` is found.
        m_shell.environment.remove("VIRTUAL_ENV");
        m_shell.environment.remove("CONDA_PREFIX");
        if (!isBuilt("onnxruntime"))
            QSKIP("The ONNX Runtime backend was not built.");
    }

    void theExampleIsCheckedThroughAnExport()
    {
        const Json report = checked("onnxruntime", example + " --batch 2 --dim size=16");
        VERIFY_ALL_PASSED(report, 1);
        QCOMPARE(eachOf(report, "/check/against"), "float64");
    }

    void aFailedExportCostsOnlyTheOtherBackendsAndShowsItsReason()
    {
        const Json report = checked("pytorch,onnxruntime", modules("unexportable"));
        QCOMPARE(eachOf(report, "/status"), "ok unsupported");
        QCOMPARE(textOf(report, 0, "/check/status"), "passed");
        VERIFY_TEXT(report, 1, "/reason", R"(^The model could not be exported to ONNX\. [^\n/]*zeta[^\n/]{0,150}$)");
    }

    void anExportedProgramRunsAfterABadReturnValueAndACrash()
    {
        const Json report = checked("pytorch", modules("without_inputs crashing") + " --model " + program("whole"));
        QCOMPARE(eachOf(report, "/status"), "failed crashed ok");
        VERIFY_TEXT(report, 0, "/reason", R"(returned only a torch.nn.Module\. It must return \(model, inputs\))");
        QCOMPARE(textOf(report, 2, "/check/status"), "passed");
    }

    void anErrorInTheUsersCodeOrParametersIsNamed()
    {
        SKIP_UNLESS_FULL();
        const Json report = checked("pytorch", modules("raising misshapen viewing") + " --dim viewing:width=3");
        QCOMPARE(eachOf(report, "/status"), repeated("failed", 3));
        VERIFY_TEXT(report, 0, "/reason", R"("modules.py", line \d+, in raising: .*8 // 0.*\nZeroDivisionError)");
        VERIFY_TEXT(report, 1, "/reason", R"((?s)fails with its example inputs.*2x7)");
        VERIFY_TEXT(report, 2, "/reason", "'viewing' has no parameter 'width'");
    }

    void aFileThatIsNoWholeProgramSaysWhatItIs()
    {
        SKIP_UNLESS_FULL();
        const std::map<QString, QString> causes{{"short", "is cut short"},
                                                {"bare", "has no example inputs"},
                                                {"weights", "is a checkpoint"},
                                                {"compiled", "is an AOTInductor package"},
                                                {"text", "is no archive"}};
        for (const auto& [name, cause] : causes)
            VERIFY_TEXT(checked("pytorch", " --model " + program(name)), 0, "/reason", name + ".pt2 " + cause);
    }

    void anExportedProgramTakesAnotherBatchSizeAndTypeAndBackend()
    {
        SKIP_UNLESS_FULL();
        const QString model = " --batch 5 --model " + program("whole");
        const Json inSingle = checked("pytorch,onnxruntime", model);
        VERIFY_ALL_PASSED(inSingle, 2);
        const Json inHalf = checked("pytorch", model + " --dtypes bf16");
        VERIFY_ALL_PASSED(inHalf, 1);
        VERIFY_TEXT(inHalf, 0, "/implementation", "autocast to bfloat16");
    }

    void aModuleThatChannelsLastWouldBreakKeepsItsMemoryFormat()
    {
        SKIP_UNLESS_FULL();
        const Json report = checked("pytorch", modules("viewing striding"));
        VERIFY_ALL_PASSED(report, 2);
        VERIFY_TEXT(report, 0, "/implementation", "it fails in channels-last");
        VERIFY_TEXT(report, 1, "/implementation", "its outputs differ in channels-last");
    }

    void nestedOutputsBranchesAndBatchNormsSurviveTheExport()
    {
        SKIP_UNLESS_FULL();
        const Json report = checked("pytorch,onnxruntime", modules("nested branching conditional forked scripted"));
        VERIFY_ALL_PASSED(report, 10);
    }

    void workThatATraceWouldLeaveOutIsNotExported()
    {
        SKIP_UNLESS_FULL();
        const Json report = checked("onnxruntime", modules("through_numpy"));
        QCOMPARE(eachOf(report, "/status"), "unsupported");
        VERIFY_TEXT(report, 0, "/reason", R"(modules.py, line \d+: .*numpy)");
        QCOMPARE(eachOf(checked("onnxruntime", modules("gated")), "/status"), "unsupported");
    }

    void featuresFromAHookAreExportedWithTheirWork()
    {
        SKIP_UNLESS_FULL();
        const Json report = checked("pytorch,onnxruntime", modules("hooked"));
        VERIFY_ALL_PASSED(report, 2);
        VERIFY_TEXT(report, 1, "/implementation", "Gemm");
    }

    void theRunsSettingsHoldWhateverTheFileSets()
    {
        SKIP_UNLESS_FULL();
        const Json report = checked("pytorch", modules("self_willed") + " --batch 3 --passes forward,backward");
        VERIFY_ALL_PASSED(report, 2);
    }

    void everyCallOfAModuleWithAStateStartsFromTheSameOne()
    {
        SKIP_UNLESS_FULL();
        const Json report = run("--backends pytorch,onnxruntime --effort quick" + modules("growing_a_cache"));
        QCOMPARE(eachOf(report, "/status"), "ok ok"); // it raises an error if its cache grows
        VERIFY_ALL_PASSED(report, 2);
        VERIFY_TEXT(report, 0, "/implementation", "its state restored before each call");
        const Json others = checked("pytorch", modules("changing_its_input counting"));
        VERIFY_ALL_PASSED(others, 2);
    }

    void roundingMakesNoRightModuleWrong()
    {
        SKIP_UNLESS_FULL();
        const Json report =
            checked("pytorch", modules("casting autocasting chaotic nearly_tied small_rms_norm from_a_program"));
        VERIFY_ALL_PASSED(report, 6);
        QCOMPARE_GT(report["results"][2]["check"]["error"].get<double>(), 1e-4); // the plain tolerance
    }

    void aSmallFaultInAnOutputOrAGradientIsWrong()
    {
        SKIP_UNLESS_FULL();
        QCOMPARE(eachOf(checked("pytorch", modules("off_by_a_thousandth faded_and_wrong")), "/status"), "wrong wrong");
        const Json report = checked("pytorch", modules("wrong_gradient") + " --passes forward,backward,train");
        QCOMPARE(eachOf(report, "/status"), "ok wrong wrong");
    }

    void aModuleWithoutOneRightAnswerIsUnchecked()
    {
        SKIP_UNLESS_FULL();
        VERIFY_TEXT(checked("pytorch", modules("noisy")), 0, "/check/reason", "random numbers in eval mode");
        VERIFY_TEXT(checked("pytorch", modules("padded")), 0, "/check/reason", "padded positions");
        const Json blind = checked("pytorch,onnxruntime", modules("zero masked"));
        QCOMPARE(eachOf(blind, "/check/status"), repeated("skipped", 4));
        const Json report = checked("pytorch", modules("with_dropout") + " --passes forward,backward");
        QCOMPARE(eachOf(report, "/check/status"), "passed skipped");
    }

    void theExampleIsCheckedInEveryPassModeAndType()
    {
        SKIP_UNLESS_FULL();
        const QString model = example + " --batch 2 --dim size=16 --passes forward,backward,train";
        const Json eager = checked("pytorch", model + " --dtypes f32,bf16");
        VERIFY_ALL_PASSED(eager, 6);
        VERIFY_TEXT(eager, 0, "/implementation", "channels-last$");
        const Json compiled = checked("pytorch", model + " --modes fused");
        VERIFY_ALL_PASSED(compiled, 3);
        VERIFY_TEXT(compiled, 0, "/implementation", "^torch.compile");
    }

    void anArchitectureIsCheckedFromItsFunctionAndFromItsOnnxFile_data()
    {
        QTest::addColumn<bool>("runsOnOneDnn");
        for (const char* name : {"resnet50", "mobilenet_v2", "efficientnet_b0", "vit", "bert"})
            QTest::newRow(name) << true;
        for (const char* name : {"faster_rcnn", "llama", "convnext_tiny", "deeplabv3", "whisper"})
            QTest::newRow(name) << false;
    }

    void anArchitectureIsCheckedFromItsFunctionAndFromItsOnnxFile()
    {
        SKIP_UNLESS_FULL();
        QFETCH(const bool, runsOnOneDnn);
        const QString name = QTest::currentDataTag();
        QStringList backends{"onnxruntime"};
        if (runsOnOneDnn && isBuilt("onednn"))
            backends << "onednn";

        const Json fromFunction =
            checked("pytorch," + backends.join(u','), modelsIn("architectures.py", name) + " --dim tiny=True");
        VERIFY_ALL_PASSED(fromFunction, backends.size() + 1);

        const ProgramRun exported = runScript("architectures.py", ". --tiny " + name);
        QVERIFY2(exported.status == 0, qPrintable(exported.errors));
        const Json fromFile = checked(backends.join(u','), " --model " + name + ".onnx");
        VERIFY_ALL_PASSED(fromFile, backends.size());
    }

private:
    Json run(const QString& flags) const
    {
        const ProgramRun outcome = m_shell.run("run --threads 1 --format json " + flags);
        if (outcome.output.isEmpty())
            throw std::runtime_error(outcome.errors.toStdString());
        return outcome.json();
    }

    Json checked(const QString& backends, const QString& flags) const
    {
        return run("--check-only --backends " + backends + flags);
    }

    ProgramRun runScript(const char* file, const QString& arguments) const
    {
        return m_shell.run(QString("\"%1/%2\" %3").arg(SOURCE_FOLDER, file, arguments), kerasPython());
    }

    /// The name of one of the .pt2 files, which are written when the first is needed.
    QString program(const QString& stem) const
    {
        if (!m_shell.has("whole.pt2")) {
            if (const ProgramRun written = runScript("modules.py", "."); written.status != 0)
                throw std::runtime_error(written.errors.toStdString());
        }
        return stem + ".pt2";
    }

    Shell m_shell;
};

int main(int count, char** arguments)
{
    return runWithKeras<PyTorchModulesTest>(count, arguments);
}

#include "pytorch_modules_test.moc"
