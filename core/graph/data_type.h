/// The types that a tensor can be stored in and a contender can compute in, and what each of them can be held to.
#pragma once

#include "core/graph/shape.h"
#include "core/text/names.h"

#include <algorithm>

namespace layerbench {

/// In the order of the table below. The floating types come first.
enum class DataType { F32, Bf16, F16, Tf32, I32 };

struct FloatFormat
{
    int fractionBits = 0;
    int lowestExponent = 0;
    double tolerance = 0; ///< the relative L2 error that a result may have
};

struct DataTypeTraits
{
    std::string_view name;
    DataType storage;                     ///< of the tensors of a contender that computes in it
    Index blockSize = 1;                  ///< so many elements are stored together, as quantised ones share a scale
    std::size_t blockBytes = 0;           ///< of one block
    std::string_view npyCode;             ///< empty where no .npy file holds it
    std::string_view npyName;             ///< NumPy's name for that code
    std::optional<FloatFormat> precision; ///< of a floating type
};

// The half types get four spacings, which is about ten times the error of rounding a result once.
// In tf32, a GPU's tensor cores may round the factors of products to the precision of f16.
inline constexpr std::array dataTypeTraits{
    DataTypeTraits{"f32", DataType::F32, 1, 4, "<f4", "float32", FloatFormat{23, -126, 1e-4}},
    DataTypeTraits{"bf16", DataType::Bf16, 1, 2, {}, {}, FloatFormat{7, -126, 0x1p-5}},
    DataTypeTraits{"f16", DataType::F16, 1, 2, {}, {}, FloatFormat{10, -14, 0x1p-8}},
    DataTypeTraits{"tf32", DataType::F32, 1, 4, {}, {}, FloatFormat{10, -126, 0x1p-8}},
    DataTypeTraits{"i32", DataType::I32, 1, 4, "<i4", "int32", std::nullopt},
};

constexpr const DataTypeTraits& traitsOf(DataType type)
{
    return dataTypeTraits.at(static_cast<std::size_t>(type));
}

template <std::size_t Count>
inline constexpr auto firstDataTypeNames = [] {
    EnumNames<DataType, Count> first;
    std::ranges::transform(std::span(dataTypeTraits).first(Count), first.names.begin(), &DataTypeTraits::name);
    return first;
}();
inline constexpr auto storageTypeNames = firstDataTypeNames<dataTypeTraits.size()>;
inline constexpr std::size_t floatingTypeCount =
    std::ranges::count_if(dataTypeTraits, [](const DataTypeTraits& traits) { return traits.precision.has_value(); });
/// Those that a contender can compute in.
inline constexpr auto dataTypeNames = firstDataTypeNames<floatingTypeCount>;

/// A contender's type. Reports and outside workers may name others, for which there is nothing.
std::optional<DataType> findDataType(std::string_view name);
/// Throws InputError for those.
DataType dataTypeNamed(std::string_view name);

/// The distance from 1 to the next number.
double spacingOf(DataType type);
double toleranceOf(DataType type);
/// To the nearest number that the type stores, ties to even. Nothing overflows.
double roundedTo(DataType type, float value);

constexpr DataType storedAs(DataType type)
{
    return traitsOf(type).storage;
}

/// Of so many elements, in whole blocks.
constexpr std::size_t bytesOf(DataType type, Index count = 1)
{
    const DataTypeTraits& traits = traitsOf(type);
    return static_cast<std::size_t>((count + traits.blockSize - 1) / traits.blockSize) * traits.blockBytes;
}

constexpr double bytesPerElement(DataType type)
{
    return static_cast<double>(traitsOf(type).blockBytes) / static_cast<double>(traitsOf(type).blockSize);
}

/// Calls `use` with a zero of the C++ type in which the host seeds and saves a graph's tensors of this type.
template <typename Use>
auto withElementOf(DataType type, const Use& use)
{
    return type == DataType::I32 ? use(std::int32_t{}) : use(float{});
}

template <typename Element>
inline constexpr DataType dataTypeOf = std::is_same_v<Element, std::int32_t> ? DataType::I32 : DataType::F32;

/// How bf16 or f16 stores the nearest number that it has, ties to even. What is too large becomes infinite.
std::uint16_t halfBitsOf(DataType type, float value);
float valueOfHalf(DataType type, std::uint16_t bits);

} // namespace layerbench
