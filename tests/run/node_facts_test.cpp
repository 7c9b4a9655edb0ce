/// What the program adds to a profile: each node's work, and its case.
#include "core/catalog/case.h"
#include "core/run/profiling/node_cases.h"
#include "core/run/profiling/node_facts.h"
#include "core/run/variants/variant_outputs.h"

#include <QTest>

using namespace layerbench;

class NodeFactsTest : public QObject
{
    Q_OBJECT

private slots:
    void anOpBecomesTheCaseThatItCameOf_data()
    {
        QTest::addColumn<QString>("text");
        for (const char* text : {"Dense(7)@3x5",
                                 "Dense(7, use_bias=False)@3x5",
                                 "Conv1D(4, 3, dilation_rate=2)@2x9x3",
                                 "Conv2D(6, (3, 1), strides=2, padding=same, groups=2)@1x8x8x4",
                                 "Conv3D(2, 2)@1x4x4x4x3",
                                 "DepthwiseConv2D(3, depth_multiplier=2, padding=same)@1x6x6x4",
                                 "Conv2DTranspose(3, 2, strides=2)@1x4x4x2",
                                 "MaxPooling2D(3, 2, padding=same)@1x8x8x2",
                                 "AveragePooling1D(2, 2)@1x8x2",
                                 "MatMul@2x3x4,2x4x5",
                                 "GroupNormalization(2)@1x4x4x4",
                                 "LayerNormalization@6x8",
                                 "RMSNormalization@6x8",
                                 "Softmax@6x8",
                                 "Softmax(axis=1)@6x8x3",
                                 "Unary(op=gelu)@6x8",
                                 "ReLU(max_value=3.0)@6x8",
                                 "Binary(op=multiply)@6x8,1x8",
                                 "Embedding(9, 4)@2x3",
                                 "LSTM(4, return_sequences=True)@2x3x5",
                                 "GRU(4)@2x3x5",
                                 "UpSampling2D(2)@1x3x3x2",
                                 "UpSampling1D(2)@1x3x2",
                                 "Concatenate(axis=1)@2x3,2x4",
                                 "Reduce(op=mean, axis=-1)@6x8",
                                 "BatchNormalization(axis=1)@6x8"})
            QTest::newRow(text) << text;
    }
    void anOpBecomesTheCaseThatItCameOf()
    {
        QFETCH(QString, text);
        const Case original = parseCase(text.toStdString());
        const Graph graph = lower(original);
        QCOMPARE(caseTextOf(graph, *std::ranges::find_if_not(graph.nodes, &Node::isReshape)), original.text());
    }

    void aPaddingThatKerasLacksBecomesPartOfTheInput()
    {
        GraphBuilder builder;
        const TensorId x = builder.addInput({1, 8, 8, 3});
        const WindowAxis axis{.size = 3, .padBefore = 2, .padAfter = 2};
        const TensorId y = builder.add(ops::Convolution{{axis, axis}, 4}, {x, builder.addWeight({3, 3, 3, 4}, {})});
        const Graph graph = std::move(builder).finish({y});
        QCOMPARE(caseTextOf(graph, graph.nodes[0]), parseCase("Conv2D(4, 3, use_bias=False)@1x12x12x3").text());
    }

    void attentionAndATransposeKeepTheirWork()
    {
        const Graph graph = lower(parseCase("MultiHeadAttention(2, 4)@3x5x8"));
        const auto attention = std::ranges::find_if(
            graph.nodes, [](const Node& node) { return std::holds_alternative<ops::Attention>(node.op); });
        QCOMPARE(caseTextOf(graph, *attention), "Attention@6x5x4,6x5x4,6x5x4");
        const Graph permute = lower(parseCase("Permute((2, 1))@3x5x8"));
        QCOMPARE(caseTextOf(permute, permute.nodes[0]), "Permute(dims=(1, 3, 2))@1x3x5x8");
    }

    void aFusedNodesBytesLeaveOutWhatStaysInsideIt()
    {
        Graph graph = lower(parseCase("Dense(7, activation=relu, use_bias=False)@3x5"));
        graph.nodes.at(0).name = "fc";
        graph.nodes.at(1).name = "relu";
        Profile fused{{{.name = "fc", .parts = {"fc", "relu"}}, {.name = "unknown"}}};
        addNodeFacts(fused, graph, Pass::Forward, {});
        QCOMPARE(fused.nodes[0].cost.value().flops, 2 * 3 * 5 * 7 + 3 * 7);
        QCOMPARE(fused.nodes[0].cost.value().bytes, 4 * (3 * 5 + 5 * 7 + 3 * 7));
        QCOMPARE(fused.nodes[0].caseText, "Dense(units=7, use_bias=False)@3x5");
        QVERIFY(!fused.nodes[1].cost);

        Profile split{{{.name = "fc"}, {.name = "fc"}}};
        addNodeFacts(split, graph, Pass::Forward, {{"fc", "its layer"}});
        QVERIFY(!split.nodes[0].cost);
        QCOMPARE(split.nodes[0].caseText, "its layer");
    }

    void roundsCountEquallyUnlessThePlanHasChanged()
    {
        const auto profile = [](const char* first, double time, const char* second, double other) {
            return Profile{{{.name = first, .nanoseconds = time}, {.name = second, .nanoseconds = other}}};
        };
        Profile mean = profile("a", 1, "b", 9);
        QVERIFY(addToMean(mean, 1, profile("b", 80, "a", 20)));
        QVERIFY(addToMean(mean, 2, profile("a", 600, "b", 400)));
        QVERIFY(!addToMean(mean, 3, profile("a", 1, "c", 1)));
        QCOMPARE(mean.nodes[0].nanoseconds, 30.0); // the mean of 10%, 20% and 60%, of 100
        QCOMPARE(mean.nodes[1].nanoseconds, 70.0);
    }

    void outputsDifferByTheirRelativeDistance()
    {
        const auto outputsOf = [](const std::vector<double>& values, const Shape& shape = {}) {
            TensorSketch sketch = sketchOf<double>("y", values);
            sketch.shape = shape;
            return std::vector{sketch};
        };
        QCOMPARE(relativeDistance(outputsOf({3, 4}), outputsOf({3, 5})), 0.2);
        QCOMPARE(relativeDistance(outputsOf({0, 0}), outputsOf({0, 0})), 0.0);
        QVERIFY(!relativeDistance(outputsOf({0, 0}), outputsOf({0, 1})));
        QVERIFY(!relativeDistance(outputsOf({3, 4}), outputsOf({3, 4, 0})));
        QVERIFY(!relativeDistance(outputsOf({3, 4}), outputsOf({3, HUGE_VAL})));
        QVERIFY(!relativeDistance(outputsOf({3, 4}, {1, 2}), outputsOf({3, 4}, {2, 1})));
    }
};

QTEST_GUILESS_MAIN(NodeFactsTest)
#include "node_facts_test.moc"
