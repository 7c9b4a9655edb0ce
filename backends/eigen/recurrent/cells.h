/// The states and gates of recurrent ops. Each is dense on its own, so that one expression covers many examples.
#pragma once

#include "backends/eigen/arrays/buffers.h"
#include "backends/eigen/elementwise/activations.h"

#include <optional>

namespace layerbench::eigen {

struct CellSizes
{
    Index rows = 1; ///< the examples, or all their pixels
    Index steps = 1;
    Index units = 1;
    bool training = false;
};

/// Some rows at one step. Steps count in the order of processing.
struct Place
{
    Index step = 0;
    Range rows;

    Place before() const { return {step - 1, rows}; }
};

/// Where a step lies among the input's steps, and among the output's if it has a place there.
Index inputStepOf(const ops::Recurrence& op, Index step, Index steps);
std::optional<Index> outputStepOf(const ops::Recurrence& op, Index step, Index steps);

/// A value per row and unit, which is zero before the first step.
class State
{
public:
    enum class Kept {
        Briefly,   ///< until the next step writes its own
        OneStep,   ///< through the next step, and in training for good
        InTraining ///< briefly, but in training for good
    };

    State(CellSizes sizes, Kept kept);

    Matrix matrixAt(Place place) const
    {
        const Index slot = place.step < 0 ? 0 : 1 + (place.step & m_stepMask);
        return {m_values.data() + slot * m_stride + place.rows.first * m_units, place.rows.count, m_units};
    }

    Array at(Place place) const { return {matrixAt(place).data, place.rows.count * m_units}; }

private:
    Index m_units;
    Index m_stride;
    Index m_stepMask;
    Buffer m_values;
};

/// An activation, with what its gradient needs.
class Gate
{
public:
    Gate(CellSizes sizes, UnaryFunction function);

    const State& sums() const { return m_sums ? *m_sums : m_values; }
    Array at(Place place) const { return m_values.at(place); }

    /// From sums().
    void activate(Place place) const;
    void activate(Place place, const Matrix& terms) const;
    void differentiate(Place place, Array gradient, const Array& upstream) const;

private:
    const Activation& m_activation;
    State m_values;
    std::optional<State> m_sums; ///< unless the values may take their place
};

/// Room for gradients on their way through gates.
class GateGradients
{
public:
    explicit GateGradients(CellSizes sizes);

    /// For the gradient of a gate's values.
    Array upstream(Place place) const { return m_upstream.at(place); }
    /// Turns upstream() into the gradient of the gate's sums. Copies that to `target`, and returns it.
    Array passThrough(const Gate& gate, Place place, const Matrix& target) const;

private:
    State m_upstream;
    State m_sums;
};

/// One gate's columns of a matrix that has all of them side by side.
inline Matrix gateOf(const Matrix& gates, Index number, Index units)
{
    return gates.columnsIn(Range{number, 1}.times(units));
}

/// In the unit of Partition.
inline constexpr Index costPerCell = 6 * functionCost;

/// Calls `work(part, rows)` for parts that stay in the cache, on the available threads. `rows` counts from the place's.
template <typename Work>
void forEachPart(Place place, Index units, const Work& work)
{
    constexpr Index cellsPerPart = 512;
    Partition(place.rows.count, units * costPerCell)
        .inBlocks(divideRoundingUp(cellsPerPart, units), [&](Range rows, Index) {
            work(Place{place.step, {place.rows.first + rows.first, rows.count}}, rows);
        });
}

/// What an LSTM does element by element. The matrices have the place's rows, and the four gates side by side.
class LstmCells
{
public:
    LstmCells(CellSizes sizes, const ops::Recurrence& op);

    void advance(Place place, const Matrix& sums, const State& hidden) const;
    /// For the last step first.
    void differentiate(Place place, const Matrix& sumGradients, const State& hiddenGradient) const;

private:
    CellSizes m_sizes;
    Gate m_input;
    Gate m_forget;
    Gate m_candidate;
    Gate m_output;
    const Activation& m_activation;
    State m_memory;
    State m_activatedMemory;
    State m_memoryGradient;
    GateGradients m_gradients;
};

} // namespace layerbench::eigen
