/// A graph made ready on an engine: its tensors, its kernels, and the order in which they run.
#pragma once

#include "backends/runtime/engine.h"

namespace layerbench {

class Plan
{
public:
    /// Allocates all tensors and fills the given ones with their seeded data.
    Plan(Engine& engine, Graph graph, Pass pass, Mode mode);

    /// Creates the kernels. This is the set-up that is reported, which our own making of data has no part in.
    void build();

    /// Launches one call, which may still be running on return.
    void call() const { m_call(); }

    /// Calls the plan on poisoned outputs, and sketches what it wrote.
    Answer answer(const CheckScope& scope);

    std::string implementation() const;
    /// That of the first kernel that has one.
    std::optional<Reason> warning() const;

private:
    /// One op, or several that are fused.
    struct Step
    {
        std::unique_ptr<Kernel> kernel;
        KernelTensors renewed; ///< in eager mode, its tensors
        /// Add this kernel's input gradients to those that later ops made for the same tensors.
        std::vector<Step> gradientSums;
        bool hasBackward = false;
    };

    Tensor* allocate(TensorInfo info, TensorRole role);
    Tensor* view(const Tensor& tensor, TensorInfo info);
    void fillUpstream(const CheckScope& scope);
    void poisonOutputs();
    std::vector<float> download(const AnswerPart& part) const;
    Answer drawnAnswer(const CheckScope& scope);

    /// One for each node.
    std::vector<BoundOp> bind();
    /// Whether an operand's gradient is the output's own, so that a view will do and no kernel need write it.
    bool passesGradientOn(const Node& node, std::size_t operand) const;
    void addGradient(TensorId tensor, Tensor* gradient, std::vector<BoundOp>& sums);
    Step stepOf(const BoundOp& op);
    void runForward(const Step& step) const;
    void launch() const;

    Engine& m_engine;
    Graph m_graph;
    Pass m_pass;
    Mode m_mode;
    std::vector<std::unique_ptr<Tensor>> m_storage;
    std::vector<Tensor*> m_written; ///< by calls
    std::vector<Tensor*> m_values;
    std::vector<Tensor*> m_gradients; ///< null where there is none
    Tensor* m_upstream = nullptr;
    std::vector<Step> m_steps;
    bool m_hasFused = false;
    std::function<void()> m_call;
};

} // namespace layerbench
