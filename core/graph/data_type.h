/// The floating-point types that a contender can compute in, and what each of them can be held to.
#pragma once

#include "core/text/names.h"

namespace layerbench {

enum class DataType { F32, Bf16, F16 };
inline constexpr auto dataTypeNames = enumNames<DataType>("f32", "bf16", "f16");

/// An outside worker's own type is held to the standard of f32.
DataType dataTypeNamed(std::string_view name);

/// The distance from 1 to the next number.
double spacingOf(DataType type);
/// The relative L2 error that a result may have.
double toleranceOf(DataType type);
/// To the nearest number of the type, ties to even. Nothing overflows.
double roundedTo(DataType type, float value);

} // namespace layerbench
