/// Sorts a chart's entries into the columns or rows of its category axis.
#pragma once

#include "app/charts/data/chart_data.h"

namespace layerbench {

struct Category
{
    QString section; ///< a heading, shared by neighbours; may be empty
    QString label;
    QString note;           ///< small print under the label
    bool alarm = false;     ///< the note tells of a failure
    bool isSummary = false; ///< sums up the categories before it
    Statistic statistic = Statistic::Median;
    std::vector<const Entry*> entries;
};

/// Which entries of one value of the axis share a category.
enum class Sharing {
    All,
    OnePerSeries,
    None,
};

/// The last thing that tells categories apart becomes their label, and the others their section. With
/// `everyStatistic`, each category comes four times.
std::vector<Category> arrange(const ChartData& data, const std::vector<const Entry*>& entries, Sharing sharing,
                              bool everyStatistic);

/// Returns the geometric mean of each series' speed-ups that count, and appends a category for them. Nothing for a
/// single category, which is its own mean.
std::map<std::size_t, double> addMeansCategory(std::vector<Category>& categories);

} // namespace layerbench
