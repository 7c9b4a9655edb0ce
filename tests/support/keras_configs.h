/// Makes the JSON of Functional models as Keras 3 writes it, for the tests that have no Python.
#pragma once

#include "core/text/json.h"

namespace layerbench::testing {

class KerasConfig
{
public:
    explicit KerasConfig(const Json& inputShape) { addInput("x", inputShape); }

    KerasConfig& addInput(const std::string& name, const Json& shape)
    {
        m_inputs.push_back({name, 0, 0});
        m_layers.push_back(entry("InputLayer", name, {{"batch_shape", shape}}));
        return *this;
    }

    /// A name that is there already calls that layer again. "a:1" is the output of a's second call.
    KerasConfig& add(const std::string& kind, const std::string& name, const char* config,
                     const std::vector<std::string>& inputs, const Json& recordedShape = {nullptr, 4, 4, 4})
    {
        auto layer = std::ranges::find_if(m_layers, [&](const Json& each) { return each["name"] == name; });
        if (layer == m_layers.end())
            layer = m_layers.insert(layer, entry(kind, name, Json::parse(config)));
        Json tensors = Json::array();
        for (const std::string& input : inputs) {
            tensors.push_back({{"class_name", "__keras_tensor__"},
                               {"config", {{"shape", recordedShape}, {"keras_history", referenceTo(input)}}}});
        }
        (*layer)["inbound_nodes"].push_back(
            {{"args", inputs.size() > 1 ? Json::array({tensors}) : tensors}, {"kwargs", Json::object()}});
        return *this;
    }

    std::string text(const std::vector<std::string>& outputs) const
    {
        Json model = entry("Functional", "net", {{"layers", m_layers}, {"input_layers", m_inputs}});
        for (const std::string& output : outputs)
            model["config"]["output_layers"].push_back(referenceTo(output));
        return model.dump();
    }

private:
    static Json referenceTo(const std::string& output)
    {
        const std::size_t colon = output.find(':');
        return {output.substr(0, colon), colon == std::string::npos ? 0 : std::stoi(output.substr(colon + 1)), 0};
    }

    static Json entry(const std::string& kind, const std::string& name, Json config)
    {
        config["name"] = name;
        return {{"module", "keras.layers"},
                {"class_name", kind},
                {"config", config},
                {"name", name},
                {"inbound_nodes", Json::array()}};
    }

    std::vector<Json> m_layers;
    Json m_inputs = Json::array();
};

/// Has two inputs and two outputs, a shared layer, a residual block, and an output that a later layer reads.
inline std::string tangledModel()
{
    return KerasConfig({nullptr, 6, 6, 4})
        .addInput("ids", {nullptr, 5})
        .add("ZeroPadding2D", "pad", R"({"padding": [[1, 1], [0, 2]]})", {"x"})
        .add("Conv2D", "conv", R"({"filters": 4, "kernel_size": [3, 3]})", {"pad"})
        .add("BatchNormalization", "norm", "{}", {"conv"})
        .add("Add", "add", "{}", {"x", "norm"})
        .add("ReLU", "relu", "{}", {"add"})
        .add("Dropout", "drop", R"({"rate": 0.5})", {"relu"})
        .add("GlobalAveragePooling2D", "pool", "{}", {"drop"})
        .add("Embedding", "words", R"({"input_dim": 9, "output_dim": 4})", {"ids"}, {nullptr, 5})
        .add("LSTM", "lstm", R"({"units": 4})", {"words"}, {nullptr, 5, 4})
        .add("Dense", "twice", R"({"units": 3, "activation": "tanh"})", {"pool"})
        .add("Dense", "twice", "{}", {"lstm"})
        .add("Concatenate", "both", "{}", {"twice:0", "twice:1"})
        .add("Dense", "head", R"({"units": 2, "activation": "softmax"})", {"both"})
        .text({"head", "twice:1"});
}

/// Is fine-tuned: a frozen base with an output of its own, and a frozen norm and dense layer between trained layers.
inline std::string partlyFrozenModel()
{
    return KerasConfig({nullptr, 6, 6, 4})
        .add("Conv2D", "base", R"({"filters": 16, "kernel_size": 3, "trainable": false})", {"x"})
        .add("BatchNormalization", "baseNorm", R"({"trainable": false})", {"base"})
        .add("ReLU", "features", R"({"trainable": false})", {"baseNorm"})
        .add("Conv2D", "tuned", R"({"filters": 16, "kernel_size": 2})", {"features"})
        .add("BatchNormalization", "norm", R"({"trainable": false})", {"tuned"})
        .add("Activation", "tanh", R"({"activation": "tanh"})", {"norm"})
        .add("Flatten", "flat", "{}", {"tanh"})
        .add("Dense", "fixed", R"({"units": 5, "trainable": false})", {"flat"})
        .add("Dense", "head", R"({"units": 2})", {"fixed"})
        .text({"head", "features"});
}

/// Has each kind of dropout and noise, on its input, in a layer that it calls twice, and as layers' arguments.
inline std::string noisyModel()
{
    const Json sequence{nullptr, 5, 6};
    return KerasConfig(sequence)
        .add("GaussianNoise", "noise", R"({"stddev": 0.3})", {"x"}, sequence)
        .add("Dense", "first", R"({"units": 6})", {"noise"}, sequence)
        .add("Dropout", "twice", R"({"rate": 0.25})", {"first"}, sequence)
        .add("MultiHeadAttention", "attention", R"({"num_heads": 2, "key_dim": 3, "dropout": 0.2})", {"twice"},
             sequence)
        .add("SpatialDropout1D", "spatial", R"({"rate": 0.2})", {"attention"}, sequence)
        .add("Dropout", "twice", "{}", {"spatial"}, sequence)
        .add("GaussianDropout", "factor", R"({"rate": 0.1})", {"twice:1"}, sequence)
        .add("GRU", "gru", R"({"units": 4, "dropout": 0.3})", {"factor"}, sequence)
        .add("AlphaDropout", "alpha", R"({"rate": 0.2})", {"gru"}, {nullptr, 4})
        .add("Dense", "head", R"({"units": 3})", {"alpha"}, {nullptr, 4})
        .text({"head"});
}

} // namespace layerbench::testing
