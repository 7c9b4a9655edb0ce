/// Finds the ops that exporters spell out in several, and puts our one op in their place.
#pragma once

#include "core/onnx/reading/draft/draft.h"

namespace layerbench::onnx_reading {

/// Gives the tensors that take the outputs' places.
std::vector<TensorId> simplified(Draft& draft, std::vector<TensorId> outputs);

/// What a pattern sees. It only adds tensors, so an op that it misjudges as unshared runs twice, but nothing goes
/// wrong.
struct Surroundings
{
    Draft& draft;
    std::map<TensorId, std::vector<TensorId>> readers; ///< an output counts as its own reader

    bool isShared(TensorId tensor) const { return readers.contains(tensor) && readers.at(tensor).size() > 1; }
    /// Whether the tensor has one reader, and so has the one that it is a reshape of.
    bool isExclusive(TensorId tensor) const { return !isShared(tensor) && !isShared(draft.source(tensor)); }
};

/// A tensor with the same elements in the same order, where the given one is the last of the pattern.
using Replacement = std::optional<TensorId>;

/// The two operands of a binary op.
struct OperandPair
{
    TensorId first = 0;
    TensorId second = 0;
};
/// In both orders; none unless that function makes the tensor.
std::vector<OperandPair> eitherWay(const Draft& draft, TensorId tensor, BinaryFunction function);

Replacement squareOf(const Surroundings& around, TensorId tensor);
Replacement gatedActivationOf(const Surroundings& around, TensorId tensor);
Replacement geluOf(const Surroundings& around, TensorId tensor);

Replacement centeredFirstOf(const Surroundings& around, TensorId tensor);
Replacement axisNormOf(const Surroundings& around, TensorId tensor);
Replacement normWithWeightOf(const Surroundings& around, TensorId tensor);

Replacement productWithBiasOf(const Surroundings& around, TensorId tensor);
Replacement productWithFactorOf(const Surroundings& around, TensorId tensor);
Replacement narrowedProductOf(const Surroundings& around, TensorId tensor);
Replacement productBeforeRowFactorsOf(const Surroundings& around, TensorId tensor);

Replacement attentionOf(const Surroundings& around, TensorId tensor);

} // namespace layerbench::onnx_reading
