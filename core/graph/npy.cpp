#include "core/graph/npy.h"

#include "core/graph/data_type.h"
#include "core/text/message.h"
#include "core/text/strings.h"

#include <array>
#include <bit>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace layerbench {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view npyMagic = "\x93NUMPY";

std::string pythonTuple(const Shape& shape)
{
    std::vector<std::string> sizes;
    for (const Index size : shape)
        sizes.push_back(std::to_string(size));
    return '(' + joined(sizes, ", ") + (shape.size() == 1 ? ",)" : ")");
}

std::string withoutSpaces(std::string text)
{
    std::erase(text, ' ');
    return text;
}

/// Empty unless the stream begins with one, of any version.
std::string readHeader(std::istream& file)
{
    std::array<char, 8> start{};
    std::uint32_t length = 0;
    if (!file.read(start.data(), start.size()) || std::string_view(start.data(), npyMagic.size()) != npyMagic)
        return {};
    file.read(reinterpret_cast<char*>(&length), start[npyMagic.size()] == 1 ? 2 : 4);
    std::string header(std::min<std::size_t>(length, 1 << 16), ' ');
    return file.read(header.data(), std::ssize(header)) ? header : std::string();
}

} // namespace

template <typename Element>
void writeNpy(const std::string& path, const Shape& shape, std::span<const Element> elements)
{
    constexpr std::size_t alignment = 64;
    constexpr std::size_t preamble = 10;
    std::string header = Message("{'descr': '%1', 'fortran_order': False, 'shape': %2, }")
                             .arg(traitsOf(dataTypeOf<Element>).npyCode, pythonTuple(shape));
    header.resize((preamble + header.size()) / alignment * alignment + alignment - preamble - 1, ' ');
    header += '\n';

    std::error_code ignored; // opening the file tells of it
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    file << npyMagic << '\1' << '\0' << static_cast<char>(header.size() % 256) << static_cast<char>(header.size() / 256)
         << header;
    file.write(reinterpret_cast<const char*>(elements.data()), static_cast<std::streamsize>(elements.size_bytes()));
    if (!file.flush())
        throw InputError(translate("Tensors", "Cannot write '%1': %2.").arg(path, std::strerror(errno)));
}

template <typename Element>
std::vector<Element> readNpy(const std::string& path, const Shape& shape)
{
    const auto failure = [&](const std::string& cause) {
        return InputError(translate("Tensors", "Cannot read the tensor '%1': %2").arg(path, cause));
    };
    std::error_code error;
    const std::uintmax_t fileSize = std::filesystem::file_size(path, error); // which refuses a pipe too
    std::ifstream file;
    if (!error)
        file.open(path, std::ios::binary);
    if (!file.is_open())
        throw failure((error ? error.message() : std::strerror(errno)) + '.');

    const std::string header = withoutSpaces(readHeader(file));
    const auto says = [&](const std::string& entry) { return header.find(withoutSpaces(entry)) != std::string::npos; };
    if (header.empty())
        throw failure(translate("Tensors", "It is no .npy file, or is truncated within its header.").text());
    if (!says(Message("'descr': '%1'").arg(traitsOf(dataTypeOf<Element>).npyCode)) || !says("'fortran_order': False") ||
        !says("'shape': " + pythonTuple(shape))) {
        throw failure(translate("Tensors", "It must be %1 of the shape %2, in C order.")
                          .arg(traitsOf(dataTypeOf<Element>).npyName, pythonTuple(shape)));
    }
    const std::uintmax_t stored = fileSize - static_cast<std::uintmax_t>(file.tellg());
    const std::uintmax_t needed = bytesOf(dataTypeOf<Element>, elementCount(shape));
    if (stored != needed) {
        throw failure((stored < needed ? translate("Tensors", "It is truncated: it has %1 of %2 bytes of data.")
                                       : translate("Tensors", "It has %1 bytes of data, where its shape needs %2."))
                          .arg(stored, needed));
    }
    std::vector<Element> elements(elementCount(shape));
    if (!file.read(reinterpret_cast<char*>(elements.data()), static_cast<std::streamsize>(needed)))
        throw failure(std::strerror(errno) + std::string("."));
    return elements;
}

template void writeNpy(const std::string&, const Shape&, std::span<const float>);
template void writeNpy(const std::string&, const Shape&, std::span<const std::int32_t>);
template std::vector<float> readNpy(const std::string&, const Shape&);
template std::vector<std::int32_t> readNpy(const std::string&, const Shape&);

} // namespace layerbench
