/// The floating-point types that a contender can compute in, and what each of them can be held to.
#pragma once

#include "core/text/names.h"

#include <cstdint>

namespace layerbench {

enum class DataType {
    F32,
    Bf16,
    F16,
    Tf32, ///< stored as f32; a GPU's tensor cores may round the factors of products to the precision of f16
};
inline constexpr auto dataTypeNames = enumNames<DataType>("f32", "bf16", "f16", "tf32");

/// An outside worker's own type is held to the standard of f32.
DataType dataTypeNamed(std::string_view name);

/// The distance from 1 to the next number.
double spacingOf(DataType type);
/// The relative L2 error that a result may have.
double toleranceOf(DataType type);
/// To the nearest number that the type stores, ties to even. Nothing overflows.
double roundedTo(DataType type, float value);

constexpr DataType storedAs(DataType type)
{
    return type == DataType::Tf32 ? DataType::F32 : type;
}

constexpr std::size_t bytesOf(DataType type)
{
    return storedAs(type) == DataType::F32 ? 4 : 2;
}

/// How bf16 or f16 stores the nearest number that it has, ties to even. What is too large becomes infinite.
std::uint16_t halfBitsOf(DataType type, float value);
float valueOfHalf(DataType type, std::uint16_t bits);

} // namespace layerbench
