#include "core/report/explanations/line_up.h"

#include "core/report/data/groups.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace layerbench {
namespace {

/// Sets of names that belong together.
class NameSets
{
public:
    void join(const std::string& one, const std::string& other)
    {
        const std::string leader = leaderOf(one);
        m_next[leaderOf(other)] = leader;
    }

    std::string leaderOf(const std::string& name)
    {
        std::string leader = name;
        for (auto next = m_next.find(leader); next != m_next.end() && next->second != leader;
             next = m_next.find(leader))
            leader = next->second;
        m_next[name] = leader;
        return leader;
    }

private:
    std::map<std::string, std::string> m_next;
};

std::set<std::string> joinFused(NameSets& sets, const Profile& profile)
{
    std::set<std::string> names;
    for (const ProfileNode& node : profile.nodes) {
        if (node.kind != NodeKind::Work)
            continue;
        names.insert(node.name);
        for (const std::string& part : node.parts) {
            names.insert(part);
            sets.join(node.name, part);
        }
    }
    return names;
}

/// Tools that rewrite a model add to its names: a quantiser makes `fc1_quant` of `fc1`. A number is no such addition,
/// since `MatMul_1` is another node than `MatMul`.
void joinRenamed(NameSets& sets, const std::set<std::string>& own, const std::set<std::string>& others)
{
    for (const std::string& name : own) {
        if (others.contains(name))
            continue;
        for (std::size_t end = name.rfind('_'); end != std::string::npos && end > 0; end = name.rfind('_', end - 1)) {
            const std::string stem = name.substr(0, end);
            if (std::isalpha(static_cast<unsigned char>(name[end + 1])) != 0 && others.contains(stem)) {
                sets.join(stem, name);
                break;
            }
        }
    }
}

void sortByTime(std::vector<const ProfileNode*>& nodes)
{
    std::ranges::stable_sort(nodes, std::greater(), &ProfileNode::nanoseconds);
}

} // namespace

std::vector<const ProfileNode*> ProfileLine::nodes() const
{
    std::vector<const ProfileNode*> all = sides[0].nodes;
    all.insert(all.end(), sides[1].nodes.begin(), sides[1].nodes.end());
    sortByTime(all);
    return all;
}

std::vector<ProfileLine> lineUp(const Profile& first, const Profile& second)
{
    NameSets sets;
    const std::set<std::string> firstNames = joinFused(sets, first);
    const std::set<std::string> secondNames = joinFused(sets, second);
    joinRenamed(sets, firstNames, secondNames);
    joinRenamed(sets, secondNames, firstNames);

    Groups<std::pair<NodeKind, std::string>, ProfileLine> lines;
    for (const std::size_t side : {0U, 1U}) {
        for (const ProfileNode& node : (side == 0 ? first : second).nodes) {
            const std::string leader = node.kind == NodeKind::Work ? sets.leaderOf(node.name) : "";
            ProfileLine::Side& own = lines.of({node.kind, leader}, {node.kind}).sides.at(side);
            own.nodes.push_back(&node);
            own.nanoseconds += node.nanoseconds;
        }
    }
    for (ProfileLine& line : lines.values) {
        for (ProfileLine::Side& side : line.sides)
            sortByTime(side.nodes);
    }
    std::ranges::stable_sort(lines.values, std::greater(),
                             [](const ProfileLine& line) { return std::abs(line.difference()); });
    return std::move(lines.values);
}

double timeIn(const Profile& profile, NodeKind kind)
{
    double sum = 0;
    for (const ProfileNode& node : profile.nodes)
        sum += node.kind == kind ? node.nanoseconds : 0;
    return sum;
}

double totalOf(const Profile& profile)
{
    double sum = 0;
    for (const ProfileNode& node : profile.nodes)
        sum += node.nanoseconds;
    return sum;
}

} // namespace layerbench
