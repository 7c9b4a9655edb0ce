#include "app/export/export.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/drawing.h"
#include "app/export/html_report.h"
#include "core/compare/comparison_text.h"
#include "core/history/history_text.h"
#include "core/history/machine_register.h"
#include "core/host/files.h"
#include "core/report/data/anonymity.h"
#include "core/report/data/sources.h"

#include <QFileInfo>

namespace layerbench {
namespace {

/// Hidden series are known by their labels, which differ by language.
ExportSubject withEnglishLabels(ExportSubject subject)
{
    const FigureStyle style = std::exchange(subject.options.style, {});
    const auto labelsByResult = [&] {
        std::map<std::size_t, std::array<QString, 2>> labels;
        const ChartData data = subject.chartData();
        for (const Entry& entry : data.series.empty() ? std::span<const Entry>() : data.entries)
            labels[entry.result] = {data.series[entry.series].label, passLabel(entry.pass)};
        return labels;
    };
    auto english = inEnglish(labelsByResult);
    for (const auto& [result, labels] : labelsByResult()) {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (subject.hiddenSeries.contains(labels.at(i)))
                subject.hiddenSeries.insert(english[result].at(i));
        }
    }
    subject.options.style = style;
    return subject;
}

auto madeInEnglish(const ExportSubject& subject, const auto& make)
{
    std::optional<ExportSubject> relabelled;
    if (!subject.hiddenSeries.empty() && EnglishScope::isNeeded())
        relabelled = withEnglishLabels(subject);
    return inEnglish([&] { return make(relabelled ? *relabelled : subject); });
}

QByteArray bytesOf(const ExportSubject& subject, ExportFormat format, const ExportSize& size)
{
    if (isImage(format))
        return chartBytes(subject.chartData(), static_cast<ImageFormat>(format), size);
    if (format == ExportFormat::Html)
        return QByteArray::fromStdString(htmlReport(subject));
    static const std::map<ExportFormat, OutputFormat> texts{{ExportFormat::Csv, OutputFormat::Csv},
                                                            {ExportFormat::Markdown, OutputFormat::Markdown},
                                                            {ExportFormat::Latex, OutputFormat::Latex},
                                                            {ExportFormat::JsonReport, OutputFormat::Json}};
    const Report& report = subject.report;
    if (format != ExportFormat::JsonReport && subject.isHistory()) {
        return QByteArray::fromStdString(
            printed(report, historyOf(report, subject.shown, subject.options.against), texts.at(format)));
    }
    if (format == ExportFormat::JsonReport || !subject.isComparison())
        return QByteArray::fromStdString(printed(narrowed(report, subject.shown), texts.at(format)));
    const ChartOptions& options = subject.options;
    return QByteArray::fromStdString(printed(
        report, compareSources(report, subject.shown, options.baselineSource, options.matching), texts.at(format)));
}

} // namespace

ExportFormat exportFormatOf(const QString& path)
{
    const auto& names = exportFormatNames.names;
    const auto* name = std::ranges::find(names, QFileInfo(path).suffix().toLower().toStdString());
    if (name == names.end())
        failToWrite(
            path,
            translate("Export", "The name must end in .png, .svg, .pdf, .html, .csv, .md, .tex or .json.").text());
    return static_cast<ExportFormat>(name - names.begin());
}

bool ExportSubject::isComparison() const
{
    return chartKindNamed(options.kind).compares && report.sources.size() > 1;
}

bool ExportSubject::isHistory() const
{
    return options.kind == historyChart.name;
}

ChartData ExportSubject::chartData() const
{
    ChartData data = makeChartData(ResultRows(report), shown, options);
    for (const QString& label : hiddenSeries)
        data.hidden.insert(renamed(label, options.style.renames));
    return data;
}

ExportSubject ExportSubject::withoutNames() const
{
    ExportSubject cleaned{isHistory() ? withNumberedHosts(report) : layerbench::withoutNames(report), shown, options,
                          hiddenSeries};
    // A source may have been named after its host.
    for (std::size_t index = 0; index < report.sources.size(); ++index) {
        const std::string& name = report.sources[index].name;
        if (options.baselineSource == name)
            cleaned.options.baselineSource = cleaned.report.sources[index].name;
    }
    for (const std::size_t index : report.allIndices()) {
        if (options.baseline == report.results[index].contender)
            cleaned.options.baseline = cleaned.report.results[index].contender;
    }
    return cleaned;
}

ChartData exportedChart(const ExportSubject& subject)
{
    return madeInEnglish(subject, [](const ExportSubject& english) { return english.chartData(); });
}

Drawing exportedDrawing(const ChartData& chart, const ExportSize& size)
{
    return inEnglish([&] { return exportDrawing(chart, size); });
}

QImage exportedImage(const ExportSubject& subject, const ExportSize& size)
{
    return madeInEnglish(subject, [&](const ExportSubject& english) { return chartImage(english.chartData(), size); });
}

QByteArray exported(const ExportSubject& subject, ExportFormat format, const ExportSize& size)
{
    return madeInEnglish(subject, [&](const ExportSubject& english) { return bytesOf(english, format, size); });
}

void exportTo(const QString& path, const ExportSubject& subject, const ExportSize& size)
{
    const QByteArray bytes = exported(subject, exportFormatOf(path), size);
    writeFile(path, {bytes.constData(), static_cast<std::size_t>(bytes.size())});
}

} // namespace layerbench
