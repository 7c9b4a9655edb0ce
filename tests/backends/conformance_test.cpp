/// Holds every backend that is available, on each of its devices and in each of its modes, to the reference.
/// One backend alone: `conformance_test awkwardCasesMatchTheReference:eigen-graph`.
#include "core/planning/selection/suites.h"
#include "core/report/data/labels.h"
#include "tests/support/conformance.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTest>

#include <set>

using namespace layerbench;

class ConformanceTest : public QObject
{
    Q_OBJECT

private slots:
    /// Workers then find rubbish in new memory, where they would mostly find zeros.
    void initTestCase() { qputenv("MALLOC_PERTURB_", "128"); }

    void awkwardCasesCoverEveryOp()
    {
        std::set<std::size_t> covered;
        for (const auto& cases : {conformance::awkwardCases(), conformance::quantizedCases()}) {
            for (const std::string& text : cases) {
                for (const Node& node : lower(parseCase(text)).nodes)
                    covered.insert(node.op.index());
            }
        }
        QCOMPARE(covered.size(), std::variant_size_v<Op>);
    }

    void awkwardCasesMatchTheReference_data() { addBackends(); }
    void awkwardCasesMatchTheReference() { conform(conformance::awkwardCases(), {1, 2}); }

    void randomCasesMatchTheReference_data() { addBackends(); }
    void randomCasesMatchTheReference()
    {
        conform(conformance::randomCases(testing::runsFullTests() ? 30 : 6, 1), {3});
    }

    void stridedPointwiseKernelsOnFewChannelsMatchTheReference_data() { addBackends(); }

    /// oneDNN's threads overwrite each other's memory here, unless the channels are laid out in blocks.
    void stridedPointwiseKernelsOnFewChannelsMatchTheReference()
    {
        conform({"Conv2D(8, 1, 2)@1x32x32x7", "Conv2D(16, 1, 2)@1x32x32x15", "Conv1D(16, 1, 2)@3x512x4",
                 "Conv1DTranspose(7, 1, 2, same)@1x256x8", "Conv1D(1, 1, 2)@1x512x1"},
                {2, 3});
    }

    void subsetsOfExamplesMatchTheReference_data() { addBackends(); }
    void subsetsOfExamplesMatchTheReference() { conform(conformance::casesWithExamples(), {2}, 1); }

    void normalShapesMatchTheReference_data() { addBackends(); }
    void normalShapesMatchTheReference()
    {
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(conformance::presetCases(ShapeSize::Normal), {2});
    }

    void theKerasSuitesMatchTheReference_data() { addBackends(true); }
    void theKerasSuitesMatchTheReference()
    {
        std::vector<std::string> cases;
        for (const char* suite : {"tf-keras", "keras"}) {
            for (const Case& each : loadSuite(suite).cases)
                cases.push_back(each.text());
            if (!testing::runsFullTests())
                break;
        }
        conform(cases, {2});
    }

    void otherDataTypesMatchTheReference_data() { addBackends(); }
    void otherDataTypesMatchTheReference()
    {
        QFETCH(QString, backend);
        const std::span types(m_workers.find(backend.toStdString())->description.dataTypes);
        if (types.size() == 1)
            QSKIP("It has only f32 on this machine.");
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        for (const std::string& type : types.subspan(1))
            conform(conformance::awkwardCases(), {2}, reference::defaultFlopBudget, type);
    }

    void oneDnnPlansForHalfTypesMatchTheReference_data()
    {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("type");
        QTest::newRow("graph-bf16") << "graph" << "bf16";
        QTest::newRow("fused-f16") << "fused" << "f16";
        QTest::newRow("eager-bf16") << "eager" << "bf16";
    }

    /// On oneDNN's portable kernels, so that it runs on a processor without these types too.
    void oneDnnPlansForHalfTypesMatchTheReference()
    {
        QFETCH(QString, mode);
        QFETCH(QString, type);
        if (m_workers.find("onednn")->obstacle)
            QSKIP("The oneDNN worker was not built.");
        const BackendInfo worker = probed(
            {.name = "onednn",
             .program = "env",
             .arguments = {"ONEDNN_MAX_CPU_ISA=AVX2", "LD_PRELOAD=" + testing::helperPath("portable_half_types.so"),
                           testing::workerPath("onednn")}},
            std::chrono::minutes(1), {});
        if (worker.description.dataTypes.size() < 3)
            QSKIP("This build of oneDNN cannot be told that the processor has half types.");
        const Contender contender{
            .backend = "onednn", .mode = mode.toStdString(), .dataType = type.toStdString(), .threads = 2};
        conformance::ConformanceRun trial;
        QCOMPARE(
            testing::countUnexcused(trial.faultsOf(testing::starterOf(worker), contender, conformance::awkwardCases())),
            0);
        std::array<int, 2> widened{};
        for (const auto& [name, count] : trial.implementations)
            widened.at(name.find("widened to f32") != std::string::npos ? 1 : 0) += count;
        qInfo("%d in the half type, %d widened", widened[0], widened[1]);
        QCOMPARE_GT(widened[0], 2 * widened[1]);
    }

    void largeShapesMatchTheReference_data() { addBackends(true); }
    void largeShapesMatchTheReference()
    {
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(conformance::presetCases(ShapeSize::Large), {2});
    }

private:
    void addBackends(bool isUsualModeOnly = false) const
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("mode");
        for (const QString& backend : testing::backendNames()) {
            const std::span modes(m_workers.find(backend.toStdString())->description.modes);
            for (const std::string& mode : modes.first(isUsualModeOnly ? 1 : modes.size()))
                QTest::addRow("%s-%s", qPrintable(backend), mode.c_str()) << backend << mode.c_str();
        }
    }

    void conform(const std::vector<std::string>& cases, const std::vector<int>& threadCounts,
                 double flopBudget = reference::defaultFlopBudget, const std::string& dataType = "f32")
    {
        QFETCH(QString, backend);
        QFETCH(QString, mode);
        const BackendInfo& worker = *m_workers.find(backend.toStdString());
        if (worker.obstacle && !isFault(worker.obstacle->status))
            QSKIP(reasonText(worker.obstacle->reason).c_str());
        QVERIFY2(!worker.obstacle, reasonText(worker.obstacle.value_or(Obstacle()).reason).c_str());

        int faults = 0;
        for (const Device& device : worker.description.devices) {
            for (const int threads : threadCounts) {
                const Contender contender{.backend = worker.name,
                                          .device = device.id,
                                          .mode = mode.toStdString(),
                                          .dataType = dataType,
                                          .threads = threads};
                faults += testing::countUnexcused(
                    m_conformance.faultsOf(testing::starterOf(worker), contender, cases, flopBudget));
            }
        }
        QCOMPARE(faults, 0);
    }

    Workers m_workers = discoverWorkers(QFileInfo(testing::programPath()).path());
    conformance::ConformanceRun m_conformance;
};

QTEST_GUILESS_MAIN(ConformanceTest)
#include "conformance_test.moc"
