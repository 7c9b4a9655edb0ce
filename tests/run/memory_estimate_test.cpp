/// The memory that each contender is expected to need, and the refusal of what cannot fit.
#include "core/planning/workloads/memory_estimate.h"
#include "core/report/files/printing.h"
#include "tests/run/trial.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr std::int64_t oneMebibyte = 1 << 20;

double mebibytesFor(const std::string& caseText, const Contender& contender, Pass pass = Pass::Forward)
{
    return memoryEstimate(memoryDemandOf(lower(parseCase(caseText), pass), pass), contender) / oneMebibyte;
}

} // namespace

class MemoryEstimateTest : public QObject
{
    Q_OBJECT

private slots:
    /// Each tensor has 4 MiB in f32, and so has the copy that is checked.
    void aLayerNeedsItsTensorsInItsOwnTypeAndOneCopy()
    {
        const std::string softmax = "Softmax@1024x1024";
        QCOMPARE(mebibytesFor(softmax, {.backend = "eigen"}), 12.0);
        QCOMPARE(mebibytesFor(softmax, {.backend = "eigen"}, Pass::Backward), 20.0);
        QCOMPARE(mebibytesFor(softmax, {.backend = "onednn", .dataType = "bf16"}), 8.0);
        QCOMPARE(mebibytesFor("Flatten@4x256x1024", {.backend = "eigen"}), 8.0);
    }

    void aGpusTensorsTakeNoneOfTheHostsMemory()
    {
        QCOMPARE(mebibytesFor("Softmax@1024x1024", {.backend = "cuda", .device = "gpu:0"}, Pass::Backward), 4.0);
    }

    /// The kernel has 4 MiB.
    void onlyAdamKeepsTwoMomentsOfEachWeight()
    {
        const auto with = [](const std::string& optimizer) {
            return mebibytesFor("Dense(1024, use_bias=False)@1x1024 with " + optimizer, {.backend = "eigen"},
                                Pass::Train);
        };
        QCOMPARE(with("Adam") - with("SGD"), 8.0);
    }

    /// Its weights and input take 171 MiB, its largest activation 392 MiB, and all activations about 18 GiB.
    void aModelsNeedDependsOnTheModeAndTheBackend()
    {
        const auto on = [](const char* backend, const char* mode) {
            return mebibytesFor("ResNet50@128x224x224x3", {.backend = backend, .mode = mode});
        };
        QCOMPARE_GT(on("onednn", "fused"), 171);
        QCOMPARE_LT(on("onednn#2", "fused"), 275);
        QCOMPARE_GT(on("eigen", "graph"), 171 + 2 * 392);
        QCOMPARE_LT(on("eigen", "graph"), 2048);
        QCOMPARE_GT(on("onednn", "eager"), 17 * 1024);
        QCOMPARE_GT(on("jax", "fused"), 171 + 392);
        QCOMPARE_LT(on("jax", "fused"), 2048);
        QCOMPARE_GT(on("torch", "eager"), 8 * 1024);
        QCOMPARE_LT(on("outside", "graph"), 2048);
    }

    void aPlanShowsItsEstimatesAndWhatTheLimitRefuses()
    {
        const Trial trial;
        const Report plan = planRun(selectionOf({"Softmax@1024x1024", "Softmax@256x1024"}), trial.workers());
        QCOMPARE(plan.results[0].metrics[Metric::MemoryEstimate].value(), static_cast<double>(12 * oneMebibyte));
        QCOMPARE(plan.results[2].metrics[Metric::MemoryEstimate].value(), static_cast<double>(3 * oneMebibyte));
        QCOMPARE(statusesOf(withRefusals(plan, 12 * oneMebibyte)), "ok ok ok ok");

        const Report limited = withRefusals(plan, 11 * oneMebibyte);
        QCOMPARE(statusesOf(limited), "out_of_memory out_of_memory ok ok");
        QVERIFY(holds(planSummary(limited), "2 measurements"));
        QVERIFY(holds(planSummary(limited), "too large for the memory limit: 2"));
        QVERIFY(holds(printed(limited, OutputFormat::Table), "about 3.00 MiB"));
        QVERIFY(holds(printed(limited, OutputFormat::Table), "the limit is 11.0 MiB"));
    }

    /// All its activations together take about 400 MiB.
    void aModelRunsInTheModesThatFitUnderTheLimit()
    {
        const Workers workers = discoverWorkers(QFileInfo(programPath()).path());
        if (workers.find("eigen")->obstacle || isSanitized)
            QSKIP("It needs the Eigen worker, without AddressSanitizer's own memory.");
        Selection selection = selectionOf({"MobileNet@32x96x96x3"}, {"eigen"});
        selection.modes = {"eager", "graph", "fused"};
        selection.checkOnly = true;
        const Report report =
            runReport(planRun(selection, workers), workers, {.limits = {.memoryBytes = 200 * oneMebibyte}});
        for (const Result& result : report.results) {
            QCOMPARE(result.status, result.contender.mode == "eager" ? Status::OutOfMemory : Status::Ok);
            QCOMPARE(holds(result.reason.detail, "It needs about"), result.contender.mode == "eager");
        }
    }
};

QTEST_GUILESS_MAIN(MemoryEstimateTest)
#include "memory_estimate_test.moc"
