#include "core/onnx/file/onnx_tensor.h"

#include "core/onnx/file/element_type.h"
#include "core/onnx/file/external_data.h"
#include "core/protocol/failure.h"

#include <cstring>
#include <fstream>

namespace layerbench {
namespace {

const OnnxElementType& realElementType(int code)
{
    const OnnxElementType& type = onnxElementType(code);
    if (!type.valueOf)
        throw unsupported(Message("A tensor of the type %1 holds no real numbers.").arg(type.name));
    return type;
}

/// The low bytes of each of a repeated field's numbers.
template <typename Field>
std::vector<std::byte> lowBytesOf(const Field& field, std::size_t width)
{
    width = std::min(width, sizeof(field[0]));
    std::vector<std::byte> bytes(field.size() * width);
    for (int i = 0; i < field.size(); ++i)
        std::memcpy(&bytes[i * width], &field[i], width);
    return bytes;
}

std::vector<std::byte> storedBytesOf(const onnx::TensorProto& stored, const std::string& modelFolder)
{
    if (stored.data_location() == onnx::TensorProto::EXTERNAL) {
        const ExternalData data = externalDataOf(stored, modelFolder);
        std::vector<std::byte> bytes(data.length);
        std::ifstream file(data.path, std::ios::binary);
        if (!file.seekg(data.offset).read(reinterpret_cast<char*>(bytes.data()), data.length))
            throw InputError(Message("Its external data in '%1' cannot be read.").arg(data.location));
        return bytes;
    }
    if (stored.has_raw_data()) {
        const auto raw = std::as_bytes(std::span(stored.raw_data()));
        return {raw.begin(), raw.end()};
    }
    // Each type has one of these fields. Elements of less than a byte are packed into bytes there too.
    const std::size_t width = onnxElementType(stored.data_type()).bytesOf(1);
    if (stored.float_data_size() > 0)
        return lowBytesOf(stored.float_data(), width);
    if (stored.double_data_size() > 0)
        return lowBytesOf(stored.double_data(), width);
    if (stored.int64_data_size() > 0)
        return lowBytesOf(stored.int64_data(), width);
    if (stored.uint64_data_size() > 0)
        return lowBytesOf(stored.uint64_data(), width);
    return lowBytesOf(stored.int32_data(), width);
}

} // namespace

std::vector<double> OnnxTensor::numbers() const
{
    const OnnxElementType& element = realElementType(type);
    std::vector<double> values(elementCount(shape));
    if (type == onnx::TensorProto::FLOAT) { // weights are, and there are many of them
        std::copy_n(reinterpret_cast<const float*>(bytes.data()), values.size(), values.begin());
        return values;
    }
    const std::size_t width = element.bytesOf(1);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::size_t firstBit = i * element.bits;
        std::uint64_t bits = 0;
        std::memcpy(&bits, &bytes[firstBit / 8], width);
        values[i] = element.valueOf(element.bits < 8 ? (bits >> firstBit % 8) % (1U << element.bits) : bits);
    }
    return values;
}

OnnxTensor onnxTensorOf(onnx::TensorProto::DataType type, Shape shape, std::span<const double> numbers)
{
    const OnnxElementType& element = realElementType(type);
    OnnxTensor tensor{type, std::move(shape), std::vector<std::byte>(element.bytesOf(std::ssize(numbers)))};
    if (type == onnx::TensorProto::FLOAT) {
        std::ranges::copy(numbers, reinterpret_cast<float*>(tensor.bytes.data()));
        return tensor;
    }
    const std::size_t width = element.bytesOf(1);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const std::size_t firstBit = i * element.bits;
        const std::uint64_t bits = element.bitsOf(numbers[i]);
        if (element.bits < 8)
            tensor.bytes[firstBit / 8] |= static_cast<std::byte>(bits % (1U << element.bits) << firstBit % 8);
        else
            std::memcpy(&tensor.bytes[firstBit / 8], &bits, width);
    }
    return tensor;
}

OnnxTensor onnxTensorOf(const onnx::TensorProto& stored, const std::string& modelFolder)
{
    const OnnxElementType& element = onnxElementType(stored.data_type());
    OnnxTensor tensor{element.code, {stored.dims().begin(), stored.dims().end()}};
    const Index count = checkedElementCount(tensor.shape, stored.name());
    const bool isText = element.kind == OnnxElementType::Kind::Text;
    if (isText)
        tensor.strings.assign(stored.string_data().begin(), stored.string_data().end());
    else
        tensor.bytes = storedBytesOf(stored, modelFolder);
    if (isText ? std::ssize(tensor.strings) != count : tensor.bytes.size() != element.bytesOf(count)) {
        throw InputError(Message("The data of the tensor '%1' does not fit its shape %2.")
                             .arg(stored.name(), shapeText(tensor.shape)));
    }
    return tensor;
}

Index checkedElementCount(std::span<const Index> shape, const std::string& name)
{
    constexpr Index most = Index{1} << 40;
    Index product = 1;
    for (const Index size : shape) {
        if (size < 0 || size > most / product)
            throw InputError(Message("The tensor '%1' cannot have the shape %2.").arg(name, shapeText(shape)));
        product *= std::max<Index>(size, 1);
    }
    return elementCount(shape);
}

} // namespace layerbench
