/// A case as C++ backends see it: tensors, and ops in the order of execution.
#pragma once

#include "core/graph/data_type.h"
#include "core/graph/ops.h"
#include "core/graph/seeded_data.h"
#include "core/graph/training.h"

#include <algorithm>

namespace layerbench {

using TensorId = std::size_t;

enum class TensorRole {
    Input,
    Weight,       ///< may be packed ahead of the forward pass
    Intermediate, ///< never leaves the backend, which need not even write it where it fuses ops
    Output,
};

/// The factors of a rotary embedding, [tokens, 1, size]. Features i and i + size / 2 of the token at a position turn by
/// the angle position / base^(2 i / size). The sines of the first half are negated.
struct RotaryTable
{
    double base = 0;
    Index firstPosition = 0;
    bool holdsSines = false; ///< or else cosines
};

struct TensorInfo
{
    Shape shape;
    TensorRole role = TensorRole::Intermediate;
    DataType type = DataType::F32;     ///< as it is seeded and saved
    Distribution distribution;         ///< of an input, a weight, or an output's upstream gradient
    bool differentiable = true;        ///< false for ids, weights that are not trained, and what comes of those alone
    bool perExample = false;           ///< the first axis counts examples that do not affect each other
    std::vector<float> fixed;          ///< unless empty, these numbers repeat in place of the distribution's
    bool isByDiagonal = false;         ///< of a matrix: `fixed` has one number per diagonal, from the lower left on
    std::optional<RotaryTable> rotary; ///< of a constant that holds one
    /// Of the kernel of a quantised product. It is seeded as floats, and quantised off the clock.
    std::optional<Quantization> quantization;

    /// A contender holds numbers in the type that it computes in, and all else in the tensor's own.
    DataType storageIn(DataType computed) const { return type == DataType::F32 ? storedAs(computed) : type; }
    Index byteSize() const { return static_cast<Index>(bytesOf(type, elementCount(shape))); }
    /// As a contender holds it.
    Index bytesIn(DataType computed) const
    {
        return quantization ? quantization->bytes(shape)
                            : static_cast<Index>(bytesOf(storageIn(computed), elementCount(shape)));
    }
    /// Whether its bytes are the same in every type that a contender computes in.
    bool hasFixedSize() const { return quantization || type != DataType::F32; }
};

struct Node
{
    Op op;
    std::vector<TensorId> inputs;
    TensorId output = 0;
    std::string name; ///< in a model, the user's name of the layer, ONNX node or module that it comes of

    bool isReshape() const { return std::holds_alternative<ops::Reshape>(op); }
    bool isRandom() const
    {
        return std::holds_alternative<ops::Noise>(op) || std::holds_alternative<ops::RandomRotation>(op) ||
               std::holds_alternative<ops::Uniform>(op);
    }
};

struct Moments
{
    double mean = 0;
    double deviation = 0;
};

struct Graph
{
    std::vector<TensorInfo> tensors;
    std::vector<Node> nodes;
    std::vector<TensorId> inputs;
    std::vector<TensorId> weights; ///< in the order of Keras's layer.weights
    std::vector<TensorId> constants;
    std::vector<TensorId> outputs;
    bool isModel = false; ///< of several layers
    std::optional<Training> training;
    /// Where the output is the first input plus a sum of very many random terms: what is known of that sum.
    std::optional<Moments> randomSum;
    /// The steps of a model whose dropout or noise a check seeds. A single layer with a dropout argument is step 0.
    std::vector<std::size_t> drawingSteps;
    /// What the case does and the ops cannot, so that only a worker that builds the layers itself can run it.
    std::string omission;

    /// Whether the output is only another name for an input, so that a call has nothing to do.
    bool isView() const { return std::ranges::all_of(nodes, &Node::isReshape); }

    template <typename Kind>
    bool has() const
    {
        return std::ranges::any_of(nodes, [](const Node& node) { return std::holds_alternative<Kind>(node.op); });
    }

    bool isForInference() const { return has<ops::QuantizedLinear>() || has<ops::CachedAttention>(); }
    /// An augmentation prepares data, and has none either.
    bool hasBackwardPass() const { return !isForInference() && !has<ops::RandomRotation>(); }

    /// In the order of Keras's layer.trainable_weights.
    std::vector<TensorId> trainableWeights() const
    {
        std::vector<TensorId> trainable = weights;
        std::erase_if(trainable, [this](TensorId weight) { return !tensors[weight].differentiable; });
        return trainable;
    }

    /// Why a pass with gradients has none to compute, if that is so.
    std::optional<std::string> whyNoGradients() const
    {
        if (isForInference())
            return "Quantised weights and a key-value cache are for inference, so it has no backward pass.";
        if (!trainableWeights().empty())
            return std::nullopt;
        if (training)
            return "It has no weights to train.";
        const bool hasOne = std::ranges::any_of(outputs, [this](TensorId id) { return tensors[id].differentiable; });
        if (hasOne || weights.empty())
            return std::nullopt;
        return "Its weights are frozen and its inputs are ids, so it has no gradients.";
    }

    /// For each tensor, how often ops read it. The caller reads an output once more.
    std::vector<int> readings() const
    {
        std::vector<int> counts(tensors.size());
        for (const Node& node : nodes) {
            for (const TensorId input : node.inputs)
                ++counts[input];
        }
        for (const TensorId output : outputs)
            ++counts[output];
        return counts;
    }

    std::vector<Shape> shapesOf(const std::vector<TensorId>& ids) const
    {
        std::vector<Shape> shapes;
        shapes.reserve(ids.size());
        for (const TensorId id : ids)
            shapes.push_back(tensors[id].shape);
        return shapes;
    }
};

} // namespace layerbench
