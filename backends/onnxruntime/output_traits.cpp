#include "backends/onnxruntime/output_traits.h"

#include "core/onnx/file/model_parts.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench::ort {
namespace {

std::set<std::string> valuesAfterAnyOf(const onnx::GraphProto& graph, const std::set<std::string_view>& ops)
{
    return valuesAfter(graph, [&](const onnx::NodeProto& node) { return ops.contains(node.op_type()); });
}

bool drawsRandomNumbers(const onnx::NodeProto& node, const OnnxValues& values, const NamedTensors& inputs)
{
    const auto isZero = [&](int operand) {
        const auto given = inputs.find(node.input(operand));
        return (given == inputs.end() ? values.constant(values.operand(node, operand)) : given->second.numbers()) ==
               std::vector{0.0};
    };
    const std::string& op = node.op_type();
    if (op == "Dropout") // by its ratio and its training mode
        return node.input_size() > 2 && !node.input(2).empty() && !isZero(1) && !isZero(2);
    return op.starts_with("Random") || op == "Multinomial" || op == "Bernoulli" || op == "Sampling";
}

} // namespace

std::set<std::string> outputsOfVaryingShape(const onnx::GraphProto& graph)
{
    const std::set<std::string> values = valuesAfterAnyOf(
        graph, {"NonZero", "NonMaxSuppression", "Unique", "Compress", "If", "Loop", "StringSplit", "StringNormalizer"});
    const auto isFixed = [](const onnx::TensorShapeProto::Dimension& size) { return size.dim_value() > 0; };
    std::set<std::string> varying;
    for (const onnx::ValueInfoProto& output : graph.output()) {
        const onnx::TypeProto::Tensor& type = output.type().tensor_type();
        if (values.contains(output.name()) && !(type.has_shape() && std::ranges::all_of(type.shape().dim(), isFixed)))
            varying.insert(output.name());
    }
    return varying;
}

std::vector<bool> rankedOutputs(const onnx::GraphProto& graph)
{
    const std::set<std::string> values =
        valuesAfterAnyOf(graph, {"TopK", "NonMaxSuppression", "NonZero", "Unique", "Compress"});
    std::vector<bool> ranked;
    for (const onnx::ValueInfoProto& output : graph.output())
        ranked.push_back(values.contains(output.name()));
    return ranked;
}

void requireOneRightAnswer(const onnx::GraphProto& graph, const OnnxValues& values, const NamedTensors& inputs)
{
    std::set<std::string> ops;
    const std::set<std::string> random = valuesAfter(graph, [&](const onnx::NodeProto& node) {
        const bool draws = drawsRandomNumbers(node, values, inputs);
        if (draws)
            ops.insert(node.op_type());
        return draws;
    });
    for (const onnx::ValueInfoProto& output : graph.output()) {
        if (random.contains(output.name())) {
            throw unsupported(Message("The output '%1' depends on random numbers (%2), so no one answer is right.")
                                  .arg(singleLine(output.name()), singleLine(joined({ops.begin(), ops.end()}, ", "))));
        }
    }
}

} // namespace layerbench::ort
