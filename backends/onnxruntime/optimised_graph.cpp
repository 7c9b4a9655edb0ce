#include "backends/onnxruntime/optimised_graph.h"

#include "backends/onnxruntime/api/temporary_folder.h"
#include "backends/onnxruntime/options.h"
#include "core/onnx/file/model_parts.h"
#include "core/text/strings.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace layerbench::ort {
namespace {

void addNodeLines(const onnx::GraphProto& graph, const std::string& indent, std::vector<std::string>& lines)
{
    for (const onnx::NodeProto& node : graph.node()) {
        lines.push_back(
            singleLine(Message("%1%2 of %3 to %4")
                           .arg(indent, kindOfNode(node), joined({node.input().begin(), node.input().end()}, ", "),
                                joined({node.output().begin(), node.output().end()}, ", "))));
        for (const onnx::GraphProto* inner : subgraphsOf(node))
            addNodeLines(*inner, indent + "    ", lines);
    }
}

/// The runtime tells its graph only by saving it. The timed session cannot do that: it would take longer to load, and
/// would keep each weight beside its packed copy. Nor can it be profiled, for its threads never stop logging.
std::vector<std::string> nodesOfSavedGraph(const ModelSource& source, SessionSettings settings)
{
    const TemporaryFolder folder(settings.scratchFolder);
    settings.isTimed = false;
    Ort::SessionOptions options = optionsFor(settings);
    saveGraphIn(folder.path(), options);
    source.open(sharedEnvironment(), options);

    std::vector<std::string> lines;
    addNodeLines(graphSavedIn(folder.path()), "", lines);
    return lines;
}

} // namespace

bool canSaveGraph(const SessionSettings& settings)
{
    return settings.device == cpuDevice || isGpu(settings.device);
}

void saveGraphIn(const std::string& folder, Ort::SessionOptions& options)
{
    std::filesystem::create_symlink("/dev/null", folder + "/weights");
    options.SetOptimizedModelFilePath((folder + "/graph.onnx").c_str())
        .AddConfigEntry("session.optimized_model_external_initializers_file_name", "weights");
}

onnx::GraphProto graphSavedIn(const std::string& folder)
{
    onnx::ModelProto model;
    std::ifstream file(folder + "/graph.onnx", std::ios::binary);
    return model.ParseFromIstream(&file) ? model.graph() : onnx::GraphProto();
}

std::vector<std::string> optimisedNodesOf(const ModelSource& source, const SessionSettings& settings)
{
    std::vector<std::string> lines;
    if (!canSaveGraph(settings))
        return lines;
    try {
        // The later rounds read what the first has found.
        const std::string kept =
            settings.scratchFolder.empty() ? "" : settings.scratchFolder + "/nodes-" + source.key();
        std::ifstream known(kept);
        for (std::string line; std::getline(known, line);)
            lines.push_back(line);
        if (!known.is_open()) {
            lines = nodesOfSavedGraph(source, settings);
            std::ofstream(kept) << joined(lines, "\n");
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the model runs without a description too
    }
    return lines;
}

std::string kindOfNode(const onnx::NodeProto& node)
{
    const onnx::AttributeProto* activation = nodeAttribute(node, "activation");
    return (node.domain() == blockedDomain ? "NCHWc:" : "") + node.op_type() +
           (activation ? '+' + activation->s() : "");
}

std::string kindsOfNodes(const std::vector<std::string>& nodes)
{
    constexpr std::size_t mostKinds = 8;
    std::vector<std::pair<std::string, int>> counts;
    for (const std::string& line : nodes) {
        const std::size_t start = std::min(line.find_first_not_of(' '), line.size());
        const std::string kind = line.substr(start, line.find(' ', start) - start);
        const auto known = std::ranges::find(counts, kind, &std::pair<std::string, int>::first);
        ++(known == counts.end() ? counts.emplace_back(kind, 0) : *known).second;
    }
    std::ranges::stable_sort(counts, std::greater(), &std::pair<std::string, int>::second);
    std::vector<std::string> parts;
    for (const auto& [kind, count] : std::span(counts).first(std::min(counts.size(), mostKinds)))
        parts.push_back(count == 1 ? kind : Message("%1 x%2").arg(kind, count));
    return joined(parts, ", ") +
           (counts.size() > mostKinds ? Message(" and %1 more").arg(counts.size() - mostKinds) : "");
}

} // namespace layerbench::ort
