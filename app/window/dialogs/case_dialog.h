/// Asks for a case or a sweep, and says while the user types what it makes of the text.
#pragma once

#include "core/catalog/sweep.h"

#include <QString>

class QWidget;

namespace layerbench {

/// Nothing when the user cancels.
std::optional<Sweep> askForCase(const QString& title, const QString& text, QWidget* parent, const Models& known = {});

} // namespace layerbench
