/// Users' ONNX files in the ONNX Runtime worker, asked for request by request.
#include "core/check/oracle.h"
#include "core/host/files.h"
#include "tests/keras/environment.h"
#include "tests/support/failures.h"
#include "tests/support/mutation.h"

#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

using Numbers = std::vector<double>;
using Sizes = std::map<std::string, Index>;

HelloRequest helloAs(const char* mode)
{
    return {.contender = Contender{.backend = "onnxruntime", .mode = mode}};
}

/// A batch size has a star.
QStringList namesOf(const std::vector<OpenSize>& sizes)
{
    QStringList names;
    for (const OpenSize& size : sizes)
        names << QString::fromStdString(size.name + (size.isBatch ? "*" : ""));
    return names;
}

std::pair<double, double> rangeOf(const Numbers& numbers)
{
    return {std::ranges::min(numbers), std::ranges::max(numbers)};
}

} // namespace

class OnnxFilesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFileInfo::exists(workerPath("onnxruntime")))
            QSKIP("The onnxruntime backend was not built.");
        QCOMPARE(QProcess::execute(kerasPython(), {SOURCE_FOLDER "/onnx_files.py", m_folder.path()}), 0);
        m_worker.emplace(workerPath("onnxruntime"));
        m_description = m_worker->ask(helloAs("fused"));
    }

    void itOffersItsLevelsAndNoNetwork()
    {
        QCOMPARE(m_description.modes, (std::vector<std::string>{"fused", "extended", "graph", "eager"}));
        QCOMPARE(m_description.devices.at(0).id, "cpu");
        QCOMPARE(std::ranges::count(m_description.devices, "azure", &Device::id), 0);
        QCOMPARE_GE(std::stoi(m_description.properties.at("opset")), 19); // as in ONNX Runtime 1.16
    }

    void aLibraryThatIsNoRuntimeIsNamed()
    {
        const auto reasonFor = [](const QString& library) {
            const Description description =
                WorkerProcess(workerPath("onnxruntime"), {}, {}, {library}).ask(HelloRequest{});
            return QString::fromStdString(description.unavailable.value_or(Reason()).detail);
        };
        VERIFY_MATCH(reasonFor("libm.so.6"), "'libm.so.6' is a library, but not ONNX Runtime");
        VERIFY_MATCH(reasonFor(m_folder.filePath("single.onnx")), "cannot be loaded: .*single.onnx");
    }

    void aBadFileGetsItsCause_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("absent") << "No such file";
        QTest::newRow("empty") << "is empty";
        QTest::newRow("cut") << "cut short: it has \\d+ of at least \\d+ bytes";
        QTest::newRow("pointer") << "no ONNX model, but a Git LFS pointer";
        QTest::newRow("page") << "no ONNX model, but an HTML";
        QTest::newRow("zip") << "no ONNX model, but a zip archive";
        QTest::newRow("words") << "no ONNX model";
        QTest::newRow("huge") << "at most 2 GiB";
        QTest::newRow("pipe") << "a pipe";
        QTest::newRow("folder") << "a folder";
        QTest::newRow("models/missing") << "lacks its external data: 'gone.bin' is missing";
        QTest::newRow("models/folder") << "'data' is no ordinary file";
        QTest::newRow("models/short") << "'short.bin' is cut short: it has 11 bytes, .* ends at 12";
        for (const char* name : {"parent_graph", "parent_constant", "parent_subgraph", "parent_function", "absolute"})
            QTest::addRow("models/%s", name) << "beside.bin' lies outside the model's folder";
        for (const char* name : {"link", "linked_folder"})
            QTest::addRow("models/%s", name) << "a link that leads outside the model's folder";
    }
    void aBadFileGetsItsCause()
    {
        QFETCH(QString, cause);
        const OnnxCase onnx = caseOf(QTest::currentDataTag());
        VERIFY_MATCH(failureOf(*m_worker, InspectRequest{onnx}), "^failed model_error: .*" + cause);
        VERIFY_MATCH(failureToPrepare(onnx), "^failed model_error: .*" + cause);
    }

    void aFileThatIsCutAnywhereSaysSo()
    {
        const std::string whole = bytesOf("echo.onnx");
        // The last bytes import two domains that it does not use.
        for (std::size_t size = 1; size < whole.find("ai.onnx.ml") - 4; ++size) {
            writeFile(m_folder.filePath("part.onnx"), whole.substr(0, size));
            VERIFY_MATCH(failureOf(*m_worker, InspectRequest{caseOf("part")}), "model_error: It is cut short");
        }
    }

    void whatTheRuntimeDoesNotKnowIsNamed()
    {
        QCOMPARE(m_worker->ask(InspectRequest{caseOf("later_opset")}).opset, 70);
        VERIFY_MATCH(failureToPrepare(caseOf("later_opset")),
                     QString("model_error: It has opset 70, .* up to opset %1\\.")
                         .arg(m_description.properties.at("opset").c_str()));
        VERIFY_MATCH(failureToPrepare(caseOf("later_ir")), "model_error: It has IR version 60");
        VERIFY_MATCH(failureToPrepare(caseOf("custom_op")), "^unsupported .*Mystery.*No library of custom ops");
    }

    void externalDataIsFoundInEveryPartOfAModel()
    {
        const OnnxFacts facts = m_worker->ask(InspectRequest{caseOf("models/external")});
        QCOMPARE(facts.dataFiles, (std::vector<std::string>{"data/constant.bin", "data/function.bin", "data/graph.bin",
                                                            "data/subgraph.bin"}));
        QCOMPARE(facts.parameters, 8);
        QCOMPARE(outputsOf(caseOf("models/external")).at(0), (Numbers{1111, 1111}));
        QCOMPARE(verdictOn(caseOf("models/network")), "");
    }

    void openSizesGoByTheirNamesOrTheirAxes()
    {
        const OnnxFacts named = m_worker->ask(InspectRequest{caseOf("named_sizes")});
        QCOMPARE(namesOf(named.openSizes), QStringList({"Batch_Size*", "seq", "other", "past"}));
        QCOMPARE(named.inputs.at(0).description, "int64 [Batch_Size, seq]");
        const Sizes sizes{{"Batch_Size", 2}, {"seq", 3}, {"other", 1}, {"past", 5}};
        QCOMPARE(outputsOf(caseOf("named_sizes", sizes)).at(0).size(), 2U * (5 + 2 * 3));
        VERIFY_MATCH(failureToPrepare(caseOf("named_sizes")), "'Batch_Size' of the input 'a' is not given");

        QCOMPARE(namesOf(m_worker->ask(InspectRequest{caseOf("unnamed_sizes")}).openSizes),
                 QStringList({"a.0*", "a.1", "n*", "m"}));
        VERIFY_MATCH(failureToPrepare(caseOf("echo", {{"batch", 2'000'000'000}})), "at most 2147483647 elements");
    }

    void anInputOfUnknownRankNeedsAFile()
    {
        QCOMPARE(m_worker->ask(InspectRequest{caseOf("no_rank")}).inputs.at(0).description, "float32 of unknown rank");
        VERIFY_MATCH(failureToPrepare(caseOf("no_rank")), "'x' is of unknown rank");
        QCOMPARE(outputsOf(caseOf("no_rank", {}, {{"x", "two"}})).at(0), (Numbers{2, 3}));
    }

    void seededIdsAndMasksAreValid()
    {
        const std::vector<Numbers> inputs = outputsOf(caseOf("text_inputs"));
        QCOMPARE(rangeOf(inputs.at(0)), std::pair(0.0, 19.0));
        QCOMPARE(rangeOf(inputs.at(1)), std::pair(0.0, 1.0));
        for (std::size_t i = 0; i < 80; ++i)
            QCOMPARE(inputs.at(2).at(i), static_cast<double>(i % 40));
        QCOMPARE(inputs.at(3), Numbers(80, 1));
        QCOMPARE(inputs.at(4), Numbers(80, 1));
        QCOMPARE(rangeOf(inputs.at(5)), std::pair(0.0, 9.0));
    }

    void seededNumbersSuitTheirReaders()
    {
        const std::vector<Numbers> inputs = outputsOf(caseOf("number_inputs"));
        QCOMPARE_GT(rangeOf(inputs.at(0)).first, 0);
        QCOMPARE_GT(rangeOf(inputs.at(1)).first, 0);
        QCOMPARE_LT(rangeOf(inputs.at(2)).first, 5);
        QCOMPARE_GT(rangeOf(inputs.at(2)).second, 250);
        QCOMPARE(inputs.at(3), (Numbers{5, 5}));
    }

    void seededSizesSuitAllTheirReaders()
    {
        const std::vector<Numbers> outputs = outputsOf(caseOf("size_inputs", {{"seq", 20}, {"batch", 2}}));
        QCOMPARE(outputs.at(0), (Numbers{20, 20}));
        QCOMPARE(outputs.at(1).size(), outputs.at(2).size() * 2 * 2);
    }

    void arraysAreReadAsPeopleSaveThem()
    {
        for (const char* array : {"float64", "float32", "float16", "int64", "uint8", "big_endian", "fortran"})
            QCOMPARE(outputsOf(caseOf("echo", {}, {{"pixels", array}})).at(0), (Numbers{0, 1, 2, 3, 4, 5}));
        QCOMPARE(outputsOf(caseOf("echo", {}, {{"pixels", "tenths"}})).at(0).at(1), double{0.1F});
        QCOMPARE(outputsOf(caseOf("echo_text", {}, {{"text", "unicode"}})),
                 outputsOf(caseOf("echo_text", {}, {{"text", "utf8"}})));
    }

    void anArraySettlesItsSizesForAllInputs()
    {
        const OnnxCase onnx = caseOf("pair", {}, {{"left", "flat"}});
        QVERIFY(m_worker->ask(InspectRequest{onnx}).openSizes.empty());
        QCOMPARE(outputsOf(onnx).at(0).size(), 6U);
    }

    void anArrayThatDoesNotFitSaysWhy()
    {
        const auto failureWith = [&](const char* model, const Properties& arrays) {
            return failureOf(*m_worker, InspectRequest{caseOf(model, {}, arrays)});
        };
        VERIFY_MATCH(failureWith("echo", {{"pixel", "flat"}}),
                     "model_error: .*no input 'pixel'. Did you mean 'pixels'");
        VERIFY_MATCH(failureWith("echo", {{"pixels", "flat"}}), "flat.npy' does not fit .*rank is 1, not 2");
        VERIFY_MATCH(failureWith("echo", {{"pixels", "turned"}}), "axis 1 has the size 2, not 3");
        VERIFY_MATCH(failureWith("pair", {{"left", "flat"}, {"right", "two"}}), "size 2, where 'n' is already 6");
        VERIFY_MATCH(failureWith("echo_ids", {{"ids", "halves"}}), "type is float64, and a cast would change");
        VERIFY_MATCH(failureWith("echo_ids", {{"ids", "objects"}}), "never unpickled");
        VERIFY_MATCH(failureWith("echo", {{"pixels", "cut"}}), "truncated: it has 23 of 24 bytes");
    }

    void anInitializerIsAnInputOnlyWhenItIsGiven()
    {
        QCOMPARE(m_worker->ask(InspectRequest{caseOf("default_input")}).inputs.size(), 1U);
        QCOMPARE(outputsOf(caseOf("default_input")).at(0), (Numbers{100, 400}));
        QCOMPARE(outputsOf(caseOf("default_input", {}, {{"bias", "two"}})).at(0), (Numbers{4, 9}));
    }

    void everyKindOfModelRunsAndPasses()
    {
        for (const char* name : {"no_inputs", "types", "loop", "sequences", "text_inputs", "number_inputs"})
            QCOMPARE(name + verdictOn(caseOf(name)), name);
        QCOMPARE(outputsOf(caseOf("no_inputs")).at(0), (Numbers{3, 4}));
        const std::vector<Numbers> sequences = outputsOf(caseOf("sequences"));
        QCOMPARE(sequences.at(0).size(), 6U);
        QCOMPARE(sequences.at(1), sequences.at(0));
    }

    void anOutputNeedNotHaveItsDeclaredShape() { QCOMPARE(verdictOn(caseOf("stale_shape", {{"batch", 4}})), ""); }

    void rightAnswersPassAndAFaultIsCaught_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"single", "faded", "oldest", "newest", "half", "classes", "ranked", "qdq", "qoperator",
                                 "dynamic", "infinite"})
            QTest::newRow(name) << name;
    }
    void rightAnswersPassAndAFaultIsCaught()
    {
        QFETCH(QString, name);
        QCOMPARE(verdictOn(caseOf(name)), "");
        const Answer direct = m_worker->ask(CheckRequest{.isDirect = true});
        m_worker->ask(PrepareRequest{.onnx = caseOf(name + "_wrong")});
        const auto ask = [&](const CheckRequest& request) { return m_worker->ask(request); };
        QVERIFY(judgeAgainst(direct, OracleKind::Unoptimised, ask, DataType::F32).wrong);
    }

    void anOrderThatRoundingDecidesIsNotCompared()
    {
        m_worker->ask(PrepareRequest{.onnx = caseOf("ranked")});
        const Answer direct = m_worker->ask(CheckRequest{.isDirect = true});
        QCOMPARE(direct.tensors.at(0).name, "output_0");
        QCOMPARE(direct.tensors.at(1).name, "quantiles_1");
    }

    void theNoiseOfQuantisingIsNoChangeOfOrder()
    {
        m_worker->ask(PrepareRequest{.onnx = caseOf("routed")});
        QCOMPARE(m_worker->ask(CheckRequest{.isDirect = true}).tensors.at(0).name, "output_0");
    }

    void weightsThatAreOnlyStoredInHalfKeepTheToleranceOfSingle()
    {
        m_worker->ask(PrepareRequest{.onnx = caseOf("widened")});
        const TensorSketch output = m_worker->ask(CheckRequest{.isDirect = true}).tensors.at(0);
        QCOMPARE_LT(output.slack, toleranceOf(DataType::F32) * output.norm);
    }

    void theHalfFilesAnswerIsRightOnlyForAHalfType()
    {
        m_worker->ask(PrepareRequest{.onnx = caseOf("half")});
        const Answer half = m_worker->ask(CheckRequest{});
        m_worker->ask(PrepareRequest{.onnx = caseOf("single")});
        QVERIFY(judge(m_worker->ask(CheckRequest{.isDirect = true}), half).wrong);
        const Answer forHalves = m_worker->ask(CheckRequest{.isDirect = true, .judgedType = DataType::F16});
        QVERIFY(!judge(forHalves, half, DataType::F16).wrong);
    }

    void randomOutputsHaveNoAnswer()
    {
        m_worker->ask(PrepareRequest{.onnx = caseOf("random")});
        VERIFY_MATCH(failureOf(*m_worker, CheckRequest{.isDirect = true}), "^unsupported .*'y'.*RandomNormalLike");
    }

    void theModeDecidesWhichNodesRun()
    {
        const auto implementationIn = [&](const char* mode) {
            HelloRequest hello = helloAs(mode);
            hello.contender->threads = 2;
            hello.evictionBytes = 1 << 20;
            WorkerProcess worker(workerPath("onnxruntime"));
            worker.ask(hello);
            const Prepared prepared = worker.ask(PrepareRequest{.onnx = caseOf("single")});
            return worker.ask(MeasureRequest{.samples = 3}).samples.size() == 3 ? prepared.implementation.text : "";
        };
        VERIFY_MATCH(implementationIn("eager").c_str(), "^ORT_DISABLE_ALL: Conv x6, Relu x6, Add x6, ");
        VERIFY_MATCH(implementationIn("extended").c_str(), "^ORT_ENABLE_EXTENDED: FusedConv\\+Relu x6, Add x6, ");
    }

    void aFolderGetsThePlanAndTheOutputs()
    {
        m_worker->ask(PrepareRequest{.onnx = caseOf("echo", {}, {{"pixels", "fortran"}})});
        m_worker->ask(CheckRequest{.folder = m_folder.filePath("kept").toStdString()});
        QCOMPARE(bytesOf("kept/outputs/0.npy"), bytesOf("float32.npy"));
        QCOMPARE(bytesOf("kept/plan.txt"), "Identity of pixels to y\n");
    }

    void noDamageToAFileEndsTheWorker()
    {
        std::mt19937 random(1);
        const std::vector<std::string> pieces{"\xff\xff\xff\xff\x0f", "\x08\x7f", "../", "-1",
                                              "999999999999",         "(",        ","};
        const std::array originals{bytesOf("models/external.onnx"), bytesOf("named_sizes.onnx"), bytesOf("loop.onnx"),
                                   bytesOf("fortran.npy"), bytesOf("unicode.npy")};
        int refusals = 0;
        const int rounds = runsFullTests() ? 20'000 : 1'000;
        for (int round = 0; round < rounds; ++round) {
            const std::string& original = originals.at(round % originals.size());
            const bool isArray = original.starts_with("\x93");
            QFile file(m_folder.filePath(isArray ? "damaged.npy" : "models/damaged.onnx"));
            QVERIFY(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
            file.write(QByteArray::fromStdString(mutated(original, pieces, random)));
            const QString failure =
                failureOf(*m_worker, InspectRequest{isArray ? caseOf("no_rank", {}, {{"x", "damaged"}})
                                                            : caseOf("models/damaged")});
            VERIFY_MATCH(failure, "^($|failed model_error: \\S)");
            refusals += failure.isEmpty() ? 0 : 1;
        }
        QCOMPARE_GT(refusals, rounds / 2);
        QCOMPARE_LT(refusals, rounds);
    }

private:
    OnnxCase caseOf(const QString& name, const Sizes& sizes = {}, Properties arrays = {}) const
    {
        for (auto& [input, array] : arrays)
            array = m_folder.filePath(QString::fromStdString(array) + ".npy").toStdString();
        return {m_folder.filePath(name + ".onnx").toStdString(), sizes, arrays};
    }

    std::string bytesOf(const QString& name) const
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    }

    QString failureToPrepare(const OnnxCase& onnx) { return failureOf(*m_worker, PrepareRequest{.onnx = onnx}); }

    /// A small tensor is its own sketch.
    std::vector<Numbers> outputsOf(const OnnxCase& onnx)
    {
        m_worker->ask(PrepareRequest{.onnx = onnx});
        std::vector<Numbers> outputs;
        for (const TensorSketch& tensor : m_worker->ask(CheckRequest{}).tensors)
            outputs.push_back(tensor.values);
        return outputs;
    }

    /// Why its answer is wrong after some timed calls; empty where it is right.
    QString verdictOn(const OnnxCase& onnx)
    {
        m_worker->ask(PrepareRequest{.onnx = onnx});
        const Answer direct = m_worker->ask(CheckRequest{.isDirect = true});
        m_worker->ask(MeasureRequest{.samples = 2});
        return QString::fromStdString(judge(direct, m_worker->ask(CheckRequest{})).wrong.value_or(Reason()).detail);
    }

    QTemporaryDir m_folder;
    std::optional<WorkerProcess> m_worker;
    Description m_description;
};

int main(int count, char** arguments)
{
    return runWithKeras<OnnxFilesTest>(count, arguments);
}

#include "onnx_files_test.moc"
