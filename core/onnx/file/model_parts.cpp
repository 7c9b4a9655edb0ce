#include "core/onnx/file/model_parts.h"

#include <algorithm>

namespace layerbench {
namespace {

class StoredTensorList
{
public:
    std::vector<const onnx::TensorProto*> tensors;

    void add(const onnx::TensorProto& tensor) { tensors.push_back(&tensor); }

    void add(const onnx::SparseTensorProto& sparse)
    {
        add(sparse.values());
        add(sparse.indices());
    }

    void add(const onnx::AttributeProto& attribute)
    {
        if (attribute.has_t())
            add(attribute.t());
        if (attribute.has_sparse_tensor())
            add(attribute.sparse_tensor());
        if (attribute.has_g())
            add(attribute.g());
        addAll(attribute.tensors());
        addAll(attribute.sparse_tensors());
        addAll(attribute.graphs());
    }

    void add(const onnx::NodeProto& node) { addAll(node.attribute()); }

    void add(const onnx::GraphProto& graph)
    {
        addAll(graph.initializer());
        addAll(graph.sparse_initializer());
        addAll(graph.node());
    }

    void add(const onnx::FunctionProto& function)
    {
        addAll(function.attribute_proto());
        addAll(function.node());
    }

    template <typename Parts>
    void addAll(const Parts& parts)
    {
        for (const auto& part : parts)
            add(part);
    }
};

} // namespace

std::vector<const onnx::GraphProto*> subgraphsOf(const onnx::NodeProto& node)
{
    std::vector<const onnx::GraphProto*> graphs;
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        if (attribute.has_g())
            graphs.push_back(&attribute.g());
        for (const onnx::GraphProto& graph : attribute.graphs())
            graphs.push_back(&graph);
    }
    return graphs;
}

std::vector<const onnx::GraphProto*> graphsWithin(const onnx::GraphProto& graph)
{
    std::vector graphs{&graph};
    for (std::size_t next = 0; next < graphs.size(); ++next) {
        for (const onnx::NodeProto& node : graphs[next]->node())
            std::ranges::copy(subgraphsOf(node), std::back_inserter(graphs));
    }
    return graphs;
}

std::vector<const onnx::TensorProto*> storedTensorsOf(const onnx::ModelProto& model)
{
    StoredTensorList list;
    list.add(model.graph());
    list.addAll(model.functions());
    return std::move(list.tensors);
}

const onnx::AttributeProto* nodeAttribute(const onnx::NodeProto& node, std::string_view name)
{
    for (const onnx::AttributeProto& attribute : node.attribute()) {
        if (attribute.name() == name)
            return &attribute;
    }
    return nullptr;
}

Index standardOpsetOf(const onnx::ModelProto& model)
{
    Index opset = 0;
    for (const onnx::OperatorSetIdProto& imported : model.opset_import()) {
        if (imported.domain().empty() || imported.domain() == "ai.onnx")
            opset = std::max<Index>(opset, imported.version());
    }
    return opset;
}

std::set<std::string> valuesAfter(const onnx::GraphProto& graph, const OnnxNodeTest& test)
{
    std::set<std::string> values;
    const auto isKnown = [&](const std::string& name) { return !name.empty() && values.contains(name); };
    const OnnxNodeTest follows = [&](const onnx::NodeProto& node) {
        const auto holdsOne = [&](const onnx::GraphProto* inner) {
            return std::ranges::any_of(inner->node(), follows);
        };
        return test(node) || std::ranges::any_of(node.input(), isKnown) ||
               std::ranges::any_of(subgraphsOf(node), holdsOne);
    };
    // The runtime also takes nodes that are out of order, for which one pass is not enough.
    for (std::size_t before = std::string::npos; before != values.size();) {
        before = values.size();
        for (const onnx::NodeProto& node : graph.node()) {
            if (follows(node))
                values.insert(node.output().begin(), node.output().end());
        }
    }
    return values;
}

} // namespace layerbench
