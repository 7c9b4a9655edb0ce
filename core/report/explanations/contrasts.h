/// Pairs of results that differ in one thing: the variant, environment, data type, thread count or quantisation.
#pragma once

#include "core/report/data/result.h"

namespace layerbench {

enum class Between { Variant, Environment, DataType, Threads, Quantization };
/// To a file, a quantised case is a variant of the unquantised one.
inline constexpr auto betweenNames = enumNames<Between>("variant", "environment", "dtype", "threads", "variant");

/// `base` and `other` index the results.
struct Contrast
{
    Between between = Between::Variant;
    std::size_t base = 0;
    std::size_t other = 0;
    Comparison comparison; ///< the other's time over the base's
};

/// Results take turns if they share this: their case, or their race between variants, and their pass.
using TurnKey = std::tuple<std::string, int, std::string, Pass>;
TurnKey turnKeyOf(const Result& result);

/// Nothing unless both are timed.
std::optional<Comparison> compareVariants(const Result& base, const Result& other);

/// The relative L2 distance between the outputs, where it is known.
std::optional<double> outputDifferenceOf(std::span<const Result> results, const Contrast& contrast);

/// Among the `shown` results, the variants' first. The base is the first variant, or else what the run named first.
std::vector<Contrast> contrastsOf(std::span<const Result> results, std::span<const std::size_t> shown);

} // namespace layerbench
