/// Holds real Keras and the reference to each other, on all three frameworks and in all their modes.
/// One contender alone: `keras_layers_test awkwardCasesMeanTheSameInKeras:"jax fused"`.
#include "core/run/frameworks.h"
#include "tests/keras/environment.h"
#include "tests/support/case_samples.h"
#include "tests/support/conformance.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// Where Keras on one framework disagrees with the other two. docs/keras.md lists the same.
struct KnownFault
{
    const char* framework;
    const char* layer;
    bool (*applies)(const Case&);
    const char* example;
    Status status;
};

bool hasValuesUnlikeKeys(const Case& layerCase)
{
    return layerCase.arguments.integer("value_dim") != layerCase.arguments.integer("key_dim");
}

bool leavesOutTheLastAxis(const Case& layerCase)
{
    const Index last = layerCase.arguments.integers("axis").back();
    return last != -1 && last != std::ssize(layerCase.inputs[0]) - 1;
}

bool hasUnequalStrides(const Case& layerCase)
{
    return layerCase.arguments.integers("strides").size() > 1;
}

constexpr std::array knownFaults{
    KnownFault{"jax", "MultiHeadAttention", hasValuesUnlikeKeys, "MultiHeadAttention(2, 3, 5)@1x3x4",
               Status::Unsupported},
    KnownFault{"torch", "LayerNormalization", leavesOutTheLastAxis, "LayerNormalization(1)@2x3x4", Status::Unsupported},
    KnownFault{"torch", "LayerNormalization", leavesOutTheLastAxis, "LayerNormalization(1)@2x4x4", Status::Wrong},
    KnownFault{"tensorflow", "DepthwiseConv2D", hasUnequalStrides, "DepthwiseConv2D(2, (2, 1))@1x5x4x2",
               Status::Unsupported},
};

bool isKnown(const Fault& fault)
{
    return std::ranges::any_of(knownFaults, [&](const KnownFault& known) {
        return fault.contender.backend == known.framework && fault.layerCase.layer->name == known.layer &&
               fault.status == known.status && known.applies(fault.layerCase);
    });
}

} // namespace

class KerasLayersTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workers = workersWithKeras();
        for (const Framework& framework : frameworks()) {
            const BackendInfo& backend = *m_workers.find(framework.name);
            QVERIFY2(!backend.obstacle, backend.obstacle.value_or(Obstacle()).reason.detail.c_str());
            QCOMPARE(backend.description.modes, unprobedFramework(framework.name, {}).description.modes);
        }
    }

    void awkwardCasesMeanTheSameInKeras_data() { addUsualModes(); }
    void awkwardCasesMeanTheSameInKeras() { conform(awkwardCases()); }

    void aKnownFaultIsReportedAndIsOneFrameworksAlone_data() { addUsualModes(); }
    void aKnownFaultIsReportedAndIsOneFrameworksAlone()
    {
        QFETCH(QString, backend);
        std::vector<std::string> examples;
        std::vector<std::pair<std::string, Status>> expected;
        for (const KnownFault& known : knownFaults) {
            examples.emplace_back(known.example);
            if (backend == known.framework)
                expected.insert(expected.end(), 2, {parseCase(known.example).text(), known.status});
        }
        std::vector<std::pair<std::string, Status>> found;
        for (const Fault& fault : faultsOn(std::string(cpuDevice), examples))
            found.emplace_back(fault.layerCase.text(), fault.status);
        QCOMPARE(found, expected);
    }

    void randomCasesMeanTheSameInKeras_data() { addUsualModes(); }
    void randomCasesMeanTheSameInKeras() { conform(randomCases(runsFullTests() ? 4 : 1, 2)); }

    void subsetsOfExamplesMatchTheReference_data() { addUsualModes(); }
    void subsetsOfExamplesMatchTheReference() { conform(casesWithExamples(), 1); }

    void normalShapesMatchTheReference_data() { addUsualModes(); }
    void normalShapesMatchTheReference()
    {
        if (!runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(presetCases(ShapeSize::Normal));
    }

    /// A check compares what the very call that is timed returns, and fails for a gradient that is missing or wrong.
    void everyModeComputesEveryLayerAndItsGradients_data() { addModes(false); }
    void everyModeComputesEveryLayerAndItsGradients()
    {
        const bool isSlow = QString(QTest::currentDataTag()) == "torch fused" && !runsFullTests();
        conform(isSlow ? std::vector<std::string>{"Dense(5, activation=tanh)@3x4"} : presetCases(ShapeSize::Small));
    }

private:
    static void addUsualModes() { addModes(true); }

    static void addModes(bool isUsualOnly)
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        for (const Framework& framework : frameworks()) {
            for (const Framework::Mode& mode :
                 std::span(framework.modes).first(isUsualOnly ? 1 : framework.modes.size()))
                QTest::addRow("%s %s", framework.name.c_str(), mode.name.c_str())
                    << framework.name.c_str() << mode.name.c_str();
        }
    }

    std::vector<Fault> faultsOn(const std::string& device, const std::vector<std::string>& cases,
                                double flopBudget = reference::defaultFlopBudget)
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        const Contender contender{
            .backend = backend.toStdString(), .device = device, .mode = mode.toStdString(), .threads = 2};
        return m_conformance.faultsOf(*m_workers.find(contender.backend), contender, cases, flopBudget);
    }

    void conform(const std::vector<std::string>& cases, double flopBudget = reference::defaultFlopBudget)
    {
        QFETCH(QString, backend);
        for (const Device& device : m_workers.find(backend.toStdString())->description.devices)
            QCOMPARE(countUnexcused(faultsOn(device.id, cases, flopBudget), isKnown), 0);
    }

    Workers m_workers;
    Conformance m_conformance;
};

int main(int count, char** arguments)
{
    return runWithKeras<KerasLayersTest>(count, arguments);
}

#include "keras_layers_test.moc"
