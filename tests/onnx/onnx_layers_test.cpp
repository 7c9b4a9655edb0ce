/// Our layers and models, written as ONNX: the runtime's answers match the reference, and the models are as an exporter
/// would write them.
#include "core/catalog/keras/keras_model.h"
#include "core/catalog/models/networks.h"
#include "core/graph/npy/npy.h"
#include "core/onnx/writing/layout.h"
#include "core/onnx/writing/writer.h"
#include "core/planning/selection/suites.h"
#include "tests/support/conformance.h"
#include "tests/support/keras_configs.h"
#include "tests/support/programs.h"

#include <QTemporaryDir>
#include <QTest>

#include <onnx/checker.h>

#include <fstream>
#include <numeric>
#include <random>

using namespace layerbench;
using conformance::Fault;
using testing::KerasConfig;

namespace {

using Texts = std::vector<std::string>;

constexpr Index newestOpset = 24;

std::map<std::string, int> nodeCounts(const Case& layerCase, Index opset = newestOpset)
{
    const WrittenOnnx written = writeOnnx(lower(layerCase), opset);
    std::map<std::string, int> counts;
    for (const onnx::NodeProto& node : written.model.graph().node())
        ++counts[node.op_type()];
    return counts;
}

/// Has what carries a layout along, a second image that is only added, and a Flatten before a Dense.
std::string imageModel()
{
    return KerasConfig({nullptr, 6, 7, 3})
        .addInput("other", {nullptr, 6, 7, 4})
        .add("Normalization", "scaled", "{}", {"x"})
        .add("Conv2D", "conv", R"({"filters": 4, "kernel_size": 3, "padding": "same"})", {"scaled"})
        .add("Add", "sum", "{}", {"other", "conv"})
        .add("PReLU", "slopes", R"({"shared_axes": [1]})", {"sum"})
        .add("GlobalAveragePooling2D", "squeeze", "{}", {"slopes"})
        .add("Dense", "excite", R"({"units": 4, "activation": "sigmoid"})", {"squeeze"})
        .add("Reshape", "gate", R"({"target_shape": [1, 1, 4]})", {"excite"}, {nullptr, 4})
        .add("Multiply", "gated", "{}", {"slopes", "gate"})
        .add("Concatenate", "both", "{}", {"gated", "scaled"})
        .add("GroupNormalization", "groups", R"({"groups": 1})", {"both"})
        .add("UpSampling2D", "larger", "{}", {"groups"})
        .add("Cropping2D", "crop", R"({"cropping": [[1, 2], [0, 3]]})", {"larger"})
        .add("Softmax", "shares", "{}", {"crop"})
        .add("Flatten", "flat", "{}", {"shares"})
        .add("Dense", "head", R"({"units": 5})", {"flat"})
        .text({"head", "crop"});
}

/// The zeros count in both poolings, unlike a window's own padding.
std::string paddedPoolingModel()
{
    return KerasConfig({nullptr, 5, 6, 8})
        .add("ZeroPadding2D", "first", R"({"padding": 1})", {"x"})
        .add("MaxPooling2D", "largest", R"({"pool_size": 2})", {"first"})
        .add("ZeroPadding2D", "second", R"({"padding": [[2, 0], [1, 1]]})", {"x"})
        .add("AveragePooling2D", "mean", R"({"pool_size": 3, "padding": "same"})", {"second"})
        .add("ReLU", "clipped", R"({"max_value": 6})", {"x"})
        .text({"largest", "mean", "clipped"});
}

/// Its convolution keeps it in the oldest opset, where attention, RMS norm and GELU are composed.
std::string visionTransformerModel()
{
    const Json tokens{nullptr, 6, 8};
    return KerasConfig({nullptr, 4, 6, 3})
        .add("Conv2D", "patches", R"({"filters": 8, "kernel_size": 2, "strides": 2, "activation": "gelu"})", {"x"})
        .add("Reshape", "tokens", R"({"target_shape": [6, 8]})", {"patches"}, {nullptr, 2, 3, 8})
        .add("LayerNormalization", "norm", "{}", {"tokens"}, tokens)
        .add("GroupQueryAttention", "attention", R"({"head_dim": 3, "num_query_heads": 4, "num_key_value_heads": 2})",
             {"norm"}, tokens)
        .add("Add", "sum", "{}", {"tokens", "attention"}, tokens)
        .add("RMSNormalization", "rms", "{}", {"sum"}, tokens)
        .add("BatchNormalization", "batch", "{}", {"rms"}, tokens)
        .add("Permute", "turned", R"({"dims": [2, 1]})", {"batch"}, tokens)
        .add("GRU", "gru", R"({"units": 3, "return_sequences": true})", {"turned"}, tokens)
        .add("Dense", "head", R"({"units": 2})", {"gru"}, tokens)
        .text({"head", "head", "x"});
}

/// With and without a node of ONNX's, and the edges of the runtime's pooling and Dropout.
Texts casesForOnnx()
{
    Texts cases{"GRU(3, gelu, return_sequences=True, go_backwards=True)@2x4x5",
                "GRU(3, silu, reset_after=False)@2x4x5",
                "MultiHeadAttention(2, 3, use_causal_mask=True)@2x1x4,2x5x4",
                "GRU(3, selu, use_bias=False)@2x4x5",
                "Bidirectional(LSTM(3, mish, return_sequences=True))@2x4x5",
                "Bidirectional(LSTM(3, elu, hard_sigmoid))@2x4x5",
                "Bidirectional(GRU(3, leaky_relu, hard_sigmoid, return_sequences=True))@2x4x5",
                "Bidirectional(SimpleRNN(3, sigmoid))@2x4x5",
                "DilatedMaxPooling2D(2, padding=2, dilation_rate=4)@2x7x8x5",
                "Dropout(0.5)@1x2",
                "Dropout(0.5)@4x1024",
                "TimeDistributed(Dropout(0.3))@2x4x1024"};
    for (const char* function : {"linear", "relu", "leaky_relu", "elu", "sigmoid", "hard_sigmoid", "softplus"}) {
        for (const char* layer : {"LSTM", "GRU", "SimpleRNN"})
            cases.push_back(Message("%1(19, %2, return_sequences=True)@2x3x4").arg(layer, function));
    }
    return cases;
}

} // namespace

class OnnxLayersTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_worker =
            probed({.name = "onnxruntime", .program = testing::workerPath("onnxruntime")}, std::chrono::minutes(1), {});
        QVERIFY(!m_worker.obstacle);
        for (const std::string& text : {imageModel(), paddedPoolingModel(), visionTransformerModel(),
                                        testing::tangledModel(), testing::partlyFrozenModel(), testing::noisyModel()})
            m_conformance.models.push_back(parseKerasModel(text, "net.json"));
    }

    void everyLayerMatchesTheReference_data() { addModes(); }
    void everyLayerMatchesTheReference()
    {
        if (contender().mode != m_worker.description.modes[0] && !testing::runsFullTests())
            QSKIP("Slow: the other modes run with --full.");
        conform(conformance::presetCases(ShapeSize::Small));
        conform(conformance::awkwardCases());
        conform(casesForOnnx());
    }

    void kerasModelsMatchTheReference_data() { addModes(); }
    void kerasModelsMatchTheReference() { conform(kerasCases()); }

    void randomCasesMatchTheReference() { conform(conformance::randomCases(testing::runsFullTests() ? 30 : 1, 1)); }

    void subsetsOfExamplesMatchTheReference() { conform(conformance::casesWithExamples(), 1); }

    void builtInModelsMatchTheReference()
    {
        conform({"MobileNet@1x32x32x3", "MobileNetV2@2x33x32x3", "ResNet50@1x32x32x3", "BertEncoderBlock@2x5x768",
                 "ImdbBiLstm@3x7"});
    }

    void normalShapesMatchTheReference()
    {
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(conformance::presetCases(ShapeSize::Normal));
        for (const ModelPointer& model : builtInModels())
            conform({modelCaseText(*model)});
    }

    void suitesMatchTheReference_data()
    {
        QTest::addColumn<QString>("suite");
        for (const char* suite : {"tf-keras", "keras", "burn", "tfp"})
            QTest::newRow(suite) << suite;
    }
    void suitesMatchTheReference()
    {
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        QFETCH(QString, suite);
        Texts cases;
        for (const Case& each : loadSuite(suite).cases)
            cases.push_back(each.text());
        conform(cases);
    }

    void modelsPassOnnxsCheckerInOldAndNewOpsets()
    {
        for (const Texts& cases : {conformance::awkwardCases(), casesForOnnx(), kerasCases()}) {
            for (const std::string& text : cases) {
                for (const Index opset : {Index{19}, newestOpset}) {
                    const onnx::ModelProto model = writeOnnx(lower(parseCase(text, m_conformance.models)), opset).model;
                    QCOMPARE_LE(model.opset_import(0).version(), opset);
                    QVERIFY(opset > 19 || model.ir_version() <= 9);
                    try {
                        onnx::checker::check_model(model, true);
                    } catch (const std::exception& error) {
                        QFAIL((text + ": " + error.what()).c_str());
                    }
                }
            }
        }
    }

    void convolutionalNetworksHaveNoTranspose()
    {
        std::map<std::string, int> resNet = nodeCounts(parseCase("ResNet50@2x224x224x3"));
        QCOMPARE(resNet["Conv"], 53);
        QCOMPARE(resNet["Transpose"], 0);
        QCOMPARE(resNet["Pad"], 0);
        for (const std::string& text : {std::string("MobileNet@2x224x224x3"), std::string("MobileNetV2@2x224x224x3"),
                                        std::string("TimeDistributed(Conv2D(3, 2))@2x3x4x4x2"),
                                        std::string("GroupNormalization(2, axis=1)@2x6x3x5"), kerasCases()[1]})
            QVERIFY2(!nodeCounts(parseCase(text, m_conformance.models)).contains("Transpose"), text.c_str());
    }

    void aPermuteStillMovesItsElements()
    {
        QCOMPARE(nodeCounts(parseCase("Permute((2, 1))@2x3x5")), (std::map<std::string, int>{{"Transpose", 1}}));
    }

    void aBidirectionalLayerIsOneNode() { QCOMPARE(nodeCounts(parseCase("ImdbBiLstm@3x7"))["LSTM"], 2); }

    void anOpOfSeveralNodesIsComposed()
    {
        const auto originOf = [](const char* text, Index opset) {
            return writeOnnx(lower(parseCase(text)), opset).origin;
        };
        QCOMPARE(originOf("Conv2D(3, 2, activation=relu)@1x4x4x2", 19), Origin::Library);
        QCOMPARE(originOf("ConvLSTM1D(3, 2)@2x3x5x2", newestOpset), Origin::Composed);
        QCOMPARE(originOf("RMSNormalization@2x8", 19), Origin::Composed);
        QCOMPARE(originOf("RMSNormalization@2x8", 23), Origin::Library);
    }

    void whatCannotBeWrittenSaysWhy()
    {
        const std::map<std::string, std::string> reasons{{"Dense(30000)@1x30000", "Its weights take 3.35 GiB"},
                                                         {"ConvLSTM1D(1, 1)@1x1001x2x1", "at most 1000 steps"}};
        const conformance::Conversation ask = started();
        for (const auto& [text, reason] : reasons) {
            try {
                ask(conformance::requestFor(text));
                QFAIL(text.c_str());
            } catch (const Failure& failure) {
                QCOMPARE(failure.status(), Status::Unsupported);
                QVERIFY2(failure.reason().detail.find(reason) != std::string::npos, failure.what());
            }
        }
    }

    /// A kernel that swaps two channels, on an image of two pixels.
    void givenTensorsAreReadAndSavedInOurLayout()
    {
        const QTemporaryDir temporary;
        const std::string folder = temporary.path().toStdString();
        writeNpy<float>(folder + "/inputs/0.npy", {1, 2, 2}, std::vector<float>{1, 2, 3, 4});
        writeNpy<float>(folder + "/weights/0.npy", {1, 2, 2}, std::vector<float>{0, 10, 1, 0});
        PrepareRequest request = conformance::requestFor("Conv1D(2, 1, use_bias=False)@1x2x2");
        request.tensorFolder = folder;
        const conformance::Conversation ask = started();
        ask(request);
        ask(CheckRequest{.folder = folder});

        QCOMPARE(readNpy<float>(folder + "/outputs/0.npy", {1, 2, 2}), (std::vector<float>{2, 10, 4, 30}));
        std::ifstream file(folder + "/model.onnx", std::ios::binary);
        onnx::ModelProto model;
        QVERIFY(model.ParseFromIstream(&file));
        QVERIFY(model.doc_string().starts_with("input_0 has the axes (0, 2, 1)"));
        std::string plan;
        std::getline(std::ifstream(folder + "/plan.txt"), plan, '\0');
        QVERIFY2(plan.find("Conv") != std::string::npos, plan.c_str());
    }

    void aReshapeThatKeepsTheStoredOrderIsRight()
    {
        std::mt19937 random(1);
        const auto randomShape = [&] {
            Shape shape(2 + random() % 4, 1);
            for (const Index factor : {2, 2, 3, 2})
                shape[random() % shape.size()] *= factor;
            return shape;
        };
        std::vector<float> elements(24);
        std::iota(elements.begin(), elements.end(), 0.0F);
        int kept = 0;
        for (int trial = 0; trial < 2000; ++trial) {
            const Shape from = randomShape();
            const Shape to = randomShape();
            writing::Layout layout = writing::plainLayout(from.size());
            std::ranges::shuffle(layout, random);
            if (const std::optional<writing::Layout> after = writing::layoutAfterReshape(from, layout, to)) {
                QVERIFY(std::ranges::is_permutation(*after, writing::plainLayout(to.size())));
                QCOMPARE(writing::transposed(elements, to, *after), writing::transposed(elements, from, layout));
                kept += std::ranges::is_sorted(*after) ? 0 : 1;
            }
        }
        QCOMPARE_GT(kept, 50);
    }

private:
    void addModes() const
    {
        QTest::addColumn<QString>("mode");
        for (const std::string& mode : m_worker.description.modes)
            QTest::newRow(mode.c_str()) << mode.c_str();
    }

    /// In the row's mode, or else in the default one.
    Contender contender() const
    {
        const Texts& modes = m_worker.description.modes;
        const auto row = std::ranges::find(modes, QString(QTest::currentDataTag()).toStdString());
        return {.backend = m_worker.name, .mode = row == modes.end() ? modes[0] : *row, .threads = 1};
    }

    conformance::Conversation started() const
    {
        conformance::Conversation ask = testing::starterOf(m_worker)();
        ask(HelloRequest{contender()});
        return ask;
    }

    /// Each model at the batch sizes 1 and 3.
    Texts kerasCases() const
    {
        Texts cases;
        for (const ModelPointer& model : m_conformance.models) {
            for (const Index batch : {1, 3}) {
                std::vector<Shape> inputs = model->inputs;
                for (Shape& shape : inputs)
                    shape[0] = batch;
                cases.push_back(modelCaseText(*model, inputs));
            }
        }
        return cases;
    }

    void conform(const Texts& cases, double flopBudget = reference::defaultFlopBudget)
    {
        const auto isRefusedGradient = [](const Fault& fault) {
            return fault.pass == Pass::Backward && fault.status == Status::Unsupported;
        };
        const std::vector<Fault> faults =
            m_conformance.faultsOf(testing::starterOf(m_worker), contender(), cases, flopBudget);
        QCOMPARE(testing::countUnexcused(faults, isRefusedGradient), 0);
    }

    BackendInfo m_worker;
    conformance::ConformanceRun m_conformance;
};

QTEST_GUILESS_MAIN(OnnxLayersTest)
#include "onnx_layers_test.moc"
