#include "core/graph/data_type.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

struct Precision
{
    int fractionBits = 0;
    int lowestExponent = 0;
    double tolerance = 0;
};

// The half types get four spacings, which is about ten times the error of rounding a result once.
constexpr std::array precisions{Precision{23, -126, 1e-4}, Precision{7, -126, 0x1p-5}, Precision{10, -14, 0x1p-8}};

const Precision& precisionOf(DataType type)
{
    return precisions.at(static_cast<std::size_t>(type));
}

} // namespace

DataType dataTypeNamed(std::string_view name)
{
    const auto* found = std::ranges::find(dataTypeNames.names, name);
    return found == dataTypeNames.names.end() ? DataType::F32
                                              : static_cast<DataType>(found - dataTypeNames.names.begin());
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
    if (type == DataType::F32 || value == 0)
        return value;
    const double step = std::ldexp(spacingOf(type), std::max(std::ilogb(value), precisionOf(type).lowestExponent));
    return std::nearbyint(value / step) * step;
}

} // namespace layerbench
