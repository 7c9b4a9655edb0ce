/// The runtime does not tell what it has fused. But a new node keeps the name or the output of an old one, and the old
/// nodes that are gone lay between the values that are left.
#include "backends/onnxruntime/node_origins.h"

#include "backends/onnxruntime/optimised_graph.h"
#include "core/graph/node_names.h"
#include "core/onnx/file/model_parts.h"
#include "core/onnx/file/node_owners.h"

#include <charconv>

namespace layerbench::ort {
namespace {

constexpr std::string_view tagStart = "layerbench_node_";

bool isKindAmong(const std::string& op, std::initializer_list<std::string_view> kinds)
{
    return std::ranges::find(kinds, op) != kinds.end();
}

bool isProductKind(const std::string& op)
{
    return op.find("Conv") != std::string::npos || op.find("MatMul") != std::string::npos || op.ends_with("Gemm");
}

bool isActivationKind(const std::string& op)
{
    return isKindAmong(op, {"Relu", "Clip", "LeakyRelu", "Sigmoid", "HardSigmoid", "Tanh"});
}

bool isConvertingKind(const std::string& op)
{
    return isKindAmong(op, {"ReorderInput", "ReorderOutput", "Transpose", "Cast", "MemcpyFromHost", "MemcpyToHost"});
}

/// Nodes go by their numbers: `node` in the optimised graph, and `part` in the user's.
class OriginTracer
{
public:
    OriginTracer(const onnx::GraphProto& optimised, const std::vector<UsersNode>& users,
                 const std::vector<std::string>& inputs)
        : m_graph(optimised),
          m_users(users),
          m_parts(optimised.node_size()),
          m_isInserted(optimised.node_size()),
          m_isClaimed(users.size())
    {
        indexValues(inputs);
        for (const auto stage : {&OriginTracer::claimByName, &OriginTracer::claimByOutput,
                                 &OriginTracer::claimFollowers, &OriginTracer::claimForerunners}) {
            for (int node = 0; node < m_graph.node_size(); ++node)
                (this->*stage)(node);
        }
    }

    std::map<std::string, ProfileNode> rows() const
    {
        const std::vector<const onnx::NodeProto*> quantising = quantisingNodesOf(m_graph);
        std::map<std::string, ProfileNode> rows;
        for (int node = 0; node < m_graph.node_size(); ++node) {
            const onnx::NodeProto& proto = m_graph.node(node);
            ProfileNode& row = rows[proto.name()] = {.name = nameOf(node), .op = kindOfNode(proto)};
            for (const std::size_t part : m_parts[node]) {
                for (const std::string& name : usersNamesIn(m_users[part].owner))
                    addUsersName(row.parts, name);
            }
            if (row.parts.size() == 1)
                row.parts.clear();
            if (std::ranges::count(quantising, &proto) > 0)
                row.kind = NodeKind::Quantisation;
            else if (m_isInserted[node] && isConvertingKind(proto.op_type()))
                row.kind = NodeKind::Conversion;
        }
        return rows;
    }

private:
    void indexValues(const std::vector<std::string>& inputs)
    {
        for (std::size_t part = 0; part < m_users.size(); ++part) {
            for (const std::string& output : m_users[part].outputs)
                m_usersMakers[output] = part;
            for (const std::string& input : m_users[part].inputs)
                m_usersReaders[input].push_back(part);
        }
        m_usersMakers.erase("");
        for (std::vector<std::string> open = inputs; !open.empty();) {
            const std::string value = std::move(open.back());
            open.pop_back();
            if (value.empty() || !m_varying.insert(value).second)
                continue;
            for (const std::size_t part : m_usersReaders[value]) {
                if (!isKindAmong(m_users[part].op, {"Shape", "Size"}))
                    open.insert(open.end(), m_users[part].outputs.begin(), m_users[part].outputs.end());
            }
        }
        for (int node = 0; node < m_graph.node_size(); ++node) {
            for (const std::string& output : m_graph.node(node).output())
                m_makers[output] = node;
            for (const std::string& input : m_graph.node(node).input())
                m_firstReaders.try_emplace(input, node);
        }
        m_makers.erase("");
        m_firstReaders.erase("");
    }

    bool claim(int node, std::size_t part)
    {
        if (m_isClaimed[part])
            return false;
        m_isClaimed[part] = true;
        m_parts[node].insert(part);
        return true;
    }

    std::optional<std::size_t> usersMakerOf(const std::string& value) const
    {
        const auto maker = m_usersMakers.find(value);
        return maker == m_usersMakers.end() ? std::nullopt : std::optional(maker->second);
    }

    /// A node for the blocked layout is named after the output of the one that it replaces.
    std::optional<std::size_t> partInName(const std::string& name) const
    {
        if (const std::size_t tag = name.find(tagStart); tag != std::string::npos) {
            std::size_t part = m_users.size();
            std::from_chars(name.data() + tag + tagStart.size(), name.data() + name.size(), part);
            return part < m_users.size() ? std::optional(part) : std::nullopt;
        }
        for (const char* ending : {"_nchwc", "_bn_nchwc", "_mul_nchwc"}) {
            const std::size_t end = name.rfind(ending);
            if (const auto part = end == std::string::npos ? std::nullopt : usersMakerOf(name.substr(0, end)))
                return part;
        }
        return std::nullopt;
    }

    void claimByName(int node)
    {
        const onnx::NodeProto& proto = m_graph.node(node);
        const std::optional<std::size_t> named = partInName(proto.name());
        const auto isOfItsKind = [&](std::optional<std::size_t> part) {
            return part && m_users[*part].op == proto.op_type();
        };
        m_isInserted[node] = (isConvertingKind(proto.op_type()) || proto.op_type() == "Reshape") &&
                             !isOfItsKind(named) &&
                             (proto.output().empty() || !isOfItsKind(usersMakerOf(proto.output(0))));
        if (named && !m_isInserted[node]) {
            m_isClaimed[*named] = true;
            m_parts[node].insert(*named);
        }
    }

    /// A node that the runtime has inserted only hands on what the node before it has computed.
    void claimByOutput(int node)
    {
        std::optional<int> worker = node;
        while (worker && m_isInserted[*worker])
            worker = forerunnerOf(*worker);
        for (const std::string& output : m_graph.node(node).output()) {
            if (const std::optional<std::size_t> part = usersMakerOf(output); part && worker)
                claim(*worker, *part);
        }
    }

    /// A blocked convolution takes in a sum and an activation without a change of its name.
    void claimFollowers(int node)
    {
        const onnx::NodeProto& proto = m_graph.node(node);
        std::optional<std::size_t> last = proto.domain() == blockedDomain ? partInName(proto.name()) : std::nullopt;
        const auto follow = [&](bool (*fits)(const std::string&)) {
            const std::vector<std::size_t>& readers = m_usersReaders[m_users[*last].outputs.at(0)];
            if (readers.size() == 1 && fits(m_users[readers[0]].op)) {
                claim(node, readers[0]);
                last = readers[0];
            }
        };
        if (last && proto.op_type() == "Conv" && proto.input_size() > 3)
            follow([](const std::string& op) { return isKindAmong(op, {"Add", "Sum"}); });
        if (last && nodeAttribute(proto, "activation") && !isActivationKind(m_users[*last].op))
            follow(isActivationKind);
    }

    void claimForerunners(int node)
    {
        if (m_graph.node(node).input().empty()) // only its name is known
            return;
        for (std::vector open(m_parts[node].begin(), m_parts[node].end()); !open.empty();) {
            const std::size_t part = open.back();
            open.pop_back();
            for (const std::string& input : m_users[part].inputs) {
                const std::optional<std::size_t> maker = usersMakerOf(input);
                if (maker && m_varying.contains(input) && !m_makers.contains(input) && claim(node, *maker))
                    open.push_back(*maker);
            }
        }
    }

    std::optional<int> forerunnerOf(int node) const
    {
        const onnx::NodeProto& proto = m_graph.node(node);
        const auto maker = proto.input().empty() ? m_makers.end() : m_makers.find(proto.input(0));
        return maker == m_makers.end() ? std::nullopt : std::optional(maker->second);
    }

    std::optional<int> followerOf(int node) const
    {
        const onnx::NodeProto& proto = m_graph.node(node);
        const auto reader = proto.output().empty() ? m_firstReaders.end() : m_firstReaders.find(proto.output(0));
        return reader == m_firstReaders.end() ? std::nullopt : std::optional(reader->second);
    }

    /// A node that stands for none of the user's is named after the one that it serves.
    std::string nameOf(int node) const
    {
        const onnx::NodeProto& proto = m_graph.node(node);
        const bool handsOn = proto.op_type() == "ReorderOutput" ||
                             (m_isInserted[node] && !proto.output().empty() && usersMakerOf(proto.output(0)));
        for (const bool looksBack : {handsOn, !handsOn}) {
            std::optional<int> served = node;
            while (served && m_parts[*served].empty())
                served = looksBack ? forerunnerOf(*served) : followerOf(*served);
            if (!served)
                continue;
            const std::set<std::size_t>& parts = m_parts[*served];
            const auto chief =
                std::ranges::find_if(parts, [&](std::size_t part) { return isProductKind(m_users[part].op); });
            const std::string& owners = m_users[chief == parts.end() ? *parts.begin() : *chief].owner;
            return owners.substr(0, owners.find(nodeNameSeparator));
        }
        return proto.name();
    }

    const onnx::GraphProto& m_graph;
    const std::vector<UsersNode>& m_users;
    std::vector<std::set<std::size_t>> m_parts; ///< of each node
    std::vector<bool> m_isInserted;             ///< of each node: the runtime has added it to move or convert data
    std::vector<bool> m_isClaimed;              ///< of each part
    std::map<std::string, std::size_t> m_usersMakers;
    std::map<std::string, std::vector<std::size_t>> m_usersReaders;
    std::set<std::string> m_varying; ///< the user's values that cannot be worked out ahead
    std::map<std::string, int> m_makers;
    std::map<std::string, int> m_firstReaders;
};

} // namespace

std::vector<UsersNode> tagNodes(onnx::GraphProto& graph)
{
    const std::map<const onnx::NodeProto*, std::string> owners = ownersOf(graph);
    std::vector<UsersNode> users;
    for (onnx::NodeProto& node : *graph.mutable_node()) {
        node.set_name(std::string(tagStart) + std::to_string(users.size()));
        users.push_back({owners.at(&node),
                         node.op_type(),
                         {node.input().begin(), node.input().end()},
                         {node.output().begin(), node.output().end()}});
    }
    return users;
}

std::map<std::string, ProfileNode> rowsOfNodes(const onnx::GraphProto& optimised, const std::vector<UsersNode>& users,
                                               const std::vector<std::string>& inputs)
{
    return OriginTracer(optimised, users, inputs).rows();
}

} // namespace layerbench::ort
