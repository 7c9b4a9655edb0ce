/// Takes a model from a file, asking the user what it leaves open.
#pragma once

#include "core/catalog/sweep.h"

#include <QString>

class QWidget;

namespace layerbench {

/// The model as one case; or, where it has unknown layers and the user agrees, the known ones as a case each.
/// Nothing after an error, which the user has been told of.
std::vector<Sweep> askAboutModel(const QString& path, QWidget* parent);

} // namespace layerbench
