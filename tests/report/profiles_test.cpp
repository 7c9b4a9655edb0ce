/// Lining profiles up, their trace, and each rule of advice.
#include "core/report/explanations/advice.h"
#include "core/report/explanations/profile_text.h"
#include "core/report/explanations/trace.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "tests/report/made_up_results.h"

#include <QFloat16>
#include <QTest>

#include <random>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

ProfileNode node(const std::string& name, double time, const std::vector<std::string>& parts = {})
{
    return {.name = name, .op = "op", .nanoseconds = time, .parts = parts};
}

ProfileNode nodeOf(NodeKind kind, double time)
{
    return {.name = "extra", .nanoseconds = time, .kind = kind};
}

Result profiled(const std::string& backend, const std::vector<ProfileNode>& nodes)
{
    Result result = timedAt(backend, totalOf(Profile{nodes}));
    result.profile.nodes = nodes;
    result.profiledRounds = 1;
    return result;
}

QStringList linesOf(const std::vector<ProfileNode>& first, const std::vector<ProfileNode>& second)
{
    const Profile one{first};
    const Profile other{second};
    QStringList texts;
    for (const ProfileLine& line : lineUp(one, other))
        texts << QString::fromStdString(lineNames(line)) + u' ' + QString::number(line.difference());
    return texts;
}

/// On a machine of 100 operations and 10 bytes for each nanosecond.
QStringList adviceOn(std::vector<Result> results, const std::vector<std::string>& nativeTypes = {})
{
    const Report report{.machine = {.nativeTypes = nativeTypes},
                        .roofs = {{"cpu", 1, 100e9, {{"L2", 1e3, 80e9}, {"DRAM", 0, 10e9}}}},
                        .results = std::move(results)};
    QStringList texts;
    for (const Advice& advice : adviceOf(report, report.allIndices()))
        texts << QString::fromStdString(advice.sentence);
    return texts;
}

Result withCost(double flops, double bytes)
{
    Result result = profiled("onednn", {node("conv", 400), node("rest", 600)});
    result.profile.nodes[0].cost = {flops, bytes};
    result.cost = {1e6, 1e6};
    return result;
}

} // namespace

class ProfilesTest : public QObject
{
    Q_OBJECT

private slots:
    void whatOneSideFusesIsOneLineOnBoth()
    {
        QCOMPARE(linesOf({node("conv", 50, {"conv", "norm", "relu"}), node("head", 10), nodeOf(NodeKind::Conversion, 4),
                          nodeOf(NodeKind::Conversion, 3)},
                         {node("conv", 40), node("norm", 9), node("relu", 3), node("head", 30)}),
                 QStringList({"head 20", "extra -7", "conv + norm + relu 2"}));
    }

    void aQuantisersNamesMeetTheOriginalsButNumberedOnesDoNot()
    {
        QCOMPARE(linesOf({node("fc/MatMul", 50), node("fc/MatMul_1", 30)},
                         {node("fc/MatMul_quant", 20), node("fc/MatMul_1_quant", 25), node("fc/MatMul_2", 1)}),
                 QStringList({"fc/MatMul -30", "fc/MatMul_1 -5", "fc/MatMul_2 1"}));
    }

    void everyNodeIsInOneLineHoweverTheSidesFuse()
    {
        std::mt19937 random(7);
        for (int trial = 0; trial < 200; ++trial) {
            std::array<Profile, 2> sides;
            for (Profile& side : sides) {
                for (int name = 0; name < 30; ++name) {
                    if (side.nodes.empty() || random() % 3 != 0)
                        side.nodes.push_back(node(std::to_string(name), 0));
                    side.nodes.back().parts.push_back(std::to_string(name));
                    side.nodes.back().nanoseconds += 10 + name;
                }
            }
            const std::string planted = std::to_string(random() % 30);
            for (ProfileNode& each : sides[1].nodes)
                each.nanoseconds += 5.0 * static_cast<double>(std::ranges::count(each.parts, planted));

            const std::vector<ProfileLine> lines = lineUp(sides[0], sides[1]);
            std::size_t count = 0;
            for (const ProfileLine& line : lines) {
                count += line.nodes().size();
                QCOMPARE(line.difference(), &line == lines.data() ? 5 : 0);
            }
            QCOMPARE(count, sides[0].nodes.size() + sides[1].nodes.size());
        }
    }

    void theTableGivesSharesOfTheDifferenceAndAddsUp()
    {
        const Report report{.results = {profiled("eigen", {node("a", 900), node("b", 300), node("c", 100)}),
                                        profiled("onednn", {node("a", 150), node("b", 100), node("c", 50)})}};
        const std::vector<ProfilePair> pairs = profilePairsOf(report, report.allIndices());
        QCOMPARE(pairs.size(), 1U);
        const ProfileView view(report, ContenderLabels(report.results), pairs[0]);
        QCOMPARE(view.answer(), "The largest difference is in a: 150 ns for oneDNN, and 900 ns for Eigen.");
        QStringList rows;
        for (const std::vector<Cell>& row : view.sheet(1).rows)
            rows << QString::fromStdString(row[0].text + '|' + row[1].text + '|' + row[4].text);
        QCOMPARE(rows, QStringList({"a|75%|+750 ns", "2 more|25%|+250 ns", "Sum of the nodes||+1.00 µs",
                                    "A whole call, without the profiler||+1.00 µs"}));
    }

    void aProfileIsSavedWhole()
    {
        Report report{.results = {withCost(5, 6)}};
        report.results[0].profile.nodes.push_back({"/a/b", "Conv", 7, NodeKind::Conversion, {"x", "y"}, "ref", true});
        report.results[0].profile.untold = "Nothing of the rest.";
        const Json json = reportJson(parseReport(reportText(report)));
        QCOMPARE(json, reportJson(report));
        QCOMPARE(json["results"][0]["profile"][1], Json({{"name", "rest"}, {"op", "op"}, {"time_ns", 600.0}}));
    }

    void aTraceLaysTheNodesEndToEnd()
    {
        const Report report{.results = {timedAt("eigen", 5), profiled("onednn", {node("a", 1500), node("b", 2500)})}};
        std::vector<Json> slices;
        const Json trace = parseJson(traceText(report, report.allIndices()));
        for (const Json& event : trace.at("traceEvents")) {
            if (event["ph"] == "X")
                slices.push_back({event["name"], event["ts"], std::round(event["dur"].get<double>() * 10)});
        }
        QCOMPARE(Json(slices), Json::parse(R"([["a", 0, 15], ["b", 1.5, 25]])"));
        QVERIFY_THROWS_EXCEPTION(InputError, traceText(report, std::vector<std::size_t>{0}));
    }

    void adviceOnConversionsAndQuantising()
    {
        QCOMPARE(adviceOn({profiled("a", {node("x", 960), nodeOf(NodeKind::Conversion, 40)})}), QStringList());
        QCOMPARE(adviceOn({profiled(
                     "a", {node("x", 500), nodeOf(NodeKind::Conversion, 200), nodeOf(NodeKind::Quantisation, 300)})}),
                 QStringList({"30% of the time (300 ns) goes to nodes that only quantise or dequantise.",
                              "20% of the time (200 ns) goes to converting layouts and types between nodes."}));
    }

    void adviceOnAReferenceKernel()
    {
        Result result = profiled("onednn", {node("x", 600), node("pool", 400)});
        result.profile.nodes[1].kernel = "ref:any";
        QCOMPARE(adviceOn({result}), QStringList());
        result.profile.nodes[1].isReference = true;
        QCOMPARE(adviceOn({result}), QStringList("40% of the time goes to the library's slow reference kernels, most "
                                                 "of all in pool (ref:any)."));
    }

    void adviceOnTheRoof()
    {
        QCOMPARE(adviceOn({withCost(4000, 100)}),
                 QStringList("conv takes 40% of the time, and reaches only 10% of this machine's peak."));
        QCOMPARE(adviceOn({withCost(30000, 100)}), QStringList());
        // Alone it would fit the cache, but the whole model does not.
        QCOMPARE(adviceOn({withCost(10, 1000)}), QStringList());
        QCOMPARE(adviceOn({withCost(10, 3600)}),
                 QStringList("40% of the time goes to nodes that are bound by memory, such as conv at 9.00 GB/s, so "
                             "only fewer bytes can make them faster."));
    }

    void adviceOnThreads()
    {
        const auto onFour = [](const std::vector<double>& times) {
            Result result = timed("onednn", times);
            result.contender.threads = 4;
            return result;
        };
        const QStringList expected{"More threads do not help: it takes 1.20× as long on 4 as on 1."};
        QCOMPARE(adviceOn({timedAt("onednn", 100), onFour({120, 120, 120})}), expected);
        QCOMPARE(adviceOn({onFour({120, 120, 120}), timedAt("onednn", 100)}), expected);
        QCOMPARE(adviceOn({timedAt("onednn", 100), onFour({50, 50, 50})}), QStringList());
        QCOMPARE(adviceOn({timedAt("onednn", 100), onFour({60, 200, 120})}), QStringList());
    }

    void adviceOnATypeThatTheProcessorLacks()
    {
        Result half = timedAt("pytorch", 300);
        half.contender.dataType = "f16";
        const std::vector results{half, timedAt("pytorch", 100)};
        QCOMPARE(adviceOn(results, {"f32", "bf16"}),
                 QStringList("This processor has no instructions for products in f16, which takes 3.00× as long as "
                             "f32 here."));
        QCOMPARE(adviceOn(results, {"f32", "f16"}), QStringList());
        QCOMPARE(adviceOn(results), QStringList());

        std::vector variants{profiled("a", {node("x", 100)}),
                             profiled("a", {node("x", 199), nodeOf(NodeKind::Quantisation, 1)})};
        variants[0].variant = {0, 0, "f32.onnx"};
        variants[1].variant = {0, 1, "int8.onnx"};
        QVERIFY(adviceOn(variants, {"f32"}).join(u' ').contains("products in int8, which takes 2.00×"));
        QCOMPARE(adviceOn(variants, {"f32", "int8"}), QStringList());
    }
};

QTEST_GUILESS_MAIN(ProfilesTest)
#include "profiles_test.moc"
