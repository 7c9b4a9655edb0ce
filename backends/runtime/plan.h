/// A graph made ready on an engine: its tensors, its kernels, and the order in which they run.
#pragma once

#include "backends/runtime/engine.h"

namespace layerbench {

class Plan
{
public:
    /// Allocates all tensors and fills the given ones with their seeded data.
    Plan(Engine& engine, Graph graph, Pass pass);

    /// Creates the kernels. This is the set-up that is reported, which our own making of data has no part in.
    void build();

    /// Launches one call, which may still be running on return.
    void call() const { m_call(); }

    /// Calls the plan on poisoned outputs, and sketches what it wrote.
    Answer answer(const CheckScope& scope);

    std::string implementation() const;

private:
    struct Step
    {
        std::unique_ptr<Kernel> kernel;
        /// Add this kernel's input gradients to those that later ops made for the same tensors.
        std::vector<std::unique_ptr<Kernel>> gradientSums;
    };

    Tensor* allocate(TensorInfo info, TensorRole role);
    void fillUpstream(const CheckScope& scope);
    Step createStep(const Node& node);
    void launch() const;

    Engine& m_engine;
    Graph m_graph;
    Pass m_pass;
    std::vector<std::unique_ptr<Tensor>> m_storage;
    std::vector<Tensor*> m_values;
    std::vector<Tensor*> m_gradients; ///< null where there is none
    std::vector<Step> m_steps;
    std::function<void()> m_call;
};

} // namespace layerbench
