#include "core/onnx/file/npy_tensor.h"

#include "core/graph/npy/npy_file.h"
#include "core/onnx/file/element_type.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

namespace layerbench {
namespace {

void reverseEachPart(std::vector<std::byte>& bytes, std::size_t width)
{
    for (std::size_t start = 0; start < bytes.size(); start += width)
        std::ranges::reverse(std::span(bytes).subspan(start, width));
}

std::vector<std::byte> fromFortranOrder(const std::vector<std::byte>& bytes, const Shape& shape, std::size_t width)
{
    Shape strides;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        strides.push_back(elementCount(std::span(shape).first(axis)));
    std::vector<std::byte> ordered(bytes.size());
    for (Index i = 0, count = elementCount(shape); i < count; ++i)
        std::memcpy(&ordered[i * width], &bytes[stridedOffset(i, shape, strides) * width], width);
    return ordered;
}

void appendAsUtf8(std::string& text, std::uint32_t character)
{
    const int further = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    text += static_cast<char>((further > 0 ? 0xff80U >> further : 0) | character >> 6 * further);
    for (int left = further - 1; left >= 0; --left)
        text += static_cast<char>(0x80 | (character >> 6 * left & 0x3f));
}

/// NumPy pads each text with zeros, and stores a character in one byte or in four.
std::vector<std::string> paddedTextsOf(const std::vector<std::byte>& bytes, std::size_t width, std::size_t unit)
{
    std::vector<std::string> texts(bytes.size() / width);
    for (std::size_t at = 0; at < bytes.size(); at += unit) {
        std::uint32_t character = 0;
        std::memcpy(&character, &bytes[at], unit);
        if (unit == 1)
            texts[at / width] += static_cast<char>(character);
        else
            appendAsUtf8(texts[at / width], character);
    }
    for (std::string& text : texts)
        text.erase(text.find_last_not_of('\0') + 1);
    return texts;
}

} // namespace

OnnxTensor readNpyTensor(const std::string& path)
{
    NpyFile file(path);
    const NpyHeader& header = file.header();
    const std::string code = header.type.substr(std::min<std::size_t>(header.type.size(), 1));
    if (code.starts_with('O'))
        throw file.failure("It holds Python objects, which are never unpickled. Save an array of numbers or of text.");

    const auto types = onnxElementTypes();
    const auto type = std::ranges::find(types, code, &OnnxElementType::npyCode);
    std::uint16_t characters = 0;
    if (code.starts_with('U') || code.starts_with('S'))
        std::from_chars(code.data() + 1, code.data() + code.size(), characters);
    if (characters == 0 && (code.empty() || type == types.end()))
        throw file.failure(Message("ONNX has no type like its '%1'.").arg(singleLine(header.type)));

    // A complex number is two numbers, and a text is many characters.
    const std::size_t parts = characters > 0 ? characters : code.starts_with('c') ? 2 : 1;
    const std::size_t unit = characters == 0 ? type->bytesOf(1) / parts : code.starts_with('U') ? 4 : 1;
    const std::size_t size = checkedElementCount(header.shape, path) * parts * unit;
    file.requireBytes(size);
    std::vector<std::byte> bytes(size);
    file.read(bytes);
    if (header.type.starts_with('>'))
        reverseEachPart(bytes, unit);
    if (header.isFortranOrder)
        bytes = fromFortranOrder(bytes, header.shape, parts * unit);
    if (characters > 0)
        return {onnx::TensorProto::STRING, header.shape, {}, paddedTextsOf(bytes, parts * unit, unit)};
    return {type->code, header.shape, std::move(bytes)};
}

void writeNpyTensor(const std::string& path, const OnnxTensor& tensor)
{
    const OnnxElementType& type = onnxElementType(tensor.type);
    if (type.kind == OnnxElementType::Kind::Text) {
        std::size_t width = 1;
        for (const std::string& text : tensor.strings)
            width = std::max(width, text.size());
        std::string padded;
        for (const std::string& text : tensor.strings)
            padded.append(text).append(width - text.size(), '\0');
        writeNpyFile(path, Message("|S%1").arg(width), tensor.shape, std::as_bytes(std::span(padded)));
    } else if (type.npyCode.empty()) {
        writeNpyTensor(path, onnxTensorOf(onnx::TensorProto::FLOAT, tensor.shape, tensor.numbers()));
    } else {
        writeNpyFile(path, (type.bits == 8 ? '|' : '<') + std::string(type.npyCode), tensor.shape, tensor.bytes);
    }
}

std::optional<OnnxTensor> losslessCast(OnnxTensor tensor, int type)
{
    if (tensor.type == type)
        return tensor;
    const OnnxElementType& from = onnxElementType(tensor.type);
    const OnnxElementType* to = findOnnxElementType(type);
    if (!to || !from.valueOf || !to->valueOf)
        return std::nullopt;
    const std::vector<double> numbers = tensor.numbers();
    OnnxTensor cast = onnxTensorOf(to->code, tensor.shape, numbers);
    const bool mayRound = from.code == onnx::TensorProto::DOUBLE && type == onnx::TensorProto::FLOAT;
    const auto isKept = [&](double before, double after) {
        if (from.isInteger() && std::abs(before) >= 0x1p53) // it may have changed on its way into a double
            return false;
        return before == after || (std::isnan(before) && std::isnan(after)) || (mayRound && std::isfinite(after));
    };
    return std::ranges::equal(numbers, cast.numbers(), isKept) ? std::optional(std::move(cast)) : std::nullopt;
}

} // namespace layerbench
