#include "core/onnx/file/element_type.h"

#include "core/graph/data_type.h"
#include "core/protocol/failure.h"

#include <bit>
#include <cmath>
#include <limits>

namespace layerbench {
namespace {

using ElementKind = OnnxElementType::Kind;
using ElementCode = onnx::TensorProto::DataType;

template <int Bits, bool IsSigned>
constexpr OnnxElementType integerType(ElementCode code, std::string_view name, std::string_view npyCode = {})
{
    const auto valueOf = [](std::uint64_t bits) {
        return IsSigned ? static_cast<double>(static_cast<std::int64_t>(bits << (64 - Bits)) >> (64 - Bits))
                        : static_cast<double>(bits);
    };
    const auto bitsOf = [](double value) {
        const double end = std::ldexp(1, IsSigned ? Bits - 1 : Bits);
        const double within = std::isnan(value) ? 0
                                                : std::clamp(std::nearbyint(value), IsSigned ? -end : 0,
                                                             std::floor(std::nextafter(end, 0)));
        return IsSigned ? static_cast<std::uint64_t>(static_cast<std::int64_t>(within))
                        : static_cast<std::uint64_t>(within);
    };
    return {code, name, IsSigned ? ElementKind::Signed : ElementKind::Unsigned, Bits, npyCode, valueOf, bitsOf};
}

template <typename Number, typename Bits>
constexpr OnnxElementType nativeFloatType(ElementCode code, std::string_view name, std::string_view npyCode)
{
    const auto valueOf = [](std::uint64_t bits) -> double { return std::bit_cast<Number>(static_cast<Bits>(bits)); };
    const auto bitsOf = [](double value) -> std::uint64_t { return std::bit_cast<Bits>(static_cast<Number>(value)); };
    return {code, name, ElementKind::Floating, sizeof(Bits) * 8, npyCode, valueOf, bitsOf};
}

template <DataType Half>
constexpr OnnxElementType halfFloatType(ElementCode code, std::string_view name, std::string_view npyCode = {})
{
    const auto valueOf = [](std::uint64_t bits) -> double { return valueOfHalf(Half, bits); };
    const auto bitsOf = [](double value) -> std::uint64_t { return halfBitsOf(Half, static_cast<float>(value)); };
    return {code, name, ElementKind::Floating, 16, npyCode, valueOf, bitsOf};
}

/// Which bit patterns of a float of 8 bits or fewer are no finite number.
enum class SpecialBits { None, AllOnes, NegativeZero, TopExponent };

template <int ExponentBits, int FractionBits, int Bias, SpecialBits Special>
double smallFloatValue(std::uint64_t bits)
{
    constexpr int signBit = 1 << (ExponentBits + FractionBits);
    const int size = static_cast<int>(bits) % signBit;
    const bool isNegative = (bits & signBit) != 0;
    const int exponent = size >> FractionBits;
    const int fraction = size % (1 << FractionBits);
    double value =
        std::ldexp(fraction + (exponent > 0 ? 1 << FractionBits : 0), std::max(exponent, 1) - Bias - FractionBits);
    if (Special == SpecialBits::TopExponent && exponent == (1 << ExponentBits) - 1)
        value = fraction == 0 ? HUGE_VAL : NAN;
    if ((Special == SpecialBits::AllOnes && size == signBit - 1) ||
        (Special == SpecialBits::NegativeZero && size == 0 && isNegative)) {
        value = NAN;
    }
    return isNegative ? -value : value;
}

double powerOfTwoValue(std::uint64_t bits)
{
    return bits == 255 ? NAN : std::ldexp(1, static_cast<int>(bits) - 127);
}

/// These types have so few numbers that the nearest is found by trying all.
template <int Bits, double (*ValueOf)(std::uint64_t)>
constexpr OnnxElementType smallFloatType(int code, std::string_view name)
{
    const auto bitsOf = [](double value) {
        std::uint64_t nearest = 0;
        for (std::uint64_t bits = 1; bits < 1U << Bits; ++bits) {
            const double candidate = ValueOf(bits);
            if (std::isnan(value) ? std::isnan(candidate) : candidate == value && value != 0)
                return bits;
            const double gain = std::abs(ValueOf(nearest) - value) - std::abs(candidate - value);
            if (gain > 0 || (gain == 0 && nearest % 2 == 1))
                nearest = bits;
        }
        return nearest;
    };
    return {static_cast<ElementCode>(code), name, ElementKind::Floating, Bits, {}, ValueOf, bitsOf};
}

// The later types go by their numbers, since an older ONNX has no names for them.
const std::array elementTypeTable{
    nativeFloatType<float, std::uint32_t>(onnx::TensorProto::FLOAT, "float32", "f4"),
    nativeFloatType<double, std::uint64_t>(onnx::TensorProto::DOUBLE, "float64", "f8"),
    halfFloatType<DataType::F16>(onnx::TensorProto::FLOAT16, "float16", "f2"),
    halfFloatType<DataType::Bf16>(onnx::TensorProto::BFLOAT16, "bfloat16"),
    integerType<8, true>(onnx::TensorProto::INT8, "int8", "i1"),
    integerType<16, true>(onnx::TensorProto::INT16, "int16", "i2"),
    integerType<32, true>(onnx::TensorProto::INT32, "int32", "i4"),
    integerType<64, true>(onnx::TensorProto::INT64, "int64", "i8"),
    integerType<8, false>(onnx::TensorProto::UINT8, "uint8", "u1"),
    integerType<16, false>(onnx::TensorProto::UINT16, "uint16", "u2"),
    integerType<32, false>(onnx::TensorProto::UINT32, "uint32", "u4"),
    integerType<64, false>(onnx::TensorProto::UINT64, "uint64", "u8"),
    OnnxElementType{onnx::TensorProto::BOOL, "bool", ElementKind::Boolean, 8, "b1",
                    [](std::uint64_t bits) { return bits != 0 ? 1.0 : 0.0; },
                    [](double value) -> std::uint64_t { return value != 0 ? 1 : 0; }},
    OnnxElementType{onnx::TensorProto::STRING, "string", ElementKind::Text},
    OnnxElementType{onnx::TensorProto::COMPLEX64, "complex64", ElementKind::Complex, 64, "c8"},
    OnnxElementType{onnx::TensorProto::COMPLEX128, "complex128", ElementKind::Complex, 128, "c16"},
    smallFloatType<8, smallFloatValue<4, 3, 7, SpecialBits::AllOnes>>(17, "float8_e4m3fn"),
    smallFloatType<8, smallFloatValue<4, 3, 8, SpecialBits::NegativeZero>>(18, "float8_e4m3fnuz"),
    smallFloatType<8, smallFloatValue<5, 2, 15, SpecialBits::TopExponent>>(19, "float8_e5m2"),
    smallFloatType<8, smallFloatValue<5, 2, 16, SpecialBits::NegativeZero>>(20, "float8_e5m2fnuz"),
    integerType<4, false>(static_cast<ElementCode>(21), "uint4"),
    integerType<4, true>(static_cast<ElementCode>(22), "int4"),
    smallFloatType<4, smallFloatValue<2, 1, 1, SpecialBits::None>>(23, "float4_e2m1fn"),
    smallFloatType<8, powerOfTwoValue>(24, "float8_e8m0fnu"),
    integerType<2, false>(static_cast<ElementCode>(25), "uint2"),
    integerType<2, true>(static_cast<ElementCode>(26), "int2"),
};

} // namespace

std::span<const OnnxElementType> onnxElementTypes()
{
    return elementTypeTable;
}

const OnnxElementType* findOnnxElementType(int code)
{
    const auto* found = std::ranges::find(elementTypeTable, code, &OnnxElementType::code);
    return found == elementTypeTable.end() ? nullptr : found;
}

const OnnxElementType& onnxElementType(int code)
{
    if (const OnnxElementType* type = findOnnxElementType(code))
        return *type;
    throw unsupported(Message("ONNX's element type number %1 is unknown.").arg(code));
}

} // namespace layerbench
