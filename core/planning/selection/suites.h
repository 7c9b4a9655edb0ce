/// The suites that come with the program, and those in users' files.
#pragma once

#include "core/catalog/suite.h"
#include "core/planning/selection/selection.h"

#include <QString>

namespace layerbench {

const std::vector<Suite>& builtInSuites();

/// By the name of a built-in one, or else by path. Throws InputError, which suggests the nearest name.
Suite loadSuite(const QString& nameOrPath);

/// Saves the selection's cases in one step, under the file's name. Functions are left out, since no file may name code
/// to run. Throws InputError.
void saveSuite(const QString& path, const Selection& selection);

/// Whether the file says that it is a suite. It may still be a faulty one.
bool isSuiteFile(const QString& path);

} // namespace layerbench
