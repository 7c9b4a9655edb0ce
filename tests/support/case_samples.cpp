#include "tests/support/case_samples.h"

#include "core/catalog/catalog.h"
#include "core/text/strings.h"

#include <functional>
#include <random>

namespace layerbench::testing {
namespace {

const std::vector<std::string> listedCases{
    "Dense(1)@1x1",
    "Dense(7)@1x13",
    "Dense(1)@9x5",
    "Dense(17, activation=relu)@3x5x11",
    "Dense(5, activation=softmax, use_bias=False)@4x33",
    "Embedding(1, 1)@1x1",
    "Embedding(5, 19)@3x7",
    "Embedding(40, 3)@9",
    "Conv2D(1, 1, activation=relu)@1x1x1x1",
    "Conv2D(5, 3)@1x7x9x3",
    "Conv2D(3, 2, padding=same)@2x5x6x3",
    "Conv2D(4, (4, 2), strides=(2, 3), padding=same, use_bias=False)@1x7x8x2",
    "Conv2D(3, 3, strides=2)@2x8x6x2",
    "Conv2D(19, 1)@2x3x3x17",
    "Conv2D(3, 1, strides=2)@1x6x5x4",
    "Conv2D(2, 3, dilation_rate=(2, 3), padding=same, activation=gelu)@1x7x7x3",
    "Conv2D(2, 2, dilation_rate=3, padding=same)@1x2x3x2",
    "Conv2D(6, 3, groups=3, padding=same)@2x4x5x9",
    "Conv2D(2, 5, padding=same)@1x2x3x1",
    "DepthwiseConv2D(1)@1x1x1x1",
    "DepthwiseConv2D(3, padding=same, activation=relu6)@1x5x7x19",
    "DepthwiseConv2D(4, strides=2, padding=same, depth_multiplier=3)@2x7x6x3",
    "DepthwiseConv2D((2, 3), dilation_rate=2, use_bias=False)@1x6x7x5",
    "MaxPooling2D(1)@1x1x1x1",
    "MaxPooling2D@1x5x7x3",
    "MaxPooling2D(3, strides=2, padding=same)@2x8x7x17",
    "MaxPooling2D((2, 4), strides=1, padding=same)@1x3x3x2",
    "MaxPooling2D(2, strides=3)@1x8x9x2",
    "MaxPooling2D(5, padding=same)@1x2x3x2",
    "BatchNormalization@1x1x1",
    "BatchNormalization@7x3",
    "BatchNormalization@1x5x3x19",
    "BatchNormalization(axis=1, center=False)@3x5x2x3",
    "BatchNormalization(axis=0, scale=False, epsilon=0.1)@3x7",
    "BatchNormalization(center=False, scale=False)@2x2x3x2x2x3",
    "LayerNormalization@1x1x1",
    "LayerNormalization@19",
    "LayerNormalization@3x5x37",
    "LayerNormalization(axis=1, scale=False)@2x7x3",
    "LayerNormalization(axis=(1, 2), center=False, epsilon=1e-5)@2x3x5x3",
    "LayerNormalization(axis=(-2, -1), center=False, scale=False)@1x3x5",
    "Softmax@1x1",
    "Softmax@3x5x37",
    "Softmax(axis=0)@5x3",
    "Softmax(axis=1)@2x7x19",
    "Softmax(axis=(1, 2))@2x3x5x2",
    "LSTM(1)@1x1x1",
    "LSTM(5)@1x7x3",
    "LSTM(3, return_sequences=True)@2x5x3",
    "LSTM(17, use_bias=False)@3x2x5",
    "LSTM(3, go_backwards=True)@2x4x5",
    "LSTM(3, go_backwards=True, return_sequences=True)@3x4x2",
    "LSTM(4, activation=relu, recurrent_activation=hard_sigmoid, return_sequences=True)@2x5x3",
    "LSTM(3, activation=None, go_backwards=True)@2x3x2",
    "MultiHeadAttention(1, 1)@1x1x1",
    "MultiHeadAttention(3, 5)@1x7x9",
    "MultiHeadAttention(2, 3, value_dim=5, use_bias=False)@2x3x4,2x7x6",
    "MultiHeadAttention(2, 4, output_shape=(2, 3))@2x5x3,2x4x6,2x4x5",
    "MultiHeadAttention(2, 3, use_causal_mask=True)@2x7x5",
    "MultiHeadAttention(1, 3, use_causal_mask=True)@1x5x4,1x3x4",
    "MatMul@1x1,1x1",
    "MatMul@7x13,13x5",
    "MatMul@1x9,9x1",
    "MatMul@3x5x7,3x7x2",
    "MatMul@2x3x5x7,7x3",
    "MatMul@5x3,4x3x2",
    "MatMul@2x1x3x5,3x5x2",
    "Unary(relu)@1",
    "Unary(tanh)@2x1x3x1x2x1x2",
    "Binary(add)@1,1",
    "Binary(add)@3x5x7,7",
    "Binary(subtract)@7,3x5x7",
    "Binary(multiply)@3x1x7,5x1",
    "Binary(divide)@1x5,3x5",
    "Binary(maximum)@3x5,1",
    "Binary(minimum)@3x1,1x19",
};

class CaseDrawer
{
public:
    explicit CaseDrawer(unsigned seed) : m_random(seed) {}

    std::string draw(std::size_t turn)
    {
        constexpr std::array layers{&CaseDrawer::dense,     &CaseDrawer::embedding, &CaseDrawer::convolution,
                                    &CaseDrawer::depthwise, &CaseDrawer::pooling,   &CaseDrawer::batchNorm,
                                    &CaseDrawer::layerNorm, &CaseDrawer::softmax,   &CaseDrawer::lstm,
                                    &CaseDrawer::attention, &CaseDrawer::matMul,    &CaseDrawer::unary,
                                    &CaseDrawer::binary};
        return std::invoke(layers[turn % layers.size()], this);
    }

private:
    /// Braced lists are evaluated in order, so every compiler draws the same cases.
    static std::string text(const std::string& layer, const std::vector<std::string>& arguments,
                            const std::vector<Shape>& inputs)
    {
        std::vector<std::string> shapes;
        shapes.reserve(inputs.size());
        for (const Shape& input : inputs)
            shapes.push_back(shapeText(input));
        return layer + '(' + joined(arguments, ", ") + ")@" + joined(shapes, ",");
    }

    Index upTo(Index most) { return 1 + static_cast<Index>(m_random() % most); }
    std::string pick(const std::vector<std::string>& choices) { return choices[m_random() % choices.size()]; }
    static std::string named(const std::string& name, Index value) { return name + '=' + std::to_string(value); }
    std::string flag(const std::string& name) { return name + '=' + pick({"True", "False"}); }
    std::string activation() { return "activation=" + pick({"None", "None", "relu", "tanh", "silu", "softmax"}); }
    std::string padding() { return "padding=" + pick({"valid", "same"}); }

    std::string pair(const std::string& name, Index most)
    {
        return name + "=(" + joined({std::to_string(upTo(most)), std::to_string(upTo(most))}, ", ") + ')';
    }

    Shape shape(Index rank, Index lastAtMost = 40)
    {
        Shape sizes;
        for (Index axis = 1; axis <= rank; ++axis)
            sizes.push_back(upTo(axis == rank ? lastAtMost : 6));
        return sizes;
    }

    Shape broadcastable(Shape sizes)
    {
        for (Index& size : sizes)
            size = upTo(4) == 1 ? 1 : size;
        if (!sizes.empty() && upTo(3) == 1)
            sizes.erase(sizes.begin(), sizes.begin() + upTo(std::ssize(sizes)) - 1);
        return sizes;
    }

    /// Large enough for a kernel of 4 with a dilation of 2.
    Shape image(Index channels) { return {upTo(3), 6 + upTo(8), 6 + upTo(8), channels}; }
    std::string stridesOrDilation() { return upTo(2) == 1 ? pair("strides", 3) : pair("dilation_rate", 2); }

    std::string dense()
    {
        const Shape input = shape(1 + upTo(3));
        return text("Dense", {named("units", upTo(70)), activation(), flag("use_bias")}, {input});
    }

    std::string embedding()
    {
        const Shape input = shape(upTo(3), 9);
        return text("Embedding", {named("input_dim", upTo(50)), named("output_dim", upTo(40))}, {input});
    }

    std::string convolution()
    {
        const Index groups = upTo(2) == 1 ? 1 : upTo(4);
        const Shape input = image(groups * upTo(18));
        return text("Conv2D",
                    {named("filters", groups * upTo(18)), pair("kernel_size", 4), stridesOrDilation(), padding(),
                     named("groups", groups), activation(), flag("use_bias")},
                    {input});
    }

    std::string depthwise()
    {
        const Shape input = image(upTo(36));
        return text("DepthwiseConv2D",
                    {pair("kernel_size", 4), stridesOrDilation(), padding(), named("depth_multiplier", upTo(2)),
                     activation(), flag("use_bias")},
                    {input});
    }

    std::string pooling()
    {
        const Shape input = image(upTo(36));
        return text("MaxPooling2D", {pair("pool_size", 4), pair("strides", 3), padding()}, {input});
    }

    std::string normalization(const std::string& layer)
    {
        const Shape input = shape(1 + upTo(3));
        return text(layer, {named("axis", -upTo(std::ssize(input))), flag("center"), flag("scale")}, {input});
    }

    std::string batchNorm() { return normalization("BatchNormalization"); }
    std::string layerNorm() { return normalization("LayerNormalization"); }

    std::string softmax()
    {
        const Shape input = shape(upTo(4));
        return text("Softmax", {named("axis", -upTo(std::ssize(input)))}, {input});
    }

    std::string lstm()
    {
        const Shape input = shape(3, 20);
        return text("LSTM",
                    {named("units", upTo(20)), "activation=" + pick({"tanh", "tanh", "tanh", "relu"}), flag("use_bias"),
                     flag("return_sequences"), flag("go_backwards")},
                    {input});
    }

    std::string attention()
    {
        const Index batch = upTo(3);
        const Index keys = upTo(20);
        std::vector<Shape> inputs{{batch, upTo(20), upTo(12)}, {batch, keys, upTo(12)}, {batch, keys, upTo(12)}};
        inputs.resize(upTo(3));
        const Index keySize = upTo(18);
        return text("MultiHeadAttention",
                    {named("num_heads", upTo(4)), named("key_dim", keySize),
                     named("value_dim", upTo(2) == 1 ? keySize : upTo(18)), flag("use_bias"), flag("use_causal_mask")},
                    inputs);
    }

    std::string matMul()
    {
        const Shape batch = shape(upTo(3) - 1, 4);
        const Index depth = upTo(40);
        std::vector inputs{broadcastable(batch), broadcastable(batch)};
        inputs[0].insert(inputs[0].end(), {upTo(40), depth});
        inputs[1].insert(inputs[1].end(), {depth, upTo(40)});
        return text("MatMul", {}, inputs);
    }

    std::string unary()
    {
        const Shape input = shape(upTo(4));
        return text("Unary", {pick(unaryFunctionNames.all())}, {input});
    }

    std::string binary()
    {
        const Shape output = shape(upTo(4));
        const std::vector inputs{broadcastable(output), broadcastable(output)};
        return text("Binary", {pick(binaryFunctionNames.all())}, inputs);
    }

    std::mt19937 m_random;
};

} // namespace

std::vector<std::string> awkwardCases()
{
    std::vector<std::string> cases = listedCases;
    for (const std::string& function : unaryFunctionNames.all())
        cases.push_back("Unary(" + function + ")@3x5x11");
    for (const std::string& function : binaryFunctionNames.all())
        cases.push_back("Binary(" + function + ")@3x37,3x37");
    return cases;
}

std::vector<std::string> presetCases(ShapeSize size)
{
    std::vector<std::string> cases;
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers)
            cases.push_back(layer.preset(size).text);
    }
    return cases;
}

std::vector<std::string> casesWithExamples()
{
    return {"Dense(9, activation=relu)@11x7",
            "Conv2D(3, 2)@5x4x4x2",
            "LSTM(3, return_sequences=True)@6x4x2",
            "MultiHeadAttention(2, 3)@5x4x6,5x3x6",
            "MatMul@9x5,5x9",
            "MatMul@7x3x5,7x5x2",
            "MatMul@1x3x5,7x5x2"};
}

std::vector<std::string> randomCases(int count, unsigned seed)
{
    CaseDrawer drawer(seed);
    std::vector<std::string> cases(count);
    for (std::size_t turn = 0; turn < cases.size(); ++turn)
        cases[turn] = drawer.draw(turn);
    return cases;
}

} // namespace layerbench::testing
