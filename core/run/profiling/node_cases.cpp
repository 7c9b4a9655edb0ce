#include "core/run/profiling/node_cases.h"

#include "core/catalog/case.h"
#include "core/graph/op_geometry.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

template <typename Values, typename Number = std::identity>
std::string tupleText(const Values& values, Number number = {})
{
    std::vector<std::string> texts;
    texts.reserve(std::size(values));
    for (const auto& value : values)
        texts.push_back(std::to_string(std::invoke(number, value)));
    return '(' + joined(texts, ", ") + (texts.size() == 1 ? ",)" : ")");
}

const char* flagText(bool isOn)
{
    return isOn ? "True" : "False";
}

/// Gives the texts that may stand for an op, the likeliest first.
struct Spellings
{
    using Texts = std::vector<std::string>;

    std::vector<Shape> inputs;
    Shape output;

    std::string on(const std::string& call) const { return call + '@' + shapeText(inputs[0]); }

    /// Keras knows two paddings. Any other becomes part of the input.
    Texts padded(const std::string& start, const Window& window) const
    {
        const std::string call = start + ", strides=" + tupleText(window, &WindowAxis::stride);
        Shape enlarged = inputs[0];
        for (std::size_t axis = 0; axis < window.size(); ++axis)
            enlarged[axis + 1] += window[axis].padBefore + window[axis].padAfter;
        return {on(call + ')'), on(call + ", padding=same)"), call + ")@" + shapeText(enlarged)};
    }

    std::string windowText(const Window& window) const
    {
        return Message("kernel_size=%1, dilation_rate=%2, use_bias=%3")
            .arg(tupleText(window, &WindowAxis::size), tupleText(window, &WindowAxis::dilation),
                 flagText(inputs.size() > 2));
    }

    Texts operator()(const ops::Convolution& op) const
    {
        const std::size_t axes = op.window.size();
        const bool isDepthwise = op.groups > 1 && op.groups == inputs[0].back() && axes < 3;
        return padded(
            isDepthwise ? Message("DepthwiseConv%1D(depth_multiplier=%2, %3")
                              .arg(axes, op.filters / op.groups, windowText(op.window))
                        : Message("Conv%1D(%2, groups=%3, %4").arg(axes, op.filters, op.groups, windowText(op.window)),
            op.window);
    }

    Texts operator()(const ops::TransposedConvolution& op) const
    {
        Texts texts = padded(
            Message("Conv%1DTranspose(%2, %3").arg(op.window.size(), op.filters, windowText(op.window)), op.window);
        texts.pop_back();
        return texts;
    }

    Texts operator()(const ops::Linear& op) const
    {
        const ProductSizes sizes = linearSizes(op, inputs[0], inputs[1]);
        const std::string call = Message("Dense(%1, use_bias=%2)").arg(sizes.columns, flagText(inputs.size() > 2));
        return {Message("%1@%2x%3").arg(call, sizes.rows, sizes.depth)};
    }

    Texts operator()(const ops::QuantizedLinear& op) const
    {
        const ProductSizes sizes = linearSizes({}, inputs[0], inputs[1]);
        const auto [bits, groupSize] = op.quantization;
        return {Message("Dense(%1, use_bias=%2, quantization=int%3%4)@%5x%6")
                    .arg(sizes.columns, flagText(inputs.size() > 2), bits,
                         bits == 4 ? Message(", group_size=%1").arg(groupSize) : "", sizes.rows, sizes.depth)};
    }

    Texts operator()(const ops::CachedAttention& /*op*/) const
    {
        return {Message("CachedAttention(context=%1)@%2,%3,%3")
                    .arg(cachedAttentionSizes(inputs).keys - output[1], shapeText(inputs[0]), shapeText(inputs[1]))};
    }

    Texts operator()(const ops::MatMul& op) const
    {
        const auto plain = [](Shape shape, bool isTransposed) {
            if (isTransposed)
                std::swap(shape.back(), shape[shape.size() - 2]);
            return shapeText(shape);
        };
        return {"MatMul@" + plain(inputs[0], op.transposesLeft) + ',' + plain(inputs[1], op.transposesRight)};
    }

    Texts pooling(const char* name, const Window& window) const
    {
        return padded(
            Message("%1Pooling%2D(pool_size=%3").arg(name, window.size(), tupleText(window, &WindowAxis::size)),
            window);
    }

    Texts operator()(const ops::MaxPool& op) const { return pooling("Max", op.window); }
    Texts operator()(const ops::AveragePool& op) const { return pooling("Average", op.window); }
    Texts operator()(const ops::BatchNorm& op) const
    {
        return {on(Message("BatchNormalization(axis=%1)").arg(op.axis))};
    }
    Texts operator()(const ops::GroupNorm& op) const { return {on(Message("GroupNormalization(%1)").arg(op.groups))}; }

    /// Neighbouring axes are as good as one.
    std::string along(const std::string& start, ops::AxisRange axes) const
    {
        const AxisSplit split = splitAround(inputs[0], axes);
        return split.inner == 1 ? Message("%1axis=-1)@%2x%3").arg(start, split.outer, split.size)
                                : Message("%1axis=1)@%2x%3x%4").arg(start, split.outer, split.size, split.inner);
    }

    Texts operator()(const ops::AxisNorm& op) const
    {
        const std::array starts{"LayerNormalization(", "RMSNormalization(", "UnitNormalization("};
        return {along(starts.at(static_cast<std::size_t>(op.kind)), op.axes)};
    }

    Texts operator()(const ops::Softmax& op) const { return {along("Softmax(", op.axes)}; }

    Texts operator()(const ops::Reduce& op) const
    {
        return {along("Reduce(op=" + reductionNames.of(op.reduction) + ", ", op.axes)};
    }

    Texts operator()(const ops::Unary& op) const
    {
        return {on("Unary(op=" + unaryFunctionNames.of(op.function) + ')')};
    }

    Texts operator()(const ops::Rectifier& op) const
    {
        return {on(Message("ReLU(max_value=%1, negative_slope=%2, threshold=%3)")
                       .arg(std::isfinite(op.ceiling) ? numberText(op.ceiling) : "None", numberText(op.slope),
                            numberText(op.threshold)))};
    }

    Texts operator()(const ops::Binary& op) const
    {
        return {on("Binary(op=" + binaryFunctionNames.of(op.function) + ')') + ',' + shapeText(inputs[1])};
    }

    Texts operator()(const ops::Gather& /*op*/) const
    {
        return {on(Message("Embedding(%1, %2)").arg(inputs[1][0], inputs[1][1]))};
    }

    /// Each head is an example of Keras's plain attention.
    Texts operator()(const ops::Attention& op) const
    {
        const AttentionSizes sizes = attentionSizes(inputs[0], inputs[2]);
        const Index heads = sizes.batch * sizes.heads;
        return {Message("Attention(use_causal_mask=%1)@%2x%3x%5,%2x%4x%6,%2x%4x%5")
                    .arg(flagText(op.causal), heads, sizes.queries, sizes.keys, sizes.keySize, sizes.valueSize)};
    }

    Texts operator()(const ops::Recurrent& op) const
    {
        const std::array starts{"LSTM(", "SimpleRNN(", "GRU(", "GRU(reset_after=False, "};
        return {
            on(Message("%1units=%2, return_sequences=%3)")
                   .arg(starts.at(static_cast<std::size_t>(op.cell)), output.back(), flagText(op.returnSequences)))};
    }

    Texts operator()(const ops::Upsample& op) const
    {
        const std::string size = op.factors.size() == 1 ? std::to_string(op.factors[0]) : tupleText(op.factors);
        return {on(Message("UpSampling%1D(size=%2%3)")
                       .arg(op.factors.size(), size, op.interpolates ? ", interpolation=bilinear" : ""))};
    }

    Texts operator()(const ops::Transpose& op) const
    {
        return {Message("Permute(%1)@1x%2")
                    .arg(tupleText(op.axes, [](std::size_t axis) { return axis + 1; }), shapeText(inputs[0]))};
    }

    Texts operator()(const ops::Concatenate& op) const
    {
        Texts shapes(inputs.size());
        std::ranges::transform(inputs, shapes.begin(), [](const Shape& shape) { return shapeText(shape); });
        return {Message("Concatenate(axis=%1)@%2").arg(op.axis, joined(shapes, ","))};
    }

    template <typename OtherOp>
    Texts operator()(const OtherOp& /*op*/) const
    {
        return {};
    }
};

} // namespace

std::string caseTextOf(const Graph& graph, const Node& node)
{
    const Spellings spellings{graph.shapesOf(node.inputs), graph.tensors[node.output].shape};
    for (const std::string& text : std::visit(spellings, node.op)) {
        try {
            const Case candidate = parseCase(text);
            const Graph lowered = lower(candidate);
            if (elementCount(lowered.tensors[lowered.outputs[0]].shape) == elementCount(spellings.output))
                return candidate.text();
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the catalogue does not allow this spelling
        }
    }
    return {};
}

} // namespace layerbench
