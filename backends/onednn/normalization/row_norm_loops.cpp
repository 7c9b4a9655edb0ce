#include "backends/loops/shares.h"
#include "backends/onednn/arithmetic/element_loops.h"
#include "backends/onednn/arithmetic/steps.h"
#include "backends/onednn/normalization/normalization.h"

#include <cmath>

namespace layerbench::onednn {
namespace {

/// Sums in single precision keep their digits over so many rows.
constexpr Index mostRowsPerSum = 4096;

template <typename Size, typename Term>
float meanOver(Size size, Term term)
{
    float sum = 0;
    if constexpr (std::is_integral_v<Size>) {
#pragma omp simd reduction(+ : sum)
        for (Index i = 0; i < size; ++i)
            sum += term(i);
    } else {
        for (Index i = 0; i < size; ++i)
            sum += term(i);
    }
    return sum * (1 / static_cast<float>(size));
}

struct RowAddresses
{
    const float* input = nullptr;
    const float* gamma = nullptr;
    float* means = nullptr; ///< null where rows are not centred
    float* variances = nullptr;
    float epsilon = 0;
};

template <typename Size>
void normalizeRows(RowAddresses at, Index first, Index end, Size size, const float* beta, float* __restrict output)
{
    for (Index row = first; row < end; ++row) {
        const float* x = at.input + row * size;
        const float mean = at.means ? meanOver(size, [&](Index i) { return x[i]; }) : 0;
        const float variance = meanOver(size, [&](Index i) { return (x[i] - mean) * (x[i] - mean); });
        const float inverse = 1 / std::sqrt(variance + at.epsilon);
        for (Index i = 0; i < size; ++i)
            output[row * size + i] = (x[i] - mean) * inverse * at.gamma[i] + beta[i];
        if (at.means)
            at.means[row] = mean;
        at.variances[row] = variance;
    }
}

/// With g = gamma * upstream and n = (x - mean) / deviation, x gets (g - mean of g - n * mean of g n) / deviation.
template <typename Size>
void differentiateRows(RowAddresses at, Index first, Index end, Size size, const float* upstream,
                       float* __restrict gradient, float* __restrict gammaSums, float* __restrict betaSums)
{
    std::fill_n(gammaSums, Index{size}, 0.0F);
    std::fill_n(betaSums, Index{size}, 0.0F);
    for (Index row = first; row < end; ++row) {
        const float* x = at.input + row * size;
        const float* given = upstream + row * size;
        const float mean = at.means ? at.means[row] : 0;
        const float inverse = 1 / std::sqrt(at.variances[row] + at.epsilon);
        const float offset = at.means ? meanOver(size, [&](Index i) { return at.gamma[i] * given[i]; }) : 0;
        const float slope = inverse * meanOver(size, [&](Index i) { return at.gamma[i] * given[i] * (x[i] - mean); });
        for (Index i = 0; i < size; ++i) {
            const float normalized = (x[i] - mean) * inverse;
            gradient[row * size + i] = (at.gamma[i] * given[i] - offset - normalized * slope) * inverse;
            gammaSums[i] += given[i] * normalized;
            betaSums[i] += given[i];
        }
        // For a single element the difference is all rounding, and this is what is left of it.
        if (size == 1 && !at.means)
            gradient[row] = at.gamma[0] * given[0] * at.epsilon * inverse * inverse * inverse;
    }
}

RowAddresses addressesOf(const Normalization& norm, const View& gamma)
{
    return {norm.input.data(), gamma.data(), norm.mean ? norm.mean.data() : nullptr, norm.variance.data(),
            norm.epsilon};
}

View orFilled(Program& program, const View& weights, Index size, float value)
{
    return weights ? weights : program.filled(Shape{size}, value);
}

} // namespace

void addRowNormalizingLoop(Program& program, const Normalization& norm, const View& output)
{
    const Index size = output.shape().back();
    const View gamma = orFilled(program, norm.weights.gamma, size, 1);
    const View beta = orFilled(program, norm.weights.beta, size, 0);
    program.addHostLoop([=, rows = output.size() / size](Index /*round*/) {
        loops::forEachShare(rows, size, [&](Index first, Index end) {
            withShortSizeKnown(size, [&](auto known) {
                normalizeRows(addressesOf(norm, gamma), first, end, known, beta.data(), output.data());
            });
        });
    });
}

void addRowNormalizationGradientLoop(Program& program, const Normalization& norm, const View& upstream,
                                     const View& inputGradient, const ScaleAndShift& gradients)
{
    const Index size = upstream.shape().back();
    const Index rows = upstream.size() / size;
    const Index threads = omp_get_max_threads();
    const Index parts = threads * loops::blockCount(rows, threads * mostRowsPerSum);
    const View gamma = orFilled(program, norm.weights.gamma, size, 1);
    // A cache line apart, since threads add to them all the time.
    const Index stride = size + 16;
    const View sums = program.allocate(Shape{parts, 2, stride});
    program.addHostLoop([=](Index /*round*/) {
        loops::forEachItem(parts, rows * size / parts, [&](Index part) {
            float* partSums = sums.data() + part * 2 * stride;
            withShortSizeKnown(size, [&](auto known) {
                differentiateRows(addressesOf(norm, gamma), rows * part / parts, rows * (part + 1) / parts, known,
                                  upstream.data(), inputGradient.data(), partSums, partSums + stride);
            });
        });
    });
    const auto addTotal = [&](Index which, const View& gradient) {
        if (gradient) {
            const View terms = sums.part(1, which, 1).part(2, 0, size);
            addSum(program, program.converted(terms, terms.dense()), gradient);
        }
    };
    addTotal(0, gradients.gamma);
    addTotal(1, gradients.beta);
}

} // namespace layerbench::onednn
