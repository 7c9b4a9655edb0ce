#include "backends/runtime/engine/transfer.h"

namespace layerbench {

void uploadNumbers(Engine& engine, Tensor& tensor, std::span<const float> numbers)
{
    const DataType type = tensor.dataType();
    if (type == DataType::F32) {
        engine.upload(tensor, std::as_bytes(numbers));
        return;
    }
    std::vector<std::uint16_t> halves(numbers.size());
    std::ranges::transform(numbers, halves.begin(), [type](float number) { return halfBitsOf(type, number); });
    engine.upload(tensor, std::as_bytes(std::span(halves)));
}

std::vector<float> downloadNumbers(Engine& engine, const Tensor& tensor)
{
    const DataType type = tensor.dataType();
    std::vector<float> numbers(tensor.size());
    if (type == DataType::F32) {
        engine.download(tensor, std::as_writable_bytes(std::span(numbers)));
        return numbers;
    }
    std::vector<std::uint16_t> halves(numbers.size());
    engine.download(tensor, std::as_writable_bytes(std::span(halves)));
    std::ranges::transform(halves, numbers.begin(), [type](std::uint16_t bits) { return valueOfHalf(type, bits); });
    return numbers;
}

} // namespace layerbench
