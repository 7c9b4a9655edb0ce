#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/normalization/normalization.h"

#include <cmath>

namespace layerbench::onednn {
namespace {

/// The long loops take a value for each example and channel. This goes between those and the values of the groups.
class ChannelValues
{
public:
    ChannelValues(Program& program, const Normalization& norm)
        : m_program(program),
          m_shape{norm.input.shape()[0], 1, norm.input.shape()[2]},
          m_groups(norm.mean.size()),
          m_groupSize(elementCount(m_shape) / m_groups)
    {
    }

    View allocate() const { return m_program.allocate(m_shape); }

    View computed(const std::vector<View>& inputs, BlockFunction function) const
    {
        View values = allocate();
        addElementLoop(m_program, inputs, values, std::move(function));
        return values;
    }

    View reduced(Reduction reduction, const std::vector<View>& inputs, BlockFunction term = {}) const
    {
        View values = allocate();
        addReductionLoop(m_program, reduction, inputs, values, std::move(term));
        return values;
    }

    View ofGroups(const View& groupValues) const
    {
        if (m_groupSize == 1)
            return groupValues.reshaped(m_shape);
        View values = allocate();
        addExpansion(m_program, groupValues.reshaped({m_groups, 1}), values.reshaped({m_groups, m_groupSize}));
        return values;
    }

    void addGroupMeans(const View& values, const View& means) const
    {
        addReductionLoop(m_program, Reduction::Mean, {values.reshaped({m_groups, m_groupSize, 1})},
                         means.reshaped({m_groups, 1, 1}));
    }

    /// Each channel gets the mean of its group's products.
    View meansOfProducts(const View& left, const View& right) const
    {
        const View means = m_program.allocate(Shape{m_groups});
        addGroupMeans(computed({left, right}, elementwise<2>(std::multiplies<float>())), means);
        return ofGroups(means);
    }

    View inverseDeviations(const Normalization& norm) const
    {
        return computed({ofGroups(norm.variance)}, elementwise<1>([epsilon = norm.epsilon](float variance) {
                            return 1 / std::sqrt(variance + epsilon);
                        }));
    }

    View orConstant(const View& weights, float value) const
    {
        return weights ? weights : m_program.filled(Shape{1}, value);
    }

private:
    Program& m_program;
    Shape m_shape;
    Index m_groups; ///< of all examples
    Index m_groupSize;
};

} // namespace

void addStatisticsLoops(Program& program, const Normalization& norm)
{
    const ChannelValues channels(program, norm);
    const auto squaredDistance = [](float x, float mean) { return (x - mean) * (x - mean); };
    channels.addGroupMeans(channels.reduced(Reduction::Mean, {norm.input}), norm.mean);
    channels.addGroupMeans(
        channels.reduced(Reduction::Mean, {norm.input, channels.ofGroups(norm.mean)}, elementwise<2>(squaredDistance)),
        norm.variance);
}

void addNormalizingLoops(Program& program, const Normalization& norm, const View& output)
{
    const ChannelValues channels(program, norm);
    const View factors =
        channels.computed({channels.inverseDeviations(norm), channels.orConstant(norm.weights.gamma, 1)},
                          elementwise<2>(std::multiplies<float>()));
    addElementLoop(
        program, {norm.input, channels.ofGroups(norm.mean), factors, channels.orConstant(norm.weights.beta, 0)}, output,
        elementwise<4>([](float x, float mean, float factor, float beta) { return (x - mean) * factor + beta; }));
}

/// With g = gamma * upstream and n = (x - mean) / deviation, x gets (g - mean of g - n * mean of g n) / deviation.
void addNormalizationGradientLoops(Program& program, const Normalization& norm, const View& upstream,
                                   const View& inputGradient, const ScaleAndShift& gradients)
{
    const ChannelValues channels(program, norm);
    const View means = channels.ofGroups(norm.mean);
    const View inverses = channels.inverseDeviations(norm);
    const View gamma = channels.orConstant(norm.weights.gamma, 1);
    const auto timesNormalized = [](float gradient, float x, float mean, float inverse) {
        return gradient * (x - mean) * inverse;
    };
    const View betaTerms = channels.reduced(Reduction::Sum, {upstream});
    const View gammaTerms =
        channels.reduced(Reduction::Sum, {upstream, norm.input, means, inverses}, elementwise<4>(timesNormalized));
    addSum(program, betaTerms, gradients.beta);
    addSum(program, gammaTerms, gradients.gamma);
    // A group of one element always comes out as beta, and the difference below would be all rounding.
    if (inputGradient && norm.mean.size() == norm.input.size()) {
        program.addClear(inputGradient);
        return;
    }

    const float share = 1 / static_cast<float>(upstream.shape()[1]);
    const View factors = channels.computed({gamma, inverses}, elementwise<2>(std::multiplies<float>()));
    const View offsets =
        channels.computed({channels.meansOfProducts(gamma, betaTerms), inverses},
                          elementwise<2>([=](float sum, float inverse) { return share * sum * inverse; }));
    const View slopes =
        channels.computed({channels.meansOfProducts(gamma, gammaTerms), inverses},
                          elementwise<2>([=](float sum, float inverse) { return share * sum * inverse * inverse; }));
    addElementLoop(program, {upstream, norm.input, means, factors, offsets, slopes}, inputGradient,
                   elementwise<6>([](float gradient, float x, float mean, float factor, float offset, float slope) {
                       return gradient * factor - offset - (x - mean) * slope;
                   }));
}

} // namespace layerbench::onednn
