/// Takes a model from a file, asking the user what it leaves open.
#pragma once

#include "core/catalog/sweep.h"
#include "core/workers/user_file.h"

#include <QString>

class QWidget;

namespace layerbench {

/// The model as one case; or, where it has unknown layers and the user agrees, the known ones as a case each.
/// Nothing after an error, which the user has been told of.
std::vector<Sweep> askAboutModel(const QString& path, QWidget* parent);

/// An ONNX file or a module. It always asks about a file that can hold code. Nothing after an error, or if the user
/// cancels.
std::optional<FileSweep> askAboutUsersModel(const QString& path, WorkloadKind kind, QWidget* parent);
std::optional<FileSweep> askToEditModel(const FileSweep& start, QWidget* parent);

} // namespace layerbench
