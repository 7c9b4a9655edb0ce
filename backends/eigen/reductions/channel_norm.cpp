#include "backends/eigen/arrays/channels.h"
#include "backends/eigen/reductions/norm_weights.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

/// Samples that are standardised one by one, each with a mean and a variance per group of channels.
/// For batch normalization, the whole tensor is one sample and each channel is a group.
struct Samples
{
    Index count = 1;
    AxisSplit split; ///< of one, around its channels
    Index groups = 1;
};

class ChannelNormKernel : public Kernel
{
public:
    /// The last two inputs are the statistics if `usesMovingStatistics`.
    ChannelNormKernel(const auto& op, const KernelTensors& tensors, Samples samples, bool usesMovingStatistics)
        : m_split(samples.split),
          m_groupSize(m_split.size / samples.groups),
          m_sampleSize(tensors.output->size() / samples.count),
          m_epsilon(op.epsilon),
          m_input(inputOf(tensors, 0)),
          m_weights(op, tensors, m_split.size),
          m_movingMean(usesMovingStatistics ? inputOf(tensors, tensors.inputs.size() - 2).values : Storage()),
          m_movingVariance(usesMovingStatistics ? inputOf(tensors, tensors.inputs.size() - 1).values : Storage()),
          m_output(outputOf(tensors)),
          m_samples(Partition::ofDivisible(samples.count, 2 * m_sampleSize)),
          m_means(samples.count * m_split.size),
          m_inverseDeviations(samples.count * m_split.size),
          m_sums(m_samples, m_split.size)
    {
        for (Index share = 0; share < m_samples.shares(); ++share)
            m_rooms.push_back({Channels(m_split, 2, m_samples.mostSharesWithin())});
    }

    void forward() override
    {
        m_samples.forEach([&](Index sample, Index share) { normalize(sample, m_rooms[share]); });
    }

    void backward() override
    {
        m_sums.collect(m_weights,
                       [&] { m_samples.forEach([&](Index sample, Index share) { differentiate(sample, share); }); });
    }

    KernelName implementation() const override
    {
        return m_movingMean ? KernelName::composed("an array expression per row")
                            : KernelName::composed("array sums, array expression");
    }

private:
    struct Room
    {
        Channels channels;
        Buffer mean = channels.makeCoefficients();
        Buffer factor = channels.makeCoefficients();
        Buffer weight = channels.makeCoefficients(); ///< beta on the way forward, and gamma on the way back
        Buffer drift = channels.makeCoefficients();  ///< the part of the gradient that the mean absorbs
        Buffer slope = channels.makeCoefficients();  ///< and the variance, per unit of the centered input

        void spread(const Buffer& coefficients, const Array& values) const
        {
            std::copy_n(values.data(), values.size(), coefficients.data());
            channels.spread(coefficients);
        }
    };

    Array perChannel(float* values) const { return {values, m_split.size}; }
    Array perChannel(const Buffer& values, Index sample = 0) const
    {
        return perChannel(values.data() + sample * m_split.size);
    }
    float elementsPerChannel() const { return m_split.outer * m_split.inner; }

    void averageWithinGroups(Array values) const
    {
        for (Index first = 0; m_groupSize > 1 && first < m_split.size; first += m_groupSize) {
            Array group(values.data() + first, m_groupSize);
            group.setConstant(group.mean());
        }
    }

    /// One pass gives both moments. They are taken about each channel's first element, so that they do not cancel.
    void measure(Array& mean, Array& variance, float* x, const Room& room) const
    {
        mean = StridedArray(x, m_split.size, Eigen::InnerStride<>(m_split.inner));
        room.spread(room.mean, mean);
        room.channels.accumulate([&](const auto& run) {
            const auto shifted = run.of(x) - run.coefficient(room.mean);
            run.addTo(0, shifted);
            run.addTo(1, shifted.square());
        });
        Array shift = perChannel(room.drift);
        room.channels.readSum(0, shift.data());
        room.channels.readSum(1, variance.data());
        shift /= elementsPerChannel();
        variance = (variance / elementsPerChannel() - shift.square()).max(0.0F);
        mean += shift;
        if (m_groupSize == 1)
            return;
        Array ownMean = perChannel(room.mean);
        ownMean = mean;
        averageWithinGroups(mean);
        variance += (ownMean - mean).square();
        averageWithinGroups(variance);
    }

    void normalize(Index sample, const Room& room) const
    {
        float* x = m_input.values + sample * m_sampleSize;
        float* y = m_output.values + sample * m_sampleSize;
        Array mean = perChannel(m_means, sample);
        Array variance = perChannel(room.slope);
        if (m_movingMean) {
            mean = perChannel(m_movingMean);
            variance = perChannel(m_movingVariance);
        } else {
            measure(mean, variance, x, room);
        }
        perChannel(m_inverseDeviations, sample) = (variance + m_epsilon).rsqrt();
        perChannel(room.factor) = perChannel(m_inverseDeviations, sample) * perChannel(m_weights.gamma().values);
        room.channels.spread(room.factor);
        room.spread(room.mean, mean);
        room.spread(room.weight, perChannel(m_weights.beta().values));
        room.channels.forEachRun([&](const auto& run) {
            run.of(y) =
                (run.of(x) - run.coefficient(room.mean)) * run.coefficient(room.factor) + run.coefficient(room.weight);
        });
    }

    void differentiate(Index sample, Index share) const
    {
        const Room& room = m_rooms[share];
        float* x = m_input.values + sample * m_sampleSize;
        float* upstream = m_output.gradient + sample * m_sampleSize;
        const auto centered = [&](const auto& run) { return run.of(x) - run.coefficient(room.mean); };
        room.spread(room.mean, perChannel(m_means, sample));
        room.channels.accumulate([&](const auto& run) {
            run.addTo(0, run.of(upstream));
            run.addTo(1, run.of(upstream) * centered(run));
        });
        const Array inverseDeviation = perChannel(m_inverseDeviations, sample);
        Array drift = perChannel(room.drift);
        Array slope = perChannel(room.slope);
        room.channels.readSum(0, drift.data());
        room.channels.readSum(1, slope.data());
        slope *= inverseDeviation;
        perChannel(m_sums.beta(share)) += drift;
        perChannel(m_sums.gamma(share)) += slope;
        if (!m_input.gradient)
            return;

        const Array gamma = perChannel(m_weights.gamma().values);
        slope *= inverseDeviation;
        for (const Buffer* sums : {&room.drift, &room.slope}) {
            perChannel(*sums) *= gamma / elementsPerChannel();
            averageWithinGroups(perChannel(*sums));
            room.channels.spread(*sums);
        }
        room.spread(room.weight, gamma);
        room.spread(room.factor, inverseDeviation);
        room.channels.forEachRun([&](const auto& run) {
            // Stored, so that it cancels exactly against its mean: a fused multiply-add would keep its rounding error.
            Array gradient = run.of(m_input.gradient + sample * m_sampleSize);
            gradient = run.of(upstream) * run.coefficient(room.weight);
            gradient = (gradient - run.coefficient(room.drift) - centered(run) * run.coefficient(room.slope)) *
                       run.coefficient(room.factor);
        });
    }

    AxisSplit m_split;
    Index m_groupSize;
    Index m_sampleSize;
    float m_epsilon;
    Operand m_input;
    NormWeights m_weights;
    Storage m_movingMean;
    Storage m_movingVariance;
    Operand m_output;
    Partition m_samples;
    Buffer m_means; ///< per sample and channel
    Buffer m_inverseDeviations;
    NormWeightSums m_sums;
    std::vector<Room> m_rooms; ///< per share
};

} // namespace

std::unique_ptr<Kernel> makeKernel(const ops::BatchNorm& op, const KernelTensors& tensors)
{
    const AxisSplit split = splitAround(tensors.output->shape(), {op.axis});
    return std::make_unique<ChannelNormKernel>(op, tensors, Samples{1, split, split.size}, !tensors.training());
}

std::unique_ptr<Kernel> makeKernel(const ops::GroupNorm& op, const KernelTensors& tensors)
{
    const Shape& shape = tensors.output->shape();
    const AxisSplit space = splitAround(shape, {1, shape.size() - 2});
    return std::make_unique<ChannelNormKernel>(op, tensors, Samples{space.outer, {space.size, space.inner}, op.groups},
                                               false);
}

} // namespace layerbench::eigen
