/// A graph in the making. Its ops are in no order yet, and whatever the outputs do not need costs nothing.
#pragma once

#include "core/graph/graph.h"
#include "core/onnx/file/onnx_tensor.h"

#include <deque>
#include <functional>
#include <map>

namespace layerbench::onnx_reading {

using Axes = std::vector<std::size_t>;

/// Makes a weight's numbers when they are needed, so that a model's weights are not held a second time.
using Numbers = std::function<std::vector<float>()>;

struct DraftInput
{
    std::string name;
    std::size_t number = 0; ///< among the model's inputs
    const OnnxTensor* given = nullptr;
    Index idCount = 0; ///< the rows of the table that it holds ids for; zero for numbers
};

/// An input, a weight, or the output of an op.
struct DraftTensor
{
    Shape shape;
    std::optional<DraftInput> input;
    Numbers numbers;
    std::optional<Op> op;
    std::vector<TensorId> operands;
    std::size_t depth = 0;          ///< the most ops on a way to it
    std::vector<std::string> names; ///< the user's, of the nodes that its op stands for; the chief one first
};

/// Throws unsupported() for operands that do not fit, as a runtime may let pass.
Shape shapeOf(const Op& op, const std::vector<Shape>& operands);

/// Tensors never change but for their names, and references to them stay valid. Adding one throws unsupported() if it
/// is empty or too large.
class Draft
{
public:
    TensorId addInput(const DraftInput& input);
    TensorId addWeight(const Shape& shape, Numbers numbers);
    TensorId addWeight(const Shape& shape, std::vector<float> numbers);
    TensorId addFilled(const Shape& shape, float number);
    /// Gives an existing tensor where the op does nothing or was added before, and a weight for arithmetic on weights.
    TensorId add(const Op& op, const std::vector<TensorId>& operands);
    TensorId reshaped(TensorId tensor, const Shape& shape) { return add(ops::Reshape{shape}, {tensor}); }

    /// The next tensor gets this id.
    TensorId end() const { return m_tensors.size(); }
    /// Names the ops from `first` on. One that only moves data gets only the chief name.
    void nameOps(TensorId first, const std::vector<std::string>& names);
    void addNames(TensorId tensor, const std::vector<std::string>& names);

    const DraftTensor& operator[](TensorId tensor) const { return m_tensors[tensor]; }
    Index size(TensorId tensor) const { return elementCount(m_tensors[tensor].shape); }
    bool isWeight(TensorId tensor) const { return static_cast<bool>(m_tensors[tensor].numbers); }
    /// Of a weight with one element.
    std::optional<float> scalarOf(TensorId tensor) const;

    /// Null unless such an op makes the tensor.
    template <typename ConcreteOp>
    const ConcreteOp* opOf(TensorId tensor) const
    {
        return m_tensors[tensor].op ? std::get_if<ConcreteOp>(&*m_tensors[tensor].op) : nullptr;
    }
    bool isMadeBy(TensorId tensor, UnaryFunction function) const;
    bool isMadeBy(TensorId tensor, BinaryFunction function) const;
    TensorId operand(TensorId tensor, std::size_t number = 0) const { return m_tensors[tensor].operands[number]; }
    /// The tensor itself, unless it is a reshape of another.
    TensorId source(TensorId tensor) const { return opOf<ops::Reshape>(tensor) ? operand(tensor) : tensor; }

    /// The outputs and all that they need, each after its operands. Of these, the one that `isEarlier` puts last comes
    /// just before, unless something else needs it sooner.
    std::vector<TensorId> inOrder(const std::vector<TensorId>& outputs,
                                  const std::function<bool(TensorId, TensorId)>& isEarlier = std::less<>()) const;

private:
    TensorId append(DraftTensor tensor);

    std::deque<DraftTensor> m_tensors;
    std::map<std::vector<double>, TensorId> m_known; ///< by an op's kind, operands and settings
};

} // namespace layerbench::onnx_reading
