/// The frame of a .npy file, whatever its elements are.
#pragma once

#include "core/graph/shape.h"
#include "core/text/message.h"

#include <fstream>

namespace layerbench {

struct NpyHeader
{
    std::string type; ///< such as "<f4"
    bool isFortranOrder = false;
    Shape shape;
};

/// Its methods throw InputError, which names the file and the cause.
class NpyFile
{
public:
    explicit NpyFile(std::string path);

    const NpyHeader& header() const { return m_header; }
    /// Call this before making room for the data, since a header can claim any shape.
    void requireBytes(std::size_t needed) const;
    void read(std::span<std::byte> data);
    InputError failure(const std::string& cause) const;

private:
    std::string m_path;
    std::ifstream m_file;
    NpyHeader m_header;
    std::uintmax_t m_storedBytes = 0;
};

/// In C order. It makes the file's folder.
void writeNpyFile(const std::string& path, std::string_view type, const Shape& shape, std::span<const std::byte> data);

/// As Python prints it: (3,) or (2, 3).
std::string pythonTuple(const Shape& shape);

} // namespace layerbench
