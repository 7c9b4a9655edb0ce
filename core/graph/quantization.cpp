#include "core/graph/quantization.h"

#include "core/graph/bulk_data.h"
#include "core/graph/data_type.h"

#include <cmath>
#include <cstring>

namespace layerbench {
namespace {

/// Ties go to even. Unlike a call of nearbyint(), this is vectorised on every processor.
float nearestWhole(float small)
{
    constexpr float withoutFraction = 0x1.8p23F;
    return (small + withoutFraction) - withoutFraction;
}

LAYERBENCH_WIDEST_VECTORS void keepLargest(std::span<const float> weights, float* __restrict magnitudes)
{
    for (std::size_t column = 0; column < weights.size(); ++column)
        magnitudes[column] = std::max(magnitudes[column], std::abs(weights[column]));
}

/// A scale is off by less than 1 in 255, so no quotient rounds beyond the largest code.
LAYERBENCH_WIDEST_VECTORS void encode(std::span<const float> weights, const float* scales,
                                      std::int8_t* __restrict codes)
{
    for (std::size_t column = 0; column < weights.size(); ++column)
        codes[column] = static_cast<std::int8_t>(nearestWhole(weights[column] / scales[column]));
}

LAYERBENCH_WIDEST_VECTORS void packPairs(std::span<const std::byte> codes, std::byte* __restrict pairs)
{
    for (std::size_t i = 0; i < codes.size() / 2; ++i)
        pairs[i] = (codes[2 * i] & std::byte{0xf}) | (codes[2 * i + 1] << 4);
}

} // namespace

QuantizedKernel::QuantizedKernel(Quantization way, const Shape& kernel, std::span<const float> weights)
    : QuantizedKernel(way, kernel, [&](Index row) { return weights.subspan(row * kernel[1], kernel[1]); })
{
}

QuantizedKernel::QuantizedKernel(Quantization way, const Shape& kernel, const RowSource& rowAt)
    : quantization(way), shape(kernel), scales(way.scaleBytes(kernel) / sizeof(float))
{
    reserveTransient(codes, elementCount(kernel));
    codes.resize(elementCount(kernel));
    const Index columns = shape[1];
    const Index rows = way.rowsPerScale(shape[0]);
    const auto largest = static_cast<float>(way.largestCode());
    for (Index first = 0; first < shape[0]; first += rows) {
        float* scale = &scales[first / rows * columns];
        for (Index row = first; row < first + rows; ++row)
            keepLargest(rowAt(row), scale);
        for (float& each : std::span(scale, columns)) {
            each = valueOfHalf(DataType::Bf16, halfBitsOf(DataType::Bf16, each / largest));
            each = each > 0 ? each : 1;
        }
        for (Index row = first; row < first + rows; ++row)
            encode(rowAt(row), scale, &codes[row * columns]);
    }
}

void QuantizedKernel::dequantizeInto(std::span<float> weights) const
{
    const Index columns = shape[1];
    for (Index row = 0; row < shape[0]; ++row) {
        const float* scale = &scales[row / quantization.rowsPerScale(shape[0]) * columns];
        for (Index column = 0; column < columns; ++column)
            weights[row * columns + column] = static_cast<float>(codes[row * columns + column]) * scale[column];
    }
}

std::vector<std::byte> QuantizedKernel::packed() const
{
    std::vector<std::byte> bytes;
    reserveTransient(bytes, quantization.bytes(shape));
    bytes.resize(quantization.bytes(shape));
    if (quantization.bits == 8) {
        std::memcpy(bytes.data(), codes.data(), codes.size());
    } else {
        packPairs(std::as_bytes(std::span(codes)), bytes.data());
    }
    std::memcpy(&bytes[quantization.codeBytes(shape)], scales.data(), quantization.scaleBytes(shape));
    return bytes;
}

} // namespace layerbench
