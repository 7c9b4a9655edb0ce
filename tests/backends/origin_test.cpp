/// Workers say whose code does the main work of a case.
#include "backends/runtime/engine/host_engine.h"
#include "backends/runtime/executor/plan.h"
#include "tests/run/trial.h"

#include <QFileInfo>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// Computes nothing. The kernels of one op, or those of the "update", have the given origin.
class NamingEngine : public HostEngine
{
public:
    NamingEngine(std::string op, Origin origin) : m_op(std::move(op)), m_origin(origin) {}

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& /*tensors*/) override
    {
        return kernelFor(std::visit([](const auto& concrete) { return std::string(concrete.name); }, op));
    }
    std::unique_ptr<Kernel> createUpdate(const UpdateTensors& /*tensors*/) override { return kernelFor("update"); }

private:
    struct NamedKernel : Kernel
    {
        explicit NamedKernel(Origin given) : origin(given) {}
        void forward() override {}
        void backward() override {}
        KernelName implementation() const override { return {"any", origin}; }

        Origin origin;
    };

    std::unique_ptr<Kernel> kernelFor(const std::string& op) const
    {
        return std::make_unique<NamedKernel>(op == m_op ? m_origin : Origin::Library);
    }

    std::string m_op;
    Origin m_origin;
};

std::string originWith(const char* op, Origin origin, const char* text, Pass pass = Pass::Forward)
{
    NamingEngine engine(op, origin);
    Plan plan(engine, lower(parseCase(text), pass), pass, Mode::Graph);
    plan.build();
    return originNames.of(plan.implementation().origin.value());
}

} // namespace

class OriginTest : public QObject
{
    Q_OBJECT

private slots:
    void theMainWorkDecides()
    {
        const char* dense = "Dense(64, relu)@8x64";
        QCOMPARE(originWith("linear", Origin::Library, dense), "library");
        QCOMPARE(originWith("linear", Origin::Composed, dense), "composed");
        QCOMPARE(originWith("linear", Origin::Own, dense), "own");
        QCOMPARE(originWith("unary", Origin::Own, dense), "composed");
    }

    void anOptimizerIsWeighedToo()
    {
        // Adam goes over each weight seven times. One example's passes do so twice, and many examples' compute more.
        QCOMPARE(originWith("update", Origin::Own, "Dense(256)@1x256 with Adam", Pass::Train), "own");
        QCOMPARE(originWith("update", Origin::Own, "Dense(256)@256x256 with Adam", Pass::Train), "composed");
    }

    void resultsHaveTheOriginThatTheirWorkerSays_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("origin");
        const auto add = [](const char* backend, const char* text, const char* origin) {
            QTest::addRow("%s %s", backend, text) << backend << text << origin;
        };
        add("eigen", "MaxPooling2D@1x8x8x16", "own");
        add("eigen", "Masking@2x4x8", "own");
        add("eigen", "Conv2D(8, 3)@1x8x8x8", "composed");
        add("eigen", "Bidirectional(LSTM(16))@2x8x16", "composed");
        add("eigen", "MatMul@8x8,8x8", "library");
        add("onednn", "Embedding(50, 8)@2x4", "own");
        add("onednn", "ConvLSTM1D(8, 3)@2x3x8x8", "composed");
        add("onednn", "DepthwiseConv2D(3, depth_multiplier=2)@1x8x8x8", "composed");
        add("onednn", "Dense(8)@4x8", "library");
    }
    void resultsHaveTheOriginThatTheirWorkerSays()
    {
        QFETCH(QString, backend);
        QFETCH(QString, text);
        QFETCH(QString, origin);
        if (!QFileInfo::exists(workerPath(backend)))
            QSKIP("This backend is not built.");
        Selection selection = selectionOf({text.toStdString()}, {backend.toStdString()});
        selection.checkOnly = true;
        const Report report = runReport(planRun(selection, m_workers), m_workers, {});
        QCOMPARE(originNames.of(report.results.at(0).implementation.origin.value()), origin.toStdString());
    }

    void aGradientOfOursOutweighsTheLibrarysForwardPass()
    {
        if (!QFileInfo::exists(workerPath("onednn")))
            QSKIP("This backend is not built.");
        Selection selection = selectionOf({"RMSNormalization@4x32"}, {"onednn"});
        selection.passes = {Pass::Forward, Pass::Backward};
        selection.threads = {2};
        selection.checkOnly = true;
        const Report report = runReport(planRun(selection, m_workers), m_workers, {});
        QVERIFY(report.results.at(0).implementation.origin == Origin::Library &&
                report.results.at(1).implementation.origin == Origin::Own);
    }

private:
    Workers m_workers = discoverWorkers(QFileInfo(programPath()).path());
};

QTEST_GUILESS_MAIN(OriginTest)
#include "origin_test.moc"
