#include "core/onnx/file/input_needs.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/model_parts.h"
#include "core/onnx/file/operand_needs.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// A value that is the input times `scale`, plus a constant between the two offsets.
struct InputTrail
{
    std::string value;
    double scale = 1;
    double lowestOffset = 0;
    double highestOffset = 0;
};

bool onlyMovesValues(const OnnxValues::Reader& reader)
{
    static const std::set<std::string_view> ofFirst{
        "Identity",  "Cast",     "CastLike", "Reshape", "Squeeze", "Unsqueeze", "Flatten",
        "Transpose", "Expand",   "Tile",     "Slice",   "Split",   "Gather",    "GatherElements",
        "GatherND",  "Compress", "Pad",      "Clip",    "Abs"};
    const std::string& op = reader.node->op_type();
    if (op == "Concat" || op == "Min" || op == "Max")
        return true;
    return op == "Where" ? reader.operand > 0 : reader.operand == 0 && ofFirst.contains(op);
}

class InputFollower
{
public:
    InputFollower(const OnnxValues& values, const std::string& input)
        : m_values(values), m_type(findOnnxElementType(values[input].type)), m_trails{{input}}
    {
    }

    InputNeeds needs() &&
    {
        std::set<std::string> seen;
        while (!m_trails.empty()) {
            const InputTrail trail = std::move(m_trails.back());
            m_trails.pop_back();
            if (!seen.insert(trail.value).second)
                continue;
            for (const OnnxValues::Reader& reader : m_values[trail.value].readers) {
                meet(needsOfOperand(m_values, reader), trail);
                m_needs.isMask = m_needs.isMask || invertsMask(reader);
                follow(reader, trail);
            }
        }
        return std::move(m_needs);
    }

private:
    void meet(InputNeeds needs, const InputTrail& trail)
    {
        // A value that a constant has made positive needs nothing more.
        if (const double low = (needs.low.value_or(0) - trail.lowestOffset) / trail.scale; needs.low)
            m_needs.low = std::max({m_needs.low.value_or(low), low, needs.isIndex ? 0.0 : -1.0});
        if (const double high = (needs.high.value_or(0) - trail.highestOffset) / trail.scale; needs.high)
            m_needs.high = std::min(m_needs.high.value_or(high), high);
        m_needs.isIndex = m_needs.isIndex || needs.isIndex;
        m_needs.countsUp = m_needs.countsUp || needs.countsUp;
        m_needs.isMask = m_needs.isMask || needs.isMask;
        if (m_needs.fixed.empty())
            m_needs.fixed = std::move(needs.fixed);
        if (m_needs.texts.empty())
            m_needs.texts = std::move(needs.texts);
    }

    /// Attention turns its mask into (1 - mask) times a large negative number.
    bool invertsMask(const OnnxValues::Reader& reader) const
    {
        const onnx::NodeProto& node = *reader.node;
        if (node.op_type() != "Sub" || reader.operand != 1 || node.output().empty() ||
            constantBeside(reader) != std::vector{1.0}) {
            return false;
        }
        const auto makesVeryLow = [&](const OnnxValues::Reader& next) {
            const std::vector<double> factor = constantBeside(next);
            return next.node->op_type() == "Mul" && factor.size() == 1 && factor[0] <= -1000;
        };
        return (m_type && m_type->isInteger()) || std::ranges::any_of(m_values[node.output(0)].readers, makesVeryLow);
    }

    std::vector<double> constantBeside(const OnnxValues::Reader& reader) const
    {
        return m_values.constant(m_values.operand(*reader.node, reader.operand == 0 ? 1 : 0));
    }

    void follow(const OnnxValues::Reader& reader, InputTrail trail)
    {
        const onnx::NodeProto& node = *reader.node;
        const auto goOnTo = [&](const std::string& value) {
            trail.value = value;
            m_trails.push_back(trail);
        };
        // A loop's body gets the loop's operands in their order. The first is its trip count.
        const bool isCarried = node.op_type() == "Scan" || (node.op_type() == "Loop" && reader.operand > 1);
        for (const onnx::GraphProto* body : subgraphsOf(node)) {
            if (isCarried && reader.operand < body->input_size())
                goOnTo(body->input(reader.operand).name());
        }
        if (onlyMovesValues(reader) || changeByConstant(reader, trail))
            std::ranges::for_each(node.output(), goOnTo);
    }

    bool changeByConstant(const OnnxValues::Reader& reader, InputTrail& trail) const
    {
        const std::string& op = reader.node->op_type();
        if (op != "Add" && op != "Mul" && ((op != "Sub" && op != "Div") || reader.operand != 0))
            return false;
        const std::vector<double> constant = constantBeside(reader);
        if (constant.empty() || !std::ranges::all_of(constant, [](double number) { return std::isfinite(number); }))
            return false;
        const auto [least, most] = std::ranges::minmax(constant);
        if (op == "Add" || op == "Sub") {
            trail.lowestOffset += op == "Add" ? least : -most;
            trail.highestOffset += op == "Add" ? most : -least;
            return true;
        }
        if (least != most || least <= 0)
            return false;
        for (double* part : {&trail.scale, &trail.lowestOffset, &trail.highestOffset})
            *part *= op == "Mul" ? least : 1 / least;
        return true;
    }

    const OnnxValues& m_values;
    const OnnxElementType* m_type;
    std::vector<InputTrail> m_trails;
    InputNeeds m_needs;
};

} // namespace

InputNeeds needsOfInput(const OnnxValues& values, const std::string& name)
{
    return InputFollower(values, name).needs();
}

} // namespace layerbench
