#include "backends/runtime/executor/trainer.h"

#include "backends/runtime/engine/transfer.h"
#include "backends/runtime/executor/work_shares.h"

namespace layerbench {

Trainer::Trainer(Engine& engine, Optimizer optimizer, std::span<const Trained> weights)
    : m_engine(engine), m_optimizer(optimizer)
{
    if (optimizer != Optimizer::Sgd)
        addRate();
    std::vector<UpdateTensors> updates;
    for (const Trained& trained : weights)
        updates.push_back(updateOf(trained));
    if (optimizer == Optimizer::NonFusedAdam) {
        for (const UpdateTensors& update : updates)
            addAdamOps(update);
    } else if (std::unique_ptr<Kernel> joint = m_engine.createJointUpdate(updates)) {
        m_kernels.push_back(std::move(joint));
    } else {
        for (const UpdateTensors& update : updates)
            m_kernels.push_back(m_engine.createUpdate(update));
    }
}

/// On the device, so that a recorded step needs nothing from the host.
void Trainer::addRate()
{
    // Each is 1 - decay^t.
    Tensor* first = state(1);
    Tensor* second = state(1);
    m_rate = state(1);
    addOp(ops::Affine{adam::firstDecay, 1 - adam::firstDecay}, {first}, first);
    addOp(ops::Affine{adam::secondDecay, 1 - adam::secondDecay}, {second}, second);
    addOp(ops::Unary{UnaryFunction::Sqrt}, {second}, m_rate);
    addOp(ops::Binary{BinaryFunction::Divide}, {m_rate, first}, m_rate);
    addOp(ops::Affine{learningRateOf(m_optimizer)}, {m_rate}, m_rate);
}

UpdateTensors Trainer::updateOf(const Trained& trained)
{
    const Index size = trained.weight->size();
    const UpdateTensors plain{flatView(*trained.weight, size), flatView(*trained.gradient, size)};
    if (m_optimizer == Optimizer::Sgd)
        return plain;
    return {plain.weight, plain.gradient, state(size), state(size), m_rate};
}

void Trainer::addAdamOps(const UpdateTensors& tensors)
{
    using enum BinaryFunction;
    const Index size = tensors.weight->size();
    for (Tensor*& temporary : m_temporaries) {
        if (!temporary || temporary->size() < size)
            temporary = m_tensors.emplace_back(m_engine.allocate({.shape = {size}})).get();
    }
    Tensor* term = flatView(*m_temporaries[0], size);
    Tensor* divisor = flatView(*m_temporaries[1], size);
    const auto approach = [&](Tensor* moment, Tensor* target, double decay) {
        addOp(ops::Binary{Subtract}, {target, moment}, term);
        addOp(ops::Affine{1 - decay}, {term}, term);
        addOp(ops::Binary{Add}, {moment, term}, moment);
    };
    approach(tensors.first, tensors.gradient, adam::firstDecay);
    addOp(ops::Unary{UnaryFunction::Square}, {tensors.gradient}, term);
    approach(tensors.second, term, adam::secondDecay);
    addOp(ops::Unary{UnaryFunction::Sqrt}, {tensors.second}, divisor);
    addOp(ops::Affine{1, adam::epsilon}, {divisor}, divisor);
    addOp(ops::Binary{Multiply}, {tensors.first, tensors.rate}, term);
    addOp(ops::Binary{Divide}, {term, divisor}, term);
    addOp(ops::Binary{Subtract}, {tensors.weight, term}, tensors.weight);
}

void Trainer::step() const
{
    for (const std::unique_ptr<Kernel>& kernel : m_kernels)
        kernel->forward();
}

void Trainer::reset()
{
    for (Tensor* tensor : m_state)
        uploadNumbers(m_engine, *tensor, std::vector<float>(tensor->size()));
}

std::string Trainer::implementation() const
{
    return Message(m_optimizer == Optimizer::NonFusedAdam ? "%1 op by op (%2)" : "%1 in one pass (%2)")
        .arg(optimizerNames.of(m_optimizer), m_kernels.back()->implementation().text);
}

Origin Trainer::origin() const
{
    const Origin last = m_kernels.empty() ? Origin::Library : m_kernels.back()->implementation().origin;
    return m_optimizer == Optimizer::NonFusedAdam && last == Origin::Library ? Origin::Composed : last;
}

Tensor* Trainer::flatView(const Tensor& tensor, Index size)
{
    return m_tensors.emplace_back(m_engine.view(tensor, {.shape = {size}})).get();
}

Tensor* Trainer::state(Index size)
{
    Tensor* tensor = m_state.emplace_back(m_tensors.emplace_back(m_engine.allocate({.shape = {size}})).get());
    uploadNumbers(m_engine, *tensor, std::vector<float>(size));
    return tensor;
}

void Trainer::addOp(const Op& op, std::vector<Tensor*> inputs, Tensor* output)
{
    const std::vector<Tensor*> noGradients(inputs.size());
    // As in eager mode, nothing is constant, and gradients may move.
    m_kernels.push_back(m_engine.createKernel(op, {std::move(inputs), output, nullptr, noGradients, Mode::Eager}));
}

} // namespace layerbench
