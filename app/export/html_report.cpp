#include "app/export/html_report.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/export/method_text.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/report/analysis/columns.h"
#include "core/report/analysis/curves.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/analysis/warnings.h"
#include "core/report/data/origins.h"
#include "core/report/data/sources.h"

namespace layerbench {
namespace {

constexpr auto pageStart = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>%1</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2733; background: #fff }
body { max-width: 90em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em; border-bottom: 1px solid #d8dde3 }
p { max-width: 56em }
figure { margin: 1.5em 0 }
svg { max-width: 100%; height: auto }
.verdict { font-size: 1.15em }
.warning { border-left: 3px solid #e69f00; padding-left: .7em }
.table { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px }
th, td { text-align: left; padding: .25em .6em; border-bottom: 1px solid #e6e9ed; vertical-align: top }
.table td:not(:first-child):not(:last-child) { white-space: nowrap }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
code { word-break: break-all }
</style></head><body>
<h1>%1</h1>
)";

class Page
{
public:
    explicit Page(const ExportSubject& subject)
        : m_subject(subject),
          m_report(subject.report),
          m_comparison(
              compareSources(m_report, subject.shown, subject.options.baselineSource, subject.options.matching))
    {
    }

    std::string html() &&
    {
        const QString& title = m_subject.options.title;
        m_html = Message(pageStart).arg(
            htmlEscaped(title.isEmpty() ? translate("Html", "LayerBench report").text() : title.toStdString()));
        addVerdicts();
        addCharts();
        if (!m_comparison.others.empty()) {
            addSheet(translate("Html", "Comparison"), matchesSheet(m_report, m_comparison));
            addSheet(translate("Html", "Not compared"), leftoversSheet(m_report, m_comparison));
        }
        addSheet(translate("Html", "Results"), resultsSheet(ResultRows(m_report), m_subject.shown));
        if (std::ranges::any_of(m_subject.shown,
                                [&](std::size_t each) { return timesOwnCode(m_report.results[each]); }))
            addParagraph(ownMarkNote());
        addFailures();
        addSheet(translate("Html", "Machines and settings"), conditionsSheet(m_report, Conditions::All));
        addMethod();
        return m_html + "</body></html>\n";
    }

private:
    void addParagraph(const std::string& text, const char* kind = "note")
    {
        if (!text.empty())
            m_html += Message("<p class=\"%1\">%2</p>\n").arg(kind, htmlEscaped(text));
    }

    void addHeading(const Message& title) { m_html += Message("<h2>%1</h2>\n").arg(htmlEscaped(title.text())); }

    void addSheet(const Message& title, const Sheet& sheet)
    {
        if (sheet.rows.empty())
            return;
        Table table = sheet.table(TimeUnits::One);
        table.dropEmptyColumns();
        addHeading(title);
        m_html += Message("<div class=\"table\">%1</div>\n").arg(htmlText(table));
    }

    void addVerdicts()
    {
        for (const SourceComparison& other : m_comparison.others)
            addParagraph(comparisonSentence(m_comparison, other), "verdict");
        addParagraph(summarySentence(m_report.results, m_subject.shown), "verdict");
        for (const std::string& warning : comparisonWarnings(m_report))
            addParagraph(warning, "warning");
        for (const Reason& warning : warningsOf(m_report))
            addParagraph(reasonText(warning), "warning");
    }

    void addChart(const ChartData& data)
    {
        if (data.entries.empty())
            return;
        const QByteArray svg = chartBytes(data, ImageFormat::Svg, sizeOf(ExportPreset::Page));
        m_html += Message("<figure>%1</figure>\n").arg(svg.toStdString());
    }

    void addCharts()
    {
        addChart(m_subject.chartData());
        std::vector<ChartOptions> more{{.kind = swarmChart.name}, {.kind = barChart.name, .axis = fields::caseTitle}};
        if (std::ranges::any_of(m_comparison.others, [](const auto& other) { return !other.matches.empty(); }))
            more.insert(more.begin(), {{.kind = speedUpChart.name}, {.kind = heatMapChart.name}});
        if (const auto sources = sourcesOf(m_report, m_subject.shown);
            sources.size() == 1 && !sources[0]->roofs.empty())
            more.push_back({.kind = rooflineChart.name});
        if (!curveAxes(m_report, Fields(m_report), m_subject.shown).empty())
            more.insert(more.begin(), ChartOptions{.kind = lineChart.name});
        for (ChartOptions& options : more) {
            options.baselineSource = m_subject.options.baselineSource;
            options.matching = m_subject.options.matching;
            if (options.kind != m_subject.options.kind)
                addChart(makeChartData(m_report, m_subject.shown, options));
        }
    }

    void addFailures()
    {
        const ContenderLabels labels(m_report.results);
        Sheet sheet{{{translate("Html", "Case").text()},
                     {translate("Html", "Pass").text()},
                     {translate("Html", "Backend").text()},
                     {translate("Html", "Why").text()}}};
        for (const std::size_t index : m_subject.shown) {
            if (const Result& result = m_report.results[index]; result.status != Status::Ok)
                sheet.rows.push_back({{result.caseTitle()},
                                      {passTitle(result.pass)},
                                      {labels.of(result.contender)},
                                      {reasonText(result.reason)}});
        }
        addSheet(translate("Html", "Results without a time"), sheet);
    }

    void addMethod()
    {
        addHeading(translate("Html", "Method"));
        std::set<std::string> tools;
        bool hasUnsettled = false;
        for (const std::size_t index : m_subject.shown) {
            const Result& result = m_report.results[index];
            tools.insert(result.importedFrom);
            hasUnsettled |= !result.isImported() && result.isTimed() && !result.settlingCalls;
        }
        for (const std::string& tool : tools) {
            if (tool.empty())
                m_html += measuringMethodHtml().toStdString() + '\n';
            else
                addParagraph(
                    translate("Html",
                              "The results from %1 are as that tool measured them. LayerBench has not checked them.")
                        .arg(tool));
        }
        if (hasUnsettled)
            addParagraph(translate("Html",
                                   "Some of these times come from an earlier version of LayerBench, which neither "
                                   "settled its turns nor noticed other programs. They may read too high.")
                             .text(),
                         "warning");
        if (!m_comparison.others.empty())
            m_html += comparingMethodHtml().toStdString() + '\n';
        for (const Report* source : sourcesOf(m_report, m_subject.shown)) {
            if (!source->command.empty())
                m_html += Message("<p><code>%1</code></p>\n").arg(htmlEscaped(source->command));
        }
    }

    const ExportSubject& m_subject;
    const Report& m_report;
    ReportComparison m_comparison;
    std::string m_html;
};

} // namespace

std::string htmlReport(const ExportSubject& subject)
{
    return Page(subject).html();
}

} // namespace layerbench
