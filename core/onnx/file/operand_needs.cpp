#include "core/onnx/file/operand_needs.h"

#include "core/onnx/file/model_parts.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace layerbench {
namespace {

struct OperandUse
{
    const OnnxValues& values;
    const onnx::NodeProto& node;
    int operand = 0;

    Shape shape(int number) const { return values.operand(node, number).shape.value_or(Shape()); }
    std::vector<double> constant(int number) const { return values.constant(values.operand(node, number)); }

    /// A size that is unknown is taken to be the least that has an element.
    double size(int number, Index axis) const
    {
        const Shape sizes = shape(number);
        axis += axis < 0 ? std::ssize(sizes) : 0;
        return axis >= 0 && axis < std::ssize(sizes) ? static_cast<double>(std::max<Index>(sizes[axis], 1)) : 1;
    }

    Index attribute(std::string_view name, Index otherwise) const
    {
        const onnx::AttributeProto* found = nodeAttribute(node, name);
        return found ? found->i() : otherwise;
    }

    /// Of an operand that lists something for each axis or part.
    std::size_t length() const { return static_cast<std::size_t>(std::min(size(operand, 0), 4096.0)); }
};

InputNeeds indexBelow(double size, bool countsUp = false)
{
    return {.low = 0, .high = size - 1, .isIndex = true, .countsUp = countsUp};
}

template <int Table, int Axis = 0>
InputNeeds indexInto(const OperandUse& use)
{
    return indexBelow(use.size(Table, Axis));
}

InputNeeds gatheredIndex(const OperandUse& use)
{
    return indexBelow(use.size(0, use.attribute("axis", use.attribute("gather_axis", 0))));
}

/// Two updates of one element would race.
InputNeeds scatteredIndex(const OperandUse& use)
{
    return indexBelow(use.size(0, use.attribute("axis", 0)), true);
}

InputNeeds indexOfSeveralAxes(const OperandUse& use)
{
    const Index rank = std::ssize(use.shape(0));
    const Index first = std::clamp<Index>(use.attribute("batch_dims", 0), 0, rank);
    double least = use.size(0, first);
    for (Index axis = first; axis < rank && static_cast<double>(axis - first) < use.size(1, -1); ++axis)
        least = std::min(least, use.size(0, axis));
    return indexBelow(least);
}

InputNeeds hotIndex(const OperandUse& use)
{
    const std::vector<double> depth = use.constant(1);
    return indexBelow(depth.empty() ? 1 : depth[0]);
}

template <int Numerator, int Denominator = 1>
InputNeeds always(const OperandUse& /*use*/)
{
    return {.fixed = {static_cast<double>(Numerator) / Denominator}};
}

template <int Halves = 1>
InputNeeds positiveOperand(const OperandUse& /*use*/)
{
    return {.low = Halves / 2.0};
}

/// Not a fixed value, so that it yields to a reader which takes the same number as a size.
InputNeeds endOfAnyAxis(const OperandUse& /*use*/)
{
    return {.low = std::numeric_limits<int>::max()};
}

InputNeeds maskOperand(const OperandUse& /*use*/)
{
    return {.isMask = true};
}

InputNeeds countedAxes(const OperandUse& /*use*/)
{
    return {.low = 0, .high = 1024, .countsUp = true};
}

InputNeeds baseOfPower(const OperandUse& use)
{
    const std::vector<double> exponents = use.constant(1);
    const auto takesAnyBase = [](double exponent) { return exponent >= 0 && exponent == std::floor(exponent); };
    return !exponents.empty() && std::ranges::all_of(exponents, takesAnyBase) ? InputNeeds() : positiveOperand(use);
}

InputNeeds stepsOfRecurrence(const OperandUse& use)
{
    return {.fixed = {use.size(0, use.attribute("layout", use.attribute("time_axis", 0)))}};
}

InputNeeds generatedLength(const OperandUse& use)
{
    return {.fixed = {use.size(0, 1) + 8}};
}

InputNeeds flatShape(const OperandUse& use)
{
    std::vector<double> sizes(use.length(), 1);
    sizes.back() = -1;
    return {.fixed = sizes};
}

/// Twice as large, but not in the batch and the channels.
InputNeeds resizingScales(const OperandUse& use)
{
    std::vector<double> scales(use.length(), 2);
    std::fill_n(scales.begin(), scales.size() > 2 ? 2 : 0, 1);
    return {.fixed = scales};
}

InputNeeds resizedShape(const OperandUse& use)
{
    InputNeeds needs = resizingScales(use);
    for (Index axis = 0; axis < std::ssize(needs.fixed); ++axis)
        needs.fixed[axis] *= use.size(0, axis - std::ssize(needs.fixed));
    return needs;
}

InputNeeds equalParts(const OperandUse& use)
{
    const double whole = use.size(0, use.attribute("axis", 0));
    const auto count = static_cast<double>(use.length());
    std::vector<double> parts(use.length(), std::floor(whole / count));
    parts.back() += std::fmod(whole, count);
    return {.fixed = parts};
}

InputNeeds countOfLargest(const OperandUse& use)
{
    return {.fixed = {std::min(use.size(0, use.attribute("axis", -1)), 5.0)}};
}

InputNeeds knownCategory(const OperandUse& use)
{
    InputNeeds needs;
    for (const char* name : {"keys_strings", "cats_strings", "pool_strings", "keys_int64s", "cats_int64s"}) {
        if (const onnx::AttributeProto* known = nodeAttribute(use.node, name)) {
            needs.texts.insert(needs.texts.end(), known->strings().begin(), known->strings().end());
            needs.fixed.insert(needs.fixed.end(), known->ints().begin(), known->ints().end());
        }
    }
    return needs;
}

struct OperandRule
{
    std::vector<std::string_view> ops;
    std::vector<int> operands;
    InputNeeds (*needs)(const OperandUse&) = nullptr;
};

const std::vector<OperandRule> operandRules{
    {{"Gather", "GatherElements", "GatherBlockQuantized"}, {1}, gatheredIndex},
    {{"Scatter", "ScatterElements"}, {1}, scatteredIndex},
    {{"GatherND", "ScatterND"}, {1}, indexOfSeveralAxes},
    {{"OneHot"}, {0}, hotIndex},
    {{"EmbedLayerNormalization", "QEmbedLayerNormalization"}, {0}, indexInto<2>},
    {{"EmbedLayerNormalization", "QEmbedLayerNormalization"}, {1}, indexInto<4>},
    {{"EmbedLayerNormalization"}, {8}, indexInto<3>},
    {{"SoftmaxCrossEntropyLoss", "NegativeLogLikelihoodLoss"}, {1}, indexInto<0, 1>},
    {{"ArrayFeatureExtractor"}, {1}, indexInto<0, -1>},
    {{"RoiAlign"}, {2}, indexInto<0>},
    {{"LabelEncoder", "CategoryMapper", "OneHotEncoder", "TfIdfVectorizer"}, {0}, knownCategory},

    {{"Where", "Not"}, {0}, maskOperand},
    {{"And", "Or"}, {0, 1}, maskOperand},
    {{"Attention"}, {3}, maskOperand},
    {{"MultiHeadAttention"}, {4}, maskOperand},
    {{"EmbedLayerNormalization", "QEmbedLayerNormalization"}, {7}, maskOperand},

    {{"Log", "Sqrt", "Reciprocal", "ReduceLogSum"}, {0}, positiveOperand},
    {{"Div", "Mod", "Pow", "QuantizeLinear", "DequantizeLinear"}, {1}, positiveOperand},
    {{"Pow"}, {0}, baseOfPower},
    {{"Acosh"}, {0}, positiveOperand<3>},
    {{"BatchNormalization"}, {4}, positiveOperand},

    {{"LSTM", "GRU", "RNN"}, {4}, stepsOfRecurrence},
    {{"ReverseSequence"}, {1}, stepsOfRecurrence},
    {{"BeamSearch", "GreedySearch"}, {1}, generatedLength},
    {{"BeamSearch"}, {2, 3, 4, 5, 6}, always<1>},
    {{"GreedySearch"}, {2, 3}, always<1>},
    {{"Loop"}, {0}, always<8>},
    {{"OneHot"}, {1}, always<8>},
    {{"Range"}, {0}, always<0>},
    {{"Range"}, {1}, always<8>},
    {{"Range"}, {2}, always<1>},
    {{"TopK"}, {1}, countOfLargest},

    {{"Reshape"}, {1}, flatShape},
    {{"Expand", "Pad"}, {1}, always<1>},
    {{"Tile"}, {1}, always<2>},
    {{"ConstantOfShape", "HannWindow", "HammingWindow", "BlackmanWindow"}, {0}, always<8>},
    {{"Upsample"}, {1}, resizingScales},
    {{"Resize"}, {1, 2}, resizingScales},
    {{"Resize"}, {3}, resizedShape},
    {{"Split"}, {1}, equalParts},
    {{"Slice", "Trilu", "SequenceAt", "SequenceErase"}, {1}, always<0>},
    {{"Slice"}, {2}, endOfAnyAxis},
    {{"Slice", "Pad"}, {3}, countedAxes},
    {{"Slice"}, {4}, always<1>},
    {{"Squeeze", "Unsqueeze", "CumSum", "ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceProd", "ReduceL1",
      "ReduceL2", "ReduceLogSum", "ReduceLogSumExp", "ReduceSumSquare"},
     {1},
     countedAxes},

    {{"Clip"}, {1}, always<-1, 2>},
    {{"Clip", "Dropout"}, {2}, always<0>},
    {{"Dropout"}, {1}, always<1, 2>},
    {{"NonMaxSuppression"}, {2}, always<100>},
    {{"NonMaxSuppression"}, {3}, always<1, 2>},
    {{"NonMaxSuppression"}, {4}, always<0>},
};

} // namespace

InputNeeds needsOfOperand(const OnnxValues& values, const OnnxValues::Reader& reader)
{
    for (const OperandRule& rule : operandRules) {
        if (std::ranges::count(rule.ops, reader.node->op_type()) > 0 &&
            std::ranges::count(rule.operands, reader.operand) > 0) {
            return rule.needs({values, *reader.node, reader.operand});
        }
    }
    return {};
}

} // namespace layerbench
