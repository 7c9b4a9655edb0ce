/// What is known of each of a model's values, by name.
#pragma once

#include "core/onnx/reading/draft/view.h"
#include "core/onnx/reading/operators/source.h"

#include <set>

namespace layerbench::onnx_reading {

using ElementType = onnx::TensorProto::DataType;

/// A constant, or a view of what the graph computes. The graph holds integers and truth values as floats.
struct Value
{
    ElementType type = onnx::TensorProto::FLOAT;
    Shape shape;
    std::function<OnnxTensor()> constant;
    std::optional<View> view; ///< of a constant too, once an op has taken it as a weight
    bool isWhole = false;     ///< all its numbers are, so that arithmetic can compare them
    bool isNanTest = false;   ///< it is IsNaN of the view, and only a Where can read it
};

bool holdsWholeNumbers(const Value& value);

Value constantValue(OnnxTensor tensor);
/// It is read from the file each time that it is needed.
Value constantValue(const onnx::TensorProto& stored, const std::string& modelFolder);

class Values
{
public:
    /// `nodes` are those that the outputs need.
    Values(const OnnxSource& source, const std::vector<const onnx::NodeProto*>& nodes);

    const OnnxSource& source() const { return m_source; }
    Draft& draft() { return m_draft; }

    bool isRead(const std::string& name) const { return m_readings.contains(name); }
    bool isKnown(const std::string& name) const { return m_values.contains(name); }
    /// Works out all deferred nodes if it comes from one.
    const Value& at(const std::string& name);
    /// Throws unsupported() for an empty tensor.
    View viewOf(const std::string& name);
    void set(const std::string& name, Value value) { m_values[name] = std::move(value); }

    /// For a node of constants. Such nodes are worked out together, since starting the evaluator takes the longest.
    void defer(const onnx::NodeProto& node) { m_deferred.push_back(&node); }

    /// The logarithms of truth values, which are zero or minus infinity.
    std::set<TensorId> infiniteMasks;

private:
    void evaluateDeferred();

    const OnnxSource& m_source;
    Draft m_draft;
    std::map<std::string, Value> m_values;
    std::map<std::string, int> m_readings;
    std::vector<const onnx::NodeProto*> m_deferred;
};

} // namespace layerbench::onnx_reading
