/// ONNX files that are read as our op graph: which ops they become, and that our own backends then get them right.
#include "core/graph/npy/npy.h"
#include "core/workers/worker_process.h"
#include "tests/keras/environment.h"

#include <QDir>
#include <QProcess>
#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// Reshapes are views, and are left out.
QStringList opNamesOf(const Graph& graph)
{
    QStringList names;
    for (const Node& node : graph.nodes) {
        std::string name(std::visit([](const auto& op) { return op.name; }, node.op));
        if (const auto* unary = std::get_if<ops::Unary>(&node.op))
            name = unary->function == UnaryFunction::Identity ? "copy" : unaryFunctionNames.of(unary->function);
        if (const auto* binary = std::get_if<ops::Binary>(&node.op))
            name = binaryFunctionNames.of(binary->function);
        if (!node.isReshape())
            names << QString::fromStdString(name);
    }
    return names;
}

bool isPerExample(const Graph& graph)
{
    return graph.tensors[graph.inputs[0]].perExample;
}

/// An executor slices only the batch of a large model. A tensor that no op uses makes this one seem so.
Graph worthSlicing(Graph graph)
{
    graph.tensors.push_back({.shape = {maximumElementCount}});
    return graph;
}

std::unique_ptr<WorkerProcess> started(const QString& backend, const std::string& mode)
{
    auto worker = std::make_unique<WorkerProcess>(workerPath(backend));
    worker->ask(HelloRequest{.contender = Contender{.backend = backend.toStdString(), .mode = mode}});
    return worker;
}

} // namespace

class OnnxReadingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (!QFileInfo::exists(workerPath("onnxruntime")))
            QSKIP("The ONNX Runtime worker was not built.");
        m_runtime = started("onnxruntime", "graph");
        for (const char* backend : {"onednn", "eigen"}) {
            if (QFileInfo::exists(workerPath(backend)))
                m_backends[backend] = started(backend, "fused");
        }
        QVERIFY(!m_backends.empty());
        QVERIFY(!writeCases("written").empty());
    }

    void aFileBecomesTheOpsThatOurCatalogueWouldUse_data()
    {
        QTest::addColumn<QString>("ops");
        QTest::addColumn<bool>("perExample");
        const auto row = [](const char* name, const char* ops, bool perExample = true) {
            QTest::newRow(name) << QString(ops) << perExample;
        };
        row("residual_block", "transpose, convolution, convolution, relu6, convolution, add, silu, reduce, linear");
        row("tensorflow_style", "convolution, relu, max pool, multiply");
        row("spelt_out_norm_and_gelu", "axis norm, linear, gelu");
        row("spelt_out_rms_norm_and_tanh_gelu", "axis norm, gelu_tanh");
        row("tensorflow_norm", "axis norm");
        row("bias_that_is_too_long", "convolution");
        row("nearly_gelu", "affine, erf, affine, multiply");
        row("norm_across_other_axes", "square, reduce, affine, sqrt, divide", false);
        row("packed_attention", "linear, linear, linear, attention, linear");
        row("causal_attention", "attention");
        row("guarded_mask", "abs, rectifier, reduce, matmul, affine, add, softmax, matmul, multiply");
        row("class_token", "pad, add");
        row("embedding", "gather, add");
        row("group_norm", "transpose, convolution, group norm, transpose");
        row("old_softmax", "softmax");
        row("softmax_across_examples", "softmax", false);
        row("weight_for_each_example", "add", false);
        row("outputs_that_need_no_op", "copy, relu, copy, copy, reduce", false);
    }

    void aFileBecomesTheOpsThatOurCatalogueWouldUse()
    {
        QFETCH(QString, ops);
        QFETCH(bool, perExample);
        const Graph graph = converted(QString("written/") + QTest::currentDataTag());
        QCOMPARE(opNamesOf(graph).join(", "), ops);
        QCOMPARE(isPerExample(graph), perExample);
        QVERIFY(graph.isModel);
        QCOMPARE(std::ranges::count(graph.readings(), 0), 0);
    }

    void aMaskStaysAnInput()
    {
        for (const char* name : {"written/guarded_mask", "written/finite_mask"})
            QCOMPARE(converted(name).inputs.size(), 2U);
    }

    void aRefusalNamesWhatOurGraphLacks_data()
    {
        QTest::addColumn<QString>("lacking");
        QTest::newRow("refused_kinds") << "Cos, RandomNormal, Sin";
        QTest::newRow("refused_attribute") << "Resize in the mode 'cubic'";
        QTest::newRow("refused_integers") << "Div on int64";
        QTest::newRow("refused_axes") << "ReduceSum where 'axes' depends on an input's values";
        QTest::newRow("refused_selection") << "Where on numbers that may not be finite";
        QTest::newRow("refused_padding") << "AveragePool with count_include_pad and unequal pads";
        QTest::newRow("refused_output") << "MaxPool with output 1";
    }

    void aRefusalNamesWhatOurGraphLacks()
    {
        QFETCH(QString, lacking);
        try {
            converted(QString("written/") + QTest::currentDataTag());
            QFAIL("It was converted.");
        } catch (const Failure& failure) {
            QCOMPARE(failure.status(), Status::Unsupported);
            QCOMPARE(QString::fromStdString(failure.reason().detail), "The op graph lacks ONNX's " + lacking + '.');
        }
    }

    void writtenModelsGiveTheRuntimesOutputs()
    {
        for (const QString& name : casesOf("written")) {
            if (!name.contains("refused"))
                QCOMPARE(faultsOf(name, converted(name)), QStringList());
        }
    }

    void opsGiveTheRuntimesOutputsInAnyLayout()
    {
        const int count = runsFullTests() ? 1500 : 150;
        int accepted = 0;
        for (const QString& name : writeCases("random", count)) {
            if (const std::optional<Graph> graph = convertedIfPossible(name)) {
                QCOMPARE(faultsOf(name, *graph), QStringList());
                ++accepted;
            }
        }
        QCOMPARE_GE(accepted, count * 95 / 100);
    }

    void noNodeTestThatIsAcceptedIsWrong()
    {
        if (!runsFullTests())
            QSKIP("Only with --full.");
        constexpr double onnxTolerance = 1e-3; // the project's own, since it gives some outputs to four digits
        int accepted = 0;
        for (const QString& name : writeCases("nodes")) {
            if (const std::optional<Graph> graph = convertedIfPossible(name)) {
                QCOMPARE(faultsOf(name, *graph, onnxTolerance), QStringList());
                ++accepted;
            }
        }
        QCOMPARE_GE(accepted, 850);
    }

    void exportsGivePyTorchsOutputsWithFewOps()
    {
        if (!runsFullTests())
            QSKIP("Only with --full.");
        for (const QString& name : writeCases("exported")) {
            const Graph graph = converted(name);
            QCOMPARE(faultsOf(name, graph), QStringList());
            QVERIFY2(isPerExample(graph) || name.endsWith("batch_1"), qPrintable(name));
            const QStringList ops = opNamesOf(graph);
            const QString listing = name + ": " + ops.join(", ");
            QVERIFY2(!ops.contains("erf") && !ops.contains("sqrt") && !ops.join(", ").contains("norm, multiply"),
                     qPrintable(listing));
            QVERIFY2(name.contains("bert") || ops.count("transpose") == 1, qPrintable(listing));
            QVERIFY2(!name.contains("vit") || ops.count("attention") == 2, qPrintable(listing));
        }
    }

private:
    QStringList casesOf(const QString& kind) const
    {
        QStringList names = QDir(m_folder.filePath(kind)).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        for (QString& name : names)
            name.prepend(kind + '/');
        return names;
    }

    QStringList writeCases(const QString& kind, int count = 0) const
    {
        const QString script = SOURCE_FOLDER "/reading_cases.py";
        if (QProcess::execute(kerasPython(), {"-B", script, kind, m_folder.filePath(kind), QString::number(count)}) !=
            0)
            qFatal("reading_cases.py failed.");
        return casesOf(kind);
    }

    std::string pathOf(const QString& name, const QString& file) const
    {
        return m_folder.filePath(name + '/' + file).toStdString();
    }

    Graph converted(const QString& name)
    {
        m_isLoaded = false;
        OnnxCase onnx{.path = pathOf(name, "model.onnx")};
        for (const QFileInfo& file : QDir(m_folder.filePath(name + "/inputs")).entryInfoList(QDir::Files))
            onnx.inputFiles[file.completeBaseName().toStdString()] = file.filePath().toStdString();
        m_runtime->ask(PrepareRequest{.caseText = name.toStdString(), .onnx = onnx});
        m_isLoaded = true;
        return *m_runtime->ask(ConvertRequest{pathOf(name, "tensors")}).graph;
    }

    /// Nothing where the runtime cannot run the file, or our graph lacks something.
    std::optional<Graph> convertedIfPossible(const QString& name)
    {
        try {
            return converted(name);
        } catch (const Failure& failure) {
            if (m_isLoaded && failure.status() != Status::Unsupported)
                throw;
            return std::nullopt;
        }
    }

    /// Reading an expected output fails unless it has the shape that the graph gives.
    QStringList faultsOf(const QString& name, const Graph& graph, double tolerance = toleranceOf(DataType::F32))
    {
        Answer expected;
        for (const AnswerPart& part : answerParts(graph, Pass::Forward)) {
            const std::string path = pathOf(name, QString("expected/%1.npy").arg(expected.tensors.size()));
            expected.tensors.push_back(
                sketchOf<float>(part.name, readNpy<float>(path, graph.tensors[part.tensor].shape)));
        }
        QStringList faults;
        for (const auto& [backend, worker] : m_backends) {
            worker->ask(PrepareRequest{.caseText = name.toStdString(),
                                       .tensorFolder = pathOf(name, "tensors"),
                                       .graph = std::make_shared<Graph>(worthSlicing(graph))});
            const double error = deviationFrom(expected, worker->ask(CheckRequest{})).error;
            if (error > tolerance)
                faults << QString("%1 is off by %2 on %3").arg(name, QString::number(error), backend);
        }
        return faults;
    }

    QTemporaryDir m_folder;
    std::unique_ptr<WorkerProcess> m_runtime;
    bool m_isLoaded = false; ///< whether the runtime took the last file
    std::map<QString, std::unique_ptr<WorkerProcess>> m_backends;
};

int main(int count, char** arguments)
{
    return runWithKeras<OnnxReadingTest>(count, arguments);
}

#include "onnx_reading_test.moc"
