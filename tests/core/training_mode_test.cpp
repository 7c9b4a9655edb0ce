/// What freezing and dropout in a model's file make of its identity, its work, its breakdown and its requests.
#include "core/catalog/keras/keras_model.h"
#include "core/check/preparation.h"
#include "core/planning/plan.h"
#include "core/planning/workloads/workloads.h"
#include "core/protocol/case_data.h"
#include "core/report/analysis/breakdown.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/files/report_json.h"
#include "core/run/continuation.h"
#include "core/text/strings.h"
#include "tests/support/keras_configs.h"
#include "tests/support/programs.h"

#include <QFileInfo>
#include <QTest>

using namespace layerbench;

namespace {

Json layer(const char* kind, const std::string& name, Json config = Json::object())
{
    config["name"] = name;
    return {{"module", "keras.layers"}, {"class_name", kind}, {"config", config}};
}

Json dense(const std::string& name, int units, bool isTrainable = true)
{
    return layer("Dense", name, {{"units", units}, {"use_bias", false}, {"trainable", isTrainable}});
}

Json sequential(const std::string& name, const std::vector<Json>& layers, bool isTrainable = true)
{
    return layer("Sequential", name, {{"layers", layers}, {"trainable", isTrainable}});
}

/// On one example of 5x3.
Case modelOf(std::vector<Json> layers, bool isTrainable = true)
{
    layers.insert(layers.begin(), layer("InputLayer", "x", {{"batch_shape", {nullptr, 5, 3}}}));
    const ModelPointer model = parseKerasModel(sequential("net", layers, isTrainable).dump(), "net.json");
    return parseCase(modelCaseText(*model), {model});
}

/// A letter for each weight: t for trained, and f for frozen.
std::string trainedWeightsOf(const Case& modelCase)
{
    const Graph graph = lower(modelCase, Pass::Backward);
    std::string letters;
    for (const TensorId weight : graph.weights)
        letters += graph.tensors[weight].differentiable ? 't' : 'f';
    return letters;
}

std::ptrdiff_t randomOpsOf(const Case& modelCase, Pass pass)
{
    return std::ranges::count_if(lower(modelCase, pass).nodes, &Node::isRandom);
}

QString refusalOf(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::exception& error) {
        return error.what();
    }
    return "It was accepted.";
}

} // namespace

class TrainingModeTest : public QObject
{
    Q_OBJECT

private slots:
    /// The hash is the one that reports of this model hold.
    void aModelThatFreezesAndDropsNothingKeepsItsHash()
    {
        const Case plain = modelOf({layer("LSTM", "a", {{"units", 4}, {"dropout", 0.0}, {"recurrent_dropout", 0.0}}),
                                    layer("Dropout", "b", {{"rate", 0.0}}), layer("ReLU", "c", {{"trainable", false}}),
                                    layer("Dense", "d", {{"units", 2}})});
        QCOMPARE(plain.text(), std::string("net#43be9c166c83@1x5x3"));
    }

    void freezingAndDropoutChangeTheHash()
    {
        const auto dropout = [](double rate) { return layer("Dropout", "drop", {{"rate", rate}}); };
        std::set<std::string> texts;
        for (const std::vector<Json>& layers : {std::vector{dense("a", 4), dense("b", 2)},
                                                {dense("a", 4, false), dense("b", 2)},
                                                {dense("a", 4), dense("b", 2, false)},
                                                {dense("a", 4), dropout(0.1), dense("b", 2)},
                                                {dense("a", 4), dropout(0.2), dense("b", 2)}}) {
            const Case modelCase = modelOf(layers);
            QVERIFY(texts.insert(modelCase.text()).second);
            QCOMPARE(parseModel(modelText(*modelCase.model), "model.json")->layer.name, modelCase.layer->name);
        }
        const Case frozen = modelOf({dense("a", 4, false)});
        const QString refusal = refusalOf([&] { parseCase(modelOf({dense("a", 4)}).text(), {frozen.model}); });
        QVERIFY2(refusal.contains("other work"), qPrintable(refusal));
    }

    void wrappersAndNestedModelsFreezeWhatTheyHold()
    {
        const auto wrapped = [](bool outer, bool inner) {
            return layer("TimeDistributed", "a", {{"layer", dense("inner", 3, inner)}, {"trainable", outer}});
        };
        QCOMPARE(trainedWeightsOf(modelOf({wrapped(false, true), dense("b", 2)})), "ft");
        QCOMPARE(trainedWeightsOf(modelOf({wrapped(true, false), dense("b", 2)})), "ft");
        const Json inner = sequential("inner", {dense("b", 3)});
        QCOMPARE(trainedWeightsOf(modelOf({sequential("base", {dense("a", 3), inner}, false), dense("c", 2)})), "fft");
        // As after `base.trainable = False` and then `b.trainable = True`.
        QCOMPARE(trainedWeightsOf(modelOf({sequential("base", {dense("a", 3, false), dense("b", 3)}, false)})), "ft");
        QCOMPARE(trainedWeightsOf(modelOf({dense("a", 3, false), dense("b", 3)}, false)), "ff");
    }

    void onlyTheGradientsThatTrainingNeedsAreCounted()
    {
        const Case tuned = modelOf({dense("a", 4, false), dense("b", 6), dense("c", 2, false)});
        constexpr double a = 2 * 5 * 3 * 4;
        constexpr double b = 2 * 5 * 4 * 6;
        constexpr double c = 2 * 5 * 6 * 2;
        QCOMPARE(costOf(lower(tuned, Pass::Backward), Pass::Backward).flops, 2 * a + 3 * b + 2 * c);
        constexpr double loss = 4 * 5 * 2;
        constexpr double adam = 12 * 4 * 6;
        QCOMPARE(costOf(lower(tuned, Pass::Train), Pass::Train).flops, a + 2 * b + 2 * c + loss + adam);
    }

    void dropoutRunsInTrainingAlone()
    {
        const ModelPointer model = parseKerasModel(testing::noisyModel(), "net.json");
        const Case noisy = parseCase(modelCaseText(*model), {model});
        QCOMPARE(randomOpsOf(noisy, Pass::Forward), 0);
        QCOMPARE(randomOpsOf(noisy, Pass::Backward), 8);
        QCOMPARE(randomOpsOf(noisy, Pass::Train), 8);
        QCOMPARE(randomOpsOf(parseCase("MobileNet@1x32x32x3"), Pass::Train), 1);
        // A worker is sent no step and no argument that it has no use for.
        const Json steps = parseJson(prepareRequestFor(noisy, Pass::Forward).model)["steps"];
        QCOMPARE(steps.size(), 4U);
        QVERIFY(lowerCase(steps.dump()).find("dropout") == std::string::npos);
    }

    void aCausalMaskIsWrittenOutOnlyWhereItIsUsed()
    {
        const auto maskOf = [](const char* text) {
            const Graph graph = lower(parseCase(text), Pass::Backward);
            return graph.tensors[graph.constants.at(0)];
        };
        constexpr float masked = -3e4F;
        QCOMPARE(seededRows<float>(maskOf("Attention(dropout=0.1, use_causal_mask=True)@1x2x4,1x3x4"), 0),
                 (std::vector<float>{0, masked, masked, 0, 0, masked}));
        QCOMPARE_LT(maskOf("Attention(dropout=0.1, use_causal_mask=True)@1x32768x4,1x32768x4").fixed.size(), 65536U);
    }

    void theBreakdownTimesEachLayerAsTheModelRunsIt()
    {
        const Case tuned = modelOf(
            {dense("a", 3, false), dense("b", 3), layer("Dropout", "drop", {{"rate", 0.5}}), dense("c", 3, false)});
        Report report;
        forEachWorkload({.cases = {tuned}, .passes = {Pass::Train}, .breakdown = true},
                        [&](const Workload&, const Result& waiting) { report.results.push_back(waiting); });
        std::vector<std::string> parts;
        for (Result& result : report.results) {
            parts.push_back(result.caseText + ' ' + passNames.of(result.pass));
            result.rounds = {{static_cast<double>(parts.size())}};
            result.stats = summarize(result.rounds);
        }
        parts.erase(parts.begin());
        QCOMPARE(joined(parts, "; "),
                 "Dense(units=3, use_bias=False)@1x5x3 forward; "
                 "Dense(units=3, use_bias=False)@1x5x3 backward; Dropout(rate=0.5)@1x5x3 backward; "
                 "Dense(units=3, use_bias=False, trainable=False)@1x5x3 backward");
        const Report saved = parseReport(reportText(report));
        QCOMPARE(breakdownsOf(saved, saved.allIndices()).at(0).at(0).total, 2 + 3 + 4 + 5);
    }

    void aChosenCaseIsNoMerePartOfAModel()
    {
        const Case chosen = parseCase("Dense(units=3, use_bias=False)@1x5x3");
        Report report;
        forEachWorkload({.cases = {modelOf({dense("a", 3), dense("b", 4)}), chosen}, .breakdown = true},
                        [&](const Workload&, const Result& waiting) { report.results.push_back(waiting); });
        QCOMPARE(report.results.size(), 3U);
        QCOMPARE(withoutModelParts(report.results, report.allIndices()).size(), 2U);
    }

    void aCaseWithoutGradientsIsUnsupported()
    {
        const auto reasonOf = [](const Case& layerCase, Pass pass) {
            Result result;
            forEachWorkload({.cases = {layerCase}, .passes = {pass}},
                            [&](const Workload&, const Result& waiting) { result = waiting; });
            return result.status == Status::Unsupported ? result.reason.detail : "It runs.";
        };
        for (const Case& each : {parseCase("Dropout(0.5)@4x4"), parseCase("GaussianNoise(0.5)@4x4"),
                                 parseCase("RandomRotation(0.5)@2x4x4x1"), modelOf({dense("a", 2)}, false)})
            QCOMPARE(reasonOf(each, Pass::Train), "It has no weights to train.");
        QVERIFY(reasonOf(parseCase("Embedding(4, 2, trainable=False)@1x3"), Pass::Backward).ends_with("no gradients."));
    }

    void aWorkerIsGivenOnlyTheTrainingThatItHasDeclared()
    {
        const auto refusal = [](const char* text, Pass pass) {
            return refusalOf([&] { requireAbility({}, lower(parseCase(text), pass)); });
        };
        QVERIFY(refusal("MobileNet@1x32x32x3", Pass::Train).contains("'seeded_draws'"));
        QVERIFY(refusal("BatchNormalization(trainable=False)@2x3", Pass::Backward).contains("'can_freeze_norms'"));
        QCOMPARE(refusal("MobileNet@1x32x32x3", Pass::Forward), "It was accepted.");
        QCOMPARE(refusal("Dropout(0.5)@2x3", Pass::Backward), "It was accepted.");
        QCOMPARE(refusal("Dense(2, trainable=False)@2x3", Pass::Backward), "It was accepted.");
    }

    void aRunThatLeftDropoutOutIsNotResumed()
    {
        const Workers workers = discoverWorkers(QFileInfo(testing::programPath()).path());
        Report report = planRun(
            {.cases = {parseCase("MobileNet@1x32x32x3")}, .passes = {Pass::Backward}, .backends = {"eigen"}}, workers);
        QCOMPARE(refusalOf([&] { planResumption(report, workers); }), "It was accepted.");
        report.results.at(0).cost.value().flops -= 2 * 1024;
        QVERIFY(refusalOf([&] { planResumption(report, workers); }).contains("without its dropout"));
    }

    void aModelMayCallFiveThousandLayers()
    {
        // The model and its input count too.
        std::vector<Json> layers;
        while (layers.size() < 4998)
            layers.push_back(layer("ReLU", std::to_string(layers.size())));
        QCOMPARE(modelOf(layers).model->steps.size(), 4998U);
        layers.push_back(layer("ReLU", "last"));
        QCOMPARE(refusalOf([&] { modelOf(layers); }), "It calls layers more than 5000 times.");
    }
};

QTEST_GUILESS_MAIN(TrainingModeTest)
#include "training_mode_test.moc"
