/// Asks for a Python function or a PyTorch module and the values of its parameters, and says how many cases they make.
#pragma once

#include "core/workers/user_file.h"

class QWidget;

namespace layerbench {

/// Of the kind that `start` has. Nothing when the user cancels.
std::optional<FileSweep> askForFunction(const QString& title, const FileSweep& start, QWidget* parent);

} // namespace layerbench
