/// Each node is read into a draft of our ops, patterns then merge what exporters spell out, and the rest is ordered.
#include "core/onnx/reading/reader.h"

#include "core/graph/node_names.h"
#include "core/onnx/file/element_type.h"
#include "core/onnx/file/model_parts.h"
#include "core/onnx/file/node_owners.h"
#include "core/onnx/reading/draft/finishing.h"
#include "core/onnx/reading/operators/call.h"
#include "core/onnx/reading/patterns/patterns.h"
#include "core/protocol/failure.h"
#include "core/text/strings.h"

#include <ranges>

namespace layerbench {
namespace onnx_reading {
namespace {

using Nodes = std::vector<const onnx::NodeProto*>;

/// A later one may give an op another meaning.
constexpr Index newestKnownOpset = 25;

const Operators& allOperators()
{
    static const Operators all = [] {
        Operators operators;
        for (const auto family :
             {elementwiseOperators, logicOperators, shapeOperators, indexingOperators, productOperators,
              windowOperators, resizeOperators, statisticsOperators, recurrentOperators})
            operators.merge(family());
        return operators;
    }();
    return all;
}

/// With its domain, unless that is the standard one.
std::string kindNameOf(const onnx::NodeProto& node)
{
    return node.domain().empty() || node.domain() == "ai.onnx" ? node.op_type() : node.domain() + '.' + node.op_type();
}

/// Those that the outputs need, each after the nodes that it reads. Runtimes also take files that list them otherwise.
Nodes neededNodesOf(const onnx::GraphProto& graph)
{
    std::map<std::string, const onnx::NodeProto*> makers;
    for (const onnx::NodeProto& node : graph.node()) {
        for (const std::string& output : node.output())
            makers[output] = &node;
    }
    makers.erase("");
    Nodes stack;
    const auto open = [&](const std::string& name) {
        if (const auto maker = makers.find(name); maker != makers.end())
            stack.push_back(maker->second);
    };
    for (const onnx::ValueInfoProto& output : std::views::reverse(graph.output()))
        open(output.name());
    Nodes needed;
    std::map<const onnx::NodeProto*, bool> isPlaced;
    while (!stack.empty()) {
        const onnx::NodeProto* node = stack.back();
        if (isPlaced.try_emplace(node, false).second) {
            std::ranges::for_each(std::views::reverse(node->input()), open);
            continue;
        }
        if (!std::exchange(isPlaced[node], true))
            needed.push_back(node);
        stack.pop_back();
    }
    return needed;
}

/// Whether it gives the same for the same inputs, and needs nothing else of the model.
bool canBeWorkedOutAhead(const onnx::NodeProto& node)
{
    const std::string& kind = node.op_type();
    return kindNameOf(node) == kind && subgraphsOf(node).empty() && !kind.starts_with("Random") &&
           kind != "Multinomial" && kind != "Bernoulli" && kind != "Dropout";
}

/// Those that a call has to compute. Throws unsupported() unless we can read all their kinds.
std::set<const onnx::NodeProto*> computedNodesOf(const Nodes& nodes, const OnnxSource& source)
{
    std::set<std::string> varying;
    for (const auto& [name, tensor] : source.inputs)
        varying.insert(name);
    std::set<const onnx::NodeProto*> computed;
    std::set<std::string> missing;
    for (const onnx::NodeProto* node : nodes) {
        const std::string kind = kindNameOf(*node);
        const bool readsValues =
            kind != "Shape" && kind != "Size" &&
            std::ranges::any_of(node->input() | std::views::take(kind == "CastLike" ? 1 : node->input_size()),
                                [&](const std::string& input) { return varying.contains(input); });
        if (!readsValues && canBeWorkedOutAhead(*node))
            continue;
        computed.insert(node);
        varying.insert(node->output().begin(), node->output().end());
        varying.erase("");
        if (!allOperators().contains(kind))
            missing.insert(kind);
    }
    if (!missing.empty())
        throw unsupported(Message("The op graph lacks ONNX's %1.").arg(joined({missing.begin(), missing.end()}, ", ")));
    return computed;
}

void readNode(Values& values, const onnx::NodeProto& node, bool isComputed)
{
    Call call(values, node);
    if (isComputed) {
        allOperators().at(node.op_type())(call);
        call.finish();
        return;
    }
    const auto isReady = [&](const std::string& input) { return input.empty() || values.isKnown(input); };
    if (!std::ranges::all_of(node.input(), isReady) || !foldAtOnce(call))
        values.defer(node);
}

TensorId outputTensorOf(Values& values, const std::string& name)
{
    if (const ElementType type = values.at(name).type; type != onnx::TensorProto::FLOAT) {
        throw unsupported(
            Message("The op graph's outputs are float32, and '%1' is %2.").arg(name, onnxElementType(type).name));
    }
    return dense(values.draft(), values.viewOf(name));
}

} // namespace
} // namespace onnx_reading

Graph readOnnx(const OnnxSource& source, const std::string& tensorFolder)
{
    using namespace onnx_reading;
    const Nodes nodes = neededNodesOf(source.model.graph());
    const std::set<const onnx::NodeProto*> computed = computedNodesOf(nodes, source);
    if (standardOpsetOf(source.model) > newestKnownOpset)
        throw unsupported(Message("The op graph is made from opsets up to %1.").arg(newestKnownOpset));

    Values values(source, nodes);
    const std::map<const onnx::NodeProto*, std::string> owners = ownersOf(source.model.graph());
    for (const onnx::NodeProto* node : nodes) {
        const TensorId first = values.draft().end();
        readNode(values, *node, computed.contains(node));
        values.draft().nameOps(first, usersNamesIn(owners.at(node)));
    }
    std::vector<TensorId> outputs;
    for (const onnx::ValueInfoProto& output : source.model.graph().output())
        outputs.push_back(outputTensorOf(values, output.name()));
    return finishedGraph(values.draft(), simplified(values.draft(), outputs), tensorFolder);
}

} // namespace layerbench
