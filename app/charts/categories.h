/// Sorts a chart's entries into the columns or rows of its category axis.
#pragma once

#include "app/charts/chart_data.h"

namespace layerbench {

struct Category
{
    QString section; ///< a heading, shared by neighbours; may be empty
    QString label;
    QString note;       ///< small print under the label
    bool alarm = false; ///< the note tells of a failure
    Statistic statistic = Statistic::Median;
    std::vector<const Entry*> entries;
};

struct Arrangement
{
    Grouping grouping = Grouping::Backend;
    bool split = false;          ///< each entry of a group gets a category of its own
    bool everyStatistic = false; ///< each category comes four times
};

/// The last thing that tells categories apart becomes their label, and the others their section.
std::vector<Category> arrange(const ChartData& data, const std::vector<const Entry*>& entries, Arrangement arrangement);

} // namespace layerbench
