/// Quantised weights and caches on real workers: against the reference, against transformers, and with planted faults.
#include "core/check/checking.h"
#include "core/graph/graph_builder.h"
#include "core/graph/npy/npy.h"
#include "core/protocol/case_data.h"
#include "tests/keras/environment.h"
#include "tests/support/conformance.h"

#include <QDir>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>

using namespace layerbench;
using namespace layerbench::conformance;
using namespace layerbench::testing;

namespace {

using Change = std::function<void(QuantizedKernel&)>;

/// The seeded tensors. With a change, the first weight is what its changed codes and scales stand for.
void saveTensors(const Graph& graph, const QString& folder, const Change& change = {})
{
    QDir(folder).mkdir("inputs");
    QDir(folder).mkdir("weights");
    for (const SeededTensor& given : storedTensors(graph, Pass::Forward)) {
        const Shape& shape = graph.tensors[given.tensor].shape;
        std::vector elements = givenRows<float>(graph, given, {});
        if (change && given.tensor == graph.weights.at(0)) {
            QuantizedKernel kernel(graph.tensors[given.tensor].quantization.value(), shape, elements);
            change(kernel);
            kernel.dequantizeInto(elements);
        }
        writeNpy<float>(folder.toStdString() + '/' + given.file, shape, elements);
    }
}

/// The same attention as if its mask began at the first key, as that of a plain causal attention does.
Graph withoutOffset(const Graph& cached)
{
    GraphBuilder graph;
    Inputs operands;
    for (const TensorId input : cached.inputs)
        operands.push_back(graph.addInput(cached.tensors[input].shape));
    for (const std::size_t slot : {1, 2}) {
        const TensorInfo& cache = cached.tensors[cached.weights[slot - 1]];
        const TensorId byPosition =
            graph.add(ops::Transpose{{0, 2, 1, 3}}, {graph.addWeight(cache.shape, cache.distribution)});
        operands[slot] = graph.add(ops::Concatenate{1}, {byPosition, operands[slot]});
    }
    const TensorId output =
        graph.add(ops::Attention{true, std::get<ops::CachedAttention>(cached.nodes[0].op).scale}, operands);
    return std::move(graph).finish({output});
}

} // namespace

class LanguageBackendsTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workers = QFileInfo::exists(kerasPython()) ? workersWithKeras(pythonBackendIds())
                                                     : discoverWorkers(QFileInfo(programPath()).path());
    }

    void quantisedCasesMatchTheReference_data() { addContenders(true); }
    void quantisedCasesMatchTheReference()
    {
        std::vector<std::string> cases = quantizedCases();
        if (compilesSlowly())
            cases = {cases[1], cases.back()};
        QCOMPARE(faultsOf(cases), 0);
    }

    /// Without VNNI, an int8 product overflows, so oneDNN must then decompress the weights.
    void oneDnnIsRightWithoutInt8Instructions()
    {
        const BackendInfo* backend = m_workers.find("onednn");
        if (!backend || backend->obstacle)
            QSKIP("oneDNN was not built.");
        qputenv("ONEDNN_MAX_CPU_ISA", "AVX2");
        const auto restore = qScopeGuard([] { qunsetenv("ONEDNN_MAX_CPU_ISA"); });
        const Conversation ask = starterOf(*backend)();
        ask(HelloRequest{Contender{"onednn", "cpu", "graph", "f32", 1}});
        const Case layerCase = parseCase("Dense(64, quantization=int8)@3x256");
        const auto prepared = std::get<Prepared>(ask(requestFor(layerCase.text())));
        QCOMPARE(prepared.implementation.quantizedMath, QuantizedMath::Dequantized);
        QVERIFY(!judge(referenceAnswer(layerCase, {}), std::get<Answer>(ask(CheckRequest{})), DataType::F32).wrong);
    }

    /// ONNX Runtime then takes a group's heads as tokens, unless that would leave threads idle.
    void aLongCacheIsReadOnceForAllHeadsThatShareIt()
    {
        const BackendInfo* backend = m_workers.find("onnxruntime");
        if (!backend || backend->obstacle)
            QSKIP("ONNX Runtime was not built.");
        const Case layerCase = parseCase("CachedAttention(600)@1x1x4x64,1x1x1x64,1x1x1x64");
        for (const int threads : {1, 2}) {
            const Conversation ask = starterOf(*backend)();
            ask(HelloRequest{Contender{"onnxruntime", "cpu", "fused", "f32", threads}});
            const auto name =
                QString::fromStdString(std::get<Prepared>(ask(requestFor(layerCase.text()))).implementation.text);
            QVERIFY2(name.contains("GroupQueryAttention") && name.contains("Gather") == (threads == 1),
                     qPrintable(name));
            QVERIFY(!judge(referenceAnswer(layerCase, {}), std::get<Answer>(ask(CheckRequest{})), DataType::F32).wrong);
        }
    }

    void copiesOfTheWeightsGiveTheSameAnswer_data() { addContenders(false); }
    void copiesOfTheWeightsGiveTheSameAnswer()
    {
        std::vector<std::string> cases{"DecoderBlock(24, 4, 2, context=5)@2x1x32"};
        if (!compilesSlowly())
            cases.insert(cases.end(), {"CachedAttention(7)@1x2x4x8,1x2x2x8,1x2x2x8", "MobileNet@1x32x32x3"});
        if (backend().description.canQuantize)
            cases.emplace_back("Dense(16, quantization=int4)@1x32");
        if (backend().description.keepsMemory && !runsFullTests())
            std::erase(cases, "MobileNet@1x32x32x3");
        QCOMPARE(faultsOf(cases, 3), 0);
    }

    void aMaskWithoutItsOffsetIsCaught()
    {
        for (const char* text :
             {"CachedAttention(2048)@1x1x4x64,1x1x2x64,1x1x2x64", "CachedAttention(1)@1x9x2x8,1x9x2x8,1x9x2x8"}) {
            const Graph graph = lower(parseCase(text));
            const Answer faulty = reference::computeAnswer(withoutOffset(graph), {});
            QVERIFY2(judge(reference::computeAnswer(graph, {}), faulty, DataType::F32).wrong, text);
        }
    }

    /// Also where the kernel rounds its activations, and so has the wider tolerance.
    void swappedNibblesAndAWrongGroupsScaleAreCaught_data() { addContenders(true, true); }
    void swappedNibblesAndAWrongGroupsScaleAreCaught()
    {
        const Case layerCase = parseCase("Dense(256, use_bias=False, quantization=int4)@1x1024");
        const Answer expected = referenceAnswer(layerCase, {});
        const Conversation ask = started();
        const auto isWrong = [&](const Change& change) {
            const QTemporaryDir folder;
            saveTensors(lower(layerCase), folder.path(), change);
            PrepareRequest request = tailoredTo(backend().description, requestFor(layerCase.text()));
            request.tensorFolder = folder.path().toStdString();
            const Implementation implementation = std::get<Prepared>(ask(request)).implementation;
            return judge(allowingFor(implementation, expected), std::get<Answer>(ask(CheckRequest{})), DataType::F32)
                .wrong.has_value();
        };
        QVERIFY(!isWrong([](QuantizedKernel&) {}));
        QVERIFY(isWrong([](QuantizedKernel& kernel) {
            for (auto pair = kernel.codes.begin(); pair != kernel.codes.end(); pair += 2 * kernel.shape[1])
                std::swap_ranges(pair, pair + kernel.shape[1], pair + kernel.shape[1]);
        }));
        QVERIFY(isWrong([](QuantizedKernel& kernel) {
            std::ranges::rotate(kernel.scales, kernel.scales.begin() + kernel.shape[1]);
        }));
    }

    void theBlockIsThatOfTransformers_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("rest");
        QTest::newRow("Llama, prefill") << "llama" << ")@2x7x32";
        QTest::newRow("Llama, decode") << "llama" << ", context=11)@2x1x32";
        if (!runsFullTests())
            return;
        QTest::newRow("Llama, several tokens after a context") << "llama" << ", context=5)@1x3x32";
        QTest::newRow("Mistral") << "mistral" << ", context=11)@1x1x32";
        QTest::newRow("Qwen2") << "qwen2" << ", context=11, use_qkv_bias=True)@1x1x32";
        QTest::newRow("Qwen3") << "qwen3" << ", context=11, use_qk_norm=True)@1x1x32";
    }

    void theBlockIsThatOfTransformers()
    {
        QFETCH(QString, kind);
        QFETCH(QString, rest);
        if (!QFileInfo::exists(kerasPython()))
            QSKIP("`packaging/dev keras` installs what this needs.");
        const Case block = parseCase("DecoderBlock(48, 4, 2, rope_theta=500" + rest.toStdString());
        const QTemporaryDir folder;
        saveTensors(lower(block), folder.path());
        const QString script = SOURCE_FOLDER "/llama_layer.py";
        QCOMPARE(QProcess::execute(kerasPython(), {script, kind, folder.path(), "4", "2"}), 0);
        const std::vector theirs = readNpy<float>(folder.filePath("expected.npy").toStdString(), block.inputs[0]);
        const Answer answer{.tensors = {sketchOf<float>("output_0", theirs)}};
        QCOMPARE_LT(deviationFrom(referenceAnswer(block, {}), answer).error, 1e-6);
    }

private:
    /// The C++ workers in all modes and types, and the others in their usual one; plain PyTorch also compiled.
    void addContenders(bool mustQuantize, bool isUsualOnly = false)
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("type");
        int count = 0;
        for (const BackendInfo& each : m_workers.backends) {
            const Description& offer = each.description;
            if (each.obstacle || (mustQuantize && !offer.canQuantize) || offer.devices.at(0).id != cpuDevice)
                continue;
            const auto add = [&](const std::string& mode, const std::string& type) {
                QTest::addRow("%s %s %s", each.name.c_str(), mode.c_str(), type.c_str())
                    << QString::fromStdString(each.name) << QString::fromStdString(mode)
                    << QString::fromStdString(type);
                ++count;
            };
            add(offer.modes[0], "f32");
            if (isUsualOnly || !offer.wantsGraph)
                continue;
            for (const std::string& mode : std::span(offer.modes).subspan(1))
                add(mode, "f32");
            if (std::ranges::count(offer.dataTypes, "bf16") > 0)
                add(offer.modes[0], "bf16");
        }
        if (count == 0)
            QSKIP("No such backend was built.");
    }

    const BackendInfo& backend() const
    {
        QFETCH(QString, name);
        return *m_workers.find(name.toStdString());
    }

    Contender contender() const
    {
        QFETCH(QString, mode);
        QFETCH(QString, type);
        return {backend().name, std::string(cpuDevice), mode.toStdString(), type.toStdString(), 2};
    }

    bool compilesSlowly() const
    {
        const bool compiles =
            backend().name == "pytorch" ? contender().mode == "fused" : !backend().description.wantsGraph;
        return compiles && (backend().name == "pytorch" || !runsFullTests());
    }

    Conversation started() const
    {
        Conversation ask = starterOf(backend())();
        ask(HelloRequest{contender()});
        return ask;
    }

    int faultsOf(const std::vector<std::string>& cases, Index copies = 1)
    {
        m_conformance.copies = copies;
        m_conformance.passes = {Pass::Forward};
        return countUnexcused(m_conformance.faultsOf(starterOf(backend()), contender(), cases));
    }

    Workers m_workers;
    ConformanceRun m_conformance;
};

QTEST_GUILESS_MAIN(LanguageBackendsTest)
#include "language_backends_test.moc"
