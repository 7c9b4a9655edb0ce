#include "backends/conformance/case_samples.h"
#include "backends/conformance/conformance.h"
#include "backends/runtime/rewriting/examples.h"
#include "backends/runtime/service/requested_graph.h"
#include "core/catalog/batch.h"
#include "core/catalog/models/networks.h"
#include "core/protocol/codec.h"
#include "core/protocol/graph_codec.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

#include <bit>
#include <cmath>
#include <set>

using namespace layerbench;

namespace {

using CaseInPass = std::pair<Case, Pass>;

std::vector<CaseInPass> samples()
{
    std::vector<CaseInPass> all;
    for (const std::vector<std::string>& texts :
         {conformance::awkwardCases(), conformance::trainedCases(), conformance::frozenCases(),
          conformance::innerDropoutCases(), conformance::quantizedCases(), conformance::casesWithExamples(),
          conformance::randomCases(3, 16)}) {
        for (const std::string& text : texts) {
            const Case parsed = parseCase(text);
            all.emplace_back(parsed, parsed.optimizer ? Pass::Train : Pass::Backward);
        }
    }
    for (const ModelPointer& model : builtInModels())
        all.emplace_back(withBatch(parseCase(modelCaseText(*model)), 4), Pass::Forward);
    return all;
}

/// What a worker makes of the line.
Graph received(const std::string& line)
{
    return graphOf(std::get<PrepareRequest>(decodeRequest(line)));
}

Graph sentAndReceived(const Graph& graph)
{
    return received(encodeRequest(PrepareRequest{.graph = std::make_shared<Graph>(graph)}));
}

const std::string byHand =
    R"({"request":"prepare","case":"a","pass":"forward","graph":{"tensors":[)"
    R"({"shape":[2,3],"role":"input","dtype":"f32",)"
    R"("distribution":{"low":-1.0,"high":1.0,"padded_row_size":0,"padding":0.0},"per_example":true},)"
    R"({"shape":[2,3],"role":"output","dtype":"f32",)"
    R"("distribution":{"low":0.5,"high":1.5,"padded_row_size":0,"padding":0.0},"differentiable":true}],)"
    R"("nodes":[{"op":{"name":"softmax","axes":{"first":1,"count":1}},"inputs":[0],"output":1}],)"
    R"("inputs":[0],"outputs":[1]}})";

std::string byHandWith(const std::string& old, const std::string& replacement)
{
    return std::string(byHand).replace(byHand.find(old), old.size(), replacement);
}

} // namespace

class GraphCodecTest : public QObject
{
    Q_OBJECT

private slots:
    void aGraphFromAnotherWriterIsRead()
    {
        const Graph graph = received(byHand);
        QCOMPARE(std::get<ops::Softmax>(graph.nodes.at(0).op).axes.first, 1U);
        QCOMPARE(graph.tensors.at(1).distribution.high, 1.5);
        QVERIFY(graph.tensors[0].perExample && !graph.tensors[0].differentiable);
        QCOMPARE(encodeRequest(decodeRequest(byHand)), byHand);
    }

    void everyConformanceCaseArrivesAsItWasSent()
    {
        std::set<std::size_t> kindsOfOps;
        for (const auto& [layerCase, pass] : samples()) {
            const Graph sent = lower(layerCase, pass);
            QVERIFY2(graphJson(sentAndReceived(sent)) == graphJson(sent), layerCase.text().c_str());
            for (const Node& node : sent.nodes)
                kindsOfOps.insert(node.op.index());
        }
        QCOMPARE(kindsOfOps.size(), std::variant_size_v<Op>);
    }

    void theReferenceAnswersAlikeForTheGraphThatArrives()
    {
        int compared = 0;
        for (const std::string& text : conformance::randomCases(1, 17)) {
            const Graph sent = lower(parseCase(text));
            if (std::ranges::any_of(sent.nodes, &Node::isRandom) || !sent.omission.empty())
                continue;
            QCOMPARE(encodeReply(reference::computeAnswer(sentAndReceived(sent), {})),
                     encodeReply(reference::computeAnswer(sent, {})));
            ++compared;
        }
        QCOMPARE_GT(compared, 50);
    }

    void numbersKeepEveryBit()
    {
        std::mt19937_64 random(16);
        std::vector numbers{-0.0, 0.1 + 0.2, HUGE_VAL, -HUGE_VAL, 5e-324};
        while (numbers.size() < 200) {
            if (const auto number = std::bit_cast<double>(random()); !std::isnan(number))
                numbers.push_back(number);
        }
        Graph graph = received(byHand);
        for (const double number : numbers) {
            const std::uint64_t seed = random();
            graph.nodes[0].op = ops::Noise{.drawShape = {2, 3}, .offset = number, .dropped = NAN, .seed = seed};
            graph.tensors[0].fixed = {std::bit_cast<float>(static_cast<std::uint32_t>(seed) & 0xbfffffffU)};
            const Graph arrived = sentAndReceived(graph);
            const auto& noise = std::get<ops::Noise>(arrived.nodes[0].op);
            QCOMPARE(std::bit_cast<std::uint64_t>(noise.offset), std::bit_cast<std::uint64_t>(number));
            QVERIFY(noise.seed == seed && std::isnan(noise.dropped));
            QVERIFY(arrived.tensors[0].fixed == graph.tensors[0].fixed);
        }
    }

    void aFaultyGraphIsRefusedWithItsCause()
    {
        using testing::expectRefusal;
        expectRefusal(received, byHandWith("\"graph\"", "\"other\""), {"no 'graph'"});
        expectRefusal(received, byHandWith("softmax", "softmix"), {"graph.nodes[0].op.name", "softmix"});
        expectRefusal(received, byHandWith("f32", "f64"), {"graph.tensors[0].dtype", "f64"});
        expectRefusal(received, byHandWith("-1.0", "\"low\""), {"distribution.low", "number"});
        expectRefusal(received, byHandWith("\"count\"", "\"other\""), {"axes.count", "missing"});
        expectRefusal(received, byHandWith("[2,3]", "[2,0]"), {"2x0"});
        expectRefusal(received, byHandWith("[2,3]", "[2,4]"), {"tensor 1", "does not fit"});
        expectRefusal(received, byHandWith("\"first\":1", "\"first\":2"), {"tensor 1", "does not fit"});
        expectRefusal(received, byHandWith("[0]", "[1]"), {"tensor 1", "before it is made"});
        expectRefusal(received, byHandWith("\"output\":1", "\"output\":7"), {"tensor 7"});
    }

    /// Any other exception, or a crash, ends the test.
    void damagedGraphsAreReadOrRefused()
    {
        std::mt19937 random(16);
        int refusals = 0;
        for (const std::string& text : conformance::randomCases(1, 18)) {
            const std::string line = encodeRequest(PrepareRequest{.graph = conformance::requestFor(text).graph});
            for (int trial = 0; trial < 20; ++trial) {
                try {
                    received(testing::mutated(line, {"-", "0", "7", "null", "[]", ",1", "2147483647"}, random));
                } catch (const InputError&) {
                    ++refusals;
                }
            }
        }
        QCOMPARE_GT(refusals, 500);
    }

    void onlyAWorkerThatAsksIsSentTheGraph()
    {
        const auto keysFor = [](const Description& worker) {
            const auto told = std::get<Description>(decodeReply(encodeReply(worker)));
            return parseJson(encodeRequest(tailoredTo(told, conformance::requestFor("Dense(2)@1x3"))));
        };
        Json asked = keysFor({.devices = {{"cpu"}}, .wantsGraph = true});
        QCOMPARE(asked.erase("graph"), 1U);
        QVERIFY(asked == keysFor({.devices = {{"cpu"}}}));
    }

    void fewerExamplesGiveTheOpsOfASmallerBatch()
    {
        int compared = 0;
        for (auto [layerCase, pass] : samples()) {
            const Graph whole = lower(layerCase, pass);
            const TensorInfo& output = whole.tensors[whole.outputs[0]];
            // The reference gives no answer for a random layer, whose noise_shape may fit no other batch.
            if (!output.perExample || output.shape[0] < 3 || layerCase.text().find("noise_shape") != std::string::npos)
                continue;
            for (std::size_t i = 0; i < layerCase.inputs.size(); ++i) {
                if (whole.tensors[whole.inputs[i]].perExample)
                    layerCase.inputs[i][0] = 2;
            }
            const Graph expected = lower(layerCase, pass);
            const Graph shrunk = withExamples(whole, 2);
            QVERIFY2(graphJson(shrunk)["nodes"] == graphJson(expected)["nodes"], layerCase.text().c_str());
            QVERIFY(std::ranges::equal(shrunk.tensors, expected.tensors, {}, &TensorInfo::shape, &TensorInfo::shape));
            ++compared;
        }
        QCOMPARE_GT(compared, 100);
    }
};

QTEST_GUILESS_MAIN(GraphCodecTest)
#include "graph_codec_test.moc"
