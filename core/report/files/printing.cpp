#include "core/report/files/printing.h"

#include "core/report/analysis/breakdown.h"
#include "core/report/analysis/columns.h"
#include "core/report/analysis/curves.h"
#include "core/report/analysis/training_figures.h"
#include "core/report/analysis/verdict_text.h"
#include "core/report/data/groups.h"
#include "core/report/data/origins.h"
#include "core/report/explanations/advice.h"
#include "core/report/explanations/contrast_text.h"
#include "core/report/explanations/profile_text.h"
#include "core/report/explanations/variant_gate.h"
#include "core/report/files/report_json.h"
#include "core/report/tables/table.h"
#include "core/text/strings.h"

#include <algorithm>
#include <utility>

namespace layerbench {
namespace {

/// Our cases are long, so on a terminal each is a line of its own above its results. The first `merged` columns make
/// that line.
Table underCaseHeadings(const Table& full, std::ptrdiff_t merged)
{
    Table table{{full.headings.begin() + merged, full.headings.end()}};
    table.headings[0].title.insert(0, 2, ' ');
    std::string lastHeading;
    for (const std::vector<std::string>& row : full.rows) {
        std::vector<std::string> parts(row.begin(), row.begin() + merged);
        std::erase(parts, "");
        const std::string heading = joined(parts, ", ");
        if (std::exchange(lastHeading, heading) != heading)
            table.rows.push_back({heading});
        table.rows.emplace_back(row.begin() + merged, row.end()).front().insert(0, 2, ' ');
    }
    table.dropEmptyColumns();
    return table;
}

/// Why a result has no time, or no check against the reference.
std::string shortcomingOf(const Result& result)
{
    if (result.status != Status::Ok)
        return reasonText(result.reason);
    if (!result.check)
        return {};
    if (result.check->status == CheckStatus::Passed && result.check->against == OracleKind::Peers)
        return translate("Printing", "Checked only against the other contenders' outputs. %1")
            .arg(result.check->reason);
    return result.check->reason;
}

/// What the marks mean, and the shortcomings. A reason that several results of a contender share is given once.
std::vector<std::string> notes(const ResultRows& rows)
{
    Groups<std::pair<Contender, std::string>, std::pair<std::size_t, int>> firstRowsAndCounts;
    for (const std::size_t row : rows.report->allIndices()) {
        if (const std::string reason = shortcomingOf(rows[row]); !reason.empty())
            ++firstRowsAndCounts.of({rows[row].contender, reason}, {row, 0}).second;
    }
    std::vector<std::string> lines;
    if (std::ranges::any_of(rows.report->results, timesOwnCode))
        lines.push_back(ownMarkNote());
    if (std::ranges::any_of(rows.report->results, &Result::hasWeightsInMemory))
        lines.push_back(translate("Printing",
                                  "Large weights and caches of decode cases come from memory, as in a whole "
                                  "model: the calls go through copies of them. --weights changes that.")
                            .text());
    for (const auto& [row, count] : firstRowsAndCounts.values) {
        const Result& result = rows[row];
        const std::string where =
            count > 1 ? translate("Printing", "%1 results").arg(count)
                      : result.caseTitle() + (result.pass == Pass::Unstated ? "" : ", ") + passTitle(result.pass);
        lines.push_back(
            Message("%1, %2: %3").arg(rows.fields.labels().of(result.contender), where, shortcomingOf(result)));
    }
    return lines;
}

void appendSheet(std::string& text, const std::string& title, const Sheet& sheet, OutputFormat format)
{
    text.append("\n").append(paragraphText(title, format));
    text.append(format == OutputFormat::Table ? "" : "\n").append(sheetText(sheet, format));
}

void appendProfiles(std::string& text, const Report& report, const ContenderLabels& labels, OutputFormat format)
{
    constexpr std::size_t mostLines = 10;
    constexpr std::size_t mostAdvice = 8;
    const std::vector<std::size_t> all = report.allIndices();
    for (const ProfilePair& pair : profilePairsOf(report, withoutModelParts(report.results, all))) {
        const ProfileView view(report, labels, pair);
        appendSheet(text, translate("Printing", "Nodes of %1").arg(view.title()), view.sheet(mostLines), format);
    }
    appendList(text, untoldSentences(report, labels, all), format);
    appendList(text, adviceSentences(report, adviceOf(report, all), mostAdvice), format);
}

/// The variants' come last, since they are the answer to what was asked.
void appendVariants(std::string& text, const Report& report, const ContenderLabels& labels,
                    const std::vector<Contrast>& contrasts, OutputFormat format)
{
    constexpr std::size_t mostSentences = 6;
    std::vector<std::string> sentences;
    for (const Contrast& contrast : contrasts) {
        if ((contrast.between == Between::Variant || contrast.between == Between::Quantization) &&
            sentences.size() <= mostSentences)
            sentences.push_back(contrastSentence(report, labels, contrast));
    }
    if (sentences.size() > mostSentences)
        sentences.clear();
    if (const std::optional<VariantGate> gate = variantGateOf(report); gate && !contrasts.empty())
        sentences.push_back(gateSentence(*gate));
    appendList(text, sentences, format);
}

std::string asText(const Report& report, OutputFormat format)
{
    const ResultRows rows(report);
    const Sheet sheet = resultsSheet(rows, report.allIndices());
    const bool isOurs = !report.results.empty() && std::ranges::none_of(report.results, &Result::isImported);
    const bool hasDetails =
        std::ranges::any_of(rows.report->results, [](const Result& result) { return !result.caseDetail.empty(); });
    std::string text = format == OutputFormat::Table && isOurs
                           ? alignedText(underCaseHeadings(sheet.table(TimeUnits::PerCell), hasDetails ? 3 : 2))
                           : sheetText(sheet, format);
    if (const Sheet training = trainingSheet(report); !training.rows.empty())
        text.append("\n").append(sheetText(training, format));
    for (const std::vector<Breakdown>& group : breakdownsOf(report, report.allIndices()))
        appendSheet(text, translate("Printing", "Breakdown of %1").arg(breakdownTitle(report, group)),
                    breakdownSheet(report, group), format);
    const std::vector<Contrast> contrasts = contrastsOf(report.results, report.allIndices());
    if (!contrasts.empty())
        appendSheet(text, translate("Contrasts", "Contrasts").text(), contrastsSheet(report, contrasts), format);
    appendProfiles(text, report, rows.fields.labels(), format);
    appendList(text, notes(rows), format);
    if (const std::string summary = summarySentence(report.results, report.allIndices()); !summary.empty())
        text.append("\n").append(paragraphText(summary, format));
    for (const std::string& sentence : crossoverSentences(report, rows.fields, report.allIndices()))
        text.append(format == OutputFormat::Table ? "" : "\n").append(paragraphText(sentence, format));
    appendVariants(text, report, rows.fields.labels(), contrasts, format);
    return text;
}

} // namespace

std::string printed(const Report& report, OutputFormat format)
{
    if (format == OutputFormat::Json)
        return reportText(report);
    return format == OutputFormat::Csv ? reportCsv(report) : asText(report, format);
}

} // namespace layerbench
