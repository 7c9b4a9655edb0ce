/// An optimizer's state on an engine, and the kernels of its step.
#pragma once

#include "backends/runtime/engine/engine.h"

namespace layerbench {

class Trainer
{
public:
    /// Both outlive the trainer.
    struct Trained
    {
        const Tensor* weight = nullptr;
        const Tensor* gradient = nullptr;
    };

    Trainer(Engine& engine, Optimizer optimizer, std::span<const Trained> weights);

    /// Launches one step, after the backward pass.
    void step() const;
    /// As before the first step.
    void reset();

    std::string implementation() const;
    Origin origin() const;

private:
    Tensor* flatView(const Tensor& tensor, Index size);
    Tensor* state(Index size);
    /// The output may be the first input.
    void addOp(const Op& op, std::vector<Tensor*> inputs, Tensor* output);
    void addRate();
    UpdateTensors updateOf(const Trained& trained);
    void addAdamOps(const UpdateTensors& tensors);

    Engine& m_engine;
    Optimizer m_optimizer;
    std::vector<std::unique_ptr<Tensor>> m_tensors;
    std::vector<Tensor*> m_state;
    Tensor* m_rate = nullptr;
    std::array<Tensor*, 2> m_temporaries{};
    std::vector<std::unique_ptr<Kernel>> m_kernels;
};

} // namespace layerbench
