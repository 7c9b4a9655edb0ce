/// Holds every backend that is available, on each of its devices and in each of its modes, to the reference.
/// One backend alone: `conformance_test awkwardCasesMatchTheReference:eigen-graph`.
#include "core/report/labels.h"
#include "core/run/suites.h"
#include "tests/support/case_samples.h"
#include "tests/support/conformance.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTest>

#include <set>

using namespace layerbench;

namespace {

/// The CUDA worker has these ops only. No other backend may call anything unsupported.
bool isExcused(const testing::Fault& fault)
{
    const auto isMissing = [](const Node& node) {
        if (const auto* product = std::get_if<ops::MatMul>(&node.op))
            return product->transposesLeft || product->transposesRight;
        return !std::holds_alternative<ops::Linear>(node.op) && !std::holds_alternative<ops::Unary>(node.op) &&
               !std::holds_alternative<ops::Reshape>(node.op);
    };
    return fault.status == Status::Unsupported && fault.contender.backend == "cuda" &&
           std::ranges::any_of(lower(fault.layerCase).nodes, isMissing);
}

} // namespace

class ConformanceTest : public QObject
{
    Q_OBJECT

private slots:
    void awkwardCasesCoverEveryOp()
    {
        std::set<std::size_t> covered;
        for (const std::string& text : testing::awkwardCases()) {
            for (const Node& node : lower(parseCase(text)).nodes)
                covered.insert(node.op.index());
        }
        QCOMPARE(covered.size(), std::variant_size_v<Op>);
    }

    void awkwardCasesMatchTheReference_data() { addBackends(); }
    void awkwardCasesMatchTheReference() { conform(testing::awkwardCases(), {1, 2}); }

    void randomCasesMatchTheReference_data() { addBackends(); }
    void randomCasesMatchTheReference() { conform(testing::randomCases(testing::runsFullTests() ? 30 : 6, 1), {3}); }

    void subsetsOfExamplesMatchTheReference_data() { addBackends(); }
    void subsetsOfExamplesMatchTheReference() { conform(testing::casesWithExamples(), {2}, 1); }

    void normalShapesMatchTheReference_data() { addBackends(); }
    void normalShapesMatchTheReference() { conform(testing::presetCases(ShapeSize::Normal), {2}); }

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

    void largeShapesMatchTheReference_data() { addBackends(true); }
    void largeShapesMatchTheReference()
    {
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(testing::presetCases(ShapeSize::Large), {2});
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
                 double flopBudget = reference::defaultFlopBudget)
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
                const Contender contender{
                    .backend = worker.name, .device = device.id, .mode = mode.toStdString(), .threads = threads};
                faults +=
                    testing::countUnexcused(m_conformance.faultsOf(worker, contender, cases, flopBudget), isExcused);
            }
        }
        QCOMPARE(faults, 0);
    }

    Workers m_workers = discoverWorkers(QFileInfo(testing::programPath()).path());
    testing::Conformance m_conformance;
};

QTEST_GUILESS_MAIN(ConformanceTest)
#include "conformance_test.moc"
