#include "core/onnx/writing/writer.h"

#include "core/onnx/writing/op_writers.h"
#include "core/onnx/writing/wanted_layouts.h"
#include "core/protocol/case_data.h"
#include "core/protocol/failure.h"
#include "core/text/strings.h"

namespace layerbench::writing {
namespace {

/// The first that has the op as one node. For a cache, it stands for a runtime whose own node takes a bias.
Index opsetFor(const Op& op)
{
    const auto* unary = std::get_if<ops::Unary>(&op);
    const auto* norm = std::get_if<ops::AxisNorm>(&op);
    if (std::holds_alternative<ops::Attention>(op) || std::holds_alternative<ops::CachedAttention>(op) ||
        (norm && norm->kind == ops::AxisNorm::Kind::RootMeanSquare))
        return transformerOpset;
    if (unary && (unary->function == UnaryFunction::Gelu || unary->function == UnaryFunction::GeluTanh))
        return geluOpset;
    return oldestOpset;
}

bool slidesWindow(const Node& node)
{
    return std::visit([](const auto& op) { return requires { op.window; }; }, node.op);
}

/// The runtime's kernels and fusions for images lag behind the newer opsets, so a model gets no newer one than it
/// gains by.
Index chosenOpset(const Graph& graph, Index newest)
{
    if (newest < oldestOpset)
        throw unsupported(Message("Layers need opset %1, and this library has only %2.").arg(oldestOpset, newest));
    Index opset = oldestOpset;
    if (std::ranges::any_of(graph.nodes, slidesWindow))
        return opset;
    const auto isRotary = [](const TensorInfo& tensor) { return tensor.rotary.has_value(); };
    if (transformerOpset <= newest && std::ranges::any_of(graph.tensors, isRotary))
        return transformerOpset;
    for (const Node& node : graph.nodes) {
        if (opsetFor(node.op) <= newest)
            opset = std::max(opset, opsetFor(node.op));
    }
    return opset;
}

/// The oldest that allows the opset, since a library refuses a newer one than it knows.
Index irVersionFor(Index opset)
{
    static const std::map<Index, Index> versions{{oldestOpset, 8}, {geluOpset, 9}, {transformerOpset, 11}};
    return versions.at(opset);
}

/// Gives a line for the model's description.
std::string declare(onnx::ValueInfoProto& declared, const Value& value, DataType type)
{
    declared.set_name(value.name);
    onnx::TypeProto::Tensor& tensor = *declared.mutable_type()->mutable_tensor_type();
    tensor.set_elem_type(type == DataType::I32 ? onnx::TensorProto::INT32 : onnx::TensorProto::FLOAT);
    onnx::TensorShapeProto& shape = *tensor.mutable_shape();
    std::vector<std::string> axes;
    for (const std::size_t axis : value.layout) {
        shape.add_dim()->set_dim_value(value.shape[axis]);
        axes.push_back(std::to_string(axis));
    }
    return Message("%1 has the axes (%2) of the case's tensor of %3.\n")
        .arg(value.name, joined(axes, ", "), shapeText(value.shape));
}

void defineWeights(Translation& model, const std::string& tensorFolder)
{
    const Graph& graph = model.graph();
    const std::vector<SeededTensor> all = seededTensors(graph);
    for (const SeededTensor& given : std::span(all).subspan(graph.inputs.size())) {
        const Shape& shape = graph.tensors[given.tensor].shape;
        const Numbers numbers = [&graph, &tensorFolder, given] { return givenRows<float>(graph, given, tensorFolder); };
        model.define(given.tensor, {model.constant("weight", shape, numbers), shape, plainLayout(shape.size())});
        if (graph.tensors[given.tensor].quantization)
            model.kernels()[given.tensor] = [&graph, &tensorFolder, given] {
                return givenKernel(graph, given, tensorFolder);
            };
    }
}

void writeNodes(Translation& model, const std::vector<Layout>& wanted)
{
    for (const Node& node : model.graph().nodes) {
        Step step{node, {}, model.graph().tensors[node.output].shape, wanted[node.output]};
        for (const TensorId input : node.inputs)
            step.inputs.push_back(model.valueOf(input));
        model.beginOp();
        model.setNextOwner(node.name);
        model.define(node.output, std::visit([&](const auto& op) { return write(model, op, step); }, node.op));
    }
}

/// With zeros in the places of the new tokens.
std::vector<float> startOf(const Cache& cache)
{
    std::vector<float> elements(elementCount(cache.shape));
    const std::vector<float> given = cache.given ? cache.given() : std::vector<float>();
    const Index size = cache.shape[3];
    for (Index head = 0; head < cache.shape[0] * cache.shape[1]; ++head)
        std::copy_n(given.begin() + head * cache.context * size, cache.context * size,
                    elements.begin() + head * cache.shape[2] * size);
    return elements;
}

WrittenOnnx translated(const Graph& graph, Index opset, const std::string& tensorFolder, int threads)
{
    WrittenOnnx written;
    onnx::GraphProto& stored = *written.model.mutable_graph();
    std::string& description = *written.model.mutable_doc_string();
    Translation model(graph, opset, threads);
    const std::vector<Layout> wanted = wantedLayouts(graph);
    for (const TensorId input : graph.inputs) {
        const Value value{Message("input_%1").arg(written.inputAxes.size()), graph.tensors[input].shape, wanted[input]};
        model.define(input, value);
        description += declare(*stored.add_input(), value, graph.tensors[input].type);
        written.inputAxes.push_back(value.layout);
    }
    defineWeights(model, tensorFolder);
    writeNodes(model, wanted);

    Names results;
    Names outputs;
    for (const TensorId output : graph.outputs) {
        const Value& value = model.valueOf(output);
        results.push_back(value.name);
        outputs.push_back(Message("output_%1").arg(outputs.size()));
        description += declare(*stored.add_output(), value.like(outputs.back()), graph.tensors[output].type);
        written.outputAxes.push_back(value.layout);
    }
    for (const Cache& cache : model.caches()) {
        results.push_back(cache.output);
        outputs.push_back(Message("present_%1").arg(written.caches.size()));
        declare(*stored.add_input(), {cache.input, cache.shape, plainLayout(4)}, DataType::F32);
        declare(*stored.add_output(), {outputs.back(), cache.shape, plainLayout(4)}, DataType::F32);
        description += Message("%1 and %2 are one cache, whose first %3 positions are given.\n")
                           .arg(cache.input, outputs.back(), cache.context);
        written.caches.push_back({cache.input, outputs.back(), cache.shape, startOf(cache)});
    }
    written.origin = model.finish(stored, results, outputs);
    return written;
}

} // namespace
} // namespace layerbench::writing

namespace layerbench {

WrittenOnnx writeOnnx(const Graph& graph, Index newestOpset, const std::string& tensorFolder, int threads)
{
    const Index opset = writing::chosenOpset(graph, newestOpset);
    WrittenOnnx written = writing::translated(graph, opset, tensorFolder, threads);
    written.model.set_ir_version(writing::irVersionFor(opset));
    written.model.set_producer_name("LayerBench");
    written.model.add_opset_import()->set_version(opset);
    if (graph.isForInference()) {
        onnx::OperatorSetIdProto& own = *written.model.add_opset_import();
        own.set_domain(writing::runtimesDomain);
        own.set_version(1);
    }
    written.model.mutable_graph()->set_name("case");
    return written;
}

} // namespace layerbench
