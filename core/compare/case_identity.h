/// Knows a model or a function again after an edit, which changes the hash in its case.
#pragma once

#include "core/report/data/result.h"

namespace layerbench {

/// The case of a model or a function, whatever its file holds just now.
std::string titleWithoutHash(const Result& result);

/// Without a folder. Many models are called "sequential", and only their files' names tell them apart.
inline const std::string& fileOfCase(const Result& result)
{
    return result.model ? result.model->fileName : result.usersFile;
}

} // namespace layerbench
