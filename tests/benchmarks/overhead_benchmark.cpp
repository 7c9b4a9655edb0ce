/// What LayerBench adds to a library's time: the reported median over that of a bare loop, and an empty op.
#include "backends/conformance/conformance.h"
#include "backends/runtime/engine/host_engine.h"
#include "backends/runtime/service/graph_service.h"
#include "core/planning/plan.h"
#include "core/run/scheduler.h"
#include "tests/benchmarks/bare_process.h"
#include "tests/benchmarks/figures.h"
#include "tests/support/programs.h"

#include <QCoreApplication>
#include <QFileInfo>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// The bare loop takes a turn after each round, while the run waits.
double reportedOverBare(const Workers& workers, const std::string& backend, const std::string& caseText)
{
    Report report = planRun({.cases = {parseCase(caseText)}, .backends = {backend}}, workers);
    report.results[0].plannedRounds = 40;
    std::vector<Samples> bare;
    const auto takeTurn = [&](const Report& current, std::span<const std::size_t> changed, const Progress&) {
        if (!changed.empty())
            bare.push_back(bareTimes(backend, current.results[0].layer, current.cpus));
    };
    report = runReport(report, workers, {.observer = takeTurn});
    // Rounds have equal weight on both sides. Among all bare samples, the fast rounds would have more.
    return report.results[0].isTimed() ? report.results[0].stats->median / typicalTime(bare) : 0;
}

struct EmptyKernel : Kernel
{
    void forward() override {}
    void backward() override {}
    KernelName implementation() const override { return {"nothing"}; }
};

struct EmptyEngine : HostEngine
{
    std::unique_ptr<Kernel> createKernel(const Op& /*op*/, const KernelTensors& /*tensors*/) override
    {
        return std::make_unique<EmptyKernel>();
    }
};

/// Through the executor and the timing loop of every worker. A run would refuse to time it, as a wrong result.
double emptyOpTime()
{
    GraphService service({[] { return Description{.devices = {{"cpu"}}}; },
                          [](const EngineSettings&) { return std::make_unique<EmptyEngine>(); }});
    service.handle(HelloRequest{Contender{}});
    service.handle(conformance::requestFor("Unary(op=relu)@1x1"));
    return median(service.handle(MeasureRequest{100, 100'000, true}).samples);
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    const Workers workers = discoverWorkers(QFileInfo(programPath()).path());
    Figures figures;
    for (const auto& [backend, text] : {std::pair{"onednn", "MatMul@1024x1024,1024x1024"},
                                        {"onednn", "Conv2D(64, 3, padding=same)@8x56x56x64"},
                                        {"onednn", "Unary(relu)@32x512x1024"},
                                        {"eigen", "MatMul@1024x1024,1024x1024"}})
        figures.expect(Message("Reported over bare: %1, %2").arg(backend, text),
                       reportedOverBare(workers, backend, text), 0.95, 1.05);
    figures.expect("Empty op, ns", emptyOpTime(), 0, 20);
    return figures.exitStatus();
}
