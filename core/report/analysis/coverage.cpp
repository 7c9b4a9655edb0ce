#include "core/report/analysis/coverage.h"

#include "core/report/analysis/fields.h"
#include "core/report/data/groups.h"
#include "core/text/json.h"
#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {
namespace {

std::string supportTitle(Support support)
{
    const std::array titles{
        translate("Coverage", "native"),    translate("Coverage", "composed"),    translate("Coverage", "own kernel"),
        translate("Coverage", "host loop"), translate("Coverage", "unsupported"), translate("Coverage", "wrong"),
        translate("Coverage", "failed"),    translate("Coverage", "not checked"), Message("")};
    return titles.at(static_cast<std::size_t>(support)).text();
}

CoverageCell coverageCellOf(const Result& result)
{
    const Support support = supportOf(result);
    CoverageCell cell{support, supportTitle(support), result.implementation.text};
    if (support == Support::Failed)
        cell.title = withinSentence(statusTitle(result.status));
    if (result.status != Status::Ok)
        cell.detail = reasonText(result.reason);
    else if (support == Support::Unchecked)
        cell.detail = result.check->reason;
    return cell;
}

std::string coverageJson(const Coverage& coverage)
{
    Json results = Json::array();
    for (const Coverage::Row& row : coverage.rows) {
        for (std::size_t index = 0; index < row.cells.size(); ++index) {
            const Coverage::Column& column = coverage.columns[index];
            const CoverageCell& cell = row.cells[index];
            results.push_back({{"layer", row.layer},
                               {"case", row.caseText},
                               {"pass", passNames.of(column.pass)},
                               {"backend", column.contender.backend},
                               {"device", column.contender.device},
                               {"mode", column.contender.mode},
                               {"dtype", column.contender.dataType},
                               {"support", supportNames.of(cell.support)},
                               {cell.support <= Support::HostLoop ? "implementation" : "reason", cell.detail}});
        }
    }
    Json unavailable = Json::array();
    for (const auto& [backend, reason] : coverage.unavailable)
        unavailable.push_back({{"backend", backend}, {"reason", reason}});
    return jsonText({{"format", "layerbench-coverage"},
                     {"version", 1},
                     {"results", results},
                     {"unavailable", unavailable}}) +
           '\n';
}

/// Why cells are not in order. A reason that several layers or both passes of a contender share is given once.
std::vector<std::string> coverageReasons(const Coverage& coverage)
{
    using LayersByReason = std::map<std::string, std::vector<std::string>>;
    std::vector<LayersByReason> reasons(coverage.columns.size());
    for (const Coverage::Row& row : coverage.rows) {
        for (std::size_t column = 0; column < reasons.size(); ++column) {
            if (const CoverageCell& cell = row.cells[column];
                cell.support > Support::HostLoop && cell.support != Support::Waiting)
                reasons[column][cell.detail].push_back(row.layer);
        }
    }
    constexpr std::size_t mostNamed = 4;
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < reasons.size(); ++index) {
        const Coverage::Column& column = coverage.columns[index];
        const bool hasTwin = index + 1 < reasons.size() && coverage.columns[index + 1].contender == column.contender;
        for (const auto& [reason, layers] : reasons[index]) {
            const bool isShared =
                hasTwin && reasons[index + 1].contains(reason) && reasons[index + 1][reason] == layers;
            if (isShared)
                reasons[index + 1].erase(reason);
            const std::string where = layers.size() > mostNamed ? translate("Coverage", "%1 layers").arg(layers.size())
                                                                : joined(layers, ", ");
            lines.push_back(
                translate("Coverage", "%1, on %2: %3").arg(isShared ? column.label : column.title, where, reason));
        }
    }
    return lines;
}

} // namespace

Support supportOf(const Result& result)
{
    if (result.status == Status::Unsupported)
        return Support::Unsupported;
    if (isFault(result.status))
        return result.status == Status::Wrong ? Support::Wrong : Support::Failed;
    if (result.status == Status::Cancelled || !result.check)
        return Support::Waiting;
    if (result.check->status != CheckStatus::Passed || result.check->against == OracleKind::Peers)
        return Support::Unchecked;
    if (result.implementation.origin == Origin::Own)
        return isGpu(result.contender.device) ? Support::OwnKernel : Support::HostLoop;
    return result.implementation.origin == Origin::Composed ? Support::Composed : Support::Native;
}

Coverage coverageOf(const Report& report)
{
    Coverage coverage;
    std::vector<Result> results;
    // Planning records only the backends that can run.
    for (const Result& result : report.results) {
        const std::string& backend = result.contender.backend;
        if (report.backends.contains(BackendId::of(backend).withoutCopy()))
            results.push_back(result);
        else if (std::ranges::none_of(coverage.unavailable, [&](const auto& each) { return each.first == backend; }))
            coverage.unavailable.emplace_back(backend, reasonText(result.reason));
    }

    Groups<Contender, std::map<Pass, const Result*>> contenders;
    for (const Result& result : results)
        contenders.of(result.contender)[result.pass] = &result;
    const ContenderLabels labels(results);
    std::map<std::pair<Contender, Pass>, std::size_t> columns;
    for (const auto& passes : contenders.values) {
        for (const auto& [pass, result] : passes) {
            const Message title =
                pass == Pass::Forward ? translate("Coverage", "%1, forward") : translate("Coverage", "%1, backward");
            const std::string label = labels.of(result->contender);
            columns[{result->contender, pass}] = coverage.columns.size();
            coverage.columns.push_back({result->contender, pass, label, title.arg(label)});
        }
    }

    for (const Result& result : results) {
        if (coverage.rows.empty() || coverage.rows.back().caseText != result.caseText)
            coverage.rows.push_back(
                {result.layer, familyTitleOf(result), result.caseText, std::vector<CoverageCell>(columns.size())});
        coverage.rows.back().cells[columns.at({result.contender, result.pass})] = coverageCellOf(result);
    }
    return coverage;
}

Sheet Coverage::sheet() const
{
    Sheet made{{{translate("Coverage", "Layer").text()}, {translate("Coverage", "Family").text()}}};
    for (const Column& column : columns)
        made.headings.push_back({column.title});
    for (const Row& row : rows) {
        std::vector<Cell>& cells = made.rows.emplace_back(std::vector<Cell>{{row.layer}, {row.family}});
        for (const CoverageCell& cell : row.cells)
            cells.push_back({cell.title, static_cast<double>(cell.support)});
    }
    return made;
}

std::string Coverage::totalsOf(std::size_t column) const
{
    std::map<Support, int> counts;
    for (const Row& row : rows)
        ++counts[row.cells[column].support];
    counts.erase(Support::Waiting);
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [support, count] : counts)
        parts.push_back(translate("Coverage", "%1 %2").arg(count, supportTitle(support)));
    return parts.empty() ? "" : translate("Coverage", "%1: %2.").arg(columns[column].title, joined(parts, ", "));
}

std::vector<std::string> Coverage::notes() const
{
    std::vector<std::string> lines;
    lines.reserve(unavailable.size());
    for (const auto& [backend, reason] : unavailable)
        lines.push_back(translate("Coverage", "%1 was not checked. %2").arg(backendTitle(backend), reason));
    return lines;
}

std::string coverageLegend()
{
    return translate("Coverage", "Native: the library's own kernels, or no work at all. Composed: built from its other "
                                 "kernels. Host loop, or own kernel on a GPU: LayerBench's own code does the main "
                                 "work. All of these matched the reference.")
        .text();
}

std::string printed(const Coverage& coverage, OutputFormat format)
{
    if (format == OutputFormat::Json)
        return coverageJson(coverage);
    std::string text = coverage.rows.empty() ? "" : sheetText(coverage.sheet(), format);
    if (format == OutputFormat::Csv)
        return text;

    std::vector<std::string> lines;
    lines.reserve(coverage.columns.size());
    for (std::size_t column = 0; column < coverage.columns.size(); ++column)
        lines.push_back(coverage.totalsOf(column));
    std::ranges::copy(coverageReasons(coverage), std::back_inserter(lines));
    std::ranges::copy(coverage.notes(), std::back_inserter(lines));
    if (!coverage.rows.empty())
        text.append("\n").append(paragraphText(coverageLegend(), format));
    std::erase(lines, "");
    appendList(text, lines, format);
    return text;
}

} // namespace layerbench
