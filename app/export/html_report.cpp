#include "app/export/html_report.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "app/export/method_text.h"
#include "core/compare/comparison_text.h"
#include "core/compare/differences.h"
#include "core/history/history_text.h"
#include "core/report/analysis/breakdown.h"
#include "core/report/analysis/columns.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/analysis/warnings.h"
#include "core/report/answers/case_table.h"
#include "core/report/answers/headline.h"
#include "core/report/data/origins.h"
#include "core/report/data/sources.h"
#include "core/report/explanations/advice.h"
#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/profile_text.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

constexpr auto pageStart = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>%1</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2733; background: #fff }
body { max-width: 66em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em; border-bottom: 1px solid #d8dde3 }
p { max-width: 56em }
figure { margin: 1.5em 0 }
svg { max-width: 100%; height: auto }
h1 { font-size: 1.1em; font-weight: normal; color: #56616e; margin-bottom: 0 }
.answer { font-size: 1.6em; font-weight: bold; line-height: 1.25; margin: .3em 0 }
.verdict { font-size: 1.1em; margin: .3em 0 }
.note, small { color: #56616e }
summary { cursor: pointer; margin: .8em 0; font-weight: bold }
.cases { width: 100%; font-size: 14px }
.cases td { background-repeat: no-repeat; background-position: 0 90%; padding-bottom: .6em }
.cases td small { display: block }
.won, .fault { font-weight: bold }
.fault { color: #b3261e }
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

bool hasMatches(const ReportComparison& comparison)
{
    return std::ranges::any_of(comparison.others, [](const SourceComparison& other) { return !other.matches.empty(); });
}

class Page
{
public:
    explicit Page(const ExportSubject& subject)
        : m_subject(subject),
          m_report(subject.report),
          m_comparison(subject.isHistory() ? ReportComparison()
                                           : compareSources(m_report, subject.shown, subject.options.baselineSource,
                                                            subject.options.matching))
    {
    }

    std::string html() &&
    {
        const QString& title = m_subject.options.title;
        m_html = Message(pageStart).arg(
            htmlEscaped(title.isEmpty() ? translate("Html", "LayerBench report").text() : title.toStdString()));
        m_subject.isHistory() ? addHistory() : addReport();
        return m_html + "</body></html>\n";
    }

private:
    void addReport()
    {
        addAnswer();
        addChart(mainChart());
        if (hasMatches(m_comparison))
            addSheet(translate("Html", "Comparison"), withOwnNames(rankedMatchesOf(m_report, m_comparison).sheet));
        else
            addCaseTable();
        if (std::ranges::any_of(m_subject.shown,
                                [&](std::size_t each) { return timesOwnCode(m_report.results[each]); }))
            addParagraph(ownMarkNote());
        addSheet(translate("Contrasts", "Contrasts"),
                 contrastsSheet(m_report, contrastsOf(m_report.results, m_subject.shown)));
        addBreakdowns();
        addProfiles();

        addHeading(translate("Html", "Particulars"));
        addWarnings();
        addFolded(translate("Html", "Not compared"), leftoversSheet(m_report, m_comparison));
        addFailures();
        addFolded(translate("Html", "Results"), resultsSheet(m_rows, m_subject.shown));
        addFolded(translate("Html", "Machines and settings"), conditionsSheet(m_report, Conditions::All));
        addMethod();
    }

    void addHistory()
    {
        const History history = historyOf(m_report, m_subject.shown, m_subject.options.against);
        const Headline headline = headlineOf(m_report, history);
        addParagraph(headline.answer, "answer");
        for (const std::string& sentence : headline.sentences)
            addParagraph(sentence, "verdict");
        for (const std::string& name : history.leftOut)
            addParagraph(leftOutSentence(history.against, name), "warning");
        addChart(mainChart());
        addSheet(translate("History", "Steps"), withOwnNames(stepsSheet(history)));
        addFolded(translate("History", "Lines"), withOwnNames(linesSheet(m_report, history)));
        if (m_html.find(ownMark) != std::string::npos)
            addParagraph(ownMarkNote());
        addHeading(translate("Html", "Method"));
        addParagraph(translate("History",
                               "Each report gives a line one time. A step is a change of level of at least 3% that "
                               "lasts for two reports or more, and that the line's own noise between reports cannot "
                               "explain. Its interval is one of 95%. What else changed there need not be its cause.")
                         .text());
    }

    void addParagraph(const std::string& text, const char* kind = "note")
    {
        if (!text.empty())
            m_html += Message("<p class=\"%1\">%2</p>\n").arg(kind, htmlEscaped(text));
    }

    void addHeading(const Message& title) { m_html += Message("<h2>%1</h2>\n").arg(htmlEscaped(title.text())); }

    static std::string tableOf(const Sheet& sheet)
    {
        Table table = sheet.table(TimeUnits::PerCell);
        table.dropEmptyColumns();
        return Message("<div class=\"table\">%1</div>\n").arg(htmlText(table));
    }

    void addSheet(const Message& title, const Sheet& sheet)
    {
        if (sheet.rows.empty())
            return;
        addHeading(title);
        m_html += tableOf(sheet);
    }

    void addFolded(const Message& title, const Sheet& sheet)
    {
        if (!sheet.rows.empty())
            m_html +=
                Message("<details><summary>%1</summary>%2</details>\n").arg(htmlEscaped(title.text()), tableOf(sheet));
    }

    void addAnswer()
    {
        const char* kind = "answer";
        for (const Headline& headline : {headlineOf(m_report, m_comparison), headlineOf(m_rows, m_subject.shown)}) {
            if (!headline.answer.empty())
                addParagraph(headline.answer, std::exchange(kind, "verdict"));
            for (const std::string& sentence : headline.sentences)
                addParagraph(sentence, "verdict");
        }
        // Sentences and particulars keep the names that were measured.
        for (const auto& [old, own] : m_subject.options.style.renames)
            addParagraph(
                translate("Html", "The charts and tables call %1 “%2”.").arg(old.toStdString(), own.toStdString()));
        for (const std::string& warning : comparisonWarnings(m_report))
            addParagraph(warning, "warning");
        if (const std::size_t count = warningsOf(m_report).size(); count > 0)
            addParagraph(translate("Html", "Warnings under Particulars: %1.").arg(count));
    }

    void addWarnings()
    {
        for (const Reason& warning : warningsOf(m_report))
            addParagraph(reasonText(warning), "warning");
    }

    /// A model's layers are in its breakdown, and a chart of that kind stands there too.
    ChartData mainChart() const
    {
        ChartOptions options = m_subject.options;
        options.title.clear();
        if (options.kind == breakdownChart.name)
            options.kind = kindForPage(m_subject);
        ChartData data = makeChartData(m_rows, m_subject.isHistory() ? m_subject.shown : m_main, options);
        for (const QString& label : m_subject.hiddenSeries)
            data.hidden.insert(renamed(label, options.style.renames));
        return data;
    }

    std::string shownAs(const std::string& name) const
    {
        return renamed(plainText(name), m_subject.options.style.renames).toStdString();
    }

    Sheet withOwnNames(Sheet sheet) const
    {
        for (Sheet::Heading& heading : sheet.headings)
            heading.title = shownAs(heading.title);
        for (std::vector<Cell>& row : sheet.rows) {
            for (Cell& cell : row)
                cell.text = cell.number ? cell.text : shownAs(cell.text);
        }
        return sheet;
    }

    static std::string cellHtml(const CaseCell& cell, const QColor& color)
    {
        const std::string bar = Message("background-image: linear-gradient(%1, %1); background-size: %2% 4px")
                                    .arg(color.name().toStdString(), std::lround(100 * cell.share));
        return Message(R"(<td class="%1" style="%2">%3<small>%4</small></td>)")
            .arg(cell.isWinner  ? "won"
                 : cell.isFault ? "fault"
                                : "",
                 bar, htmlEscaped(cell.isWinner ? std::string(winnerMark) + ' ' + cell.figure : cell.figure),
                 htmlEscaped(cell.note));
    }

    void addCaseTable()
    {
        const CaseTable table = caseTableOf(m_report, m_main);
        const std::map<Contender, Look> looks = contenderLooks(m_report.results);
        addHeading(translate("Html", "Time per call"));
        addParagraph(
            translate("Html",
                      "Each row is one piece of work, and each column one way to run it. Less is better. "
                      "%1 marks a winner whose lead is beyond chance, among those with one data type and thread count.")
                .arg(winnerMark));
        m_html += Message("<div class=\"table\"><table class=\"cases\">\n<tr><th>%1</th>")
                      .arg(htmlEscaped(translate("Html", "Case").text()));
        for (const Contender& contender : table.columns)
            m_html += Message("<th>%1</th>").arg(htmlEscaped(shownAs(m_rows.fields.labels().of(contender))));
        m_html += "</tr>\n";
        for (const CaseTable::Row& row : table.rows) {
            m_html +=
                Message("<tr><td title=\"%1\">%2</td>")
                    .arg(htmlEscaped(m_rows[row.results.begin()->second].caseTitle()), htmlEscaped(shownAs(row.label)));
            for (std::size_t column = 0; column < table.columns.size(); ++column) {
                const auto cell = row.results.find(column);
                m_html += cell == row.results.end()
                              ? "<td></td>"
                              : cellHtml(caseCellOf(m_rows, row, cell->second), looks.at(table.columns[column]).color);
            }
            m_html += "</tr>\n";
        }
        m_html += "</table></div>\n";
    }

    void addBreakdowns()
    {
        for (const std::vector<Breakdown>& group : breakdownsOf(m_report, m_subject.shown)) {
            addHeading(Message(translate("Html", "Where the time goes: %1").arg(breakdownTitle(m_report, group))));
            addParagraph(costliestLayerSentence(m_report, group), "verdict");
            std::vector<std::size_t> models(group.size());
            std::ranges::transform(group, models.begin(), &Breakdown::model);
            const FigureStyle style{.hasPatterns = m_subject.options.style.hasPatterns,
                                    .renames = m_subject.options.style.renames};
            addChart(makeChartData(m_rows, models, {.kind = breakdownChart.name, .showsShares = true, .style = style}));
            m_html += tableOf(withOwnNames(breakdownSheet(m_report, group)));
        }
    }

    void addProfiles()
    {
        constexpr std::size_t mostLines = 20;
        constexpr std::size_t mostAdvice = 12;
        const ContenderLabels& labels = m_rows.fields.labels();
        for (const ProfilePair& pair : profilePairsOf(m_report, withoutModelParts(m_report.results, m_subject.shown))) {
            const ProfileView view(m_report, labels, pair);
            addHeading(Message(translate("Printing", "Nodes of %1").arg(view.title())));
            addParagraph(view.answer(), "verdict");
            m_html += tableOf(withOwnNames(view.sheet(mostLines)));
        }
        for (const std::string& sentence : untoldSentences(m_report, labels, m_subject.shown))
            addParagraph(sentence);
        const std::vector<std::string> advice =
            adviceSentences(m_report, adviceOf(m_report, m_subject.shown), mostAdvice);
        if (!advice.empty())
            addHeading(translate("Advice", "Advice"));
        for (const std::string& sentence : advice)
            addParagraph(sentence, "verdict");
    }

    void addChart(const ChartData& data)
    {
        if (data.entries.empty())
            return;
        const QByteArray svg = chartBytes(data, ImageFormat::Svg, sizeOf(ExportPreset::Page));
        m_html += Message("<figure>%1</figure>\n").arg(svg.toStdString());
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
        addFolded(translate("Html", "Results without a time"), sheet);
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
    ResultRows m_rows{m_report};
    std::vector<std::size_t> m_main = withoutModelParts(m_report.results, m_subject.shown);
    ReportComparison m_comparison;
    std::string m_html;
};

} // namespace

std::string kindForPage(const ExportSubject& subject)
{
    constexpr std::size_t mostBars = 64;
    const Report& report = subject.report;
    const std::vector<std::size_t> shown = withoutModelParts(report.results, subject.shown);
    const ReportComparison comparison =
        compareSources(report, shown, subject.options.baselineSource, subject.options.matching);
    if (hasMatches(comparison))
        return speedUpChart.name;
    if (formSweep(ResultRows(report), shown))
        return lineChart.name;
    return shown.size() <= mostBars ? barChart.name : swarmChart.name;
}

std::string htmlReport(const ExportSubject& subject)
{
    return Page(subject).html();
}

} // namespace layerbench
