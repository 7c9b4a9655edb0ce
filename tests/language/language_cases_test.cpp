/// The cases of language models, before any backend runs them: their text, their weights, their cost and their sizes.
#include "backends/conformance/conformance.h"
#include "core/catalog/decoder_config.h"
#include "core/catalog/language_cases.h"
#include "core/check/checking.h"
#include "core/graph/cost.h"
#include "core/host/files.h"
#include "core/planning/selection/model_files.h"
#include "core/protocol/case_data.h"
#include "core/text/json.h"
#include "tests/support/mutation.h"
#include "tests/support/refusals.h"

#include <QTemporaryDir>

#include <cmath>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr auto llamaConfig = R"({"architectures": ["LlamaForCausalLM"], "model_type": "llama", "hidden_size": 2048,
    "intermediate_size": 8192, "num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 64,
    "num_hidden_layers": 16, "rms_norm_eps": 1e-05, "rope_theta": 500000.0, "max_position_embeddings": 131072,
    "hidden_act": "silu", "attention_bias": false, "vocab_size": 128256, "rope_scaling": {"factor": 32.0}})";

std::string configWith(const Json& changes)
{
    Json config = parseJson(llamaConfig);
    config.merge_patch(changes);
    return jsonText(config);
}

QStringList textsOf(const std::string& config, const std::string& layer)
{
    QStringList texts;
    for (const Case& each : casesOf(decoderCases(config))) {
        if (each.layer->name == layer && !unquantized(each))
            texts << QString::fromStdString(each.text());
    }
    return texts;
}

Index parameterCount(const QString& text)
{
    const Graph graph = lower(parseCase(text.toStdString()));
    Index count = 0;
    for (const TensorId weight : graph.trainableWeights())
        count += elementCount(graph.tensors[weight].shape);
    return count;
}

} // namespace

class LanguageCasesTest : public QObject
{
    Q_OBJECT

private slots:
    void aKernelIsRoundedToTheNearestCodeOfItsGroup()
    {
        const std::vector<float> weights{7, 0.1F, -2.6F, -0.875F, 0, 0.3F, 0, 3.5F};
        const QuantizedKernel kernel({4, 2}, {4, 2}, weights);
        QCOMPARE(kernel.scales, (std::vector<float>{1, 0.125F, 1, 0.5F}));
        QCOMPARE(kernel.codes, (std::vector<std::int8_t>{7, 1, -3, -7, 0, 1, 0, 7}));
        std::vector<float> rounded(weights.size());
        kernel.dequantizeInto(rounded);
        QCOMPARE(rounded, (std::vector<float>{7, 0.125F, -3, -0.875F, 0, 0.5F, 0, 3.5F}));
        const std::vector<std::byte> packed = kernel.packed();
        QCOMPARE(packed.size(), 4 + 16);
        QCOMPARE(std::to_integer<int>(packed[0]), 0x17);
        QCOMPARE(std::to_integer<int>(packed[1]), 0x9d);
    }

    void noWeightMovesByMoreThanHalfAStep()
    {
        std::mt19937 random(21);
        for (int trial = 0; trial < 200; ++trial) {
            const Quantization way = trial % 2 == 0 ? Quantization{} : Quantization{4, 16};
            const Shape shape{Index{16} * (1 + trial % 3), 1 + trial % 7};
            std::vector<float> weights(elementCount(shape));
            fillSeeded(weights, random(), {-std::exp2(trial % 40 - 30), std::exp2(trial % 37 - 30)});
            const QuantizedKernel kernel(way, shape, weights);
            std::vector<float> rounded(weights.size());
            kernel.dequantizeInto(rounded);
            for (Index i = 0; i < std::ssize(weights); ++i) {
                const float step = kernel.scales[i / shape[1] / way.rowsPerScale(shape[0]) * shape[1] + i % shape[1]];
                QCOMPARE_LE(std::abs(rounded[i] - weights[i]), step * 0.50001F);
                QCOMPARE_LE(std::abs(kernel.codes[i]), way.largestCode());
            }
        }
    }

    void noQuantizationIsThePlainCase()
    {
        std::vector<std::string> texts;
        for (const Case& each : parseSweep("Dense(8, quantization={None,'int8',INT4}, group_size=64)@1x64").cases) {
            texts.push_back(each.text());
            QCOMPARE(unquantized(each).value_or(each).text(), "Dense(units=8)@1x64");
        }
        QCOMPARE(texts, (std::vector<std::string>{"Dense(units=8)@1x64", "Dense(units=8, quantization=int8)@1x64",
                                                  "Dense(units=8, quantization=int4, group_size=64)@1x64"}));
    }

    void bytesCountThePackedWeightsAndTheScales()
    {
        const auto costFor = [](const char* text, DataType type = DataType::F32) {
            return costIn(type, costOf(lower(parseCase(text)), Pass::Forward));
        };
        constexpr double weights = 4096 * 8192;
        constexpr double activations = 4096 + 8192;
        QCOMPARE(costFor("Dense(8192, use_bias=False, quantization=int8)@1x4096").bytes,
                 weights + 4 * 8192 + 4 * activations);
        QCOMPARE(costFor("Dense(8192, use_bias=False, quantization=int4)@1x4096", DataType::Bf16).bytes,
                 weights / 2 + 4 * weights / 32 + 2 * activations);
        QCOMPARE(costFor("Dense(8192, use_bias=False, quantization=int4)@1x4096").flops, 2 * weights);

        // The three tokens see 101, 102 and 103 positions. Their keys and values are read, and written.
        const Cost attention = costFor("CachedAttention(100)@1x3x4x8,1x3x2x8,1x3x2x8");
        QCOMPARE(attention.flops, 4.0 * (101 + 102 + 103) * 4 * 8);
        QCOMPARE(attention.bytes, 4.0 * (2 * 100 * 2 * 8 + 2 * 3 * 4 * 8 + 4 * 3 * 2 * 8));
    }

    void illegalSizesAreNamed()
    {
        const auto parse = [](const std::string& text) { parseCase(text); };
        expectRefusal(parse, "Dense(8, quantization=int4)@1x100", {"'group_size' (32)", "(100)"});
        expectRefusal(parse, "Dense(8, quantization=int4, group_size=24)@1x96", {"'group_size'", "24"});
        expectRefusal(parse, "Dense(8, quantization=int3)@1x96", {"'quantization'", "int3"});
        expectRefusal(parse, "GatedMLP(100, quantization=int4)@1x1x64", {"'group_size' (32)", "(100)"});
        expectRefusal(parse, "DecoderBlock(64, 6, 4)@1x1x48", {"'num_key_value_heads' (4)", "(6)"});
        expectRefusal(parse, "DecoderAttention(5)@1x1x48", {"'num_query_heads' (5)", "(48)", "head_dim"});
        expectRefusal(parse, "DecoderAttention(16)@1x1x48", {"(3)", "even"});
        expectRefusal(parse, "CachedAttention(9)@1x1x6x8,1x1x4x8,1x1x4x8", {"(4)", "(6)"});
        expectRefusal(parse, "CachedAttention(9)@1x1x4x8,1x2x4x8,1x2x4x8", {"1x1x4x8", "1x2x4x8"});
        expectRefusal(parse, "CachedAttention(-1)@1x1x4x8,1x1x4x8,1x1x4x8", {"context"});
        expectRefusal(parse, "CachedAttention(2000000000)@1x1x4x8,1x1x4x8,1x1x4x8", {"too large"});
        expectRefusal(parse, "DecoderAttention(2000000000, head_dim=2000000000)@1x1x8", {"too large"});
    }

    void decodingIsOneTokenForEachSequenceOrAFew()
    {
        for (const auto& [text, tokens, decodes] : {std::tuple("Dense(8, quantization=int8)@1x64", 1, true),
                                                    {"Dense(8, quantization=int8)@128x64", 128, false},
                                                    {"GatedMLP(8)@64x1x32", 64, true},
                                                    {"GatedMLP(8)@2x32x32", 64, false},
                                                    {"CachedAttention(9)@1x4x32x8,1x4x8x8,1x4x8x8", 4, true}}) {
            QCOMPARE(tokensOf(parseCase(text)), tokens);
            QCOMPARE(isDecode(parseCase(text)), decodes);
        }
    }

    /// A mask without its offset would let the query see only the first of them.
    void everyCachedPositionAffectsTheOutput()
    {
        constexpr Index context = 6;
        for (const char* text :
             {"CachedAttention(6)@1x1x2x8,1x1x1x8,1x1x1x8", "DecoderBlock(8, 2, 1, context=6)@1x2x16"}) {
            const Graph graph = lower(parseCase(text));
            const Answer whole = reference::computeAnswer(graph, {});
            const auto attention = std::ranges::find_if(
                graph.nodes, [](const Node& node) { return std::holds_alternative<ops::CachedAttention>(node.op); });
            for (Index changed = 0; changed < 2 * context; ++changed) {
                Graph other = graph;
                const TensorId cache = attention->inputs[3 + changed / context];
                const std::vector<SeededTensor> given = seededTensors(graph);
                std::vector elements =
                    givenRows<float>(graph, *std::ranges::find(given, cache, &SeededTensor::tensor), {});
                std::fill_n(elements.begin() + changed % context * 8, 8, 3);
                other.tensors[cache].fixed = elements;
                QVERIFY2(judge(whole, reference::computeAnswer(other, {}), DataType::F32).wrong, text);
            }
        }
    }

    void aConfigGivesItsModelsOwnCases()
    {
        const QString sizes = "DecoderBlock(intermediate_dim=8192, num_query_heads=32, num_key_value_heads=8, ";
        const QString rest = "rope_theta=5e+05, epsilon=1e-05, model_blocks=16, model_vocabulary=128256)";
        const QStringList blocks = textsOf(llamaConfig, "DecoderBlock");
        QCOMPARE(blocks, (QStringList{sizes + "context=2048, " + rest + "@1x1x2048", sizes + rest + "@1x128x2048"}));
        // With its embedding of 128,256 tokens and its last norm, Llama 3.2 1B has 1,235,814,400 parameters.
        QCOMPARE(16 * parameterCount(blocks[0]) + Index{128'256} * 2048 + 2048, 1'235'814'400);
        QCOMPARE(textsOf(llamaConfig, "CachedAttention").size(), 4);
        QCOMPARE(textsOf(configWith({{"rope_theta", nullptr}, {"rope_parameters", {{"rope_theta", 500000}}}}),
                         "DecoderBlock"),
                 blocks);
    }

    void eachKindHasItsOwnParts()
    {
        const auto blockOf = [](const Json& changes) { return textsOf(configWith(changes), "DecoderBlock").at(0); };
        QVERIFY(blockOf({{"model_type", "qwen2"}}).contains("use_qkv_bias=True, epsilon"));
        QVERIFY(blockOf({{"model_type", "qwen3"}, {"head_dim", 128}}).contains("head_dim=128"));
        QVERIFY(blockOf({{"model_type", "qwen3"}}).contains("use_qk_norm=True"));
        QVERIFY(blockOf({{"model_type", "qwen2"}, {"vocab_size", nullptr}}).contains("model_vocabulary=151936"));
        QVERIFY(blockOf({{"attention_bias", true}}).contains("use_qkv_bias=True, use_output_bias=True"));
        QVERIFY(blockOf({{"hidden_act", "gelu_pytorch_tanh"}}).contains("activation=gelu_tanh"));
        const auto longest = [](const Json& changes) { return textsOf(configWith(changes), "CachedAttention").at(2); };
        QVERIFY(longest({{"model_type", "mistral"}, {"sliding_window", 4096}}).contains("context=4096"));
        QVERIFY(longest({{"model_type", "qwen2"}, {"sliding_window", 4096}}).contains("context=8192"));
        QVERIFY(std::ranges::none_of(casesOf(decoderCases(configWith({{"intermediate_size", 1000}}))),
                                     [](const Case& each) { return each.text().find("int4") != std::string::npos; }));
    }

    void otherConfigsAreRefusedByName()
    {
        expectRefusal(decoderCases, configWith({{"model_type", "mixtral"}}), {"'mixtral'", "llama, mistral"});
        expectRefusal(decoderCases, configWith({{"model_type", nullptr}}), {"model_type"});
        expectRefusal(decoderCases, configWith({{"hidden_size", nullptr}}), {"hidden_size"});
        expectRefusal(decoderCases, configWith({{"num_attention_heads", 0}}), {"num_attention_heads"});
        expectRefusal(decoderCases, configWith({{"num_key_value_heads", 5}}), {"(5)", "(32)"});
        expectRefusal(decoderCases, configWith({{"hidden_act", "mish"}}), {"hidden_act"});
        expectRefusal(decoderCases, configWith({{"partial_rotary_factor", 0.5}}), {"partial_rotary_factor"});
    }

    void aDamagedConfigIsReadOrRefused()
    {
        std::mt19937 random(3);
        int read = 0;
        int refused = 0;
        for (int trial = 0; trial < 400; ++trial) {
            try {
                read += decoderCases(mutated(llamaConfig, {"0", "-1", "null", "[]", "1e99", "99999"}, random)).empty()
                            ? 0
                            : 1;
            } catch (const InputError&) {
                ++refused;
            }
        }
        QCOMPARE(read + refused, 400);
        QCOMPARE_GT(std::min(read, refused), 20);
    }

    void aConfigIsFoundByItsContentOrItsFolder()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("config.json"), llamaConfig);
        writeFile(folder.filePath("keras.json"), R"({"class_name": "Sequential", "config": {"name": "model_type"}})");
        QVERIFY(decoderCasesIn(folder.path()) && isModelFile(folder.filePath("config.json")));
        QVERIFY(!decoderCasesIn(folder.filePath("keras.json")));
    }
};

QTEST_GUILESS_MAIN(LanguageCasesTest)
#include "language_cases_test.moc"
