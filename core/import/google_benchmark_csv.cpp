/// Google Benchmark's --benchmark_format=csv. Its rows become the records of its JSON, and are read as those.
#include "core/import/readers.h"
#include "core/text/strings.h"

#include <QRegularExpression>

#include <algorithm>

namespace layerbench {
namespace {

/// Counters follow these, and the row of an error has none.
constexpr std::size_t fixedGoogleColumns = 10;

/// A spreadsheet's user may have moved the columns, or changed the case of their headings. A counter keeps its own.
CsvRow googleKeysOf(CsvRow headings)
{
    constexpr std::array<std::string_view, fixedGoogleColumns> fixed{
        "name",  "iterations",     "real_time",    "cpu_time", "time_unit", "bytes_per_second", "items_per_second",
        "label", "error_occurred", "error_message"};
    for (const std::string_view key : fixed) {
        const auto found = std::ranges::find(headings, key, [](const std::string& each) { return lowerCase(each); });
        if (found != headings.end() && positionOfHeading(headings, key) == noColumn)
            *found = key;
    }
    return headings;
}

bool isGoogleCsv(const CsvRow& headings)
{
    const CsvRow keys = googleKeysOf(headings);
    return std::ranges::all_of(std::array{"name", "iterations", "real_time", "cpu_time"},
                               [&](const char* key) { return positionOfHeading(keys, key) != noColumn; });
}

/// From the lines that it prints first.
Json googleContextIn(const std::string& preamble)
{
    const QString text = QString::fromStdString(preamble);
    // A spreadsheet may have put quotes around these lines, and separators after them.
    const auto captured = [&](const char* pattern) {
        const QRegularExpression expression(QString(R"((*ANYCRLF)^"?%1[",;\t]*$)").arg(QLatin1StringView(pattern)),
                                            QRegularExpression::MultilineOption);
        return expression.match(text).captured(1).toStdString();
    };
    Json context = Json::object();
    context["date"] = captured(R"((\d{4}[-/]\d\d[-/]\d\d.\d\d:\S+?))");
    context["executable"] = captured("Running (.+?)");
    context["num_cpus"] = captured(R"(Run on \((\d+) X .*)");
    return context;
}

/// What the benchmarks printed between the rows, and the rows of a complexity fit.
bool holdsNoGoogleRun(const CsvRow& keys, const NumberedRow& row)
{
    const std::string& name = row.at(positionOfHeading(keys, "name"));
    const std::string& iterations = row.at(positionOfHeading(keys, "iterations"));
    if (iterations.empty())
        return row.cells.size() == 1 || name.ends_with("_BigO") || name.ends_with("_RMS");
    return row.cells.size() < 5 && iterations.find_first_not_of("0123456789") != std::string::npos;
}

Json googleRecordOf(const CsvRow& headings, const NumberedRow& row, char separator)
{
    requireCells(row, std::min(headings.size(), fixedGoogleColumns));
    Json record = Json::object();
    auto& members = record.get_ref<Json::object_t&>();
    for (std::size_t column = 0; column < std::min(headings.size(), row.cells.size()); ++column) {
        const std::string& key = headings[column];
        const std::string& cell = row.cells[column];
        if (cell.empty() || key.empty())
            continue;
        const bool isText = key == "name" || key == "label" || key == "error_message";
        members.emplace_back(key, isText ? Json(cell) : cellValue(cell, separator));
    }
    requiredText(record, "name");
    // A benchmark that was skipped without an error has "false" and a message.
    const std::string error = lowerCase(textOf(member(record, "error_occurred")));
    const std::string message = textOf(member(record, "error_message"));
    if (error == "true") {
        record["error_occurred"] = true;
    } else if (error == "false" && !record.contains("real_time")) {
        record["skipped"] = true;
        record["skip_message"] = message;
    } else {
        requiredNumber(record, "real_time");
    }
    return record;
}

void readGoogleCsv(const CsvTable& table, Report& report)
{
    const Json context = googleContextIn(table.preamble);
    for (const CsvPart& part : table.parts) {
        Json records = Json::array();
        const CsvRow keys = googleKeysOf(part.headings);
        readEachRow(part, positionOfHeading(keys, "name"), report, [&](const NumberedRow& row) {
            if (!holdsNoGoogleRun(keys, row))
                records.push_back(googleRecordOf(keys, row, table.separator));
        });
        Json document = Json::object();
        document["context"] = context;
        document["benchmarks"] = std::move(records);
        googleBenchmarkReader.read(document, report);
    }
}

} // namespace

const TableReader googleBenchmarkCsvReader{.name = "google-benchmark",
                                           .recognises = isGoogleCsv,
                                           .isSurelyReport = isGoogleCsv,
                                           .read = readGoogleCsv,
                                           .isWrittenByProgram = true};

} // namespace layerbench
