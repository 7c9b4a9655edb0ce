#include "core/graph/data_type.h"

#include <bit>
#include <cmath>
#include <limits>

namespace layerbench {
namespace {

/// How a half type's bits are laid out.
struct HalfFormat : FloatFormat
{
    /// A normal number's bits are those of its float, less this, and shifted right.
    std::uint32_t exponentOffset() const { return static_cast<std::uint32_t>(lowestExponent + 126) << 23; }
    int shift() const { return 23 - fractionBits; }
    std::uint32_t smallestNormal() const { return 1U << fractionBits; }
    std::uint32_t infinity() const { return 0x8000 - smallestNormal(); }
};

const FloatFormat& precisionOf(DataType type)
{
    return traitsOf(type).precision.value();
}

} // namespace

std::optional<DataType> findDataType(std::string_view name)
{
    const auto& names = dataTypeNames.names;
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<DataType>(found - names.begin()));
}

DataType dataTypeNamed(std::string_view name)
{
    if (const std::optional<DataType> type = findDataType(name))
        return *type;
    throw InputError(translate("Plan", "Unknown data type '%1'.").arg(name) + ' ' +
                     suggestion(name, dataTypeNames.all()));
}

double spacingOf(DataType type)
{
    return std::ldexp(1, -precisionOf(type).fractionBits);
}

double toleranceOf(DataType type)
{
    return precisionOf(type).tolerance;
}

double roundedTo(DataType type, float value)
{
    if (storedAs(type) == DataType::F32 || value == 0)
        return value;
    const double step = std::ldexp(spacingOf(type), std::max(std::ilogb(value), precisionOf(type).lowestExponent));
    return std::nearbyint(value / step) * step;
}

std::uint16_t halfBitsOf(DataType type, float value)
{
    const HalfFormat half{precisionOf(type)};
    const auto whole = std::bit_cast<std::uint32_t>(std::abs(value));
    const std::uint32_t sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isnan(value))
        return sign | half.infinity() | half.smallestNormal() / 2;
    if (whole < half.exponentOffset() + (1U << 23)) {
        const double steps = std::ldexp(double{std::abs(value)}, half.fractionBits - half.lowestExponent);
        return sign | static_cast<std::uint32_t>(std::nearbyint(steps));
    }
    const std::uint32_t bits = whole - half.exponentOffset();
    const std::uint32_t rounding = (1U << (half.shift() - 1)) - 1 + ((bits >> half.shift()) & 1);
    return sign | std::min((bits + rounding) >> half.shift(), half.infinity());
}

float valueOfHalf(DataType type, std::uint16_t bits)
{
    const HalfFormat half{precisionOf(type)};
    const std::uint32_t size = bits & 0x7fffU;
    auto value = std::bit_cast<float>((size << half.shift()) + half.exponentOffset());
    if (size < half.smallestNormal())
        value = std::ldexp(static_cast<float>(size), half.lowestExponent - half.fractionBits);
    else if (size >= half.infinity())
        value = size == half.infinity() ? HUGE_VALF : std::numeric_limits<float>::quiet_NaN();
    return size == bits ? value : -value;
}

} // namespace layerbench
