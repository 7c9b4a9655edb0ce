/// The texts of a report that a user, a worker or another tool is free to choose, and that so may hold any name.
#pragma once

#include "core/report/data/report.h"

#include <functional>

namespace layerbench {

enum class TextKind {
    Prose,
    Source,  ///< the name of a source
    Program, ///< the path of a program
    Command, ///< another tool's name for a case, in which a path leads to a program
    Shell,   ///< likewise, but known to be a command line
};

using TextVisitor = std::function<void(std::string& text, TextKind kind)>;

/// The visitor may change them. Of a backend that LayerBench knows, it gets only the environment, such as "@nightly".
void visitFreeTexts(Report& report, const TextVisitor& visitor);

} // namespace layerbench
