/// Turns what the user is looking at into a file for others: a chart, a table, a page or a report.
#pragma once

#include "app/charts/data/chart_data.h"
#include "app/charts/view/chart_export.h"

namespace layerbench {

enum class ExportFormat { Png, Svg, Pdf, Html, Csv, Markdown, Latex, JsonReport };
/// Each is also the suffix of its files.
inline constexpr auto exportFormatNames =
    enumNames<ExportFormat>("png", "svg", "pdf", "html", "csv", "md", "tex", "json");

constexpr bool isImage(ExportFormat format)
{
    return format <= ExportFormat::Pdf;
}

/// Throws InputError.
ExportFormat exportFormatOf(const QString& path);

struct ExportSubject
{
    Report report;
    std::vector<std::size_t> shown;
    ChartOptions options;
    std::set<QString> hiddenSeries; ///< by their labels in the user's language

    /// Whether it is of sources against a baseline. Its tables are then those of the comparison.
    bool isComparison() const;
    /// Whether it is of reports in their order. Its tables are then those of the steps.
    bool isHistory() const;
    ChartData chartData() const;
    ExportSubject withoutNames() const;
};

/// These are in English whatever the user's language. They throw InputError, and may run in any thread.
ChartData exportedChart(const ExportSubject& subject);
Drawing exportedDrawing(const ChartData& chart, const ExportSize& size);
QImage exportedImage(const ExportSubject& subject, const ExportSize& size);
QByteArray exported(const ExportSubject& subject, ExportFormat format, const ExportSize& size);
/// In the format of the path's suffix. A file that was there stays as it was on failure.
void exportTo(const QString& path, const ExportSubject& subject, const ExportSize& size);

} // namespace layerbench
