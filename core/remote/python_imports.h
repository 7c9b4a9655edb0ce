/// Finds the user's own modules that a Python file needs, without running any.
#pragma once

#include <QStringList>

namespace layerbench {

/// The .py files in and below its folder that its import statements name, and those that they import in turn.
QStringList importedNeighboursOf(const QString& path);

} // namespace layerbench
