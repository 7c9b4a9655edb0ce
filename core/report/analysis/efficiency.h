/// The reason behind a time: how much work a result does per second, and how near that is to the machine's limit.
#pragma once

#include "core/report/data/report.h"

namespace layerbench {

/// The roof that binds a result.
struct Bound
{
    double share = 0;      ///< of the peak, from 0 to 1
    bool byCompute = true; ///< otherwise by the bandwidth of `level`
    std::string level;     ///< the smallest that holds the result's data
};

/// At the median time.
struct Efficiency
{
    double flopsPerSecond = 0;
    double bytesPerSecond = 0;
    std::optional<Bound> bound; ///< needs a roof for the result's device and thread count
    /// Of the rate at which main memory can be read, for a language model's case whose data come from there.
    std::optional<double> shareOfMemoryRoof;
};

/// Nothing for a result without a time or a cost, and for one that has no work to do, such as a reshape.
std::optional<Efficiency> efficiencyOf(const Report& report, const Result& result);

/// At the median time, for a language model's case.
std::optional<double> tokensPerSecondOf(const Result& result);
/// An estimate: each byte of the model is taken to cost as much as one of this block.
std::optional<double> modelTokensPerSecondOf(const Result& result);

/// Of work whose data come from the smallest level that holds `heldBytes`.
Bound boundOf(const Roof& roof, const Cost& cost, Nanoseconds time, double heldBytes);

const Roof* findRoof(const std::vector<Roof>& roofs, std::string_view device, int threads);
/// Roofs are measured in single precision, so other data types have none.
const Roof* roofOver(const std::vector<Roof>& roofs, const Result& result);

/// A library may beat the probe that measured the roofs. Then the library has measured them.
void raiseRoofs(Report& report, const Result& result);

/// Keeps the better of each pair of figures, and no cache slower than a level behind it.
void keepBest(std::vector<Roof>& roofs, const Roof& seen);

} // namespace layerbench
