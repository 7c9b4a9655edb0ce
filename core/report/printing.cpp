#include "core/report/printing.h"

#include "core/report/columns.h"
#include "core/report/report_json.h"
#include "core/report/result_json.h"
#include "core/report/table.h"
#include "core/report/verdict_text.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

Table fullTable(const ResultRows& rows)
{
    Table table;
    for (const Column& column : resultColumns())
        table.headings.push_back({column.title, column.isNumeric});
    for (const std::size_t row : rows.report->allIndices()) {
        std::vector<std::string>& cells = table.rows.emplace_back();
        for (const Column& column : resultColumns())
            cells.push_back(column.cell(rows, row).text);
    }
    return table;
}

/// Cases are long, so on a terminal each is a line of its own above its results.
Table underCaseHeadings(const Table& full)
{
    constexpr auto backend = static_cast<std::ptrdiff_t>(ResultColumn::Backend);
    Table table{{full.headings.begin() + backend, full.headings.end()}};
    table.headings[0].title.insert(0, 2, ' ');
    std::string lastHeading;
    for (const std::vector<std::string>& row : full.rows) {
        const std::string heading = joined({row.begin(), row.begin() + backend}, ", ");
        if (std::exchange(lastHeading, heading) != heading)
            table.rows.push_back({heading});
        table.rows.emplace_back(row.begin() + backend, row.end()).front().insert(0, 2, ' ');
    }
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
        const std::string where = count > 1 ? translate("Printing", "%1 results").arg(count)
                                            : result.caseText + ", " + passTitle(result.pass);
        lines.push_back(Message("%1, %2: %3").arg(rows.labels.of(result.contender), where, reasonOf(result)));
    }
    return lines;
}

std::string asTable(const Report& report)
{
    const ResultRows rows(report);
    Table table = underCaseHeadings(fullTable(rows));
    table.dropEmptyColumns();
    std::string text = alignedText(table);
    std::vector<std::string> lines = notes(rows);
    if (std::string summary = summarySentence(report.results, report.allIndices()); !summary.empty())
        lines.push_back(std::move(summary));
    for (const std::string& line : lines)
        text.append(&line == lines.data() ? "\n" : "").append(singleLine(line)).append("\n");
    return text;
}

std::string asMarkdown(const Report& report)
{
    const ResultRows rows(report);
    Table table = fullTable(rows);
    table.dropEmptyColumns();
    std::string text = markdownText(table);
    const std::vector<std::string> lines = notes(rows);
    for (const std::string& line : lines)
        text.append(&line == lines.data() ? "\n- " : "- ").append(markdownEscaped(line)).append("\n");
    if (const std::string summary = summarySentence(report.results, report.allIndices()); !summary.empty())
        text.append("\n").append(markdownEscaped(summary)).append("\n");
    return text;
}

/// For programs: the keys and values of the JSON, flattened, and the same in every language.
std::string asCsv(const Report& report)
{
    static const std::vector<std::pair<const char*, const char*>> columns{
        {"case", "/case"},
        {"layer", "/layer"},
        {"pass", "/pass"},
        {"backend", "/backend"},
        {"device", "/device"},
        {"mode", "/mode"},
        {"dtype", "/dtype"},
        {"threads", "/threads"},
        {"status", "/status"},
        {"mean_ns", "/stats/mean_ns"},
        {"median_ns", "/stats/median_ns"},
        {"min_ns", "/stats/min_ns"},
        {"max_ns", "/stats/max_ns"},
        {"check", "/check/status"},
        {"error", "/check/error"},
        {"verdict", "/verdict"},
        {"ratio", "/ratio"},
        {"interval_low", "/interval/0"},
        {"interval_high", "/interval/1"},
        {"setup_ns", "/setup_ns"},
        {"first_call_ns", "/first_call_ns"},
        {"gflops_per_second", "/efficiency/gflops_per_second"},
        {"gigabytes_per_second", "/efficiency/gigabytes_per_second"},
        {"share_of_peak", "/efficiency/share_of_peak"},
        {"peak_memory_bytes", "/peak_memory_bytes"},
        {"implementation", "/implementation"},
        {"reason", "/reason"}};
    Table table;
    for (const auto& [title, pointer] : columns)
        table.headings.push_back({title});

    Json json = reportJson(report);
    const auto standings = standingsOf(report.results);
    for (const std::size_t row : report.allIndices()) {
        Json& result = json["results"][row];
        // A result that failed in a later round has samples, which a spreadsheet would rank with the others.
        if (!report.results[row].isTimed())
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
        std::vector<std::string>& cells = table.rows.emplace_back();
        for (const auto& [title, pointer] : columns) {
            const Json::json_pointer place(pointer);
            const Json value = result.contains(place) ? result[place] : Json("");
            cells.push_back(value.is_string() ? value.get<std::string>() : jsonText(value));
        }
    }
    return csvText(table);
}

std::string asJson(const Report& report)
{
    return reportText(report);
}

} // namespace

std::string printed(const Report& report, OutputFormat format)
{
    constexpr std::array printers{asTable, asJson, asCsv, asMarkdown};
    return printers.at(static_cast<std::size_t>(format))(report);
}

} // namespace layerbench
