/// Language models' cases in whole runs: where their weights come from, and what a report says of them.
#include "core/host/files.h"
#include "core/host/host.h"
#include "core/planning/plan.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/selection/suites.h"
#include "core/planning/workloads/variants.h"
#include "core/report/analysis/efficiency.h"
#include "core/report/files/printing.h"
#include "core/report/files/report_json.h"
#include "core/run/scheduler.h"
#include "core/text/json.h"
#include "tests/charts/example_reports.h"
#include "tests/keras/environment.h"

#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#include <cmath>
#include <numeric>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr auto projections = "Dense(1024, use_bias=False, quantization={None,int8,int4})@1x1024";

} // namespace

class LanguageRunTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workers = discoverWorkers(QFileInfo(programPath()).path());
        if (!m_workers.find("onednn") || !m_workers.find("eigen"))
            QSKIP("It needs oneDNN and Eigen.");
        const Selection selection{
            .sweeps = {parseSweep(projections),
                       parseSweep("DecoderBlock(32, 2, model_blocks=8, model_vocabulary=324)@1x3x16")},
            .backends = {"onednn", "eigen"},
            .effort = Effort::Quick};
        m_report = runReport(planRun(selection, m_workers), m_workers, {});
    }

    void decodeCasesGetEnoughCopiesToOutgrowTheCaches()
    {
        const Report report = plan({projections, "CachedAttention(2048)@1x1x32x64,1x1x8x64,1x1x8x64"});
        const std::vector<std::int64_t> caches = Host().cacheSizes(report.cpus);
        const std::array bytes{4 << 20, (1 << 20) + 4096, (1 << 19) + (1 << 17), 8 << 20};
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            const Result& result = report.results.at(i);
            const double together = result.metrics[Metric::WeightCopies].value() * bytes[i];
            QCOMPARE_GE(together, 2.0 * static_cast<double>(std::reduce(caches.begin(), caches.end())));
            QCOMPARE_GE(result.metrics[Metric::MemoryEstimate].value(), together);
        }
    }

    void otherCasesKeepToOneCopy()
    {
        for (const char* text : {"Dense(1024)@1x1024", "GatedMLP(1024)@1x128x1024", "GatedMLP(64)@1x1x64"}) {
            const Result result = plan({text}).results.at(0);
            QVERIFY2(!result.hasWeightsInMemory() && result.caseDetail.empty(), text);
        }
        QVERIFY(!plan({projections}, {.cache = CacheState::Cold}).results.at(2).hasWeightsInMemory());
    }

    /// Otherwise a comparison would hold a time from memory against one from the cache.
    void aCaseUnderOtherConditionsThanItsOwnIsAnotherCase()
    {
        const Report twins = plan({projections});
        QCOMPARE(twins.results.at(0).caseDetail, "weights from memory");
        QCOMPARE(twins.results.at(2).caseDetail, "");
        QVERIFY(commandFor(flagsFor(twins, twins.results[0])).find("--weights memory") != std::string::npos);
        QCOMPARE(
            plan({"Dense(1024, use_bias=False)@1x1024"}, {.weights = WeightPlace::Memory}).results.at(0).caseTitle(),
            twins.results[0].caseTitle());

        const Report cached = plan({projections}, {.weights = WeightPlace::Cached});
        QVERIFY(std::ranges::none_of(cached.results, &Result::hasWeightsInMemory));
        QCOMPARE(cached.results.at(0).caseDetail, "");
        QCOMPARE(cached.results.at(2).caseDetail, "weights cached");
    }

    void anUnquantisedVariantComesFromMemoryToo()
    {
        const Selection both{
            .sweeps = {parseSweep("Dense(1024)@1x1024"), parseSweep("Dense(1024, quantization=int4)@1x1024")},
            .backends = {"onednn"}};
        QVERIFY(std::ranges::all_of(planRun(asVariants(both), m_workers).results, &Result::hasWeightsInMemory));
    }

    /// After a pause, the first pass through the copies is about 5% slower.
    void callsThroughCopiesSettleBeforeEachTurn()
    {
        // Not all of them, since on a busy machine a warm-up can take a call for one that is too slow to need it.
        QVERIFY(std::ranges::any_of(m_report.results, [](const Result& result) {
            return result.hasWeightsInMemory() && result.settlingCalls > 0;
        }));
    }

    void theCopiesAreReallyHeld()
    {
        const Result& plain = m_report.results.at(0);
        QVERIFY(plain.isTimed());
        if (!isSanitized)
            QCOMPARE_GE(plain.metrics[Metric::PeakMemory].value(),
                        0.9 * plain.metrics[Metric::WeightCopies].value() * (4 << 20));
    }

    /// Uniform weights that are rounded to a step of 1/127 or about 1/7 of their bound are off by half of that.
    void aQuantisedCaseHasItsErrorBesideItsSpeedUp()
    {
        const Json json = parseJson(reportText(m_report));
        QCOMPARE(json["contrasts"].size(), 2);
        for (const auto& [contrast, error] :
             {std::pair(json["contrasts"][0], 1 / 254.0), {json["contrasts"][1], 1 / 14.7}}) {
            const Json& other = json["results"][contrast["other"].get<std::size_t>()];
            QCOMPARE(contrast["base"], 0);
            QCOMPARE(contrast["paired"], false);
            QCOMPARE(contrast["output_difference"], other["quantization_error"]);
            QCOMPARE_GT(other["quantization_error"].get<double>(), 0.85 * error);
            QCOMPARE_LT(other["quantization_error"].get<double>(), 1.6 * error);
            const bool isWeightsOnly = other["quantized_math"] == "dequantized";
            QCOMPARE(other["check"]["tolerance"] == 1e-4, isWeightsOnly);
        }
        QCOMPARE(m_report.results.at(3).status, Status::Unsupported);
        QCOMPARE(reportText(parseReport(reportText(m_report))), reportText(m_report));
    }

    void tokensAndTheMemoryRoofAreInFilesAndTables()
    {
        const Json results = parseJson(reportText(m_report))["results"];
        QCOMPARE(results[0]["tokens_per_second"].get<double>(), 1e9 / results[0]["stats"]["median_ns"].get<double>());
        QCOMPARE(results[0]["efficiency"]["share_of_memory_roof"].get<double>(),
                 1e9 * results[0]["efficiency"]["gigabytes_per_second"].get<double>() /
                     m_report.roofs.at(0).readBytesPerSecond);
        const Json& block = results.back();
        // The block has 2,592 weights, and the output projection twice as many.
        QCOMPARE(block["estimated_model_tokens_per_second"].get<double>(),
                 3e9 / (8 + 2) / block["stats"]["median_ns"].get<double>());
        QVERIFY(!block["efficiency"].contains("share_of_memory_roof"));

        const QString table = QString::fromStdString(printed(m_report, OutputFormat::Table));
        for (const char* phrase :
             {"Tokens/s", "Of memory", "(estimate)", "dequantises in each call", "come from memory"})
            QVERIFY2(table.contains(phrase), phrase);
        QVERIFY(printed(m_report, OutputFormat::Csv).find("tokens_per_second") != std::string::npos);
    }

    void theOutputProjectionCountsInDecodingOnly()
    {
        const std::string block = "DecoderBlock(8192, 32, 8, model_blocks=16, model_vocabulary=128256";
        const Report report = plan({block + ", quantization={None,int4})@1x1x2048", block + ")@1x128x2048",
                                    "DecoderBlock(8192, 32, 8, model_blocks=16)@1x1x2048"});
        // Llama 3.2 1B has 1,235,814,400 parameters, and its embedding is its output projection.
        for (const std::size_t decode : {0, 1}) {
            const double share = report.results.at(decode).metrics[Metric::OutputProjection].value();
            QCOMPARE_LT(std::abs(share - 128'256.0 * 2048 / 1'235'814'400), 1e-4);
        }
        QVERIFY(!report.results.at(2).metrics[Metric::OutputProjection]);
        QVERIFY(!report.results.at(3).metrics[Metric::OutputProjection]);
    }

    void theyCanBeCharted()
    {
        const ChartData tokens = chartOf(m_report, {.kind = "bar", .measure = Measure::Tokens});
        const ChartData roof = chartOf(m_report, {.kind = "bar", .measure = Measure::MemoryRoof});
        const Result& last = m_report.results.back();
        QCOMPARE(std::ranges::find(tokens.entries, m_report.results.size() - 1, &Entry::result)->values.value().median,
                 3e9 / last.stats.value().median);
        QCOMPARE(std::ranges::find(roof.entries, m_report.results.size() - 1, &Entry::result)->gap, "Not from memory");
        QCOMPARE(std::ranges::find(roof.entries, 0, &Entry::result)->values.value().median,
                 100 * efficiencyOf(m_report, m_report.results[0]).value().shareOfMemoryRoof.value());
    }

    /// int8 arithmetic beats the roof of f32, which must stay what it is.
    void aKernelInNarrowerTypesRaisesNoArithmeticRoof()
    {
        Report report = m_report;
        Result fast = report.results.at(2);
        fast.implementation.quantizedMath = QuantizedMath::Int8Activations;
        fast.cost.value().flops *= 1e3;
        raiseRoofs(report, fast);
        QCOMPARE(report.roofs.at(0).flopsPerSecond, m_report.roofs.at(0).flopsPerSecond);
        QVERIFY(!efficiencyOf(report, fast).value().bound);
    }

    /// Reading and writing together may move far more than decoding, which only reads, ever could.
    void decodingIsHeldAgainstTheRoofForReading()
    {
        Report report = m_report;
        const double rate = efficiencyOf(report, report.results[0]).value().bytesPerSecond;
        report.roofs = {{"cpu", report.results[0].contender.threads, 1e15, {{"DRAM", 0, 4 * rate}}, 2 * rate}};
        QCOMPARE(efficiencyOf(report, report.results[0])->shareOfMemoryRoof.value(), 0.5);
        QCOMPARE(efficiencyOf(report, report.results[0])->bound.value().share, 0.5);
        Result writing = report.results[0];
        writing.metrics[Metric::WeightCopies].reset();
        QCOMPARE(efficiencyOf(report, writing)->shareOfMemoryRoof.value(), 0.25);
        report.roofs[0].readBytesPerSecond = rate / 2;
        raiseRoofs(report, writing);
        QCOMPARE(report.roofs[0].readBytesPerSecond, rate / 2);
        report.results[0].contender.dataType = "bf16"; // which has no arithmetic roof
        raiseRoofs(report, report.results[0]);
        QCOMPARE_GE(report.roofs[0].readBytesPerSecond, rate);
        QCOMPARE(report.roofs[0].levels[0].bytesPerSecond, 4 * rate);
        report.roofs[0].readBytesPerSecond = 0; // as on a GPU
        QCOMPARE(efficiencyOf(report, report.results[0])->shareOfMemoryRoof.value(), 0.25);
    }

    /// That worker keeps its memory, so its allocator is no longer as a user's is.
    void decodeCasesComeLastAfterTheFirstRoundAndShareAWorker()
    {
        Report report =
            plan({"GatedMLP(512)@1x1x1024", "Dense(8)@2x4", "GatedMLP(768)@1x1x1024"}, {.effort = Effort::Quick});
        std::vector<std::size_t> order;
        QStringList starts;
        runReport(report, m_workers,
                  {.observer = [&](const Report&, std::span<const std::size_t> changed, const Progress& now) {
                      order.insert(order.end(), changed.begin(), changed.end());
                      if (now.activity.starts_with("starting"))
                          starts << QString::number(now.round);
                  }});
        order.resize(6);
        QCOMPARE(order, (std::vector<std::size_t>{0, 1, 2, 1, 0, 2}));
        QCOMPARE(starts.join(u' '), "1 2 3");
    }

    void aProfileGoesThroughTheCopiesAndHasEveryNode()
    {
        Selection selection{.sweeps = {parseSweep("GatedMLP(4096)@1x1x4096")}, .profile = true, .devices = {"cpu"}};
        const Workers workers = QFileInfo::exists(kerasPython()) ? workersWithKeras({"pytorch"}) : m_workers;
        Report report = planRun(selection, workers);
        for (Result& result : report.results)
            result.plannedRounds = 1;
        report.effort.clear();
        for (const Result& result : runReport(report, workers, {}).results) {
            QCOMPARE_GT(result.metrics[Metric::WeightCopies].value(), 0);
            for (const char* name : {"gate_proj", "up_proj", "down_proj"}) {
                QVERIFY2(std::ranges::any_of(result.profile.nodes,
                                             [&](const ProfileNode& node) {
                                                 return node.name == name || std::ranges::count(node.parts, name) > 0;
                                             }),
                         (result.contender.backend + ' ' + name + ' ' + result.profile.untold).c_str());
            }
        }
    }

    void aSingleLayerIsProfiledOnKerasToo()
    {
        if (!QFileInfo::exists(kerasPython()))
            QSKIP("`packaging/dev keras` installs what this needs.");
        const Workers workers = workersWithKeras({"jax"});
        Report report = planRun({.sweeps = {parseSweep("GatedMLP(4096)@1x1x4096")},
                                 .profile = true,
                                 .backends = {"jax"},
                                 .devices = {"cpu"},
                                 .effort = Effort::Quick},
                                workers);
        report.results.at(0).plannedRounds = 1;
        const Result result = runReport(report, workers, {}).results.at(0);
        QCOMPARE(result.check.value().status, CheckStatus::Passed);
        QVERIFY2(std::ranges::count(result.profile.nodes, "GatedMLP", &ProfileNode::name) > 0,
                 result.profile.untold.c_str());
    }

    void aConfigRunsFromTheCommandLine()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("config.json"), R"({"model_type": "qwen2", "hidden_size": 64, "intermediate_size": 96,
            "num_attention_heads": 4, "num_key_value_heads": 2, "num_hidden_layers": 2, "max_position_embeddings": 16})");
        QProcess program;
        program.start(programPath(), {"run", "--model", folder.filePath("config.json"), "--backends", "onednn",
                                      "--check-only", "--format", "json"});
        QVERIFY(program.waitForFinished(-1));
        QCOMPARE(program.exitCode(), 0);
        const Report report = parseReport(program.readAllStandardOutput().toStdString());
        QCOMPARE(report.results.size(), 17);
        for (const Result& result : report.results)
            QCOMPARE(result.check.value().status, CheckStatus::Passed);
    }

    void everyCaseOfTheSuiteIsRightOnOneDnnAndOnnxRuntime()
    {
        if (!runsFullTests() || isSanitized || !m_workers.find("onnxruntime"))
            QSKIP("`packaging/dev test --full` runs it.");
        const Selection suite{.sweeps = loadSuite("llm").entries,
                              .backends = {"onednn", "onnxruntime"},
                              .devices = {"cpu"},
                              .checkOnly = true};
        for (const Result& result : runReport(planRun(suite, m_workers), m_workers, {}).results)
            QVERIFY2(result.check && result.check->status == CheckStatus::Passed, result.caseText.c_str());
    }

private:
    Report plan(const std::vector<std::string>& texts, Selection selection = {}) const
    {
        for (const std::string& text : texts)
            selection.sweeps.push_back(parseSweep(text));
        selection.backends = {"onednn"};
        return planRun(selection, m_workers);
    }

    Workers m_workers;
    Report m_report;
};

QTEST_MAIN(LanguageRunTest)
#include "language_run_test.moc"
