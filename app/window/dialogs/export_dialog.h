/// Shows what an export will look like while the user chooses its format, size and title.
#pragma once

#include "app/export/export.h"

class QWidget;

namespace layerbench {

/// `stem` begins the file name that it proposes. It refuses to overwrite the `inputs`.
/// Says what was done, or nothing when the user cancels.
QString askToExport(ExportSubject subject, const QString& stem, QStringList inputs, QWidget* parent);

} // namespace layerbench
