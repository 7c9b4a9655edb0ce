/// The reference allows for what rounding can do to a right answer, and for no more.
#include "core/catalog/keras/keras_model.h"
#include "core/check/checking.h"
#include "core/graph/npy/npy.h"
#include "tests/backends/seeded_evaluation.h"
#include "tests/support/conformance.h"
#include "tests/support/keras_configs.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

#include <cmath>
#include <numeric>

using namespace layerbench;
using reference::Numbers;

namespace {

double stored(DataType type, double number)
{
    return valueOfHalf(type, halfBitsOf(type, static_cast<float>(number)));
}

Numbers stored(DataType type, Numbers numbers)
{
    for (double& number : numbers)
        number = stored(type, number);
    return numbers;
}

/// As a library does that keeps its totals in the half type.
Numbers columnSums(std::span<const double> rows, std::size_t columns, DataType type)
{
    Numbers sums(columns);
    for (std::size_t i = 0; i < rows.size(); ++i)
        sums[i % columns] = stored(type, sums[i % columns] + stored(type, rows[i]));
    return sums;
}

/// The right answer for a case, and the judgement of answers that differ from it in one tensor.
class Examination
{
public:
    Examination(const std::string& caseText, DataType type)
        : m_type(type),
          m_evaluation(testing::seededEvaluation(caseText, Pass::Backward)),
          m_right(conformance::referenceAnswer(parseCase(caseText), {.pass = Pass::Backward, .type = type}))
    {
        m_evaluation.backward({upstream()});
    }

    const Graph& graph() const { return m_evaluation.graph(); }
    const Numbers& gradient(TensorId tensor) const { return m_evaluation.gradient(tensor); }
    Numbers input() { return stored(m_type, m_evaluation.value(graph().inputs[0])); }
    Numbers output() { return m_evaluation.value(graph().outputs[0]); }
    Numbers upstream() const { return stored(m_type, testing::seededUpstream(graph())); }

    /// "passed", "unchecked", or the code of the reason why it is wrong.
    std::string outcome(const std::string& name, const Numbers& elements) const
    {
        if (whyUnusable(m_right))
            return "unchecked";
        Answer answer = m_right;
        *std::ranges::find(answer.tensors, name, &TensorSketch::name) = sketchOf<double>(name, elements);
        const std::optional<Reason> wrong = judge(m_right, answer, m_type).wrong;
        return wrong ? wrong->code : "passed";
    }

private:
    DataType m_type;
    reference::Evaluation m_evaluation;
    Answer m_right;
};

using Edit = std::function<void(const std::string& file, std::vector<float>& elements)>;

/// The reference's answer on seeded tensors that were edited.
Answer answerOnEdited(const Case& layerCase, Pass pass, const Edit& edit)
{
    const QTemporaryDir folder;
    const Graph graph = lower(layerCase, pass);
    for (const SeededTensor& given : storedTensors(graph, pass)) {
        std::vector elements = givenRows<float>(graph, given, {});
        edit(given.file, elements);
        writeNpy<float>(folder.path().toStdString() + '/' + given.file, graph.tensors[given.tensor].shape, elements);
    }
    return conformance::referenceAnswer(layerCase, {.pass = pass, .tensorFolder = folder.path().toStdString()});
}

} // namespace

class RoundingTest : public QObject
{
    Q_OBJECT

private slots:
    void aBiasGradientMayBeSummedInAHalfTypeButMustBeComplete()
    {
        for (const DataType type : {DataType::Bf16, DataType::F16}) {
            const Examination dense("Dense(64)@6000x2", type);
            const Numbers terms = dense.upstream();
            QCOMPARE(dense.outcome("weight_gradient_1", columnSums(terms, 64, type)), "passed");
            const std::span mostRows = std::span(terms).first(terms.size() / 4 * 3);
            QCOMPARE(dense.outcome("weight_gradient_1", columnSums(mostRows, 64, type)), reasons::mismatch);
            QCOMPARE(dense.outcome("weight_gradient_1", Numbers(64)), reasons::mismatch);
        }
    }

    void aSharedSlopesGradientMayBeSummedInAHalfTypeButMustBeComplete()
    {
        for (const DataType type : {DataType::Bf16, DataType::F16}) {
            Examination rectifier("PReLU(shared_axes=(1, 2))@8x32x32x4", type);
            Numbers terms = rectifier.input();
            std::ranges::transform(terms, rectifier.upstream(), terms.begin(),
                                   [](double input, double upstream) { return std::min(input, 0.0) * upstream; });
            QCOMPARE(rectifier.outcome("weight_gradient_0", columnSums(terms, 4, type)), "passed");
            const std::span halfTheRows = std::span(terms).first(terms.size() / 2);
            QCOMPARE(rectifier.outcome("weight_gradient_0", columnSums(halfTheRows, 4, type)), reasons::mismatch);
        }
    }

    void aLongSumMayRoundButNotOverflowOrStopGrowing()
    {
        for (const char* size : {"3000", "20000", "50000"}) {
            Examination sum(std::string("Reduce(sum)@") + size, DataType::F16);
            QCOMPARE(sum.outcome("output_0", columnSums(sum.input(), 1, DataType::F16)), "passed");
            QCOMPARE(sum.outcome("output_0", {HUGE_VAL}), reasons::notFinite);
            QCOMPARE(sum.outcome("output_0", {0}), reasons::mismatch);
        }
        // In bf16, a total of 256 no longer grows by terms under 1.
        Examination sum("Reduce(sum, axis=0)@400000x4", DataType::Bf16);
        QCOMPARE(sum.outcome("output_0", columnSums(sum.input(), 4, DataType::Bf16)), reasons::mismatch);
    }

    /// The gradient of a quotient divides by the denominator's square, which f16 cannot hold. A term is then lost.
    void anOverflowInsideSoftmaxIsWrongThoughItsErrorIsSmall()
    {
        Examination softmax("Softmax@2x12000", DataType::F16);
        QCOMPARE(softmax.outcome("input_gradient_0", softmax.gradient(softmax.graph().inputs[0])), "passed");
        Numbers overflowed = softmax.output();
        std::ranges::transform(overflowed, softmax.upstream(), overflowed.begin(), std::multiplies());
        QCOMPARE(softmax.outcome("input_gradient_0", overflowed), reasons::mismatch);
    }

    /// Its terms cancel, so that nothing but their rounding is left.
    void theGradientOfAttentionsKeyBiasMayKeepTheRoundingOfItsTerms()
    {
        for (const DataType type : {DataType::Bf16, DataType::F16}) {
            const Examination attention("MultiHeadAttention(2, 4)@8x32x6", type);
            const TensorId bias = attention.graph().weights[3];
            const auto projection = std::ranges::find_if(attention.graph().nodes,
                                                         [&](const Node& node) { return node.inputs.back() == bias; });
            const Numbers& terms = attention.gradient(projection->output);
            QCOMPARE(attention.outcome("weight_gradient_3", columnSums(terms, 8, type)), "passed");
            QCOMPARE(attention.outcome("weight_gradient_3", columnSums(std::span(terms).subspan(8), 8, type)),
                     reasons::mismatch);
        }
    }

    void layersWithoutLongSumsKeepThePlainTolerance()
    {
        for (const char* text : {"Dense(16)@8x4096", "Conv2D(8, 3)@1x6x6x64", "Softmax@2x5000",
                                 "LayerNormalization@4x3000", "GlobalAveragePooling2D@2x40x40x8"}) {
            for (const DataType type : {DataType::F32, DataType::Bf16, DataType::F16}) {
                for (const TensorSketch& tensor :
                     conformance::referenceAnswer(parseCase(text), {.pass = Pass::Backward, .type = type}).tensors)
                    QVERIFY2(tensor.slack == 0, (text + (' ' + tensor.name)).c_str());
            }
        }
    }

    void aModelMayTakeEitherSideOfAKinkOnlyWithinReachOfRounding_data()
    {
        QTest::addColumn<QString>("layer");
        QTest::addColumn<QString>("config");
        QTest::newRow("activation") << "Activation" << R"({"activation": "relu"})";
        QTest::newRow("rectifier") << "LeakyReLU" << "{}";
        QTest::newRow("parametric") << "PReLU" << "{}";
        QTest::newRow("pool") << "MaxPooling1D" << R"({"pool_size": 2})";
        QTest::newRow("reduction") << "GlobalMaxPooling1D" << "{}";
    }

    void aModelMayTakeEitherSideOfAKinkOnlyWithinReachOfRounding()
    {
        QFETCH(QString, layer);
        QFETCH(QString, config);
        const ModelPointer model =
            parseKerasModel(testing::KerasConfig({nullptr, 4, 1})
                                .add("Dense", "copy", R"({"units": 1, "use_bias": false})", {"x"})
                                .add(layer.toStdString(), "kinked", qPrintable(config), {"copy"}, {nullptr, 4, 1})
                                .text({"kinked"}),
                            "net.json");
        const Case layerCase = parseCase(model->layer.name + "@1x4x1", {model});
        // The offset decides the maximum of the first two elements, and the sign of the third.
        const auto answerAt = [&](float offset) {
            return answerOnEdited(layerCase, Pass::Backward, [&](const std::string& file, std::vector<float>& numbers) {
                if (file == "inputs/0.npy")
                    numbers = {0.9F, 0.9F + offset, offset, -0.7F};
                else if (file == "weights/0.npy")
                    numbers = {1};
            });
        };
        QCOMPARE_GT(distanceBetween(answerAt(2e-6F).tensors[1], answerAt(-2e-6F).tensors[1]), 0.01);
        QVERIFY(!judge(answerAt(2e-6F), answerAt(-2e-6F)).wrong);
        QVERIFY(judge(answerAt(2e-5F), answerAt(-2e-6F)).wrong.has_value());
    }

    void seededWeightsKeepAnUnboundedStateOrdinary()
    {
        for (const char* text :
             {"LSTM(32, linear, return_sequences=True)@2x400x2", "LSTM(24, softplus, return_sequences=True)@2x400x2",
              "LSTM(5, relu, return_sequences=True)@2x400x1", "GRU(3, linear, return_sequences=True)@2x400x2",
              "ConvLSTM1D(8, 3, activation=linear, return_sequences=True)@1x200x8x1"}) {
            const TensorSketch output = conformance::referenceAnswer(parseCase(text), {}).tensors[0];
            QVERIFY2(output.finite && output.norm < 2 * std::sqrt(output.size), text);
            QVERIFY2(output.slack == 0, text);
        }
    }

    /// Alone, on seeded inputs, this LSTM stays ordinary even with a recurrent kernel at full strength.
    void seededWeightsKeepAReluLstmOrdinaryBehindOtherLayers()
    {
        const Json sequence{nullptr, 500, 8};
        testing::KerasConfig config(sequence);
        std::string last = "x";
        for (const std::string name : {"a", "b", "c"}) {
            config.add("Conv1D", name, R"({"filters": 16, "kernel_size": 3, "activation": "relu"})", {last}, sequence);
            last = name + "Norm";
            config.add("BatchNormalization", last, "{}", {name}, sequence);
        }
        config.add("LSTM", "lstm", R"({"units": 32, "activation": "relu"})", {last}, sequence);
        const ModelPointer model = parseKerasModel(config.text({"lstm"}), "net.json");
        const Answer answer = reference::computeAnswer(lower(parseCase(modelCaseText(*model), {model})), {});
        QCOMPARE_LT(answer.tensors[0].norm, 2 * std::sqrt(answer.tensors[0].size));
        QVERIFY(!whyUnusable(answer));
    }

    /// Stored weights are the user's own. A difference in the last bit of the input stands for another backend.
    void aChaoticStateIsNotCalledWrong()
    {
        const Case layerCase = parseCase("SimpleRNN(48, relu6, return_sequences=True)@1x600x4");
        const auto answerWith = [&](float inputFactor) {
            return answerOnEdited(layerCase, Pass::Forward, [&](const std::string& file, std::vector<float>& numbers) {
                const float factor = file == "weights/1.npy" ? 16 : file == "inputs/0.npy" ? inputFactor : 1;
                for (float& number : numbers)
                    number *= factor;
            });
        };
        const Answer right = answerWith(1);
        QCOMPARE_GT(distanceBetween(right.tensors[0], answerWith(1 + 0x1p-23F).tensors[0]), right.tensors[0].norm / 10);
        QVERIFY(whyUnusable(right).has_value());
    }

    /// A library's plain sums round all the zeros from a ReLU the same way, and that error then flips some maximum.
    void modelsWithLongStatisticsMatchTheReference()
    {
        const char* convolution = R"({"filters": 16, "kernel_size": 3, "activation": "relu"})";
        const ModelPointer model = parseKerasModel(testing::KerasConfig({nullptr, 72, 72, 1})
                                                       .add("Conv2D", "a", convolution, {"x"})
                                                       .add("BatchNormalization", "first", "{}", {"a"})
                                                       .add("Conv2D", "b", convolution, {"first"})
                                                       .add("BatchNormalization", "second", "{}", {"b"})
                                                       .add("MaxPooling2D", "pool", "{}", {"second"})
                                                       .text({"pool"}),
                                                   "net.json");
        conformance::ConformanceRun trial;
        trial.models = {model};
        const Workers workers = discoverWorkers(QFileInfo(testing::programPath()).path());
        for (const BackendInfo& backend : workers.backends) {
            if (backend.obstacle || !testing::runsOurExecutor(backend.name))
                continue;
            const Contender contender{.backend = backend.name, .device = backend.description.devices[0].id};
            QCOMPARE(testing::countUnexcused(
                         trial.faultsOf(testing::starterOf(backend), contender,
                                        {model->layer.name + "@1x72x72x1", model->layer.name + "@6x72x72x1"})),
                     0);
        }
    }
};

QTEST_GUILESS_MAIN(RoundingTest)
#include "rounding_test.moc"
