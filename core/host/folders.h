/// Where the program finds its workers and keeps its own files.
#pragma once

#include <QString>

namespace layerbench {

/// The folder of the running program, which holds the workers too.
QString programFolder();
QString workerProgram(const QString& folder, std::string_view name);

/// These create the folder, and give an empty path where there is no home folder to write to.
QString cacheFolder(const QString& name);
QString journalFolder();

} // namespace layerbench
