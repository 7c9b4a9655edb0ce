#include "backends/onnxruntime/optimised_graph.h"

#include "backends/onnxruntime/options.h"
#include "core/onnx/file/model_parts.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace layerbench::ort {
namespace {

class TemporaryFolder
{
public:
    explicit TemporaryFolder(const std::filesystem::path& parent) : m_path(parent / "layerbench-XXXXXX")
    {
        if (!mkdtemp(m_path.data()))
            throw std::system_error(errno, std::generic_category());
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_path, ignored);
    }

    std::string file(const std::string& name) const { return m_path + '/' + name; }

private:
    std::string m_path;
};

void addNodeLines(const onnx::GraphProto& graph, const std::string& indent, std::vector<std::string>& lines)
{
    for (const onnx::NodeProto& node : graph.node()) {
        const std::string kind = (node.domain() == "com.microsoft.nchwc" ? "NCHWc:" : "") + node.op_type();
        const onnx::AttributeProto* activation = nodeAttribute(node, "activation");
        lines.push_back(singleLine(Message("%1%2%3 of %4 to %5")
                                       .arg(indent, kind, activation ? '+' + activation->s() : "",
                                            joined({node.input().begin(), node.input().end()}, ", "),
                                            joined({node.output().begin(), node.output().end()}, ", "))));
        for (const onnx::GraphProto* inner : subgraphsOf(node))
            addNodeLines(*inner, indent + "    ", lines);
    }
}

/// The runtime tells its graph only by saving it. The timed session cannot do that: it would take longer to load, and
/// would keep each weight beside its packed copy. Nor can it be profiled, for its threads never stop logging.
std::vector<std::string> nodesOfSavedGraph(const ModelSource& source, SessionSettings settings)
{
    const TemporaryFolder folder(settings.scratchFolder.empty() ? std::filesystem::temp_directory_path()
                                                                : std::filesystem::path(settings.scratchFolder));
    std::filesystem::create_symlink("/dev/null", folder.file("weights"));
    settings.isTimed = false;
    Ort::SessionOptions options = optionsFor(settings);
    options.SetOptimizedModelFilePath(folder.file("graph.onnx").c_str())
        .AddConfigEntry("session.optimized_model_external_initializers_file_name", "weights");
    source.open(sharedEnvironment(), options);

    onnx::ModelProto model;
    std::vector<std::string> lines;
    if (std::ifstream file(folder.file("graph.onnx"), std::ios::binary); model.ParseFromIstream(&file))
        addNodeLines(model.graph(), "", lines);
    return lines;
}

} // namespace

std::vector<std::string> optimisedNodesOf(const ModelSource& source, const SessionSettings& settings)
{
    std::vector<std::string> lines;
    if (settings.device != cpuDevice &&
        !isGpu(settings.device)) // the others compile, which is slow and cannot be saved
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
