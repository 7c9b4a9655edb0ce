/// Whole models and training steps on the C++ backends, against the reference.
#include "core/catalog/keras/keras_model.h"
#include "core/check/preparation.h"
#include "core/text/strings.h"
#include "tests/support/conformance.h"
#include "tests/support/keras_configs.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTest>

#include <numeric>

using namespace layerbench;

class TrainingTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { m_conformance.models = {m_tangled}; }

    void everyLayerWithWeightsTrainsAsTheReferenceDoes_data() { addContenders(); }
    void everyLayerWithWeightsTrainsAsTheReferenceDoes() { conform(conformance::trainedCases()); }

    void modelsMatchTheReference_data() { addContenders(); }
    void modelsMatchTheReference()
    {
        const std::string tangled = m_tangled->layer.name + "@3x6x6x4,3x5";
        std::vector<std::string> cases{tangled, tangled + " with Adam", tangled + " with SGD", "MobileNetV2@2x64x64x3",
                                       "BertEncoderBlock@2x4x768"};
        if (testing::runsFullTests())
            cases.insert(cases.end(), {"MobileNet@2x64x64x3 with NonFusedAdam", "ResNet50@2x64x64x3"});
        conform(cases);
    }

    void frozenLayersPassOnOnlyTheirInputsGradient_data() { addContenders(); }
    void frozenLayersPassOnOnlyTheirInputsGradient()
    {
        conform(conformance::frozenCases());
        const std::string name = addModel(testing::partlyFrozenModel());
        conform({name + "@3x6x6x4", name + "@3x6x6x4 with Adam"});
    }

    void dropoutAndNoiseTrainAsTheReferenceDoes_data() { addContenders(); }
    void dropoutAndNoiseTrainAsTheReferenceDoes()
    {
        conform(conformance::innerDropoutCases());
        const std::string name = addModel(testing::noisyModel());
        conform({name + "@3x5x6", name + "@3x5x6 with Adam"});
        // So small a budget has the reference compute two of the examples, with their draws among the whole batch's.
        conform({name + "@41x5x6", "TimeDistributed(LSTM(3, dropout=0.5))@7x3x4x5"}, 1);
    }

    /// Only the first sum may overwrite its operand: the second's is the convolution's input, the third's is read
    /// again.
    void residualSumsInSlicesMatchTheReference_data() { addContenders(); }
    void residualSumsInSlicesMatchTheReference()
    {
        const char* convolution = R"({"filters": 4, "kernel_size": 3, "padding": "same"})";
        const std::string text = testing::KerasConfig({nullptr, 192, 192, 4})
                                     .add("Conv2D", "a", convolution, {"x"})
                                     .add("Conv2D", "b", convolution, {"a"})
                                     .add("Conv2D", "c", convolution, {"b"})
                                     .add("Add", "first", "{}", {"a", "c"})
                                     .add("ReLU", "relu", "{}", {"first"})
                                     .add("Conv2D", "d", convolution, {"relu"})
                                     .add("Add", "second", "{}", {"d", "relu"})
                                     .add("Conv2D", "e", convolution, {"second"})
                                     .add("Conv2D", "f", convolution, {"e"})
                                     .add("Add", "third", "{}", {"f", "second"})
                                     .add("Multiply", "product", "{}", {"third", "second"})
                                     .text({"product", "e"});
        const std::string name = addModel(text);
        conform({name + "@4x192x192x4"});

        QFETCH(QString, backend);
        const conformance::Conversation ask = testing::starterOf(*m_workers.find(backend.toStdString()))();
        ask(HelloRequest{contender()});
        const Case sliced = parseCase(name + "@4x192x192x4", m_conformance.models);
        const std::string implementation =
            std::get<Prepared>(ask(prepareRequestFor(sliced, Pass::Forward))).implementation.text;
        QCOMPARE(implementation.ends_with("(in 2 slices)"), contender().mode == "fused");
    }

    /// Its gradient is zero but for rounding, which Adam turns into whole steps.
    void aBiasBeforeABatchNormMayTakeAnyStep_data() { addContenders(); }
    void aBiasBeforeABatchNormMayTakeAnyStep()
    {
        const std::string text = testing::KerasConfig({nullptr, 9})
                                     .add("Dense", "a", R"({"units": 32})", {"x"})
                                     .add("BatchNormalization", "norm", "{}", {"a"})
                                     .add("Dense", "b", R"({"units": 2})", {"norm"})
                                     .text({"b"});
        const std::string name = addModel(text);
        conform({name + "@2x9 with Adam", name + "@500x9 with Adam"});
    }

    void theLossFallsOverFiftyStepsAndBothAdamsAgree_data() { addContenders(); }
    void theLossFallsOverFiftyStepsAndBothAdamsAgree()
    {
        QFETCH(QString, backend);
        const conformance::Conversation ask = testing::starterOf(*m_workers.find(backend.toStdString()))();
        ask(HelloRequest{contender()});
        std::map<std::string, double> last;
        for (const std::string& optimizer : optimizerNames.all()) {
            const Case trained = parseCase(m_tangled->layer.name + "@8x6x6x4,8x5 with " + optimizer, {m_tangled});
            ask(prepareRequestFor(trained, Pass::Train));
            const auto lossOf = [](const Answer& answer) {
                const auto meanOf = [](const TensorSketch& terms) {
                    return std::reduce(terms.values.begin(), terms.values.end()) / static_cast<double>(terms.size);
                };
                return 2 * meanOf(answer.tensors[0]) + meanOf(answer.tensors[1]);
            };
            const auto lossAt = [&](Index step) {
                return lossOf(std::get<Answer>(ask(CheckRequest{{.steps = step}})));
            };
            last[optimizer] = lossAt(50);
            QCOMPARE_LT(last[optimizer], lossAt(25));
            QCOMPARE_LT(lossAt(25), lossAt(1));
            QCOMPARE_LT(std::abs(last[optimizer] /
                                     lossOf(conformance::referenceAnswer(trained, {.pass = Pass::Train, .steps = 50})) -
                                 1),
                        1e-3);
        }
        QCOMPARE_LT(std::abs(last["Adam"] / last["NonFusedAdam"] - 1), 1e-4);
    }

    /// The slack that rounding gets must leave no room for a real fault.
    void aModelsCheckFindsAWrongGradientOrStep()
    {
        const auto answerOf = [&](const char* optimizer) {
            return conformance::referenceAnswer(
                parseCase(m_tangled->layer.name + "@3x6x6x4,3x5 with " + optimizer, {m_tangled}), {Pass::Train});
        };
        const Answer right = answerOf("Adam");
        QCOMPARE_GT(deviationFrom(right, answerOf("SGD")).error, 0.5);
        for (const TensorSketch& tensor : right.tensors)
            QVERIFY2(tensor.norm < 0.01 || tensor.slack < 0.01 * tensor.norm,
                     (tensor.name + ' ' + numberText(tensor.slack / tensor.norm)).c_str());
    }

private:
    void addContenders() const
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        for (const BackendInfo& backend : m_workers.backends) {
            if (backend.obstacle || !testing::runsOurExecutor(backend.name))
                continue;
            for (const std::string& mode : backend.description.modes)
                QTest::addRow("%s-%s", backend.name.c_str(), mode.c_str()) << backend.name.c_str() << mode.c_str();
        }
    }

    Contender contender() const
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        return {.backend = backend.toStdString(),
                .device = m_workers.find(backend.toStdString())->description.devices[0].id,
                .mode = mode.toStdString(),
                .threads = 2};
    }

    std::string addModel(const std::string& text)
    {
        return m_conformance.models.emplace_back(parseKerasModel(text, "net.json"))->layer.name;
    }

    void conform(const std::vector<std::string>& cases, double flopBudget = reference::defaultFlopBudget)
    {
        const Contender chosen = contender();
        QCOMPARE(testing::countUnexcused(m_conformance.faultsOf(testing::starterOf(*m_workers.find(chosen.backend)),
                                                                chosen, cases, flopBudget)),
                 0);
    }

    ModelPointer m_tangled = parseKerasModel(testing::tangledModel(), "net.json");
    Workers m_workers = discoverWorkers(QFileInfo(testing::programPath()).path());
    conformance::ConformanceRun m_conformance;
};

QTEST_GUILESS_MAIN(TrainingTest)
#include "training_test.moc"
