/// A file of `run`'s flags, one on each line, that says what to measure and never what program to run.
#pragma once

#include "core/report/data/report.h"

#include <QStringList>

namespace layerbench {

/// Repeats one result. A model from a file is expected as model.json in the folder above.
std::string flagfileText(const Report& report, const Result& result);

/// As words of a command line, with the paths that it names relative to its own folder. Throws InputError.
QStringList readFlagfile(const QString& path);

} // namespace layerbench
