/// Checks the cases that draw random numbers. The draws are worked out from the outputs: the outputs and gradients must
/// then follow from them as exactly as any other case's, and the draws must have the right statistics.
#pragma once

#include "core/check/checking.h"
#include "core/check/draw_statistics.h"

#include <functional>

namespace layerbench {

/// Whether it has no one right answer. A graph whose draws a check seeds has one.
bool drawsRandomNumbers(const Graph& graph);

class DrawCheck
{
public:
    /// Nothing for a case that has one right answer.
    static std::optional<DrawCheck> of(const Graph& graph, Pass pass);

    const CheckScope& scope() const { return m_scope; }
    Judgement judge(const Answer& answer, DataType type) const;

private:
    /// What the outputs tell of the draws, and what should have followed from those.
    struct Recovered
    {
        std::vector<double> outputs;
        std::vector<double> slopes; ///< of each output by its input
        std::optional<std::string> fault;
        std::optional<std::string> obstacle; ///< why the draws cannot be told
    };

    DrawCheck(const Graph& graph, Pass pass, const Node& node);

    /// Chooses about so many draws in all, and calls `addPositions` with each.
    void planCalls(const Shape& drawShape, Index wanted, const std::function<void(Index draw)>& addPositions);
    void plan(const ops::Noise& op);
    void planRotation();

    Recovered recover(const ops::Noise& op, const std::vector<double>& outputs, DataType type) const;
    Recovered recover(const ops::RandomRotation& op, const std::vector<double>& outputs, DataType type) const;
    Recovered recoverSum(const std::vector<double>& outputs, DataType type) const;
    double inputAt(Index position, DataType type) const;

    Op m_op;
    Pass m_pass;
    Shape m_shape; ///< of the op's output
    Distribution m_input;
    std::optional<Moments> m_sum;
    Draws m_draws; ///< without their values
    CheckScope m_scope;
};

} // namespace layerbench
