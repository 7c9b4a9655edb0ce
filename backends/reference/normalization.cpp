#include "backends/reference/kernels.h"
#include "backends/reference/matrix.h"
#include "backends/reference/rounding.h"

#include <cmath>

namespace layerbench::reference {
namespace {

/// The norms differ mostly in which elements share a mean and a variance.
class Normalization
{
public:
    Normalization(const ops::BatchNorm& op, const OpData& data)
        : m_data(data),
          m_split(splitAround(data.shapes[0], {op.axis})),
          m_sharing(Sharing::PerChannel),
          m_setCount(m_split.size),
          m_scale(op.scale),
          m_center(op.center),
          m_hasFixedStatistics(!data.training || op.isFrozen)
    {
        if (!m_hasFixedStatistics) {
            measure(op.epsilon);
            return;
        }
        const std::span<const double> movingMean = data.inputs[data.inputs.size() - 2];
        m_means.assign(movingMean.begin(), movingMean.end());
        for (const double variance : data.inputs.back())
            m_deviations.push_back(std::sqrt(variance + op.epsilon));
    }

    Normalization(const ops::AxisNorm& op, const OpData& data)
        : m_data(data),
          m_split(splitAround(data.shapes[0], op.axes)),
          m_sharing(Sharing::AcrossChannels),
          m_setCount(m_split.outer * m_split.inner),
          m_kind(op.kind),
          m_scale(op.scale),
          m_center(op.center)
    {
        measure(op.epsilon);
    }

    Normalization(const ops::GroupNorm& op, const OpData& data)
        : m_data(data),
          m_split(splitAround(data.shapes[0], {data.shapes[0].size() - 1})),
          m_sharing(Sharing::PerGroup),
          m_setCount(data.shapes[0][0] * op.groups),
          m_scale(op.scale),
          m_center(op.center)
    {
        measure(op.epsilon);
    }

    void forward() const
    {
        forEachElement([&](Index i, Index set, Index channel) {
            m_data.output[i] =
                normalized(i, set) * gamma(channel) + (m_center ? m_data.inputs[betaSlot()][channel] : 0);
        });
    }

    void backward() const
    {
        const auto scaled = [&](Index i, Index channel) { return m_data.outputGradient[i] * gamma(channel); };
        const Numbers meanGradients =
            meansOf([&](Index i, Index, Index channel) { return subtractsMean() ? scaled(i, channel) : 0; });
        const Numbers meanProducts = meansOf([&](Index i, Index set, Index channel) {
            return scaled(i, channel) * normalized(i, set) * squaresWeight();
        });
        forEachElement([&](Index i, Index set, Index channel) {
            const double throughStatistics =
                m_hasFixedStatistics ? 0 : meanGradients[set] + normalized(i, set) * meanProducts[set];
            m_data.inputGradients[0][i] += (scaled(i, channel) - throughStatistics) / m_deviations[set];
            if (m_scale)
                m_data.inputGradients[1][channel] += m_data.outputGradient[i] * normalized(i, set);
            if (m_center)
                m_data.inputGradients[betaSlot()][channel] += m_data.outputGradient[i];
        });
    }

private:
    enum class Sharing { PerChannel, AcrossChannels, PerGroup };

    Index setOf(Index outer, Index channel, Index inner) const
    {
        if (m_sharing != Sharing::PerGroup)
            return m_sharing == Sharing::PerChannel ? channel : outer * m_split.inner + inner;
        const Index batch = m_data.outputShape[0];
        const Index groups = m_setCount / batch;
        return outer / (m_split.outer / batch) * groups + channel / (m_split.size / groups);
    }

    bool subtractsMean() const { return m_kind == ops::AxisNorm::Kind::Standard; }
    /// Turns a mean of squares into their sum, where that is wanted.
    double squaresWeight() const
    {
        return m_kind == ops::AxisNorm::Kind::UnitLength ? static_cast<double>(m_split.size) : 1;
    }

    /// Calls `work(element, set, channel)`: the set shares statistics, and the channel shares gamma and beta.
    template <typename Work>
    void forEachElement(Work work) const
    {
        Index element = 0;
        for (Index outer = 0; outer < m_split.outer; ++outer) {
            for (Index channel = 0; channel < m_split.size; ++channel) {
                for (Index inner = 0; inner < m_split.inner; ++inner)
                    work(element++, setOf(outer, channel, inner), channel);
            }
        }
    }

    template <typename Term>
    Numbers meansOf(Term term) const
    {
        Numbers means(m_setCount);
        forEachElement([&](Index i, Index set, Index channel) { means[set] += term(i, set, channel); });
        if (m_data.rounds) {
            std::vector<float> plain(m_setCount);
            forEachElement(
                [&](Index i, Index set, Index channel) { plain[set] += static_cast<float>(term(i, set, channel)); });
            addStatisticsRounding(means, plain, std::ssize(m_data.output) / m_setCount);
        }
        for (double& mean : means)
            mean *= static_cast<double>(means.size()) / static_cast<double>(m_data.output.size());
        return means;
    }

    void measure(double epsilon)
    {
        const std::span<const double> x = m_data.inputs[0];
        m_means = meansOf([&](Index i, Index, Index) { return subtractsMean() ? x[i] : 0; });
        m_deviations =
            meansOf([&](Index i, Index set, Index) { return (x[i] - m_means[set]) * (x[i] - m_means[set]); });
        for (double& deviation : m_deviations)
            deviation = std::sqrt(deviation * squaresWeight() + epsilon);
    }

    double normalized(Index i, Index set) const { return (m_data.inputs[0][i] - m_means[set]) / m_deviations[set]; }
    double gamma(Index channel) const { return m_scale ? m_data.inputs[1][channel] : 1; }
    std::size_t betaSlot() const { return m_scale ? 2 : 1; }

    const OpData& m_data;
    AxisSplit m_split;
    Sharing m_sharing;
    Index m_setCount;
    ops::AxisNorm::Kind m_kind = ops::AxisNorm::Kind::Standard;
    bool m_scale;
    bool m_center;
    bool m_hasFixedStatistics = false;
    Numbers m_means;
    Numbers m_deviations;
};

/// One outer slice, with the softmax's axes along its rows.
template <typename Number>
MatrixView<Number> slice(Number* tensor, const AxisSplit& split, Index outer)
{
    return MatrixView<Number>{tensor + outer * split.size * split.inner, split.size, split.inner}.transposed();
}

} // namespace

void forward(const ops::BatchNorm& op, const OpData& data)
{
    Normalization(op, data).forward();
}

void backward(const ops::BatchNorm& op, const OpData& data)
{
    Normalization(op, data).backward();
}

void forward(const ops::AxisNorm& op, const OpData& data)
{
    Normalization(op, data).forward();
}

void backward(const ops::AxisNorm& op, const OpData& data)
{
    Normalization(op, data).backward();
}

void forward(const ops::GroupNorm& op, const OpData& data)
{
    Normalization(op, data).forward();
}

void backward(const ops::GroupNorm& op, const OpData& data)
{
    Normalization(op, data).backward();
}

void forward(const ops::Softmax& op, const OpData& data)
{
    const AxisSplit split = splitAround(data.shapes[0], op.axes);
    for (Index outer = 0; outer < split.outer; ++outer)
        softmaxRows(slice(data.output.data(), split, outer), slice(data.inputs[0].data(), split, outer));
}

void backward(const ops::Softmax& op, const OpData& data)
{
    const AxisSplit split = splitAround(data.shapes[0], op.axes);
    for (Index outer = 0; outer < split.outer; ++outer) {
        addSoftmaxGradient(slice(data.inputGradients[0].data(), split, outer),
                           slice<const double>(data.output.data(), split, outer),
                           slice(data.outputGradient.data(), split, outer));
    }
}

} // namespace layerbench::reference
