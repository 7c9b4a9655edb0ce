#include "core/graph/npy/npy.h"

#include "core/graph/data_type.h"
#include "core/graph/npy/npy_file.h"
#include "core/text/strings.h"

#include <array>
#include <bit>
#include <charconv>
#include <cstring>
#include <filesystem>

namespace layerbench {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view npyMagic = "\x93NUMPY";

/// Empty unless the stream begins with one, of any version.
std::string readHeaderText(std::istream& file)
{
    std::array<char, 8> start{};
    std::uint32_t length = 0;
    if (!file.read(start.data(), start.size()) || std::string_view(start.data(), npyMagic.size()) != npyMagic)
        return {};
    file.read(reinterpret_cast<char*>(&length), start[npyMagic.size()] == 1 ? 2 : 4);
    std::string header(std::min<std::size_t>(length, 1 << 16), ' ');
    return file.read(header.data(), std::ssize(header)) ? header : std::string();
}

std::optional<NpyHeader> parsedHeader(std::string text)
{
    std::erase(text, ' ');
    const auto between = [&](std::string_view start, char end) -> std::optional<std::string> {
        const std::size_t first = text.find(start);
        const std::size_t last = first == std::string::npos ? first : text.find(end, first + start.size());
        if (last == std::string::npos)
            return std::nullopt;
        return text.substr(first + start.size(), last - first - start.size());
    };
    const std::optional<std::string> sizes = between("'shape':(", ')');
    const bool isFortranOrder = text.find("'fortran_order':True") != std::string::npos;
    if (!sizes || (!isFortranOrder && text.find("'fortran_order':False") == std::string::npos))
        return std::nullopt;
    // The type of a record is a list, and no text.
    NpyHeader header{between("'descr':'", '\'').value_or("record"), isFortranOrder};
    for (const char *at = sizes->data(), *end = at + sizes->size(); at != end;) {
        const auto [next, error] = std::from_chars(at, end, header.shape.emplace_back());
        if (error != std::errc() || header.shape.back() < 0 || (next != end && *next != ','))
            return std::nullopt;
        at = next == end ? end : next + 1;
    }
    return header;
}

} // namespace

std::string pythonTuple(const Shape& shape)
{
    std::vector<std::string> sizes;
    for (const Index size : shape)
        sizes.push_back(std::to_string(size));
    return '(' + joined(sizes, ", ") + (shape.size() == 1 ? ",)" : ")");
}

NpyFile::NpyFile(std::string path) : m_path(std::move(path))
{
    std::error_code error;
    const std::uintmax_t fileSize = std::filesystem::file_size(m_path, error); // which refuses a pipe too
    if (!error)
        m_file.open(m_path, std::ios::binary);
    if (!m_file.is_open())
        throw failure((error ? error.message() : std::strerror(errno)) + '.');
    std::optional<NpyHeader> header = parsedHeader(readHeaderText(m_file));
    if (!header)
        throw failure(translate("Tensors", "It is no .npy file, or is truncated within its header.").text());
    m_header = std::move(*header);
    m_storedBytes = fileSize - static_cast<std::uintmax_t>(m_file.tellg());
}

void NpyFile::requireBytes(std::size_t needed) const
{
    if (m_storedBytes != needed) {
        throw failure((m_storedBytes < needed
                           ? translate("Tensors", "It is truncated: it has %1 of %2 bytes of data.")
                           : translate("Tensors", "It has %1 bytes of data, where its shape needs %2."))
                          .arg(m_storedBytes, needed));
    }
}

void NpyFile::read(std::span<std::byte> data)
{
    if (!m_file.read(reinterpret_cast<char*>(data.data()), std::ssize(data)))
        throw failure(std::strerror(errno) + std::string("."));
}

InputError NpyFile::failure(const std::string& cause) const
{
    return InputError{translate("Tensors", "Cannot read the tensor '%1': %2").arg(m_path, cause)};
}

void writeNpyFile(const std::string& path, std::string_view type, const Shape& shape, std::span<const std::byte> data)
{
    constexpr std::size_t alignment = 64;
    constexpr std::size_t preamble = 10;
    std::string header =
        Message("{'descr': '%1', 'fortran_order': False, 'shape': %2, }").arg(type, pythonTuple(shape));
    header.resize((preamble + header.size()) / alignment * alignment + alignment - preamble - 1, ' ');
    header += '\n';

    std::error_code ignored; // opening the file tells of it
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    file << npyMagic << '\1' << '\0' << static_cast<char>(header.size() % 256) << static_cast<char>(header.size() / 256)
         << header;
    file.write(reinterpret_cast<const char*>(data.data()), std::ssize(data));
    if (!file.flush())
        throw InputError(translate("Tensors", "Cannot write '%1': %2.").arg(path, std::strerror(errno)));
}

template <typename Element>
void writeNpy(const std::string& path, const Shape& shape, std::span<const Element> elements)
{
    writeNpyFile(path, traitsOf(dataTypeOf<Element>).npyCode, shape, std::as_bytes(elements));
}

template <typename Element>
std::vector<Element> readNpy(const std::string& path, const Shape& shape)
{
    const DataTypeTraits& traits = traitsOf(dataTypeOf<Element>);
    NpyFile file(path);
    if (file.header().type != traits.npyCode || file.header().isFortranOrder || file.header().shape != shape) {
        throw file.failure(
            translate("Tensors", "It must be %1 of the shape %2, in C order.").arg(traits.npyName, pythonTuple(shape)));
    }
    file.requireBytes(bytesOf(dataTypeOf<Element>, elementCount(shape)));
    std::vector<Element> elements(elementCount(shape));
    file.read(std::as_writable_bytes(std::span(elements)));
    return elements;
}

template void writeNpy(const std::string&, const Shape&, std::span<const float>);
template void writeNpy(const std::string&, const Shape&, std::span<const std::int32_t>);
template std::vector<float> readNpy(const std::string&, const Shape&);
template std::vector<std::int32_t> readNpy(const std::string&, const Shape&);

} // namespace layerbench
