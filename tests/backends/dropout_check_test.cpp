/// The check of a model's dropout, against backends that get it wrong in the usual ways.
#include "backends/conformance/conformance.h"
#include "backends/loops/kernels.h"
#include "backends/runtime/engine/host_engine.h"
#include "backends/runtime/service/graph_service.h"
#include "core/catalog/keras/keras_model.h"
#include "core/check/own_draws.h"
#include "tests/support/keras_configs.h"

#include <QTest>

using namespace layerbench;

namespace {

class FaultyDropout : public Kernel
{
public:
    FaultyDropout(QString fault, ops::Noise op, const KernelTensors& tensors) : m_fault(std::move(fault))
    {
        if (m_fault == "skipped" || m_fault == "unscaled")
            op.factor = 1;
        if (m_fault == "skipped" || m_fault == "another rate")
            op.rate *= m_fault == "skipped" ? 0 : 0.8;
        m_kernel = loops::makeKernel(op, tensors);
    }

    void forward() override
    {
        if (m_fault == "the same mask in every call")
            m_kernel->setDrawKey(m_key);
        m_kernel->forward();
    }

    void backward() override
    {
        if (m_fault == "another mask backward")
            m_kernel->setDrawKey(++m_key);
        m_kernel->backward();
    }

    void setDrawKey(std::uint64_t key) override { m_kernel->setDrawKey(m_key = key); }
    KernelName implementation() const override { return KernelName::hostLoop(); }

private:
    QString m_fault;
    std::unique_ptr<Kernel> m_kernel;
    std::uint64_t m_key = 0;
};

/// Has dropout alone.
class FaultyEngine : public HostEngine
{
public:
    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return std::make_unique<FaultyDropout>(QTest::currentDataTag(), std::get<ops::Noise>(op), tensors);
    }
};

conformance::Conversation faultyWorker()
{
    return conformance::conversationWith(std::make_shared<GraphService>(
        Backend{[] { return Description{.name = "faulty", .devices = {{std::string(cpuDevice)}}}; },
                [](const EngineSettings&) { return std::make_unique<FaultyEngine>(); }}));
}

} // namespace

class DropoutCheckTest : public QObject
{
    Q_OBJECT

private slots:
    void aFaultyDropoutInAModelIsWrong_data() { addFaults(); }
    void aFaultyDropoutInAModelIsWrong()
    {
        QFETCH(bool, isWrong);
        conformance::ConformanceRun trial;
        trial.models = {m_model};
        const std::vector faults = trial.faultsOf(faultyWorker, m_contender, {m_case.text()});
        QCOMPARE(faults.size(), isWrong ? 1U : 0U);
        for (const conformance::Fault& fault : faults)
            QVERIFY2(fault.status == Status::Wrong && fault.pass == Pass::Backward, fault.text().c_str());
    }

    /// Its copy is right whatever the fault, and its timed program changes from call to call.
    void aFaultyDropoutBehindARightCopyIsWrong_data() { addFaults(); }
    void aFaultyDropoutBehindARightCopyIsWrong()
    {
        QFETCH(bool, isWrong);
        const conformance::Conversation worker = faultyWorker();
        worker(HelloRequest{m_contender});
        double calls = 0;
        const std::optional<Reason> fault = faultOfCopyingWorker([&](const CheckRequest& request) {
            if (!request.probe)
                return outputOf(++calls);
            worker(*request.probe);
            return std::get<Answer>(worker(request));
        });
        QCOMPARE(fault.has_value(), isWrong);
    }

    void aTimedProgramThatNeverChangesIsWrong()
    {
        const std::optional<Reason> fault =
            faultOfCopyingWorker([](const CheckRequest& request) { return outputOf(request.ownDraws ? 1 : 2); });
        QVERIFY2(fault.value().detail.ends_with("does not draw anew."), fault->detail.c_str());
    }

private:
    static void addFaults()
    {
        QTest::addColumn<bool>("isWrong");
        QTest::newRow("none") << false;
        for (const char* fault :
             {"skipped", "unscaled", "another rate", "another mask backward", "the same mask in every call"})
            QTest::newRow(fault) << true;
    }

    static Answer outputOf(double element) { return {.tensors = {sketchOf<double>("output_0", {&element, 1})}}; }

    std::optional<Reason> faultOfCopyingWorker(const std::function<Answer(const CheckRequest&)>& ask) const
    {
        return faultOfOwnDraws({.seededDraws = SeededDraws::Copy, .wantsGraph = true}, lower(m_case, Pass::Backward),
                               DataType::F32, ask);
    }

    ModelPointer m_model = parseKerasModel(testing::KerasConfig({nullptr, 4, 4, 4})
                                               .add("Dropout", "drop", R"({"rate": 0.5})", {"x"})
                                               .add("Flatten", "flat", "{}", {"drop"})
                                               .text({"flat"}),
                                           "net.json");
    Case m_case = parseCase(modelCaseText(*m_model), {m_model});
    Contender m_contender{.backend = "faulty", .device = std::string(cpuDevice), .mode = "graph"};
};

QTEST_GUILESS_MAIN(DropoutCheckTest)
#include "dropout_check_test.moc"
