/// The titles, footer and tooltips of a chart, in the user's language.
#pragma once

#include "app/charts/chart_data.h"

namespace layerbench {

/// Text from a report, on one line.
QString plainText(std::string_view text);

/// "Min" on an axis of time, and "Min time" on others, where it is the highest value.
QString statisticLabel(Statistic statistic, Measure measure);

QString titleText(const ChartData& data);

/// What the title leaves out, and which way is better.
QString subtitleText(const ChartData& data);

QString axisTitle(Measure measure, bool logarithmic);
QString footerText(const Report& report);

/// Rich text in which all from the report is escaped. `sample` is the value of the sample pointed at.
QString tooltipText(const ChartData& data, const Entry& entry, std::optional<double> sample);

} // namespace layerbench
