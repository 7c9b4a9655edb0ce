/// Keras's rarer activations, which no library has a kernel for, spelled out in the ops that all have.
#pragma once

#include "core/graph/graph_builder.h"

#include <map>

namespace layerbench {

/// A tensor of a graph, to write formulas with.
struct Term
{
    GraphBuilder& graph;
    TensorId id;

    Term then(const Op& op) const { return {graph, graph.add(op, {id})}; }
    Term then(UnaryFunction function) const { return then(ops::Unary{function}); }
    Term affine(double factor, double offset = 0) const { return then(ops::Affine{factor, offset}); }
    Term clipped(double ceiling) const { return then(ops::Rectifier{.ceiling = ceiling}); }
    Term with(BinaryFunction function, const Term& other) const
    {
        return {graph, graph.add(ops::Binary{function}, {id, other.id})};
    }
};

using ComposedActivation = Term (*)(const Term& x);

const std::map<std::string, ComposedActivation>& composedActivations();

} // namespace layerbench
