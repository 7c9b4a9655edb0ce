/// What a worker computed, in a form small enough to send and to cache, and how it is held against the reference's.
#pragma once

#include "core/graph/graph.h"
#include "core/graph/pass.h"

namespace layerbench {

/// A tensor with up to this many elements is its own sketch.
inline constexpr std::size_t sketchSize = 512;

/// Every element of a large tensor is added, with a seeded sign, to one seeded slot of `values`. The distance between
/// two sketches is then that between the tensors, give or take a few percent, wherever in them the difference lies.
struct TensorSketch
{
    std::string name;
    Index size = 0;
    bool finite = true; ///< when false, the other figures are zero
    double norm = 0;
    std::vector<double> values;
    /// From the reference: how far rounding alone can take a right answer from this one, where errors build up.
    double slack = 0;
    std::optional<Shape> shape; ///< of a tensor of a user's file
    /// From the reference: likewise, for a contender that rounds the activations of quantised products.
    double activationSlack = 0;
};

/// Of two sketches with as many values.
double distanceBetween(const TensorSketch& left, const TensorSketch& right);

template <typename Number>
TensorSketch sketchOf(std::string name, std::span<const Number> elements);

/// The elements from `first` to `first + count - 1`.
struct ElementRange
{
    Index first = 0;
    Index count = 0;
};

/// The part of a case that is compared. The reference chooses it.
struct CheckScope
{
    /// The rows of per-example tensors to compare, ascending; empty for all. The upstream gradient is zero elsewhere.
    std::vector<Index> examples;
    /// Outputs that rest on a kink, such as a ReLU's input next to zero, where either derivative is right. Their
    /// upstream gradient is zero. Positions count within the compared examples.
    std::vector<ElementRange> silenced;

    /// For a case that draws random numbers: so many calls are made, and in place of each tensor's sketch stand its
    /// elements at `positions`, call after call. Zero for any other case.
    Index calls = 0;
    std::vector<Index> positions;

    /// In the train pass: so many steps are taken from the given weights, and the answer is that of the last.
    Index steps = 1;
};

struct Answer
{
    CheckScope scope;
    std::vector<TensorSketch> tensors;
    /// From the reference, for a case with quantised weights: its tensors with the weights as they were before.
    std::vector<TensorSketch> unquantized;
};

struct AnswerPart
{
    enum class Kind {
        Value,
        Gradient,
        Update, ///< what the steps have added to a weight, over the learning rate; its file holds the new weight
    };
    std::string name;
    TensorId tensor = 0;
    Kind kind = Kind::Value;
    std::string file; ///< within a contender's folder of artifacts
};
std::vector<AnswerPart> answerParts(const Graph& graph, Pass pass);

struct Deviation
{
    double error = 0; ///< relative L2 error; infinite for a tensor that is not finite, missing or of the wrong size
    std::string tensor;
    bool finite = true;
    double slack = 0; ///< relative, as the error is
};

/// Of the tensor whose error exceeds its slack the most. Some right answers are zero, so the error is relative to the
/// largest of the tensor's norm, 1% of the case's largest norm, and 1% of an input element's bound of 1.
Deviation deviationFrom(const Answer& reference, const Answer& answer);

} // namespace layerbench
