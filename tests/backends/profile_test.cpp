/// The C++ workers time each step within a whole model, under the names of its layers.
#include "backends/runtime/engine/host_engine.h"
#include "backends/runtime/engine/kernel_watch.h"
#include "backends/runtime/executor/plan.h"
#include "core/check/preparation.h"
#include "core/workers/worker_process.h"
#include "tests/support/profiles.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTest>

#include <thread>

using namespace layerbench;
using namespace layerbench::testing;
using namespace std::chrono_literals;

namespace {

Case namedCase()
{
    const ModelPointer model = parseModel(namedModel, "named.json");
    return parseCase(modelCaseText(*model), {model});
}

/// Computes nothing. Its batch norm sleeps for 20 ms, and says that it has converted for 5 of them.
class PlantedEngine : public HostEngine
{
public:
    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& /*tensors*/) override
    {
        return std::make_unique<PlantedKernel>(std::holds_alternative<ops::BatchNorm>(op));
    }

private:
    struct PlantedKernel : Kernel
    {
        explicit PlantedKernel(bool slow) : isSlow(slow) {}
        void forward() override
        {
            if (!isSlow)
                return;
            std::this_thread::sleep_for(20ms);
            if (KernelWatch::current)
                *KernelWatch::current = {.converting = 5ms, .ranReference = true};
        }
        void backward() override {}
        KernelName implementation() const override { return {"planted"}; }

        bool isSlow;
    };
};

std::unique_ptr<WorkerProcess> startedAs(const QString& backend, const char* mode)
{
    auto worker = std::make_unique<WorkerProcess>(workerPath(backend));
    worker->ask(HelloRequest{.contender = Contender{.backend = backend.toStdString(), .mode = mode}});
    return worker;
}

Profile profileOn(const QString& backend, const char* mode, const Case& layerCase, Pass pass = Pass::Forward)
{
    const std::unique_ptr<WorkerProcess> worker = startedAs(backend, mode);
    worker->ask(prepareRequestFor(layerCase, pass));
    return worker->ask(ProfileRequest{3});
}

void addBuilt(const QStringList& backends)
{
    QTest::addColumn<QString>("backend");
    for (const QString& backend : backends) {
        if (QFileInfo::exists(workerPath(backend)))
            QTest::newRow(qPrintable(backend)) << backend;
    }
}

} // namespace

class ProfileTest : public QObject
{
    Q_OBJECT

private slots:
    void aSlowKernelShowsInItsOwnRowApartFromItsConversions()
    {
        PlantedEngine engine;
        Plan plan(engine, lower(namedCase()), Pass::Forward, Mode::Graph);
        plan.build();
        const Profile profile = profileOf(engine, std::vector{plan.piecewise()}, 3, nullptr);
        const ProfileNode slowest = slowestIn(profile);
        QCOMPARE(slowest.name, "norm");
        QCOMPARE_GE(slowest.nanoseconds, 14e6);
        QCOMPARE(slowest.kernel, "planted");
        QCOMPARE(std::ranges::count(profile.nodes, true, &ProfileNode::isReference), 1);
        QVERIFY(slowest.isReference);
        QCOMPARE(namesIn(profile, NodeKind::Conversion), QStringList{"norm"});
        QCOMPARE(std::ranges::find(profile.nodes, NodeKind::Conversion, &ProfileNode::kind)->nanoseconds, 5e6);
    }

    void everyLayerIsInARowAndFusedOnesAreListed_data() { addBuilt({"onednn", "eigen", "onnxruntime"}); }
    void everyLayerIsInARowAndFusedOnesAreListed()
    {
        QFETCH(QString, backend);
        const Profile profile = profileOn(backend, "fused", namedCase());
        QCOMPARE(namesIn(profile), QStringList({"gate", "head", "margin", "norm", "pool", "stem"}));
        QCOMPARE(partsOf(profile, "stem"), QStringList({"gate", "margin", "norm", "stem"}));
        QCOMPARE(std::ranges::count(profile.nodes, NodeKind::Overhead, &ProfileNode::kind), 1);
    }

    void aProfileLeavesTheAnswerAsItWas_data() { addBuilt({"onednn", "eigen", "onnxruntime"}); }
    void aProfileLeavesTheAnswerAsItWas()
    {
        QFETCH(QString, backend);
        const std::unique_ptr<WorkerProcess> worker = startedAs(backend, "fused");
        QVERIFY(worker->ask(HelloRequest{}).canProfile);
        worker->ask(prepareRequestFor(namedCase(), Pass::Forward));
        const std::vector<double> before = worker->ask(CheckRequest{}).tensors.at(0).values;
        worker->ask(ProfileRequest{3});
        QCOMPARE(worker->ask(CheckRequest{}).tensors.at(0).values, before);
    }

    void trainingHasRowsForTheLossTheGradientsAndTheOptimizer_data() { addBuilt({"onednn", "eigen"}); }
    void trainingHasRowsForTheLossTheGradientsAndTheOptimizer()
    {
        QFETCH(QString, backend);
        const Profile profile = profileOn(backend, "graph", namedCase(), Pass::Train);
        QVERIFY(opsOf(profile, "head").contains("linear"));
        QVERIFY(opsOf(profile, "head").contains("backward of linear"));
        QVERIFY(opsOf(profile, "loss").contains("subtract"));
        QCOMPARE(opsOf(profile, "optimizer"), QStringList{"optimizer update"});
    }

    void oneDnnsReordersAreConversionsUnlessTheyAreTheOp()
    {
        if (!QFileInfo::exists(workerPath("onednn")))
            QSKIP("The oneDNN backend was not built.");
        // In eager mode, each call brings the weights into the kernel's layout.
        QCOMPARE(namesIn(profileOn("onednn", "eager", parseCase("Conv2D(64, 3)@1x8x8x64")), NodeKind::Conversion),
                 QStringList{"Conv2D"});
        const Profile moved = profileOn("onednn", "eager", parseCase("Permute((2, 1))@2x8x16"));
        QCOMPARE(namesIn(moved), QStringList{"Permute"});
        QCOMPARE(namesIn(moved, NodeKind::Conversion), QStringList());
    }
};

QTEST_GUILESS_MAIN(ProfileTest)
#include "profile_test.moc"
