/// What the shared executor asks of an engine in each mode.
#include "backends/runtime/engine/host_engine.h"
#include "backends/runtime/executor/plan.h"
#include "core/catalog/case.h"
#include "core/text/strings.h"

#include <QTest>

using namespace layerbench;

namespace {

/// Computes nothing, and writes down what it is asked.
class RecordingEngine : public HostEngine
{
public:
    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        mayPackWeights = mayPackWeights || (tensors.inputs.size() > 1 && tensors.isConstant(1));
        return std::make_unique<NamedKernel>(nameOf(op), events);
    }

    std::unique_ptr<Kernel> createFusedKernel(std::span<const BoundOp> chain) override
    {
        offers.push_back(chain.size());
        if (chain.size() != 2)
            return nullptr;
        return std::make_unique<NamedKernel>(nameOf(chain[0].op) + '&' + nameOf(chain[1].op), events);
    }

    void renew(Tensor& tensor) override
    {
        events.emplace_back("new");
        HostEngine::renew(tensor);
    }

    std::vector<std::string> events;
    std::vector<std::size_t> offers;
    bool mayPackWeights = false;

private:
    struct NamedKernel : Kernel
    {
        NamedKernel(std::string given, std::vector<std::string>& log) : name(std::move(given)), events(log) {}
        void forward() override { events.push_back(name); }
        void backward() override { events.push_back(name + '\''); }
        KernelName implementation() const override { return {name}; }

        std::string name;
        std::vector<std::string>& events;
    };

    static std::string nameOf(const Op& op)
    {
        return std::visit([](const auto& concrete) { return std::string(concrete.name); }, op);
    }
};

struct OneCall
{
    OneCall(const char* text, Pass pass, Mode mode) : plan(engine, lower(parseCase(text)), pass, mode)
    {
        plan.build();
        plan.call();
    }

    std::string events() const { return joined(engine.events, " "); }

    RecordingEngine engine;
    Plan plan;
};

} // namespace

class PlanTest : public QObject
{
    Q_OBJECT

private slots:
    void eagerModeAllocatesEveryResultInTheCall()
    {
        QCOMPARE(OneCall("Dense(3, relu)@2x2", Pass::Backward, Mode::Eager).events(),
                 "new linear new unary new unary' new new new linear'");
        QCOMPARE(OneCall("Dense(3, relu)@2x2", Pass::Backward, Mode::Graph).events(), "linear unary unary' linear'");
    }

    void weightsArePackedOnlyForAPlannedForwardPass()
    {
        QVERIFY(OneCall("Dense(3)@2x2", Pass::Forward, Mode::Graph).engine.mayPackWeights);
        QVERIFY(!OneCall("Dense(3)@2x2", Pass::Forward, Mode::Eager).engine.mayPackWeights);
        QVERIFY(!OneCall("Dense(3)@2x2", Pass::Backward, Mode::Fused).engine.mayPackWeights);
        QVERIFY(!OneCall("MatMul@2x2,2x2", Pass::Forward, Mode::Graph).engine.mayPackWeights);
    }

    void theLongestChainIsOfferedFirst()
    {
        const OneCall call("ComposedGelu@3", Pass::Backward, Mode::Fused);
        QCOMPARE(call.engine.offers, (std::vector<std::size_t>{5, 4, 3, 2, 3, 2}));
        // The input is read twice, so its gradients are added up last.
        QCOMPARE(call.events(), "affine&unary affine&binary affine affine' affine&binary' affine&unary' binary");
    }

    void aResultSaysWhereNothingFused()
    {
        QCOMPARE(OneCall("Dense(3)@2x2", Pass::Forward, Mode::Fused).plan.implementation().text,
                 "linear (nothing fused)");
        QCOMPARE(OneCall("Dense(3, relu)@2x2", Pass::Forward, Mode::Fused).plan.implementation().text, "linear&unary");
    }

    void aReshapeRunsNothing()
    {
        const OneCall call("Flatten@2x3x4", Pass::Backward, Mode::Eager);
        QCOMPARE(call.events(), "");
        QCOMPARE(call.plan.implementation().text, "view");
    }

    void aSumHandsItsGradientOnWithoutACopy()
    {
        QCOMPARE(OneCall("Add@2x3,2x3", Pass::Backward, Mode::Eager).events(), "new binary binary'");
        QCOMPARE(OneCall("Add@2x3,2x1", Pass::Backward, Mode::Eager).events(), "new binary new binary'");
        QCOMPARE(OneCall("Multiply@2x3,2x3", Pass::Backward, Mode::Eager).events(), "new binary new new binary'");
    }

    void opsThatNoGradientReachesHaveNoBackwardPass()
    {
        QCOMPARE(OneCall("RandomMatMulSum(2, 1)@1", Pass::Backward, Mode::Graph).events(),
                 "uniform matmul reduce binary binary'");
    }
};

QTEST_GUILESS_MAIN(PlanTest)
#include "plan_test.moc"
