/// Weighs the parts of a call, to say whose code does its main work.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

/// The weights come from counts of operations and bytes, never from a clock, so a case has the same origin in every
/// run.
class WorkShares
{
public:
    /// One kernel, which runs these nodes of the graph.
    void addKernel(Origin origin, const Graph& graph, std::span<const Node> nodes, Pass pass);
    /// The optimizer's step for all trained weights of the graph.
    void addUpdate(Origin origin, const Graph& graph);

    /// `Own` if our code has half of the work or more, `Library` if the library's own kernels have all, or else
    /// `Composed`.
    Origin origin() const;

private:
    void add(Origin origin, double work);

    double m_own = 0;
    double m_others = 0;
    bool m_isAllLibrary = true;
};

} // namespace layerbench
