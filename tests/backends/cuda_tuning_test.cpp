/// How the CUDA worker times calls, what it chooses by that, and how many launches it takes. The GPU is simulated, and
/// its clock is made up: so this shows that the faster way is taken, and nothing of which one that is on a real GPU.
#include "core/text/strings.h"
#include "tests/backends/cuda_on_simulated_gpu.h"
#include "tests/backends/simulated_gpu/device.h"
#include "tests/support/conformance.h"
#include "tests/support/programs.h"
#include "tests/support/variables.h"

#include <QTemporaryDir>
#include <QTest>

#include <cudnn.h>
#include <dlfcn.h>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString implementationOf(const std::shared_ptr<GraphService>& service, const std::string& text,
                         Pass pass = Pass::Forward)
{
    const Prepared prepared = service->handle(conformance::requestFor(text, pass));
    return QString::fromStdString(prepared.implementation.text +
                                  (prepared.warning ? " after " + prepared.warning->detail : ""));
}

/// Those of our kernels in one call.
QStringList launchesOf(const std::string& text, Pass pass, const QString& type = "f32")
{
    const auto service = openService("eager", type);
    service->handle(conformance::requestFor(text, pass));
    std::vector<std::string>& noted = simulated::counts().ownLaunches;
    noted.clear();
    service->handle(MeasureRequest{});
    QStringList launches;
    std::ranges::transform(noted, std::back_inserter(launches), QString::fromStdString);
    return launches;
}

double nanosecondsOf(simulated::Ticks time)
{
    return std::chrono::duration<double, std::nano>(time).count();
}

} // namespace

class CudaTuningTest : public QObject
{
    Q_OBJECT

private slots:
    void gpuTimeLeavesOutTheLatencyOfALaunch()
    {
        for (const char* mode : {"eager", "graph"}) {
            const auto service = openService(mode);
            service->handle(conformance::requestFor("ReLU@8"));
            const Measured measured =
                service->handle(MeasureRequest{.samples = 2, .callsPerSample = 1000, .wantsDeviceTime = true});
            QCOMPARE(measured.deviceSamples, std::vector{nanosecondsOf(simulated::ownKernelTime)});
            QCOMPARE_LT(measured.samples.at(0), measured.deviceSamples[0] / 10); // the host's clock is real
        }
    }

    void coldTimesLeaveItOutToo()
    {
        const auto service = openService(HelloRequest{.contender = onGpu(), .evictionBytes = 1});
        service->handle(conformance::requestFor("ReLU@8"));
        QCOMPARE(service->handle(MeasureRequest{.samples = 3}).samples,
                 std::vector(3, nanosecondsOf(simulated::ownKernelTime)));
    }

    void callsThatCannotAllBeQueuedHaveOnlyAWallTime()
    {
        const auto variable = withVariable("SIMULATED_GPU", "crowded");
        for (const std::int64_t evictionBytes : {0, 1}) {
            const auto service = openService(HelloRequest{.contender = onGpu(), .evictionBytes = evictionBytes});
            service->handle(conformance::requestFor("Softmax@2x8"));
            const Measured measured = service->handle(MeasureRequest{.wantsDeviceTime = true});
            QVERIFY(measured.deviceSamples.empty());
            QCOMPARE_GT(measured.samples.at(0), 0);
        }
    }

    void theFasterWayIsTakenAndNamed_data()
    {
        QTest::addColumn<QString>("usual");
        QTest::addColumn<QString>("sluggish");
        const auto add = [](const char* text, const char* usual, const char* sluggish) {
            QTest::newRow(text) << usual << sluggish;
        };
        add("LSTM(8)@2x3x4", "cudnnRNNForward:persistent,", "cudnnRNNForward:standard,");
        add("LSTM(193)@1x2x4", "cudnnRNNForward:standard,", "cudnnRNNForward:standard,");
        add("Softmax@2x5", "cudnnSoftmaxForward", "own kernel: softmax");
        add("MaxPooling2D@1x4x4x4", "cudnnPoolingForward", "own kernel: pooling");
        add("BatchNormalization@2x3x4", "cudnnBatchNormalization", "own kernel: map");
        add("LayerNormalization@2x16", "cuDNN layer norm", "own kernel: row norm");
        add("Unary(linear)@2x8", "cudaMemcpyAsync", "own kernel: map");
        add("Conv2D(4, 3)@2x5x5x3", "cudnnConvolutionForward:implicit_precomp_gemm,",
            "cudnnConvolutionForward:implicit_precomp_gemm (channels first),");
        add("MatMul@3x4,4x5", "cublasLtMatmul:algorithm 0 (suggestion 3)", "cublasLtMatmul:algorithm 0 (suggestion 4)");
    }

    void theFasterWayIsTakenAndNamed()
    {
        QFETCH(QString, usual);
        QFETCH(QString, sluggish);
        const std::string text = QTest::currentDataTag();
        for (const char* mode : {"graph", "eager"}) {
            for (const auto& [behaviour, expected] :
                 {std::pair("diligent", usual), std::pair("diligent sluggish", sluggish)}) {
                const auto variable = withVariable("SIMULATED_GPU", behaviour);
                const QString name = implementationOf(openService(mode), text);
                QVERIFY2(name.startsWith(expected) && !name.contains(" after "), qPrintable(name));
                const auto start = [] { return conformance::conversationWith(newService()); };
                QCOMPARE(countUnexcused(m_conformance.faultsOf(start, onGpu(mode), {text})), 0);
            }
        }
    }

    /// Only the first round is checked.
    void laterRoundsRunWhatTheFirstHasChosen()
    {
        const QTemporaryDir scratch;
        const HelloRequest hello{.contender = onGpu(), .scratchFolder = scratch.path().toStdString()};
        for (const char* text : {"Softmax@2x5x5", "Conv2D(4, 3)@2x5x5x3", "MatMul@3x4,4x5", "LSTM(8)@2x3x4"}) {
            const QString first = implementationOf(openService(hello), text);
            const auto variable = withVariable("SIMULATED_GPU", "sluggish");
            const int holds = simulated::counts().holds;
            QCOMPARE(implementationOf(openService(hello), text), first);
            QCOMPARE(simulated::counts().holds, holds);
        }
        const auto variable = withVariable("SIMULATED_GPU", "sluggish");
        QCOMPARE(implementationOf(openService(hello), "Softmax(1)@2x5x5"), "own kernel: softmax");
        const auto fussy = withVariable("SIMULATED_GPU", "fussy");
        QVERIFY_THROWS_EXCEPTION(Failure, implementationOf(openService(hello), "Softmax@2x5x5"));
    }

    void aWayThatDoesNotFitIsLeftOutWithAWarning()
    {
        const auto variable = withVariable("SIMULATED_GPU", "small idle");
        const QString name = implementationOf(openService(), "Conv2D(8, 1)@1x600x600x8");
        QVERIFY2(name.startsWith("cudnnConvolutionForward") && name.contains("no memory for another way"),
                 qPrintable(name));
    }

    void attentionIsFusedWhereCudnnCan()
    {
        const auto isFused = [](const char* text, const char* type) {
            return implementationOf(openService("graph", type), text, Pass::Backward) == "cuDNN fused attention";
        };
        QVERIFY(isFused("Attention@2x5x8,2x128x8", "f16") && isFused("Attention@2x5x8,2x128x8", "bf16"));
        QVERIFY(!isFused("Attention@2x5x8,2x128x8", "f32") && !isFused("Attention@2x5x7,2x128x7", "f16"));
        const auto variable = withVariable("SIMULATED_GPU", "fussy");
        const QString name = implementationOf(openService("graph", "f16"), "Attention@2x5x8,2x128x8");
        QVERIFY2(name.startsWith("composed: cublasLtMatmul"), qPrintable(name));
    }

    void oneTokenAgainstACacheMayTakeTheFusedAttention()
    {
        const auto nameOf = [](const char* text) { return implementationOf(openService("graph", "bf16"), text); };
        QVERIFY(nameOf("CachedAttention(130)@1x1x4x16,1x1x2x16,1x1x2x16").contains("cuDNN fused attention"));
        QVERIFY(nameOf("CachedAttention(130)@1x2x4x16,1x2x2x16,1x2x2x16").startsWith("composed: cublasLtMatmul"));
    }

    /// Or else a run would never ask it.
    void itOffersQuantisedWeights() { QVERIFY(openService()->handle(HelloRequest{}).canQuantize); }

    void quantisedWeightsAreHeldOnce()
    {
        const auto service = openService("graph", "bf16");
        const std::size_t before = simulated::counts().liveBytes;
        service->handle(conformance::requestFor("Dense(1024, quantization=int8)@1x1024"));
        QCOMPARE_LT(simulated::counts().liveBytes - before, 1.1 * 1024 * 1024);
    }

    void copiesOfWeightsShareWhatCudnnCompiles()
    {
        PrepareRequest request = conformance::requestFor("Dense(48, quantization=int4)@1x64");
        request.copies = 20;
        simulated::counts().graphPlans = 0;
        openService("graph", "bf16")->handle(request);
        QCOMPARE(simulated::counts().graphPlans, 2); // one for each side that the weights can stand on
    }

    void theRealCudnnHasAnEngineForEachGraphOnAnH100_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("expected");
        QTest::newRow("GroupQueryAttention(64, 8, 2, use_causal_mask=True)@2x256x512")
            << "bf16" << "cuDNN fused attention";
        QTest::newRow("Dense(512, quantization=int4)@1x256") << "f32" << "cuDNN matmul with int4";
        if (!runsFullTests())
            return;
        QTest::newRow("Dense(8192, use_bias=False, quantization=int4)@1x4096") << "bf16" << "cuDNN matmul with int4";
        QTest::newRow("Dense(80, quantization=int4, group_size=64)@2x5x192") << "f16" << "cuDNN matmul with int4";
        QTest::newRow("Dense(7, quantization=int4, group_size=16)@3x16") << "f16" << "cuDNN matmul with int4";
        QTest::newRow("MultiHeadAttention(12, 64)@4x128x768") << "f16" << "cuDNN fused attention";
        QTest::newRow("MultiHeadAttention(2, 16, 8)@2x9x16,2x130x8") << "f16" << "cuDNN fused attention";
        QTest::newRow("Attention(use_causal_mask=True)@2x200x128,2x200x128") << "bf16" << "cuDNN fused attention";
        QTest::newRow("LayerNormalization@4x128x768") << "f32" << "cuDNN layer norm";
        QTest::newRow("RMSNormalization@4x128x768") << "bf16" << "cuDNN RMS norm";
    }

    void theRealCudnnHasAnEngineForEachGraphOnAnH100()
    {
        QFETCH(QString, type);
        QFETCH(QString, expected);
        if (cudnnGetVersion() < 91600)
            QSKIP("This cuDNN is too old.");
        QVERIFY(dlopen(DRIVER_STUB, RTLD_LAZY)); // cuDNN compiles nothing without a libcuda.so.1
        const auto variable = withVariable("SIMULATED_GPU", "hopper idle");
        for (const Pass pass : {Pass::Forward, Pass::Backward}) {
            if (pass == Pass::Backward && !lower(parseCase(QTest::currentDataTag())).hasBackwardPass())
                break;
            const QString name = implementationOf(openService("graph", type), QTest::currentDataTag(), pass);
            QVERIFY2(name.contains(expected) && !name.contains(" after "), qPrintable(name));
        }
    }

    void denseAndRowWiseMapsMoveSixteenBytesAtOnce()
    {
        QCOMPARE(launchesOf("ReLU@3x5x8", Pass::Backward), QStringList(2, "map, width 4, flat"));
        QCOMPARE(launchesOf("ReLU@3x5x8", Pass::Backward, "bf16"), QStringList(2, "map, width 8, flat"));
        QCOMPARE(launchesOf("Multiply@2x4x8,2x1x8", Pass::Forward, "f16"), QStringList{"map, width 8, flat"});
        QCOMPARE(launchesOf("ReLU@3x4", Pass::Forward, "f16"), QStringList{"map, width 4"});
    }

    void columnsAreSummedInPacksAndTiles()
    {
        QCOMPARE(launchesOf("Reduce(sum, 0)@200x64", Pass::Forward), QStringList{"reduction, width 4, tiles"});
        QCOMPARE(launchesOf("Reduce(sum, 0)@5000x64", Pass::Forward), QStringList(2, "reduction, width 4, tiles"));
    }

    void groupNormTakesOnePassForItsMomentsAndOneToApplyThem()
    {
        QCOMPARE(launchesOf("GroupNormalization(4)@2x8x8x16", Pass::Forward),
                 (QStringList{"channel norm, width 4, tiles", "channel norm, width 1", "map, width 4, flat"}));
    }

    void oneLaunchUpdatesAllWeights()
    {
        for (const char* text : {"MultiHeadAttention(2, 3)@2x5x7 with Adam", "MultiHeadAttention(2, 3)@2x5x7 with SGD"})
            QCOMPARE(launchesOf(text, Pass::Train).filter("update").size(), 1);
    }

private:
    conformance::ConformanceRun m_conformance;
};

QTEST_GUILESS_MAIN(CudaTuningTest)
#include "cuda_tuning_test.moc"
