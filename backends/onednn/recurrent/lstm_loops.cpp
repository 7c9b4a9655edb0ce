#include "backends/loops/shares.h"
#include "backends/onednn/recurrent/recurrent_cells.h"

#include <bit>
#include <numbers>

namespace layerbench::onednn {
namespace {

/// 2^n times a Taylor series of what is left. The C library's does not vectorise.
inline float exponential(float x)
{
    constexpr float rounder = 0x1.8p23F; // a sum with it has no fraction, and holds its whole part in its last bits
    const float below = x < 80 ? x : 80;
    const float bounded = below > -80 ? below : -80;
    const float shifted = bounded * std::numbers::log2e_v<float> + rounder;
    const float rest = bounded - (shifted - rounder) * std::numbers::ln2_v<float>;
    const float tail = 1.0F / 24 + rest * (1.0F / 120 + rest * (1.0F / 720));
    const float series = 1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * tail)));
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(series) + (std::bit_cast<std::uint32_t>(shifted) << 23));
}

inline float logistic(float x)
{
    return 1 / (1 + exponential(-x));
}

inline float hyperbolicTangent(float x)
{
    return 2 * logistic(2 * x) - 1;
}

/// One step's memory: rows of `units`, or of four gates of so many.
struct LstmStep
{
    Index units = 0;
    const float* memoryBefore = nullptr;
    float* memory = nullptr;
    float* activatedMemory = nullptr;
    float* gates = nullptr;
};

/// The functions take loops of their own over many rows, since a row may be as short as one vector.
void advanceRows(LstmStep step, Index first, Index end, const float* sums, const float* scales, float* hidden)
{
    const Index units = step.units;
    for (Index row = first; row < end; ++row) {
        const Index start = row * 4 * units;
#pragma omp simd
        for (Index i = 0; i < 4 * units; ++i)
            step.gates[start + i] = scales[i] * logistic(scales[i] * sums[start + i]) + (1 - scales[i]);
    }
    for (Index row = first; row < end; ++row) {
        const float* gates = step.gates + row * 4 * units;
#pragma omp simd
        for (Index i = 0; i < units; ++i)
            step.memory[row * units + i] =
                gates[units + i] * step.memoryBefore[row * units + i] + gates[i] * gates[2 * units + i];
    }
#pragma omp simd
    for (Index i = first * units; i < end * units; ++i)
        step.activatedMemory[i] = hyperbolicTangent(step.memory[i]);
    for (Index row = first; row < end; ++row) {
#pragma omp simd
        for (Index i = 0; i < units; ++i)
            hidden[row * units + i] = step.gates[(row * 4 + 3) * units + i] * step.activatedMemory[row * units + i];
    }
}

void differentiateRow(LstmStep step, Index row, const float* hiddenGradient, float* memoryGradient, float* sumGradients)
{
    const Index units = step.units;
    const float* gates = step.gates + row * 4 * units;
    float* sums = sumGradients + row * 4 * units;
#pragma omp simd
    for (Index i = 0; i < units; ++i) {
        const Index at = row * units + i;
        const float input = gates[i];
        const float forget = gates[units + i];
        const float candidate = gates[2 * units + i];
        const float output = gates[3 * units + i];
        const float activated = step.activatedMemory[at];
        const float memory = memoryGradient[at] + hiddenGradient[at] * output * (1 - activated * activated);
        sums[i] = memory * candidate * input * (1 - input);
        sums[units + i] = memory * step.memoryBefore[at] * forget * (1 - forget);
        sums[2 * units + i] = memory * input * (1 - candidate * candidate);
        sums[3 * units + i] = hiddenGradient[at] * activated * output * (1 - output);
        memoryGradient[at] = memory * forget;
    }
}

class LstmLoopCell : public ComposedCell
{
public:
    LstmLoopCell(const Timeline& timeline, StateProduct& product)
        : m_time(timeline),
          m_product(product),
          m_gates(timeline.allocateSaved(4)),
          m_memory(timeline.allocateStates()),
          m_activatedMemory(timeline.allocateSaved())
    {
    }

    void addStep(const View& sums, const View& before, const View& after) override
    {
        m_product.addForward(before, sums, Epilogue().accumulate());
        m_time.program.requireSinglePrecision();
        // tanh(x) is 2 logistic(2 x) - 1, so one loop serves all four gates.
        const View scales = m_time.program.filled(Shape{4 * m_time.units}, 1);
        std::fill_n(scales.data() + 2 * m_time.units, m_time.units, 2.0F);
        const Index rowsPerBlock = loops::blockCount(512, m_time.units);
        m_time.program.addHostLoop([=, stepOf = stepFinder(), rows = m_time.rows](Index round) {
            const LstmStep step = stepOf(round);
            loops::forEachShare(rows, costPerUnit * step.units, [&](Index first, Index end) {
                for (Index row = first; row < end; row += rowsPerBlock)
                    advanceRows(step, row, std::min(row + rowsPerBlock, end), sums.data(round), scales.data(),
                                after.data(round));
            });
        });
    }

    void beginBackward() override
    {
        m_memoryGradient = m_time.allocateStep();
        m_time.program.addClear(m_memoryGradient);
    }

    void addStepGradient(const View& /*before*/, const View& /*after*/, const View& gradient, const View& sums) override
    {
        m_time.program.addHostLoop(
            [=, stepOf = stepFinder(), rows = m_time.rows, memory = m_memoryGradient](Index round) {
                const LstmStep step = stepOf(round);
                float* sumGradients = sums.data(round);
                loops::forEachItem(rows, costPerUnit * step.units, [&](Index row) {
                    differentiateRow(step, row, gradient.data(), memory.data(), sumGradients);
                });
            });
        m_product.addStateGradient(sums, gradient);
    }

    void addWeightGradients(const View& states, const View& sums) override
    {
        m_product.addWeightGradients(states, sums);
    }

private:
    static constexpr Index costPerUnit = 16; ///< in elements of a plain loop

    std::function<LstmStep(Index round)> stepFinder() const
    {
        return [units = m_time.units, before = m_time.now(m_time.before(m_memory)),
                after = m_time.now(m_time.after(m_memory)), activated = m_time.now(m_activatedMemory),
                gates = m_time.now(m_gates)](Index round) {
            return LstmStep{units, before.data(round), after.data(round), activated.data(round), gates.data(round)};
        };
    }

    const Timeline& m_time;
    StateProduct& m_product;
    View m_gates;
    View m_memory;
    View m_activatedMemory;
    View m_memoryGradient;
};

} // namespace

std::unique_ptr<ComposedCell> makeLstmLoopCell(const Timeline& timeline, StateProduct& product)
{
    return std::make_unique<LstmLoopCell>(timeline, product);
}

} // namespace layerbench::onednn
