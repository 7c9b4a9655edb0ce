#include "core/catalog/decoder_config.h"

#include "core/text/json.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

constexpr Index prefillTokens = 128;

/// Reads the keys that change the work, with the defaults of transformers.
class DecoderConfig
{
public:
    explicit DecoderConfig(const JsonReader& root) : m_root(root), m_kind(root["model_type"].textOr({}))
    {
        const std::vector<std::string> kinds{"llama", "mistral", "qwen2", "qwen3"};
        if (m_kind.empty())
            throw InputError(
                translate("Models", "It has no 'model_type', which says what kind of model it is.").text());
        if (std::ranges::count(kinds, m_kind) == 0) {
            throw InputError(translate("Models", "It describes a model of the kind '%1'. These can be read: %2. Load "
                                                 "any other in a function, and name that as FILE.py:NAME.")
                                 .arg(singleLine(m_kind.substr(0, 80)), joined(kinds, ", ")));
        }
        if (ofRope("partial_rotary_factor").optionalNumber().value_or(1) != 1)
            ofRope("partial_rotary_factor").fail(translate("Models", "%1 must be 1: whole heads are rotated."));
    }

    std::vector<std::string> texts() const
    {
        const Index features = size("hidden_size");
        const Index inner = size("intermediate_size");
        const Index heads = size("num_attention_heads");
        const Index keyHeads = m_root["num_key_value_heads"] ? size("num_key_value_heads")
                               : m_kind == "mistral"         ? 8
                                                             : heads;
        const Index headSize = m_root["head_dim"] ? size("head_dim") : m_kind == "qwen3" ? 128 : features / heads;
        const Index vocabulary = m_root["vocab_size"]         ? size("vocab_size")
                                 : m_kind.starts_with("qwen") ? 151'936
                                                              : 32'000;
        const bool fitsGroups = features % 32 == 0 && inner % 32 == 0 && heads * headSize % 32 == 0;
        const std::string forms = fitsGroups ? "quantization={None,int8,int4}" : "quantization={None,int8}";
        const bool hasBias = m_kind != "qwen2" && m_kind != "mistral" && isOn("attention_bias");
        const std::string qkvBias = valueText(m_kind == "qwen2" || hasBias);
        const std::string mlpBias = valueText(m_kind == "llama" && isOn("mlp_bias"));
        const std::vector<Index> lengths = contexts();

        const std::string block = joined(
            {Message("DecoderBlock(%1, %2, %3").arg(inner, heads, keyHeads),
             headSize * heads == features || (!m_root["head_dim"] && m_kind != "qwen3")
                 ? std::string("head_dim=None")
                 : Message("head_dim=%1").arg(headSize),
             "rope_theta=" + valueText(ofRope("rope_theta").optionalNumber().value_or(10000)),
             "epsilon=" + valueText(m_root["rms_norm_eps"].optionalNumber().value_or(1e-6)),
             Message("use_qkv_bias=%1, use_output_bias=%2, use_mlp_bias=%3").arg(qkvBias, valueText(hasBias), mlpBias),
             Message("use_qk_norm=%1, activation=%2").arg(valueText(m_kind == "qwen3"), activation()),
             Message("model_blocks=%1, model_vocabulary=%2").arg(size("num_hidden_layers"), vocabulary), forms},
            ", ");
        const auto attention = [&](Index context, Index tokens) {
            return Message("CachedAttention(context=%1)@1x%2x%3x%5,1x%2x%4x%5,1x%2x%4x%5")
                .arg(context, tokens, heads, keyHeads, headSize);
        };
        std::vector<std::string> all{
            Message("Dense(%1, use_bias=%2, %3)@1x%4").arg(heads * headSize, qkvBias, forms, features),
            Message("Dense(%1, use_bias=%2, %3)@1x%4").arg(inner, mlpBias, forms, features)};
        for (const Index context : lengths)
            all.push_back(attention(context, 1));
        all.push_back(attention(0, lengths.front()));
        all.push_back(Message("GatedMLP(%1, %2, %3, %4)@1x1x%5").arg(inner, activation(), mlpBias, forms, features));
        all.push_back(Message("%1, context=%2)@1x1x%3").arg(block, lengths[lengths.size() / 2], features));
        all.push_back(Message("%1)@1x%2x%3").arg(block, std::min(prefillTokens, lengths.front()), features));
        return all;
    }

private:
    Index size(const char* key) const { return m_root[key].integer(1, maximumElementCount); }
    bool isOn(const char* key) const { return m_root[key] && m_root[key].flag(); }
    /// Version 5 of transformers has moved these into an object.
    JsonReader ofRope(const char* key) const
    {
        const JsonReader group = m_root["rope_parameters"];
        return group && group[key] ? group[key] : m_root[key];
    }

    std::string activation() const
    {
        static const std::map<std::string, std::string> ours{
            {"silu", "silu"},          {"swish", "silu"}, {"gelu", "gelu"}, {"gelu_pytorch_tanh", "gelu_tanh"},
            {"gelu_new", "gelu_tanh"}, {"relu", "relu"}};
        const auto found = ours.find(m_root["hidden_act"].textOr("silu"));
        if (found == ours.end())
            m_root["hidden_act"].fail(translate("Models", "%1 must be silu, gelu, gelu_pytorch_tanh or relu."));
        return found->second;
    }

    /// None is longer than the model's cache can be.
    std::vector<Index> contexts() const
    {
        Index most = m_root["max_position_embeddings"] ? size("max_position_embeddings") : maximumElementCount;
        if (m_root["sliding_window"] && (m_kind == "mistral" || isOn("use_sliding_window")))
            most = std::min(most, size("sliding_window"));
        std::vector<Index> lengths;
        for (const Index length : {512, 2048, 8192}) {
            if (lengths.empty() || lengths.back() < most)
                lengths.push_back(std::min(length, most));
        }
        return lengths;
    }

    JsonReader m_root;
    std::string m_kind;
};

} // namespace

bool isTransformersConfig(std::string_view json)
{
    if (json.find(R"("model_type")") == std::string_view::npos &&
        json.find(R"("architectures")") == std::string_view::npos)
        return false;
    try {
        const Json document = parseJson(json);
        return document.contains("model_type") || document.contains("architectures");
    } catch (const InputError&) {
        return json.find(R"("class_name")") == std::string_view::npos; // so that reading it names the fault
    }
}

std::vector<Sweep> decoderCases(std::string_view json)
{
    const Json document = parseJson(json);
    const std::vector<std::string> texts = DecoderConfig(JsonReader(document)).texts();
    // The block has all the sizes, under their names, so it explains best what does not fit.
    parseSweep(texts.back());
    std::vector<Sweep> sweeps(texts.size());
    std::ranges::transform(texts, sweeps.begin(), [](const std::string& text) { return parseSweep(text); });
    return sweeps;
}

} // namespace layerbench
