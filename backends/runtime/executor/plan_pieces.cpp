/// A plan's call as pieces that carry the user's names, for a profile.
#include "backends/runtime/executor/plan.h"
#include "core/graph/node_names.h"
#include "core/text/strings.h"

#include <ranges>

namespace layerbench {
namespace {

std::string opTitleOf(const Node& node)
{
    if (const auto* unary = std::get_if<ops::Unary>(&node.op))
        return std::string(unaryFunctionNames.of(unary->function));
    if (const auto* binary = std::get_if<ops::Binary>(&node.op))
        return std::string(binaryFunctionNames.of(binary->function));
    return std::string(std::visit([](const auto& op) { return op.name; }, node.op));
}

template <typename... Ops>
bool isAmong(const Node& node)
{
    return (std::holds_alternative<Ops>(node.op) || ...);
}

bool hasWindow(const Node& node)
{
    return std::visit([](const auto& op) { return requires { op.window; }; }, node.op);
}

bool isChiefOp(const Node* node)
{
    return hasWindow(*node) || isAmong<ops::Linear, ops::QuantizedLinear, ops::MatMul, ops::Attention,
                                       ops::CachedAttention, ops::Recurrent>(*node);
}

bool onlyMovesData(const Node& node)
{
    return isAmong<ops::Transpose, ops::Pad, ops::Concatenate, ops::Transfer, ops::Upsample, ops::Reshape>(node);
}

/// Names the steps of a rewritten graph after the nodes of the graph that was given.
class StepNamer
{
public:
    explicit StepNamer(const Graph& given) : m_makers(given.tensors.size())
    {
        for (const Node& node : given.nodes)
            m_makers[node.output] = &node;
        for (const Node& node : given.nodes) {
            const Node* before = hasWindow(node) ? m_makers[node.inputs[0]] : nullptr;
            if (before && isAmong<ops::Transpose>(*before) && chiefNameOf(*before) == chiefNameOf(node))
                m_layoutChanges.push_back(before);
        }
    }

    ProfileNode rowOf(std::span<const Node> nodes) const
    {
        const std::vector<const Node*> originals = originalsOf(nodes);
        ProfileNode row;
        std::vector<std::string> titles;
        for (const Node* node : originals) {
            titles.push_back(opTitleOf(*node));
            for (const std::string& name : usersNamesIn(node->name))
                addUsersName(row.parts, name);
        }
        const auto chief = std::ranges::find_if(originals, isChiefOp);
        row.op = joined(titles, " + ");
        row.name = chiefNameOf(chief == originals.end() ? *originals.front() : **chief);
        if (row.name.empty())
            row.name = row.op;
        if (row.parts.size() == 1)
            row.parts.clear();
        if (originals.size() == 1 && std::ranges::count(m_layoutChanges, originals.front()) > 0)
            row.kind = NodeKind::Conversion;
        return row;
    }

private:
    /// A folded padding or norm lay between the first input of a node and its output.
    std::vector<const Node*> originalsOf(std::span<const Node> nodes) const
    {
        std::vector<const Node*> originals;
        for (const Node& node : std::views::reverse(nodes)) {
            originals.push_back(m_makers[node.output]);
            while (!node.inputs.empty() && originals.back()->inputs[0] != node.inputs[0])
                originals.push_back(m_makers[originals.back()->inputs[0]]);
        }
        std::ranges::reverse(originals);
        return originals;
    }

    std::vector<const Node*> m_makers;
    std::vector<const Node*> m_layoutChanges; ///< transposes that only bring a layer's image into our layout
};

} // namespace

PiecewiseCall Plan::piecewise() const
{
    PiecewiseCall call{.slices = m_slices,
                       .beforeSlice = [this](Index number) { readSlices(number); },
                       .afterSlice = [this](Index number) { writeSlices(number); },
                       .whole = [this] { m_call(); }};
    const StepNamer namer(m_case);
    const auto pieceOf = [&](const Step& step, std::function<void()> run) {
        PlanPiece piece{namer.rowOf(step.nodes), std::move(run), std::ranges::all_of(step.nodes, onlyMovesData)};
        piece.row.kernel = step.kernel->implementation().text;
        return piece;
    };
    for (const Step& step : m_steps) {
        if (step.kernel)
            call.pieces.push_back(pieceOf(step, [this, &step] { runForward(step); }));
    }
    if (m_pass == Pass::Forward)
        return call;
    for (const Step& step : std::views::reverse(m_steps)) {
        if (step.hasBackward) {
            call.pieces.push_back(pieceOf(step, [this, &step] { runBackward(step); }));
            call.pieces.back().row.op.insert(0, "backward of ");
        }
        for (const Step& sum : step.gradientSums) {
            const ProfileNode row{.name = namer.rowOf(step.nodes).name,
                                  .op = "backward sum of gradients",
                                  .kernel = sum.kernel->implementation().text};
            call.pieces.push_back({row, [this, &sum] { runForward(sum); }});
        }
    }
    if (m_trainer) {
        call.pieces.push_back({{.name = "optimizer", .op = "optimizer update", .kernel = m_trainer->implementation()},
                               [this] { m_trainer->step(); }});
    }
    return call;
}

} // namespace layerbench
