/// The CUDA engine on a simulated GPU: our own kernels run on the CPU, and the libraries' descriptors are real.
#include "backends/cuda/device/context.h"
#include "core/catalog/keras/keras_model.h"
#include "core/planning/selection/suites.h"
#include "core/text/strings.h"
#include "tests/backends/cuda_on_simulated_gpu.h"
#include "tests/backends/simulated_gpu/device.h"
#include "tests/support/conformance.h"
#include "tests/support/keras_configs.h"
#include "tests/support/programs.h"
#include "tests/support/variables.h"

#include <QRegularExpression>
#include <QTest>

using namespace layerbench;
using namespace layerbench::conformance;
using testing::newService;
using testing::onGpu;
using testing::openService;

namespace {

/// Makes the kernel of each op, on tensors that hold nothing. Throws Failure, also for a call that was worked around.
void describeOps(Engine& engine, const Graph& graph, bool training)
{
    for (const Node& node : graph.nodes) {
        std::vector<std::unique_ptr<Tensor>> owned;
        const auto allocate = [&](TensorId id, bool exists) {
            return exists ? owned.emplace_back(engine.allocate(graph.tensors[id])).get() : nullptr;
        };
        const bool trains = training && graph.hasBackwardPass() && graph.tensors[node.output].differentiable;
        KernelTensors tensors{.output = allocate(node.output, true), .outputGradient = allocate(node.output, trains)};
        for (const TensorId input : node.inputs) {
            tensors.inputs.push_back(allocate(input, true));
            tensors.inputGradients.push_back(allocate(input, trains && graph.tensors[input].differentiable));
        }
        if (std::holds_alternative<ops::Reshape>(node.op))
            continue;
        if (const std::optional<Reason> warning = engine.createKernel(node.op, tensors)->warning())
            throw Failure(Status::Failed, *warning);
    }
}

} // namespace

class CudaSimulatedTest : public QObject
{
    Q_OBJECT

private slots:
    void everyOpMatchesTheReference_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QByteArray>("behaviour");
        for (const char* row : {"graph f32 usual", "fused f32 usual", "eager f32 fussy", "fused f16 usual",
                                "graph bf16 usual", "fused bf16 fussy", "graph tf32 usual"}) {
            const QStringList words = QString(row).split(u' ');
            QTest::newRow(row) << words[0] << words[1] << words[2].toUtf8();
        }
    }

    /// This covers the layouts of weights, the order of gates, and uneven padding.
    void everyOpMatchesTheReference()
    {
        QFETCH(QString, mode);
        QFETCH(QString, type);
        QFETCH(QByteArray, behaviour);
        const auto variable = testing::withVariable("SIMULATED_GPU", behaviour);
        std::vector<std::string> cases = awkwardCases();
        std::ranges::copy(casesForGpus(), std::back_inserter(cases));
        std::ranges::copy(frozenCases(), std::back_inserter(cases));
        if (behaviour != "fussy") // int4 has no other way than cuDNN's
            std::ranges::copy(quantizedCases(), std::back_inserter(cases));
        if (type == "f32")
            std::ranges::copy(randomCases(testing::runsFullTests() ? 15 : 3, 1), std::back_inserter(cases));
        if (type == "f32") {
            std::ranges::copy(trainedCases(), std::back_inserter(cases));
            std::ranges::copy(innerDropoutCases(), std::back_inserter(cases));
            m_conformance.models.clear();
            for (const auto& [text, shapes] :
                 {std::pair(testing::tangledModel(), "@3x6x6x4,3x5"),
                  std::pair(testing::partlyFrozenModel(), "@3x6x6x4"), std::pair(testing::noisyModel(), "@3x5x6")}) {
                const std::string name =
                    m_conformance.models.emplace_back(parseKerasModel(text, "net.json"))->layer.name;
                cases.insert(cases.end(), {name + shapes, name + shapes + " with Adam"});
            }
        }
        m_conformance.warnings.clear();
        QCOMPARE(testing::countUnexcused(
                     m_conformance.faultsOf([] { return conversationWith(newService()); }, onGpu(mode, type), cases)),
                 0);
        QCOMPARE(simulated::counts().liveBytes, 0U);
        for (const auto& [error, pass] : m_conformance.warnings)
            QVERIFY2(behaviour == "fussy", Message("%1: %2").arg(pass, error).c_str());
    }

    /// Only a GPU can test warps and blocks, so the self-test's first part must take each kernel with each of them.
    void theCasesForGpusReachEveryKindOfTeam()
    {
        simulated::counts().lineInstances.clear();
        QVERIFY(m_conformance.faultsOf([] { return conversationWith(newService()); }, onGpu(), casesForGpus()).empty());
        const std::set<std::string>& reached = simulated::counts().lineInstances;
        // Kernels, times their widths, times their teams.
        constexpr std::size_t alongRows = std::size_t{7} * 2 * 3;
        constexpr std::size_t alongGroups = std::size_t{2} * 1 * 3;
        constexpr std::size_t downColumns = std::size_t{2} * 2 * 2;
        QVERIFY2(reached.size() == alongRows + alongGroups + downColumns,
                 joined(std::vector(reached.begin(), reached.end()), "\n").c_str());
    }

    void anErrorThatIsWorkedAroundIsAWarning()
    {
        const auto variable = testing::withVariable("SIMULATED_GPU", "fussy");
        const auto service = openService();
        const Reason warning = service->handle(conformance::requestFor("MaxPooling2D@1x4x4x4")).warning.value();
        QCOMPARE(warning.code, std::string(reasons::workaround));
        QVERIFY2(warning.detail.find("cudnnPoolingForward") != std::string::npos, warning.detail.c_str());
        QVERIFY(!service->handle(conformance::requestFor("Softmax@2x5")).warning);
    }

    void aWorkspaceIsSharedAndEndsWithItsKernels()
    {
        const auto variable = testing::withVariable("SIMULATED_GPU", "idle");
        cuda::Context context({onGpu()});
        const std::size_t before = simulated::counts().liveBytes;
        std::shared_ptr small = context.workspaceOf(1000);
        std::shared_ptr large = context.workspaceOf(4096);
        QCOMPARE(small, large);
        QCOMPARE(simulated::counts().liveBytes, before + 4096);
        small = large = nullptr;
        QCOMPARE(simulated::counts().liveBytes, before);
    }

    void cudnnAgreesWithTheShapesOfEveryCatalogueCase()
    {
        const auto variable = testing::withVariable("SIMULATED_GPU", "idle");
        std::vector<std::string> cases;
        for (const ShapeSize size : {ShapeSize::Small, ShapeSize::Normal, ShapeSize::Large})
            std::ranges::copy(presetCases(size), std::back_inserter(cases));
        for (const char* suite : {"keras", "tf-keras", "burn", "tfp"})
            std::ranges::transform(loadSuite(suite).cases, std::back_inserter(cases), &Case::text);
        const int before = simulated::counts().comparedShapes;
        for (const char* type : {"f32", "bf16", "f16"}) {
            const std::unique_ptr<Engine> engine = cuda::openEngine({onGpu("graph", type)});
            for (const std::string& text : cases) {
                try {
                    for (const bool training : {false, true})
                        describeOps(*engine, lower(parseCase(text)), training);
                } catch (const Failure& failure) {
                    QFAIL((text + ": " + failure.what()).c_str());
                }
            }
        }
        qInfo("%zu cases, %d shapes", cases.size(), simulated::counts().comparedShapes - before);
        QCOMPARE_GT(simulated::counts().comparedShapes - before, std::ssize(cases));
    }

    void eachLayerRunsOnItsLibrary_data()
    {
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* text, const char* expected) { QTest::newRow(text) << expected; };
        add("Dense(8, relu)@4x8", "cublasLtMatmul+bias+relu");
        add("Conv2D(8, 3, activation=relu)@1x5x5x4", "cudnnConvolutionBiasActivationForward");
        add("Conv2DTranspose(8, 3)@1x5x5x4", "cudnnConvolutionBackwardData");
        add("MaxPooling2D@1x4x4x4", "cudnnPoolingForward");
        add("MaxPooling2D(3, 2, same)@1x4x4x4", "own kernel: pooling");
        add("BatchNormalization@2x3x4", "cudnnBatchNormalizationForwardInference");
        add("LayerNormalization@2x16", "cuDNN layer norm");
        add("Softmax@2x5", "cudnnSoftmaxForward");
        add("GRU(4)@2x3x4", "cudnnRNNForward");
        add("Unary(linear)@2x4", "cudaMemcpyAsync");
        add("GRU(4, reset_after=False)@2x3x4", "composed: cublasLtMatmul");
        add("ComposedGelu@2x4", "own kernel: map");
    }

    void eachLayerRunsOnItsLibrary()
    {
        QFETCH(QString, expected);
        const auto [name, origin, quantizedMath] =
            openService("fused")->handle(conformance::requestFor(QTest::currentDataTag())).implementation;
        QVERIFY2(name.starts_with(expected.toStdString()), name.c_str());
        // A call that kernels of ours assist is no longer the library's alone.
        const bool namesOurs =
            QString::fromStdString(name).contains(QRegularExpression("composed|own kernel|with our"));
        QCOMPARE(origin != Origin::Library, namesOurs);
        if (name.starts_with("own kernel") && name.find(" + ") == std::string::npos)
            QCOMPARE(origin, Origin::Own);
    }

    void modesDifferInTheirLaunches()
    {
        const auto launchesOf = [](const QString& mode) {
            const auto service = openService(mode);
            service->handle(conformance::requestFor("ComposedGelu@4x8"));
            const simulated::Counts before = simulated::counts();
            service->handle(MeasureRequest{});
            return std::pair(simulated::counts().launches - before.launches,
                             simulated::counts().replays - before.replays);
        };
        QCOMPARE(launchesOf("eager"), std::pair(5, 0));
        QCOMPARE(launchesOf("graph"), std::pair(0, 1));
        const auto service = openService("fused");
        const int before = simulated::counts().launches - simulated::counts().copies;
        service->handle(conformance::requestFor("ComposedGelu@4x8"));
        // Once to warm up, and once into the graph.
        QCOMPARE(simulated::counts().launches - simulated::counts().copies - before, 2);
    }

    void aTimedCallAllocatesAndCopiesNothingExceptInTransfers()
    {
        const auto variable = testing::withVariable("SIMULATED_GPU", "idle");
        const auto service = openService("eager");
        for (const std::string& text : awkwardCases()) {
            service->handle(conformance::requestFor(text, lower(parseCase(text)).hasBackwardPass() ? Pass::Backward
                                                                                                   : Pass::Forward));
            const simulated::Counts before = simulated::counts();
            service->handle(MeasureRequest{});
            QCOMPARE(simulated::counts().allocations, before.allocations);
            QCOMPARE(simulated::counts().copies - before.copies,
                     text.starts_with("ToData") || text.starts_with("FromData") ? 2 : 0);
        }
    }

    void coldSamplesReadThroughTheCacheFirst()
    {
        const auto service = openService(HelloRequest{.contender = onGpu(), .evictionBytes = 1});
        service->handle(conformance::requestFor("ReLU@8"));
        const int before = simulated::counts().launches;
        QCOMPARE(service->handle(MeasureRequest{.samples = 3}).deviceSamples.size(), 3U);
        QCOMPARE_GE(simulated::counts().launches - before, 3);
    }

private:
    ConformanceRun m_conformance;
};

QTEST_GUILESS_MAIN(CudaSimulatedTest)
#include "cuda_simulated_test.moc"
