/// Shows what an export will look like while the user chooses its format, size, titles and names.
#pragma once
#include "app/charts/data/chart_options.h"
#include "app/models/shown_results.h"

#include <QStringList>

class QWidget;

namespace layerbench {

struct ExportedView
{
    std::shared_ptr<const Shown> shown;
    ChartOptions options;
    std::set<QString> hiddenSeries;
};

/// `stem` begins the file name that it proposes. It refuses to overwrite the `inputs`.
/// Says what was done, or nothing when the user cancels.
QString askToExport(ExportedView view, const QString& stem, QStringList inputs, QWidget* parent);

} // namespace layerbench
