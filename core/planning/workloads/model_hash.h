/// Identifies a user's model by the content of its files, which may be gigabytes.
#pragma once

#include "core/workers/user_file.h"

#include <QCryptographicHash>

namespace layerbench {

/// Of its files one after the other, and of the names of the inputs that have one. It is worked out once, and then
/// kept on disk under their stamp. Throws InputError.
std::string contentHashOf(const UserFile& file, QCryptographicHash::Algorithm algorithm);

} // namespace layerbench
