/// The suites that come with the program, and those in users' files.
#pragma once

#include "core/catalog/suite.h"

#include <QString>

namespace layerbench {

const std::vector<Suite>& builtInSuites();

/// By the name of a built-in one, or else by path. Throws InputError, which suggests the nearest name.
Suite loadSuite(const QString& nameOrPath);

} // namespace layerbench
