/// Holds every backend that is available, on each of its devices, to the reference.
/// One backend alone: `conformance_test awkwardCasesMatchTheReference:eigen`.
#include "backends/reference/reference_service.h"
#include "core/catalog/catalog.h"
#include "core/run/checking.h"
#include "core/run/worker_process.h"
#include "tests/support/case_samples.h"
#include "tests/support/programs.h"

#include <QFile>
#include <QTest>

#include <set>

using namespace layerbench;

namespace {

/// The CUDA worker has these ops only. No other backend may call anything unsupported.
bool mayBeUnsupported(const QString& backend, const Case& layerCase)
{
    const auto isMissing = [](const Node& node) {
        return !std::holds_alternative<ops::Linear>(node.op) && !std::holds_alternative<ops::MatMul>(node.op) &&
               !std::holds_alternative<ops::Unary>(node.op);
    };
    return backend == "cuda" && std::ranges::any_of(lower(layerCase).nodes, isMissing);
}

std::vector<std::string> presetCases(ShapeSize size)
{
    std::vector<std::string> cases;
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers)
            cases.push_back(layer.preset(size).text);
    }
    return cases;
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
    void randomCasesMatchTheReference()
    {
        conform(testing::randomCases(testing::runsFullTests() ? 2600 : 260, 1), {3});
    }

    void subsetsOfExamplesMatchTheReference_data() { addBackends(); }
    void subsetsOfExamplesMatchTheReference()
    {
        conform({"Dense(9, activation=relu)@11x7", "Conv2D(3, 2)@5x4x4x2", "LSTM(3, return_sequences=True)@6x4x2",
                 "MultiHeadAttention(2, 3)@5x4x6,5x3x6", "MatMul@9x5,5x9", "MatMul@7x3x5,7x5x2", "MatMul@1x3x5,7x5x2"},
                {2}, 1);
    }

    void normalShapesMatchTheReference_data() { addBackends(); }
    void normalShapesMatchTheReference() { conform(presetCases(ShapeSize::Normal), {2}); }

    void largeShapesMatchTheReference_data() { addBackends(); }
    void largeShapesMatchTheReference()
    {
        if (!testing::runsFullTests())
            QSKIP("Slow: it runs with --full.");
        conform(presetCases(ShapeSize::Large), {2});
    }

private:
    static void addBackends()
    {
        QTest::addColumn<QString>("backend");
        for (const QString& backend : testing::backendNames())
            QTest::newRow(qPrintable(backend)) << backend;
    }

    void conform(const std::vector<std::string>& cases, const std::vector<int>& threadCounts,
                 double flopBudget = reference::defaultFlopBudget)
    {
        QFETCH(QString, backend);
        if (!QFile::exists(testing::workerPath(backend)))
            QSKIP("This backend was not built.");
        const Description description = WorkerProcess(testing::workerPath(backend)).ask(HelloRequest{});
        if (description.unavailable)
            QSKIP(reasonSentence(description.unavailable->code).value_or(description.unavailable->code).c_str());

        QStringList faults;
        for (const Device& device : description.devices) {
            for (const int threads : threadCounts)
                faults += faultsOf({.backend = backend.toStdString(), .device = device.id, .threads = threads}, cases,
                                   flopBudget);
        }
        for (const QString& fault : faults)
            qWarning("%s", qPrintable(fault));
        QCOMPARE(faults.size(), 0);
    }

    QStringList faultsOf(const Contender& contender, const std::vector<std::string>& cases, double flopBudget)
    {
        const QString backend = QString::fromStdString(contender.backend);
        QStringList faults;
        std::optional<WorkerProcess> worker;
        for (const std::string& text : cases) {
            const Case layerCase = parseCase(text);
            for (const Pass pass : {Pass::Forward, Pass::Backward}) {
                const auto addFault = [&](const std::string& cause) {
                    faults += QString::fromStdString(
                        Message("%1, %2, %3 threads: %4")
                            .arg(layerCase.text(), passNames.of(pass), contender.threads, cause));
                };
                try {
                    if (!worker)
                        worker.emplace(testing::workerPath(backend)).ask(HelloRequest{contender});
                    if (const auto fault = faultOf(*worker, layerCase, pass, flopBudget))
                        addFault(*fault);
                } catch (const WorkerLost& lost) {
                    addFault(lost.what() + ('\n' + lost.end().standardError));
                    worker.reset();
                } catch (const Failure& failure) {
                    if (failure.status() != Status::Unsupported || !mayBeUnsupported(backend, layerCase))
                        addFault(failure.what());
                }
            }
        }
        return faults;
    }

    std::optional<std::string> faultOf(WorkerProcess& worker, const Case& layerCase, Pass pass, double flopBudget)
    {
        const auto key = std::tuple(layerCase.text(), pass, flopBudget);
        if (!m_answers.contains(key))
            m_answers[key] = reference::computeAnswer(layerCase, pass, flopBudget);
        const Answer& expected = m_answers[key];

        const Prepared prepared = worker.ask(PrepareRequest{layerCase.text(), pass});
        if (prepared.implementation.empty())
            return "The implementation has no name.";
        // Further calls come first, so that state which leaks from one call into the next is found.
        worker.ask(MeasureRequest{.samples = 2});
        if (const std::optional<Reason> wrong = judge(expected, worker.ask(CheckRequest{expected.scope})).wrong)
            return wrong->code + ": " + wrong->detail + " (" + prepared.implementation + ')';
        return std::nullopt;
    }

    std::map<std::tuple<std::string, Pass, double>, Answer> m_answers;
};

QTEST_GUILESS_MAIN(ConformanceTest)
#include "conformance_test.moc"
