#include "backends/conformance/case_samples.h"
#include "core/catalog/layers/catalog.h"
#include "core/text/strings.h"

#include <functional>
#include <numeric>
#include <random>

namespace layerbench::conformance {
namespace {

using Texts = std::vector<std::string>;

/// Braced lists are evaluated in order, so every compiler draws the same cases.
class CaseDrawer
{
public:
    explicit CaseDrawer(unsigned seed) : m_random(seed) {}

    std::string draw(const std::string& layer)
    {
        using C = CaseDrawer;
        // The first row whose text is part of the layer's name serves it.
        static const std::vector<std::pair<Texts, Drawn (CaseDrawer::*)()>> rows{
            {{"Cached", "Rotary"}, &C::ofHeads},
            {{"GatedMLP", "Decoder"}, &C::decoder},
            {{"EinsumDense"}, &C::einsum},
            {{"Dense"}, &C::dense},
            {{"Embedding"}, &C::embedding},
            {{"ConvLSTM"}, &C::convolutionalLstm},
            {{"Transpose"}, &C::transposed},
            {{"Depthwise", "Separable"}, &C::depthwise},
            {{"Conv"}, &C::convolution},
            {{"Global"}, &C::globalPooling},
            {{"Dilated"}, &C::dilatedPooling},
            {{"Pooling"}, &C::pooling},
            {{"GroupNorm"}, &C::groupNorm},
            {{"BatchNorm", "LayerNorm", "RMSNorm", "UnitNorm", "Softmax"}, &C::alongAxis},
            {{"Bidirectional"}, &C::bidirectional},
            {{"TimeDistributed"}, &C::timeDistributed},
            {{"LSTM", "GRU", "RNN"}, &C::recurrent},
            {{"Attention"}, &C::attention},
            {{"RandomMatMulSum"}, &C::randomSum},
            {{"MatMul"}, &C::matMul},
            {{"Binary"}, &C::binary},
            {{"Reduce"}, &C::reduce},
            {{"Concatenate"}, &C::concatenate},
            {{"Dot"}, &C::dot},
            {{"Add", "Average", "Maximum", "Minimum", "Multiply", "Subtract"}, &C::merge},
            {{"Cropping", "ZeroPadding"}, &C::margins},
            {{"UpSampling"}, &C::upSampling},
            {{"Permute"}, &C::permute},
            {{"Reshape"}, &C::reshape},
            {{"Dropout", "Noise"}, &C::noise},
            {{"Rotation"}, &C::rotation},
            {{""}, &C::elementwise}};
        m_layer = layer;
        const std::size_t digit = layer.find_first_of("123");
        m_rank = digit == std::string::npos ? 0 : layer[digit] - '0';
        const auto row = std::ranges::find_if(rows, [&](const auto& each) {
            return std::ranges::any_of(each.first, [&](const std::string& part) { return is(part); });
        });
        const Drawn drawn = std::invoke(row->second, this);
        Texts shapes(drawn.inputs.size());
        std::ranges::transform(drawn.inputs, shapes.begin(), [](const Shape& input) { return shapeText(input); });
        return call(layer, drawn.arguments) + '@' + joined(shapes, ",");
    }

private:
    struct Drawn
    {
        Texts arguments; ///< empty ones are left out
        std::vector<Shape> inputs;
    };

    static std::string call(const std::string& name, Texts arguments)
    {
        std::erase(arguments, "");
        return name + '(' + joined(arguments, ", ") + ')';
    }

    static std::string tuple(const std::string& name, const Shape& numbers)
    {
        return name + '=' + valueText(Tuple(numbers.begin(), numbers.end()));
    }

    bool is(const std::string& part) const { return m_layer.find(part) != std::string::npos; }
    std::string onlyFor(const std::string& part, const std::string& argument) const { return is(part) ? argument : ""; }
    Index upTo(Index most) { return 1 + static_cast<Index>(m_random() % most); }
    std::string pick(const std::vector<std::string>& choices) { return choices[m_random() % choices.size()]; }
    static std::string named(const std::string& name, Index value) { return name + '=' + std::to_string(value); }
    std::string flag(const std::string& name) { return name + '=' + pick({"True", "False"}); }
    std::string activation() { return "activation=" + pick({"None", "None", "relu", "tanh", "silu", "softmax"}); }
    std::string padding() { return "padding=" + pick({"valid", "same"}); }

    std::string perAxis(const std::string& name, Index most)
    {
        Shape numbers(m_rank);
        std::ranges::generate(numbers, [&] { return upTo(most); });
        return tuple(name, numbers);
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
    Shape image(Index channels)
    {
        Shape sizes{upTo(3)};
        for (Index axis = 0; axis < m_rank; ++axis)
            sizes.push_back(6 + upTo(m_rank == 3 ? 2 : 8));
        sizes.push_back(channels);
        return sizes;
    }

    std::string stridesOrDilation() { return upTo(2) == 1 ? perAxis("strides", 3) : perAxis("dilation_rate", 2); }

    Drawn dense() { return {{named("units", upTo(70)), activation(), flag("use_bias")}, {shape(1 + upTo(3))}}; }
    Drawn embedding() { return {{named("input_dim", upTo(50)), named("output_dim", upTo(40))}, {shape(upTo(3), 9)}}; }

    Drawn einsum()
    {
        const Shape input = shape(3, 20);
        const std::string kernel = pick({"cd", "dc", "cde", "bcd", "cb", "dbe"});
        std::string output = std::string("a") + pick({"b", "b", "b", "c"}) +
                             (kernel.find('d') != std::string::npos ? "d" : "") +
                             (kernel.find('e') != std::string::npos ? "e" : "");
        std::swap(output[1], output[upTo(2) == 1 ? 1 : output.size() - 1]);
        Texts sizes;
        for (const char label : output.substr(1))
            sizes.push_back(std::to_string(label < 'd' ? input[label - 'a'] : upTo(9)));
        return {{"'abc," + kernel + "->" + output + "'", '[' + joined(sizes, ",") + ']', activation(),
                 "bias_axes=" + pick({"None", output.substr(1), output.substr(output.size() - 1)})},
                {input}};
    }

    Drawn convolution()
    {
        const Index groups = upTo(2) == 1 ? 1 : upTo(4);
        const Index most = m_rank == 3 ? 6 : 18;
        return {{named("filters", groups * upTo(most)), perAxis("kernel_size", 4), stridesOrDilation(),
                 m_rank == 1 && upTo(3) == 1 ? "padding=causal" : padding(), named("groups", groups), activation(),
                 flag("use_bias")},
                {image(groups * upTo(most))}};
    }

    Drawn depthwise()
    {
        return {{onlyFor("Separable", named("filters", upTo(20))), perAxis("kernel_size", 4), stridesOrDilation(),
                 padding(), named("depth_multiplier", upTo(2)), activation(), flag("use_bias")},
                {image(upTo(36))}};
    }

    Drawn transposed()
    {
        const Index stride = 1 + upTo(2);
        const std::string extra = named("output_padding", upTo(stride) - 1);
        const std::string spacing = pick({stridesOrDilation(), named("strides", stride) + ", " + extra});
        Shape input = shape(m_rank + 2, 18);
        std::ranges::replace(std::span(input).subspan(1, m_rank), 1, 2); // or the output could be empty
        return {
            {named("filters", upTo(18)), perAxis("kernel_size", 4), spacing, padding(), activation(), flag("use_bias")},
            {input}};
    }

    Drawn pooling() { return {{perAxis("pool_size", 4), perAxis("strides", 3), padding()}, {image(upTo(36))}}; }
    Drawn globalPooling() { return {{flag("keepdims")}, {shape(m_rank + 2)}}; }

    Drawn dilatedPooling()
    {
        return {{named("pool_size", 1 + upTo(3)), perAxis("strides", 3), named("padding", upTo(2) - 1),
                 perAxis("dilation_rate", 2)},
                {image(upTo(36))}};
    }

    Drawn alongAxis()
    {
        Shape input = shape(1 + upTo(3));
        const Index axis = is("RMS") ? 1 : upTo(std::ssize(input));
        // The right gradient of a lone element is next to zero, and single precision gets it as a difference of large
        // terms.
        if (is("Unit") || is("RMS"))
            input[input.size() - axis] += 2;
        const bool hasAffine = is("Batch") || is("Layer");
        return {{named("axis", -axis), hasAffine ? flag("center") : "", hasAffine ? flag("scale") : ""}, {input}};
    }

    Drawn groupNorm()
    {
        Shape input = shape(1 + upTo(4), 9);
        const Index axis = upTo(2) == 1 ? 1 : upTo(std::ssize(input) - 1);
        const Index groups = upTo(4);
        input[input.size() - axis] *= groups;
        return {{named("groups", groups), named("axis", -axis), flag("center"), flag("scale")}, {input}};
    }

    Texts cell(const std::string& kind)
    {
        return {named("units", upTo(20)), "activation=" + pick({"tanh", "tanh", "tanh", "relu"}), flag("use_bias"),
                kind.starts_with("GRU") ? flag("reset_after") : ""};
    }

    Drawn recurrent()
    {
        const std::string kind = m_layer == "RNN" ? pick({"LSTMCell", "GRUCell", "SimpleRNNCell"}) : m_layer;
        Texts arguments = m_layer == "RNN" ? Texts{call(kind, cell(kind))} : cell(kind);
        arguments.insert(arguments.end(), {flag("return_sequences"), flag("go_backwards")});
        return {arguments, {shape(3, 20)}};
    }

    Drawn bidirectional()
    {
        const std::string kind = pick({"LSTM", "GRU", "SimpleRNN"});
        Texts arguments = cell(kind);
        arguments.push_back(flag("return_sequences"));
        return {{call(kind, arguments), pick({"concat", "sum", "mul", "ave"})}, {shape(3, 20)}};
    }

    Drawn timeDistributed()
    {
        const std::string units = std::to_string(upTo(9));
        const std::string activated = activation();
        return {{pick({call("Dense", {units, activated}), call("Conv1D", {units, "3", "padding=same"}),
                       "GlobalMaxPooling1D", "LayerNormalization", call("GRU", {units})})},
                {shape(4, 20)}};
    }

    Drawn convolutionalLstm()
    {
        Shape input{upTo(2), upTo(4)};
        for (Index axis = 0; axis < m_rank; ++axis)
            input.push_back(4 + upTo(2));
        input.push_back(upTo(4));
        return {{named("filters", upTo(9)), perAxis("kernel_size", 3), stridesOrDilation(), padding(), flag("use_bias"),
                 flag("return_sequences"), flag("go_backwards")},
                {input}};
    }

    Drawn attention()
    {
        const Index batch = upTo(3);
        const Index keys = upTo(20);
        const Index size = upTo(18);
        const Index heads = upTo(4);
        std::vector<Shape> inputs{{batch, upTo(20), upTo(12)}, {batch, keys, upTo(12)}, {batch, keys, upTo(12)}};
        const bool projects = is("MultiHead") || is("Group");
        inputs.resize(projects ? upTo(3) : 1 + upTo(2));
        if (is("MultiHead")) {
            return {{named("num_heads", heads), named("key_dim", size),
                     named("value_dim", upTo(2) == 1 ? size : upTo(18)), flag("use_bias"), flag("use_causal_mask")},
                    inputs};
        }
        if (projects) {
            inputs[inputs.size() > 1 ? 1 : 0][2] = inputs[0][2];
            return {{named("head_dim", size), named("num_query_heads", heads * upTo(3)),
                     named("num_key_value_heads", heads), flag("use_bias"), flag("use_causal_mask")},
                    inputs};
        }
        inputs.back()[2] = inputs.front()[2];
        return {{flag("use_scale"), is("Additive") ? "" : pick({flag("use_causal_mask"), "score_mode=concat"})},
                inputs};
    }

    Drawn matMul()
    {
        const Shape batch = shape(upTo(3) - 1, 4);
        const Index depth = upTo(40);
        std::vector inputs{broadcastable(batch), broadcastable(batch)};
        inputs[0].insert(inputs[0].end(), {upTo(40), depth});
        inputs[1].insert(inputs[1].end(), {depth, upTo(40)});
        return {{}, inputs};
    }

    Drawn binary()
    {
        const Shape output = shape(upTo(4));
        return {{pick(binaryFunctionNames.all())}, {broadcastable(output), broadcastable(output)}};
    }

    Drawn reduce()
    {
        const Shape input = shape(upTo(4));
        return {
            {pick(reductionNames.all()), upTo(4) == 1 ? "" : named("axis", -upTo(std::ssize(input))), flag("keepdims")},
            {input}};
    }

    Drawn merge()
    {
        const Shape example = shape(upTo(3));
        std::vector<Shape> inputs(is("Subtract") ? 2 : 1 + upTo(3), Shape{upTo(3)});
        for (Shape& input : inputs)
            std::ranges::copy(broadcastable(example), std::back_inserter(input));
        return {{}, inputs};
    }

    Drawn concatenate()
    {
        const Shape first = shape(upTo(4));
        const Index axis = upTo(std::ssize(first)) - 1;
        std::vector inputs(1 + upTo(3), first);
        for (Shape& input : inputs)
            input[axis] = upTo(20);
        return {{named("axis", axis)}, inputs};
    }

    Drawn dot()
    {
        const Shape both{upTo(3), 2 + upTo(30)};
        std::vector inputs{shape(1 + upTo(3), 9), shape(1 + upTo(3), 9)};
        Shape axes;
        for (Shape& input : inputs) {
            input[0] = both[0];
            input[axes.emplace_back(upTo(std::ssize(input) - 1))] = both[1];
        }
        return {{tuple("axes", axes), flag("normalize")}, inputs};
    }

    Drawn margins()
    {
        Texts pairs;
        for (Index axis = 0; axis < m_rank; ++axis)
            pairs.push_back(valueText(Tuple{upTo(4) - 1, upTo(4) - 1}));
        return {{'(' + joined(pairs, ", ") + ')'}, {image(upTo(20))}};
    }

    Drawn upSampling()
    {
        return {{perAxis("size", 4), onlyFor("2D", "interpolation=" + pick({"nearest", "bilinear"}))},
                {shape(m_rank + 2, 20)}};
    }

    Drawn permute()
    {
        const Shape input = shape(1 + upTo(4));
        Shape axes(input.size() - 1);
        std::iota(axes.begin(), axes.end(), 1);
        for (Index last = std::ssize(axes); last > 1; --last)
            std::swap(axes[last - 1], axes[upTo(last) - 1]);
        return {{tuple("dims", axes)}, {input}};
    }

    Drawn reshape()
    {
        const Shape input = shape(1 + upTo(3));
        return {{tuple("target_shape", {input.back(), -1})}, {input}};
    }

    /// With hundreds of draws in a call, so that a check needs few calls.
    Drawn noise()
    {
        Shape input = shape(m_rank > 0 ? m_rank + 2 : 1 + upTo(3));
        input.front() += 15;
        input.back() += 20;
        return {{pick({"0.05", "0.3", "0.5", "0.9"})}, {input}};
    }

    Drawn rotation()
    {
        return {{pick({"0.05", "0.5", "(0.1, 0.3)"}), pick({"reflect", "constant", "wrap", "nearest"})},
                {{20 + upTo(9), 3 + upTo(20), 3 + upTo(20), upTo(5)}}};
    }

    /// ONNX Runtime takes several tokens after a context only in a batch of one.
    Shape batchAndTokens() { return upTo(2) == 1 ? Shape{upTo(3), 1} : Shape{1, upTo(9)}; }

    Drawn ofHeads()
    {
        const Shape lead = batchAndTokens();
        const Shape key{lead[0], lead[1], upTo(3), 8 * upTo(3)};
        const Shape query{lead[0], lead[1], key[2] * upTo(3), key[3]};
        return {{named("context", upTo(20) - 1)},
                is("Cached") ? std::vector{query, key, key} : std::vector<Shape>{query}};
    }

    Drawn decoder()
    {
        Shape input = batchAndTokens();
        input.push_back(1 + upTo(30));
        if (is("GatedMLP"))
            return {{named("intermediate_dim", upTo(40)), flag("use_bias"), "activation=" + pick({"silu", "gelu"})},
                    {input}};
        const Index keyHeads = upTo(2);
        return {{onlyFor("Block", named("intermediate_dim", upTo(40))), named("num_query_heads", keyHeads * upTo(3)),
                 named("num_key_value_heads", keyHeads), named("head_dim", 8 * upTo(2)), named("context", upTo(20) - 1),
                 flag("use_qkv_bias"), flag("use_qk_norm")},
                {input}};
    }

    Drawn randomSum() { return {{named("size", upTo(40)), named("inner_iters", upTo(4))}, {{1}}}; }

    Drawn elementwise()
    {
        const Shape input = shape(1 + upTo(3));
        const std::map<std::string, std::string> arguments{
            {"Unary", pick(unaryFunctionNames.all())},
            {"Lambda", pick(unaryFunctionNames.all())},
            {"Activation", activation()},
            {"ELU", pick({"", "0.2", "2"})},
            {"LeakyReLU", pick({"", "0.01", "1.5"})},
            {"ReLU", joined({pick({"None", "6", "3.5"}), pick({"0", "0.1"}), pick({"0", "0.7"})}, ", ")},
            {"PReLU", pick({"", named("shared_axes", upTo(std::ssize(input) - 1))})},
            {"Rescaling", pick({"0.0039", "-2, 0.5"})},
            {"Normalization", pick({"", "mean=0.3, variance=2"})},
            {"Masking", pick({"", "-1", "0.25"})}};
        return {{arguments.contains(m_layer) ? arguments.at(m_layer) : ""}, {input}};
    }

    std::mt19937 m_random;
    std::string m_layer;
    Index m_rank = 0; ///< the spatial axes that the layer's name gives
};

} // namespace

std::vector<std::string> randomCases(int perLayer, unsigned seed)
{
    CaseDrawer drawer(seed);
    Texts cases;
    for (int turn = 0; turn < perLayer; ++turn) {
        for (const Family& family : layerFamilies()) {
            for (const Layer& layer : family.layers)
                cases.push_back(drawer.draw(layer.name));
        }
    }
    return cases;
}

} // namespace layerbench::conformance
