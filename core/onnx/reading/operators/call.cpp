#include "core/onnx/reading/operators/call.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/model_parts.h"
#include "core/protocol/failure.h"

namespace layerbench::onnx_reading {

Call::Call(Values& values, const onnx::NodeProto& node) : m_values(values), m_node(node) {}

Index Call::opset() const
{
    return standardOpsetOf(m_values.source().model);
}

const Value& Call::value(int input) const
{
    refuseIf(!has(input), Message("without its input %1").arg(input));
    return m_values.at(m_node.input(input));
}

View Call::view(int input) const
{
    if (const ElementType type = value(input).type; type != onnx::TensorProto::FLOAT)
        refuse(Message("on %1").arg(onnxElementType(type).name));
    return m_values.viewOf(m_node.input(input));
}

View Call::anyView(int input) const
{
    refuseIf(value(input).isNanTest, "on the result of IsNaN");
    const OnnxElementType& type = onnxElementType(value(input).type);
    if (!type.isInteger() && type.code != onnx::TensorProto::BOOL)
        return view(input);
    if (value(input).constant) {
        const auto isExact = [](double number) { return std::abs(number) <= 1 << std::numeric_limits<float>::digits; };
        refuseIf(!std::ranges::all_of(value(input).constant().numbers(), isExact), "on integers beyond 2^24");
    }
    return m_values.viewOf(m_node.input(input));
}

std::vector<double> Call::numbers(int input, const std::string& what) const
{
    refuseIf(!value(input).constant, Message("where '%1' depends on an input's values").arg(what));
    return value(input).constant().numbers();
}

Shape Call::integers(int input, const std::string& what) const
{
    constexpr double farthest = 0x1p60; // exports say "to the end" with the largest integer, which no double holds
    Shape integers;
    for (const double number : numbers(input, what))
        integers.push_back(static_cast<Index>(std::clamp(number, -farthest, farthest)));
    return integers;
}

const onnx::AttributeProto* Call::attribute(const std::string& name)
{
    m_askedFor.insert(name);
    return nodeAttribute(m_node, name);
}

Index Call::integer(const std::string& name, Index fallback)
{
    const onnx::AttributeProto* given = attribute(name);
    return given ? given->i() : fallback;
}

double Call::real(const std::string& name, double fallback)
{
    const onnx::AttributeProto* given = attribute(name);
    return given ? given->f() : fallback;
}

std::string Call::text(const std::string& name, const std::string& fallback)
{
    const onnx::AttributeProto* given = attribute(name);
    return given ? given->s() : fallback;
}

Shape Call::list(const std::string& name, const Shape& fallback)
{
    const onnx::AttributeProto* given = attribute(name);
    return given ? Shape(given->ints().begin(), given->ints().end()) : fallback;
}

Shape Call::listOrInput(const std::string& name, int input, const Shape& fallback)
{
    return has(input) ? integers(input, name) : list(name, fallback);
}

void Call::ignore(std::initializer_list<const char*> names)
{
    m_askedFor.insert(names.begin(), names.end());
}

std::size_t Call::axisOf(Index axis, std::size_t rank) const
{
    const auto count = static_cast<Index>(rank);
    refuseIf(axis < -count || axis >= count, Message("along axis %1 of %2").arg(axis, rank));
    return static_cast<std::size_t>(axis < 0 ? axis + count : axis);
}

void Call::give(const View& view, int output) const
{
    give(Value{.shape = view.shape(), .view = view}, output);
}

void Call::giveMoved(const View& view, int output) const
{
    // A float that is whole may have been joined with others.
    const bool isWhole = value().type != onnx::TensorProto::FLOAT ||
                         (value().isWhole && value().view && value().view->tensor == view.tensor);
    give(Value{.type = value().type, .shape = view.shape(), .view = view, .isWhole = isWhole}, output);
}

void Call::giveWhole(const View& view, ElementType type) const
{
    give(Value{.type = type, .shape = view.shape(), .view = view, .isWhole = true});
}

void Call::give(Value value, int output) const
{
    if (wants(output))
        m_values.set(m_node.output(output), std::move(value));
}

void Call::refuse(const std::string& what) const
{
    throw unsupported(Message("The op graph lacks ONNX's %1 %2.").arg(m_node.op_type(), what));
}

void Call::refuseIf(bool condition, const std::string& what) const
{
    if (condition)
        refuse(what);
}

void Call::finish() const
{
    for (const onnx::AttributeProto& given : m_node.attribute())
        refuseIf(!m_askedFor.contains(given.name()), Message("with the attribute '%1'").arg(given.name()));
    for (int output = 0; output < m_node.output_size(); ++output)
        refuseIf(wants(output) && !m_values.isKnown(m_node.output(output)), Message("with output %1").arg(output));
}

} // namespace layerbench::onnx_reading
