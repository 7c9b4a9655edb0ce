/// Holds plain PyTorch to the reference, in a Python that can import neither Keras nor NumPy.
#include "core/catalog/batch.h"
#include "core/catalog/keras/keras_model.h"
#include "core/graph/npy/npy.h"
#include "core/host/files.h"
#include "tests/keras/environment.h"
#include "tests/support/conformance.h"
#include "tests/support/keras_configs.h"

#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <cmath>
#include <numeric>

using namespace layerbench;
using namespace layerbench::conformance;
using namespace layerbench::testing;

namespace {

using Cases = std::vector<std::string>;

/// All of them in the full tests.
Cases sampleOf(const Cases& cases, std::size_t oneIn)
{
    Cases some;
    for (std::size_t i = 0; i < cases.size(); i += runsFullTests() ? 1 : oneIn)
        some.push_back(cases[i]);
    return some;
}

/// PyTorch's batch and group norms refuse to take the statistics of a single number. Its layer norm takes them, and
/// leaves rounding errors in gamma's gradient, which is zero.
bool isPyTorchsLimit(const Fault& fault)
{
    if (fault.status == Status::Unsupported)
        return fault.cause.find("more than 1 value") != std::string::npos;
    const Graph graph = lower(fault.layerCase);
    return fault.status == Status::Wrong && fault.layerCase.layer->name == "LayerNormalization" &&
           fault.cause.find("weight_gradient_0") != std::string::npos &&
           elementCount(graph.tensors[graph.weights.at(0)].shape) == 1;
}

/// Has the padding, the pools and the residual sum of a ResNet.
std::string residualModel()
{
    return KerasConfig({nullptr, 14, 14, 3})
        .add("ZeroPadding2D", "pad", R"({"padding": 1})", {"x"})
        .add("Conv2D", "stem", R"({"filters": 8, "kernel_size": 3, "strides": 2})", {"pad"})
        .add("ReLU", "relu", "{}", {"stem"})
        .add("ZeroPadding2D", "poolPad", R"({"padding": 1})", {"relu"})
        .add("MaxPooling2D", "pool", R"({"pool_size": 3, "strides": 2})", {"poolPad"})
        .add("Conv2D", "conv", R"({"filters": 8, "kernel_size": 3, "padding": "same"})", {"pool"})
        .add("BatchNormalization", "norm", "{}", {"conv"})
        .add("Add", "add", "{}", {"pool", "norm"})
        .add("GlobalAveragePooling2D", "mean", "{}", {"add"})
        .add("Dense", "head", R"({"units": 3})", {"mean"}, {nullptr, 8})
        .text({"head"});
}

/// Goes from images to sequences and back, through ops that each want a layout of their own.
std::string reshapingModel()
{
    const Json sequence{nullptr, 4, 4};
    return KerasConfig({nullptr, 4, 6, 3})
        .add("Conv2D", "conv", R"({"filters": 4, "kernel_size": 1})", {"x"})
        .add("GlobalAveragePooling2D", "squeeze", "{}", {"conv"})
        .add("Reshape", "gates", R"({"target_shape": [1, 1, 4]})", {"squeeze"}, {nullptr, 4})
        .add("Multiply", "excite", "{}", {"conv", "gates"})
        .add("PReLU", "slopes", R"({"shared_axes": [1, 2]})", {"excite"})
        .add("Concatenate", "both", R"({"axis": 2})", {"slopes", "conv"})
        .add("Reshape", "steps", R"({"target_shape": [-1, 4]})", {"both"})
        .add("Conv1D", "along", R"({"filters": 6, "kernel_size": 3, "padding": "same"})", {"steps"}, sequence)
        .add("BatchNormalization", "norm", "{}", {"along"}, sequence)
        .add("GroupNormalization", "groups", R"({"groups": 2})", {"norm"}, sequence)
        .add("AveragePooling1D", "pool", R"({"pool_size": 4})", {"groups"}, sequence)
        .add("Dense", "mix", R"({"units": 6, "activation": "silu"})", {"pool"}, sequence)
        .add("Add", "add", "{}", {"mix", "pool"}, sequence)
        .add("Permute", "turn", R"({"dims": [2, 1]})", {"add"}, sequence)
        .add("Flatten", "flat", "{}", {"turn"}, sequence)
        .text({"flat", "pool"});
}

} // namespace

class PyTorchLayersTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        writeFile(m_folder.filePath("sitecustomize.py"), "import sys\nsys.modules.update(keras=None, numpy=None)\n");
        qputenv("PYTHONPATH", m_folder.path().toUtf8());
        m_backend = discoverPythonBackends(QFileInfo(programPath()).path(), {kerasPython()}, {"pytorch"}).at(0);
        QVERIFY2(!m_backend.obstacle, m_backend.obstacle.value_or(Obstacle()).reason.detail.c_str());
        for (const std::string& text : {tangledModel(), partlyFrozenModel(), noisyModel(), reshapingModel()})
            m_conformance.models.push_back(parseKerasModel(text, "net.json"));
        m_conformance.models.push_back(m_residual);
    }

    void itsPythonHasNeitherKerasNorNumPy()
    {
        for (const char* code : {"import keras", "import numpy", "import json"}) {
            QProcess python;
            python.start(kerasPython(), {"-c", code});
            QVERIFY(python.waitForFinished(-1));
            QCOMPARE(python.exitCode() == 0, QString(code) == "import json");
        }
    }

    void itMakesTheSameDataBitForBit()
    {
        for (const char* text :
             {"Unary(linear)@500", "Unary(linear)@3x40001", "Embedding(1000, 2)@3x70", "Masking(0.5)@9x70"}) {
            worker()(requestFor(text));
            const TensorSketch theirs = std::get<Answer>(worker()(CheckRequest{})).tensors.at(0);
            const TensorSketch ours = referenceAnswer(parseCase(text), {}).tensors.at(0);
            QCOMPARE(theirs.values.size(), ours.values.size());
            // The last bit of an element is some 1e-7, and the order of a slot's sum makes for some 1e-14.
            for (std::size_t slot = 0; slot < ours.values.size(); ++slot)
                QCOMPARE_LT(std::abs(theirs.values[slot] - ours.values[slot]), 1e-11);
        }
    }

    void everyLayerAndItsGradientsMatchTheReference() { conform(presetCases(ShapeSize::Small)); }
    void awkwardCasesMatchTheReference() { conform(sampleOf(awkwardCases(), 2)); }
    void randomCasesMatchTheReference() { conform(sampleOf(randomCases(4, 3), 7)); }
    void subsetsOfExamplesMatchTheReference() { conform(casesWithExamples(), "eager", "f32", 1); }
    void everyOptimizerTrainsAsTheReferenceDoes() { conform(sampleOf(trainedCases(), 2)); }
    void frozenLayersPassOnTheirInputsGradient() { conform(frozenCases()); }
    void dropoutInsideLayersMatchesTheReference() { conform(sampleOf(innerDropoutCases(), 2)); }

    void modelsMatchTheReferenceInEveryPass()
    {
        Cases cases;
        if (runsFullTests()) {
            cases = {"BertEncoderBlock@1x4x768", "ImdbBiLstm@2x5", "MobileNet@2x64x64x3", "MobileNetV2@2x64x64x3",
                     "ResNet50@2x64x64x3"};
        }
        for (const ModelPointer& model : m_conformance.models) {
            const std::string text = withBatch(parseCase(modelCaseText(*model), {model}), 3).text();
            cases.insert(cases.end(), {text, text + " with SGD"});
        }
        conform(cases);
    }

    void normalShapesMatchTheReference()
    {
        if (!runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(presetCases(ShapeSize::Normal));
    }

    void halfPrecisionMatchesTheReference()
    {
        const Cases cases{
            "Dense(19, activation=relu)@5x33", "Conv2D(5, 3)@2x7x9x3", "LSTM(5)@2x7x3",       "MaxPooling2D@2x6x6x5",
            "LayerNormalization@3x5x37",       "Embedding(5, 19)@3x7", "Dropout(0.25)@7x5x37"};
        conform(cases, "eager", "bf16");
        if (runsFullTests())
            conform(cases, "eager", "f16");
    }

    /// It takes seconds to compile a case.
    void compiledCodeMatchesTheReference()
    {
        if (!runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform({"Dense(5, tanh)@3x4 with Adam", "Dropout(0.3)@7x5x37", "RandomMatMulSum(8, 2)@1",
                 modelCaseText(*m_residual)},
                "fused");
    }

    void whatTheCompilerLeavesToPythonIsNotCalledCompiled()
    {
        if (!runsFullTests())
            QSKIP("Slow: it runs with --full.");
        QVERIFY(prepared("Dense(5)@3x4", "fused").text.starts_with("torch.compile, 1 graph: nn.Linear"));
        QVERIFY(refusalOf("LSTM(3)@2x4x5", Pass::Forward, "fused").contains("eagerly"));
        for (const char* copy : {"ToData@4x5", "FromData@4x5"})
            QVERIFY(refusalOf(copy, Pass::Forward, "fused").contains("leave out a copy"));
    }

    void aLayerRunsAsPyTorchsOwnModule_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("names");
        QTest::addColumn<Origin>("origin");
        const auto add = [](const char* text, const char* names, Origin origin = Origin::Library) {
            QTest::newRow(text) << text << names << origin;
        };
        add("Conv2D(4, 3, padding=same, activation=relu)@1x5x5x2", "nn.Conv2d, nn.ReLU");
        add("Conv2D(4, 3, 2, same)@1x6x6x2", "F.pad, nn.Conv2d", Origin::Composed);
        add("DepthwiseConv1D(3, padding=same)@1x6x2", "nn.Conv2d");
        add("MaxPooling2D(3, 2, same)@1x6x6x2", "nn.MaxPool2d");
        add("Bidirectional(LSTM(3, return_sequences=True))@2x4x3", "nn.LSTM");
        add("GRU(3)@2x4x3", "nn.GRU");
        add("GRU(3, reset_after=False)@2x4x3", "gru_reset_first steps of nn.Linear", Origin::Composed);
        add("GroupQueryAttention(4, 4, 2, use_causal_mask=True)@1x3x8", "nn.Linear, F.scaled_dot_product_attention");
        add("Activation(log_softmax)@2x6", "nn.LogSoftmax");
        add("Activation(glu)@2x6", "nn.GLU");
        add("Activation(soft_shrink)@2x6", "nn.Softshrink");
        add("SpatialDropout2D(0.5)@2x3x3x4", "nn.Dropout2d");
        add("Permute((2, 1))@2x3x4", "Tensor.contiguous");
        add("Flatten@2x3x4", "a view");
    }
    void aLayerRunsAsPyTorchsOwnModule()
    {
        QFETCH(QString, text);
        QFETCH(QString, names);
        QFETCH(Origin, origin);
        const Implementation implementation = prepared(text.toStdString());
        QCOMPARE(QString::fromStdString(implementation.text), "direct call: " + names);
        QCOMPARE(implementation.origin, origin);
    }

    void aTrainingStepHasPyTorchsOwnLossAndTheFusedOptimizer()
    {
        QCOMPARE(
            prepared("Dense(3, sigmoid)@4x5 with Adam", "eager", Pass::Train).text,
            "direct call: nn.Linear, F.binary_cross_entropy_with_logits, with autograd and optim.Adam(fused=True)");
    }

    void aConvolutionalModelNeitherPadsNorPermutesAndWorksInPlace()
    {
        prepared(modelCaseText(*m_residual));
        worker()(CheckRequest{.folder = m_folder.path().toStdString()});
        const auto plan = QString::fromStdString(readTextFile(m_folder.filePath("plan.txt")));
        QVERIFY2(!plan.contains(QRegularExpression(R"(\.(pad|movedim|permute|reshape|contiguous)\()")),
                 qPrintable(plan));
        QVERIFY2(plan.contains("ReLU(inplace=True)") && plan.contains(".add_("), qPrintable(plan));
    }

    /// The two Adams differ in their epsilon unless it is corrected in each step, which shows where gradients are tiny.
    void adamFollowsOursOverManySteps()
    {
        const QTemporaryDir tensors;
        const auto store = [&](const QString& name, const Shape& shape, const std::vector<float>& elements) {
            writeNpy<float>(tensors.filePath(name).toStdString(), shape, elements);
        };
        store("inputs/0.npy", {1, 3}, {1, 1e-5F, 1e-6F});
        store("inputs/1.npy", {1, 1}, {2});
        store("weights/0.npy", {3, 1}, {0, 0, 0});
        store("upstream/0.npy", {1, 1}, {1});
        for (const char* optimizer : {"Adam", "NonFusedAdam"}) {
            PrepareRequest request =
                requestFor(std::string("Dense(1, use_bias=False)@1x3 with ") + optimizer, Pass::Train);
            request.tensorFolder = tensors.path().toStdString();
            worker()(request);
            worker()(CheckRequest{.scope = {.steps = 20}, .folder = request.tensorFolder});
            const std::vector<float> trained = readNpy<float>(request.tensorFolder + "/updated/weight_0.npy", {3, 1});

            const std::array inputs{1.0, 1e-5, 1e-6};
            std::array<double, 3> weights{};
            std::array<double, 3> means{};
            std::array<double, 3> squares{};
            for (int step = 1; step <= 20; ++step) {
                const double error = std::inner_product(inputs.begin(), inputs.end(), weights.begin(), -2.0);
                const double rate = learningRateOf(Optimizer::Adam) * std::sqrt(1 - std::pow(adam::secondDecay, step)) /
                                    (1 - std::pow(adam::firstDecay, step));
                for (std::size_t i = 0; i < inputs.size(); ++i) {
                    const double gradient = 2 * error * inputs[i];
                    means[i] += (gradient - means[i]) * (1 - adam::firstDecay);
                    squares[i] += (gradient * gradient - squares[i]) * (1 - adam::secondDecay);
                    weights[i] -= means[i] * rate / (std::sqrt(squares[i]) + adam::epsilon);
                }
            }
            for (std::size_t i = 0; i < weights.size(); ++i)
                QCOMPARE_LT(std::abs(trained[i] / weights[i] - 1), 1e-4);
        }
    }

    void whatItCannotRunSaysWhy()
    {
        QVERIFY(refusalOf("LSTM(4, recurrent_dropout=0.3)@3x5x6", Pass::Backward).endsWith("'recurrent_dropout'."));
        QVERIFY(refusalOf("ReLU@3x5", Pass::Train).endsWith("It has no weights to train."));
        QVERIFY(refusalOf("Embedding(5, 3, trainable=False)@2x2", Pass::Backward).endsWith("it has no gradients."));
    }

private:
    static Contender contenderIn(const std::string& mode, const std::string& dataType)
    {
        return {.backend = "pytorch", .mode = mode, .dataType = dataType};
    }

    /// On the CPU. The tests share it, since it takes seconds to start.
    Conversation& worker(const std::string& mode = "eager", const std::string& dataType = "f32")
    {
        Conversation& ask = m_workers[mode + dataType];
        if (!ask) {
            ask = starterOf(m_backend)();
            ask(HelloRequest{contenderIn(mode, dataType)});
        }
        return ask;
    }

    Implementation prepared(const std::string& text, const std::string& mode = "eager", Pass pass = Pass::Forward)
    {
        const PrepareRequest request = prepareRequestFor(parseCase(text, m_conformance.models), pass);
        return std::get<Prepared>(worker(mode)(request)).implementation;
    }

    QString refusalOf(const std::string& text, Pass pass, const std::string& mode = "eager")
    {
        try {
            prepared(text, mode, pass);
        } catch (const Failure& failure) {
            if (failure.status() == Status::Unsupported)
                return QString::fromStdString(failure.reason().detail);
        }
        return {};
    }

    void conform(const Cases& cases, const std::string& mode = "eager", const std::string& dataType = "f32",
                 double flopBudget = reference::defaultFlopBudget)
    {
        const Conversation shared = [&](const Request& request) -> Reply {
            try {
                return std::holds_alternative<HelloRequest>(request) ? m_backend.description
                                                                     : worker(mode, dataType)(request);
            } catch (const Failure& failure) {
                if (failure.status() != Status::Unsupported)
                    m_workers.erase(mode + dataType);
                throw;
            }
        };
        for (const Device& device : m_backend.description.devices) {
            Contender contender = contenderIn(mode, dataType);
            contender.device = device.id;
            const auto start = [&] { return device.id == cpuDevice ? shared : starterOf(m_backend)(); };
            QCOMPARE(countUnexcused(m_conformance.faultsOf(start, contender, cases, flopBudget), isPyTorchsLimit), 0);
        }
    }

    QTemporaryDir m_folder;
    ModelPointer m_residual = parseKerasModel(residualModel(), "residual.json");
    BackendInfo m_backend;
    std::map<std::string, Conversation> m_workers;
    ConformanceRun m_conformance;
};

int main(int count, char** arguments)
{
    return runWithKeras<PyTorchLayersTest>(count, arguments);
}

#include "pytorch_layers_test.moc"
