#include "core/onnx/file/node_owners.h"

#include "core/text/strings.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace layerbench {
namespace {

constexpr std::string_view ownerNote = "LayerBench owner: ";

bool isIntegerProduct(const onnx::NodeProto& node)
{
    return node.op_type() == "MatMulInteger" || node.op_type() == "ConvInteger";
}

/// The quantiser adds "_quant" to a name. Before that, it splits a Gemm into NAME_MatMul and NAME_Add.
std::string nameBeforeQuantising(const onnx::NodeProto& node, const std::set<std::string>& allNames)
{
    const auto without = [](const std::string& name, std::string_view end) {
        return name.ends_with(end) && name != end ? name.substr(0, name.size() - end.size()) : name;
    };
    const bool isQuantised =
        isIntegerProduct(node) || node.op_type().starts_with("QLinear") || node.op_type() == "QGemm";
    if (isQuantised) {
        const std::string name = without(node.name(), "_quant");
        const std::string gemm = without(name, "_MatMul");
        return allNames.contains(gemm + "_Add") ? gemm : name;
    }
    const std::string gemm = without(node.name(), "_Add");
    return allNames.contains(gemm + "_MatMul_quant") ? gemm : node.name();
}

std::string ownNameOf(const onnx::NodeProto& node, const std::set<std::string>& allNames)
{
    if (node.doc_string().starts_with(ownerNote) && node.doc_string() != ownerNote)
        return node.doc_string().substr(ownerNote.size());
    if (!node.name().empty())
        return singleLine(nameBeforeQuantising(node, allNames));
    return singleLine(node.output().empty() ? node.op_type() : node.op_type() + ' ' + node.output(0));
}

/// Gives the nodes around each integer product its name: those that prepare its operands, and those that finish it.
void nameAfterIntegerProducts(const onnx::GraphProto& graph, std::map<const onnx::NodeProto*, std::string>& owners)
{
    const std::vector<const onnx::NodeProto*> quantising = quantisingNodesOf(graph);
    const std::set<const onnx::NodeProto*> helpers(quantising.begin(), quantising.end());
    std::map<std::string, const onnx::NodeProto*> makers;
    std::vector<const onnx::NodeProto*> named;
    std::map<std::string, std::string> results; // of the products, with their owners
    for (const onnx::NodeProto& node : graph.node()) {
        for (const std::string& output : node.output())
            makers[output] = &node;
        const bool isProduct = isIntegerProduct(node);
        const bool mayFinish = node.op_type() == "Add" ? node.name().ends_with("_bias_add")
                                                       : helpers.contains(&node) && !node.op_type().ends_with("Linear");
        const auto read =
            std::ranges::find_if(node.input(), [&](const std::string& in) { return results.contains(in); });
        if (node.output().empty() || !(isProduct || (mayFinish && read != node.input().end())))
            continue;
        if (!isProduct)
            owners[&node] = results[*read];
        results[node.output(0)] = owners[&node];
        named.push_back(&node);
    }
    std::set<const onnx::NodeProto*> settled(named.begin(), named.end());
    for (const onnx::NodeProto* node : named) {
        for (const std::string& input : node->input()) {
            const auto maker = makers.find(input);
            if (maker != makers.end() && helpers.contains(maker->second) && settled.insert(maker->second).second)
                owners[maker->second] = owners[node];
        }
    }
}

} // namespace

void setOwner(onnx::NodeProto& node, const std::string& owner)
{
    if (!owner.empty())
        node.set_doc_string(std::string(ownerNote) + owner);
}

std::vector<const onnx::NodeProto*> quantisingNodesOf(const onnx::GraphProto& graph)
{
    std::vector<const onnx::NodeProto*> nodes;
    std::set<std::string> sums;     // of integer products
    std::set<std::string> unscaled; // those sums as floats, and the scales that they lack
    for (const onnx::NodeProto& node : graph.node()) {
        if (node.output().empty())
            continue;
        const auto reads = [&](const std::set<std::string>& values) {
            return std::ranges::any_of(node.input(), [&](const std::string& input) { return values.contains(input); });
        };
        const std::string& kind = node.op_type();
        const bool widensSums = kind == "Cast" && reads(sums);
        if (widensSums || (kind == "Mul" && reads(unscaled)) || kind.ends_with("QuantizeLinear") ||
            kind == "DequantizeLinear")
            nodes.push_back(&node);
        if (isIntegerProduct(node))
            sums.insert(node.output(0));
        else if (widensSums)
            unscaled.insert(node.output(0));
        else if (kind == "DynamicQuantizeLinear" && node.output_size() > 1)
            unscaled.insert(node.output(1));
    }
    return nodes;
}

std::map<const onnx::NodeProto*, std::string> ownersOf(const onnx::GraphProto& graph)
{
    std::set<std::string> allNames;
    for (const onnx::NodeProto& node : graph.node())
        allNames.insert(node.name());
    std::map<const onnx::NodeProto*, std::string> owners;
    for (const onnx::NodeProto& node : graph.node())
        owners[&node] = ownNameOf(node, allNames);
    nameAfterIntegerProducts(graph, owners);
    return owners;
}

} // namespace layerbench
