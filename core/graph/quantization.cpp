#include "core/graph/quantization.h"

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

} // namespace

QuantizedKernel::QuantizedKernel(Quantization way, const Shape& kernel, std::span<const float> weights)
    : quantization(way), shape(kernel), codes(weights.size()), scales(way.scaleBytes(kernel) / sizeof(float))
{
    const Index columns = shape[1];
    const Index rows = way.rowsPerScale(shape[0]);
    const auto largest = static_cast<float>(way.largestCode());
    for (Index first = 0; first < shape[0]; first += rows) {
        float* scale = &scales[first / rows * columns];
        for (Index row = first; row < first + rows; ++row) {
            const float* weight = &weights[row * columns];
            for (Index column = 0; column < columns; ++column)
                scale[column] = std::max(scale[column], std::abs(weight[column]));
        }
        for (float& each : std::span(scale, columns)) {
            each = valueOfHalf(DataType::Bf16, halfBitsOf(DataType::Bf16, each / largest));
            each = each > 0 ? each : 1;
        }
        for (Index row = first; row < first + rows; ++row) {
            const float* weight = &weights[row * columns];
            std::int8_t* code = &codes[row * columns];
            // A scale is off by less than 1 in 255, so no quotient rounds beyond the largest code.
            for (Index column = 0; column < columns; ++column)
                code[column] = static_cast<std::int8_t>(nearestWhole(weight[column] / scale[column]));
        }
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
    std::vector<std::byte> bytes(quantization.bytes(shape));
    if (quantization.bits == 8) {
        std::memcpy(bytes.data(), codes.data(), codes.size());
    } else {
        const std::span pairs = std::as_bytes(std::span(codes));
        for (std::size_t i = 0; i < pairs.size() / 2; ++i)
            bytes[i] = (pairs[2 * i] & std::byte{0xf}) | (pairs[2 * i + 1] << 4);
    }
    std::memcpy(&bytes[quantization.codeBytes(shape)], scales.data(), quantization.scaleBytes(shape));
    return bytes;
}

} // namespace layerbench
