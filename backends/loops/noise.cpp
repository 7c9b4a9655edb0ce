#include "backends/loops/kernels.h"
#include "backends/loops/random.h"
#include "backends/loops/shares.h"
#include "backends/runtime/engine/host_engine.h"

#include <algorithm>
#include <array>

namespace layerbench::loops {
namespace {

using NoiseKind = ops::Noise::Kind;

/// So many draws are made and used at a time, which keeps them in the first cache.
constexpr Index drawBlock = 512;

/// The backward pass makes the draws again, which is faster than reading them from memory.
class NoiseKernel : public Kernel
{
public:
    NoiseKernel(const ops::Noise& op, const KernelTensors& tensors) : m_op(op), m_tensors(tensors)
    {
        Shape shape = tensors.output->shape();
        Shape drawShape = op.drawShape;
        for (; !shape.empty() && drawShape.back() == shape.back(); shape.pop_back(), drawShape.pop_back())
            m_run *= shape.back();
        for (; !shape.empty() && drawShape.back() == 1; shape.pop_back(), drawShape.pop_back())
            m_repeats *= shape.back();
        m_outerStrides = broadcastStrides(drawShape, shape);
        m_outerShape = std::move(shape);
    }

    void forward() override
    {
        m_draws.renew();
        const auto deviation = static_cast<float>(m_op.deviation);
        if (m_op.kind == NoiseKind::GaussianAddition)
            apply(*m_tensors.inputs[0], *m_tensors.output, [=](float x, float draw) { return x + deviation * draw; });
        else
            applyFactors(*m_tensors.inputs[0], *m_tensors.output, m_op.offset, m_op.dropped);
    }

    void backward() override
    {
        if (m_op.kind != NoiseKind::GaussianAddition) {
            applyFactors(*m_tensors.outputGradient, *m_tensors.inputGradients[0], 0, 0);
            return;
        }
        const float* upstream = hostBuffer(*m_tensors.outputGradient).data();
        float* gradient = hostBuffer(*m_tensors.inputGradients[0]).data();
        forEachShare(m_tensors.output->size(), 1,
                     [&](Index first, Index end) { std::copy(upstream + first, upstream + end, gradient + first); });
    }

    void setDrawKey(std::uint64_t key) override { m_draws.setKey(key); }
    KernelName implementation() const override { return KernelName::hostLoop(); }

private:
    void applyFactors(const Tensor& input, const Tensor& output, float offset, float dropped) const
    {
        const auto deviation = static_cast<float>(m_op.deviation);
        const auto rate = static_cast<float>(m_op.rate);
        const auto factor = static_cast<float>(m_op.factor);
        if (m_op.kind == NoiseKind::GaussianFactor)
            apply(input, output, [=](float x, float draw) { return x * (1 + deviation * draw); });
        else
            apply(input, output, [=](float x, float draw) { return draw < rate ? dropped : x * factor + offset; });
    }

    /// A task is one block of a run's draws, with some of the run's repeats. Short runs are laid end to end.
    template <typename Function>
    void apply(const Tensor& input, const Tensor& output, Function function) const
    {
        const Index runsPerBlock = std::clamp<Index>(drawBlock / m_run, 1, m_repeats);
        const Index repeatsPerTask = std::min(m_repeats, 32 * runsPerBlock);
        const Index blocks = blockCount(m_run, drawBlock);
        const Index parts = blockCount(m_repeats, repeatsPerTask);
        const float* source = hostBuffer(input).data();
        float* destination = hostBuffer(output).data();
        const Index taskSize = repeatsPerTask * std::min(m_run, drawBlock);
        forEachItem(elementCount(m_outerShape) * parts * blocks, taskSize, [&](Index task) {
            const Index first = task % blocks * drawBlock;
            const Index part = task / blocks % parts;
            const Index outer = task / blocks / parts;
            const Index count = std::min(drawBlock, m_run - first);
            alignas(64) std::array<float, drawBlock> draws;
            fill(stridedOffset(outer, m_outerShape, m_outerStrides) * m_run + first, count, draws.data());
            for (Index i = count; i < count * runsPerBlock; ++i)
                draws[i] = draws[i - count];

            const Index end = std::min(m_repeats, (part + 1) * repeatsPerTask);
            for (Index repeat = part * repeatsPerTask; repeat < end; repeat += runsPerBlock) {
                const Index start = (outer * m_repeats + repeat) * m_run + first;
                const Index size = count * std::min(runsPerBlock, end - repeat);
                std::transform(source + start, source + start + size, draws.data(), destination + start, function);
            }
        });
    }

    void fill(Index first, Index count, float* draws) const
    {
        if (m_op.kind == NoiseKind::Dropout)
            m_draws.fillUniform(first, {draws, draws + count});
        else
            m_draws.fillNormal(first, {draws, draws + count + count % 2});
    }

    ops::Noise m_op;
    KernelTensors m_tensors;
    Draws m_draws;
    /// x is [outer..., repeats, run]: the elements of a run have a draw each, which its repeats share.
    Shape m_outerShape;
    Shape m_outerStrides; ///< through the draws, in runs
    Index m_repeats = 1;
    Index m_run = 1;
};

class UniformKernel : public Kernel
{
public:
    explicit UniformKernel(const Tensor& output) : m_output(output) {}

    void forward() override
    {
        m_draws.renew();
        float* numbers = hostBuffer(m_output).data();
        forEachShare(m_output.size(), 1,
                     [&](Index first, Index end) { m_draws.fillUniform(first, {numbers + first, numbers + end}); });
    }

    void backward() override {}
    KernelName implementation() const override { return KernelName::hostLoop(); }

private:
    const Tensor& m_output;
    Draws m_draws;
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::Noise& op, const KernelTensors& tensors)
{
    return std::make_unique<NoiseKernel>(op, tensors);
}

std::unique_ptr<Kernel> makeKernel(const ops::Uniform& /*op*/, const KernelTensors& tensors)
{
    return std::make_unique<UniformKernel>(*tensors.output);
}

} // namespace layerbench::loops
