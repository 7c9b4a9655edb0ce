#include "backends/onnxruntime/small_models.h"

#include "backends/onnxruntime/api/library.h"
#include "backends/onnxruntime/options.h"

namespace layerbench::ort {
namespace {

/// Every build that the worker takes knows these.
constexpr Index commonOpset = 11;
constexpr Index commonIrVersion = 7;

onnx::ModelProto modelOfOneNode(const char* op, Index opset, Index irVersion)
{
    onnx::ModelProto model;
    model.set_ir_version(irVersion);
    model.add_opset_import()->set_version(opset);
    onnx::GraphProto& graph = *model.mutable_graph();
    onnx::NodeProto& node = *graph.add_node();
    node.set_op_type(op);
    node.add_input(smallModelInput);
    node.add_output("y");
    graph.add_input()->set_name(smallModelInput);
    graph.mutable_input(0)->mutable_type()->mutable_tensor_type()->set_elem_type(onnx::TensorProto::FLOAT);
    graph.add_output()->set_name("y");
    return model;
}

/// By bisection, from a version that is known to load.
Index newestThatLoads(Index known, onnx::ModelProto (*modelOf)(Index))
{
    const Ort::Env environment = sharedEnvironment();
    Ort::SessionOptions options = commonOptions();
    options.SetIntraOpNumThreads(1).SetGraphOptimizationLevel(ORT_DISABLE_ALL);
    for (Index refused = known + 64; refused - known > 1;) {
        const Index tried = (known + refused) / 2;
        const std::string bytes = modelOf(tried).SerializeAsString();
        try {
            const Ort::Session session(environment, bytes.data(), bytes.size(), options);
            known = tried;
        } catch (const Ort::Exception&) {
            refused = tried;
        }
    }
    return known;
}

} // namespace

onnx::ModelProto rowSumModel()
{
    onnx::ModelProto model = modelOfOneNode("ReduceSum", commonOpset, commonIrVersion);
    onnx::AttributeProto& axes = *model.mutable_graph()->mutable_node(0)->add_attribute();
    axes.set_name("axes");
    axes.set_type(onnx::AttributeProto::INTS);
    axes.add_ints(1);
    return model;
}

onnx::ModelProto additionsModel(int count)
{
    onnx::ModelProto model = modelOfOneNode("Add", commonOpset, commonIrVersion);
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.mutable_node(0)->add_input(smallModelInput);
    for (int number = 1; number < count; ++number) {
        const std::string sum = "sum_" + std::to_string(number);
        *graph.add_node() = graph.node(number - 1);
        graph.mutable_node(number - 1)->set_output(0, sum);
        graph.mutable_node(number)->set_input(0, sum);
    }
    return model;
}

Index newestOpset()
{
    // Nearly every opset has a new Identity, so this finds the newest that has kernels too.
    static const Index newest =
        newestThatLoads(commonOpset, [](Index opset) { return modelOfOneNode("Identity", opset, commonIrVersion); });
    return newest;
}

Index newestIrVersion()
{
    static const Index newest = newestThatLoads(
        commonIrVersion, [](Index version) { return modelOfOneNode("Identity", commonOpset, version); });
    return newest;
}

} // namespace layerbench::ort
