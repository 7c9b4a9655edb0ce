/// Asks for the open sizes of an ONNX file, and for the files of real inputs.
#pragma once

#include "core/workers/user_file.h"

class QWidget;

namespace layerbench {

/// Nothing when the user cancels, or after an error that the user has been told of.
std::optional<FileSweep> askForOnnxInputs(const QString& title, const FileSweep& start, QWidget* parent);

} // namespace layerbench
