/// One of a model's nodes, as the function that reads its kind sees it.
#pragma once

#include "core/onnx/reading/operators/values.h"

namespace layerbench::onnx_reading {

/// Whatever a method cannot give, it refuses.
class Call
{
public:
    Call(Values& values, const onnx::NodeProto& node);

    Values& values() const { return m_values; }
    Draft& draft() const { return m_values.draft(); }
    const onnx::NodeProto& node() const { return m_node; }
    Index opset() const;

    int inputCount() const { return m_node.input_size(); }
    bool has(int input) const { return input < inputCount() && !m_node.input(input).empty(); }
    const Value& value(int input = 0) const;
    const Shape& shape(int input = 0) const { return value(input).shape; }
    /// Of floats.
    View view(int input = 0) const;
    /// Also of integers or truth values, for an op that does no arithmetic on them.
    View anyView(int input = 0) const;
    /// Of a constant. `what` is the input's name in ONNX's specification.
    std::vector<double> numbers(int input, const std::string& what) const;
    Shape integers(int input, const std::string& what) const;

    /// Attributes. One that is not asked for is refused in the end, so none is overlooked.
    const onnx::AttributeProto* attribute(const std::string& name);
    Index integer(const std::string& name, Index fallback);
    double real(const std::string& name, double fallback);
    std::string text(const std::string& name, const std::string& fallback);
    Shape list(const std::string& name, const Shape& fallback = {});
    /// For what older opsets give as an attribute, and newer ones as a constant input.
    Shape listOrInput(const std::string& name, int input, const Shape& fallback = {});
    void ignore(std::initializer_list<const char*> names);

    /// Counts a negative axis from the end.
    std::size_t axisOf(Index axis, std::size_t rank) const;

    bool wants(int output) const { return output < m_node.output_size() && m_values.isRead(m_node.output(output)); }
    /// Floats.
    void give(const View& view, int output = 0) const;
    /// Elements of the first input.
    void giveMoved(const View& view, int output = 0) const;
    void giveWhole(const View& view, ElementType type) const;
    void give(Value value, int output = 0) const;

    /// Throws unsupported(), with words that follow the op's name, such as "with cubic interpolation".
    [[noreturn]] void refuse(const std::string& what) const;
    void refuseIf(bool condition, const std::string& what) const;
    /// Refuses the attributes that were not asked for, and the outputs that are wanted but were not given.
    void finish() const;

private:
    Values& m_values;
    const onnx::NodeProto& m_node;
    std::set<std::string> m_askedFor;
};

/// The functions that read ONNX's ops, by name.
using Operators = std::map<std::string, std::function<void(Call&)>>;

Operators elementwiseOperators();
Operators logicOperators();
Operators shapeOperators();
Operators indexingOperators();
Operators productOperators();
Operators windowOperators();
Operators resizeOperators();
Operators statisticsOperators();
Operators recurrentOperators();

/// The shape that one of the ops that only reshape gives. Nothing for another op.
std::optional<Shape> newShapeOf(Call& call);

/// For a node whose inputs are all known: gives its constant output if that takes no evaluator. Tells whether it did.
bool foldAtOnce(Call& call);

} // namespace layerbench::onnx_reading
