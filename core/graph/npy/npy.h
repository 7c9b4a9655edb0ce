/// NumPy's .npy files, as far as our tensors need them: dense, row-major, and of the types that have a code.
#pragma once

#include "core/graph/shape.h"

namespace layerbench {

/// These throw InputError, which names the file and the cause. Writing makes the file's folder.
template <typename Element>
void writeNpy(const std::string& path, const Shape& shape, std::span<const Element> elements);
/// The file must have just this shape and type.
template <typename Element>
std::vector<Element> readNpy(const std::string& path, const Shape& shape);

} // namespace layerbench
