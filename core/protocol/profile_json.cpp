#include "core/protocol/profile_json.h"

namespace layerbench {

namespace {

double readProfileAmount(const JsonReader& json)
{
    const double value = json.number();
    if (value < 0 || value > 1e30)
        json.fail(translate("Reports", "%1 is negative or too large."));
    return value;
}

} // namespace

Json profileNodesJson(const std::vector<ProfileNode>& nodes)
{
    Json list = Json::array();
    for (const ProfileNode& node : nodes) {
        Json json{{"name", node.name}, {"op", node.op}, {"time_ns", node.nanoseconds}};
        if (node.kind != NodeKind::Work)
            json["kind"] = nodeKindNames.of(node.kind);
        if (!node.parts.empty())
            json["parts"] = node.parts;
        if (!node.kernel.empty())
            json["kernel"] = node.kernel;
        if (node.isReference)
            json["reference_kernel"] = true;
        if (node.cost)
            json.update({{"flops", node.cost->flops}, {"bytes", node.cost->bytes}});
        if (!node.caseText.empty())
            json["case"] = node.caseText;
        list.push_back(std::move(json));
    }
    return list;
}

std::vector<ProfileNode> readProfileNodes(const JsonReader& json)
{
    std::vector<ProfileNode> nodes;
    for (const JsonReader& each : json.elements()) {
        ProfileNode node{.name = each["name"].text(),
                         .op = each["op"].textOr({}),
                         .nanoseconds = readProfileAmount(each["time_ns"]),
                         .kind = each["kind"] ? each["kind"].oneOf(nodeKindNames) : NodeKind::Work,
                         .kernel = each["kernel"].textOr({}),
                         .isReference = each["reference_kernel"] && each["reference_kernel"].flag(),
                         .caseText = each["case"].textOr({})};
        for (const JsonReader& part : each["parts"].elements())
            node.parts.push_back(part.text());
        if (each["flops"] || each["bytes"])
            node.cost = {readProfileAmount(each["flops"]), readProfileAmount(each["bytes"])};
        nodes.push_back(std::move(node));
    }
    return nodes;
}

} // namespace layerbench
