#include "core/report/printing.h"

#include "core/report/breakdown.h"
#include "core/report/columns.h"
#include "core/report/curves.h"
#include "core/report/flat_csv.h"
#include "core/report/report_json.h"
#include "core/report/result_json.h"
#include "core/report/table.h"
#include "core/report/training_figures.h"
#include "core/report/verdict_text.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace layerbench {
namespace {

/// Our cases are long, so on a terminal each is a line of its own above its results. Its pass is the second column.
Table underCaseHeadings(const Table& full)
{
    constexpr std::ptrdiff_t merged = 2;
    Table table{{full.headings.begin() + merged, full.headings.end()}};
    table.headings[0].title.insert(0, 2, ' ');
    std::string lastHeading;
    for (const std::vector<std::string>& row : full.rows) {
        const std::string heading = joined({row.begin(), row.begin() + merged}, ", ");
        if (std::exchange(lastHeading, heading) != heading)
            table.rows.push_back({heading});
        table.rows.emplace_back(row.begin() + merged, row.end()).front().insert(0, 2, ' ');
    }
    table.dropEmptyColumns();
    return table;
}

/// Why results have no time or no check. A reason that several results of a contender share is given once.
std::vector<std::string> notes(const ResultRows& rows)
{
    std::vector<std::pair<std::size_t, int>> firstRowsAndCounts;
    std::map<std::pair<Contender, std::string>, std::size_t> positions;
    const auto reasonOf = [](const Result& result) {
        return result.status != Status::Ok ? reasonText(result.reason) : result.check ? result.check->reason : "";
    };
    for (const std::size_t row : rows.report->allIndices()) {
        const std::string reason = reasonOf(rows[row]);
        if (reason.empty())
            continue;
        const auto [position, isNew] = positions.try_emplace({rows[row].contender, reason}, positions.size());
        if (isNew)
            firstRowsAndCounts.emplace_back(row, 0);
        ++firstRowsAndCounts[position->second].second;
    }
    std::vector<std::string> lines;
    for (const auto& [row, count] : firstRowsAndCounts) {
        const Result& result = rows[row];
        const std::string where =
            count > 1 ? translate("Printing", "%1 results").arg(count)
                      : result.caseTitle() + (result.pass == Pass::Unstated ? "" : ", ") + passTitle(result.pass);
        lines.push_back(Message("%1, %2: %3").arg(rows.fields.labels().of(result.contender), where, reasonOf(result)));
    }
    return lines;
}

std::string asText(const Report& report, OutputFormat format)
{
    const ResultRows rows(report);
    const Sheet sheet = resultsSheet(rows, report.allIndices());
    const bool isOurs = !report.results.empty() && std::ranges::all_of(report.results, [](const Result& result) {
        return !result.isImported() && result.caseDetail.empty();
    });
    std::string text = format == OutputFormat::Table && isOurs
                           ? alignedText(underCaseHeadings(sheet.table(TimeUnits::PerCell)))
                           : sheetText(sheet, format);
    if (const Sheet training = trainingSheet(report); !training.rows.empty())
        text.append("\n").append(sheetText(training, format));
    for (const std::vector<Breakdown>& group : breakdownsOf(report, report.allIndices())) {
        text.append("\n").append(
            paragraphText(translate("Printing", "Breakdown of %1").arg(breakdownTitle(report, group)), format));
        text.append(format == OutputFormat::Table ? "" : "\n").append(sheetText(breakdownSheet(report, group), format));
    }
    const std::vector<std::string> lines = notes(rows);
    for (const std::string& line : lines) {
        text.append(&line == lines.data() || format == OutputFormat::Latex ? "\n" : "");
        text.append(format == OutputFormat::Markdown ? "- " : "").append(paragraphText(line, format));
    }
    if (const std::string summary = summarySentence(report.results, report.allIndices()); !summary.empty())
        text.append("\n").append(paragraphText(summary, format));
    for (const std::string& sentence : crossoverSentences(report, rows.fields, report.allIndices()))
        text.append(format == OutputFormat::Table ? "" : "\n").append(paragraphText(sentence, format));
    return text;
}

/// The result's own, and the tags of its run.
Properties ownColumnsOf(const Report& report, const Result& result)
{
    Properties columns = result.columns;
    const Properties& tags = report.sourceOf(result).tags;
    columns.insert(tags.begin(), tags.end());
    return columns;
}

std::vector<CsvColumn> csvColumns(const Report& report)
{
    std::vector<CsvColumn> columns{{"case"},
                                   {"layer"},
                                   {"pass"},
                                   {"backend"},
                                   {"device"},
                                   {"mode"},
                                   {"dtype"},
                                   {"threads"},
                                   {"status"},
                                   {"mean_ns", "/stats/mean_ns"},
                                   {"median_ns", "/stats/median_ns"},
                                   {"min_ns", "/stats/min_ns"},
                                   {"max_ns", "/stats/max_ns"},
                                   {"check", "/check/status"},
                                   {"error", "/check/error"},
                                   {"verdict"},
                                   {"ratio"},
                                   {"interval_low", "/interval/0"},
                                   {"interval_high", "/interval/1"},
                                   {"setup_ns"},
                                   {"first_call_ns"},
                                   {"gflops_per_second", "/efficiency/gflops_per_second"},
                                   {"gigabytes_per_second", "/efficiency/gigabytes_per_second"},
                                   {"share_of_peak", "/efficiency/share_of_peak"},
                                   {"peak_memory_bytes"},
                                   {"implementation"},
                                   {"reason"},
                                   {"examples_per_second", "/stats/examples_per_second", true}};
    for (const char* key :
         {"source", "case_detail", "feature", "backend_version", "function", "total_ns", "total_calls", "gpu_time_ns"})
        columns.push_back({key, {}, true});
    for (const char* key : {"compile_ns", "epoch_ns"})
        columns.push_back({key, std::string("/training/") + key, true});
    std::set<std::string> own;
    for (const Result& result : report.results) {
        for (const auto& [name, value] : ownColumnsOf(report, result))
            own.insert(name);
    }
    for (const std::string& name : own) {
        const bool isTaken = std::ranges::count(columns, name, &CsvColumn::title) > 0;
        columns.push_back({isTaken ? "own." + name : name, (Json::json_pointer("/columns") / name).to_string()});
    }
    return columns;
}

std::string asCsv(const Report& report)
{
    Json records = reportJson(report)["results"];
    const auto standings = standingsOf(report.results);
    for (const std::size_t row : report.allIndices()) {
        Json& result = records[row];
        result["columns"] = ownColumnsOf(report, report.results[row]);
        // A result that failed in a later round has samples, which a spreadsheet would rank with the others.
        if (report.results[row].status != Status::Ok)
            result.erase("stats");
        for (const char* key : {"verdict", "ratio", "interval"})
            result.erase(key); // a file may have brought its own
        if (const std::optional<Standing>& standing = standings[row]) {
            const Comparison& comparison = standing->comparison;
            const bool lost = comparison.outcome == Outcome::Winner && !standing->isBest;
            result["verdict"] = lost ? "slower" : outcomeNames.of(comparison.outcome);
            result["ratio"] = comparison.ratio;
            if (comparison.interval && std::isfinite(comparison.interval->high))
                result["interval"] = {comparison.interval->low, comparison.interval->high};
        }
    }
    return flatCsv(records, csvColumns(report));
}

} // namespace

std::string sheetText(const Sheet& sheet, OutputFormat format)
{
    Table table = sheet.table(format == OutputFormat::Table ? TimeUnits::PerCell : TimeUnits::One);
    table.dropEmptyColumns();
    if (format == OutputFormat::Table)
        return alignedText(table);
    if (format == OutputFormat::Csv)
        return csvText(table);
    return format == OutputFormat::Latex ? latexText(table) : markdownText(table);
}

std::string paragraphText(std::string_view text, OutputFormat format)
{
    if (format == OutputFormat::Latex)
        return latexEscaped(text) + '\n';
    return (format == OutputFormat::Markdown ? markdownEscaped(text) : singleLine(text)) + '\n';
}

std::string printed(const Report& report, OutputFormat format)
{
    if (format == OutputFormat::Json)
        return reportText(report);
    return format == OutputFormat::Csv ? asCsv(report) : asText(report, format);
}

} // namespace layerbench
