#include "core/report/analysis/breakdown.h"

#include "core/report/data/groups.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/text/strings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace layerbench {
namespace {

Cell percentCell(double share, const Result& layer)
{
    const long tenths = std::lround(1000 * share);
    return {marked(Message("%1.%2%").arg(tenths / 10, tenths % 10), layer), share};
}

/// Of those that lack the fewest layers.
const Breakdown& fastestOf(const Report& report, const std::vector<Breakdown>& group)
{
    return *std::ranges::min_element(group, {}, [&](const Breakdown& each) {
        const Result& model = report.results[each.model];
        return std::pair(each.missing, model.isTimed() ? model.stats->median : HUGE_VAL);
    });
}

using TimedResults = std::map<std::tuple<std::string_view, Pass, Contender>, std::size_t>;

TimedResults timedResultsOf(const Report& report)
{
    TimedResults timed;
    for (const std::size_t each : report.allIndices()) {
        if (const Result& result = report.results[each]; result.isTimed() && result.stats->has(Statistic::Median))
            timed[{result.caseText, result.pass, result.contender}] = each;
    }
    return timed;
}

} // namespace

std::vector<std::vector<Breakdown>> breakdownsOf(const Report& report, std::span<const std::size_t> shown)
{
    Groups<std::tuple<std::string_view, Pass, std::vector<std::string_view>>, std::vector<Breakdown>> groups;
    TimedResults timed;
    for (const std::size_t index : shown) {
        const Result& model = report.results[index];
        if (!model.model || model.model->parts.empty() || model.status == Status::Unsupported)
            continue;
        if (timed.empty())
            timed = timedResultsOf(report);
        Breakdown breakdown{index};
        std::vector<std::string_view> partTexts;
        for (const ModelPart& part : model.model->parts) {
            partTexts.emplace_back(part.caseText);
            Breakdown::Share& share = breakdown.shares.emplace_back();
            const auto found = timed.find({part.caseText, part.passIn(model.pass), model.contender});
            if (found != timed.end())
                share = {found->second,
                         report.results[found->second].stats->median * static_cast<double>(part.names.size())};
            breakdown.total += share.time;
            breakdown.missing += share.result ? 0 : 1;
        }
        if (breakdown.total > 0)
            groups.of({model.caseText, model.pass, partTexts}).push_back(std::move(breakdown));
    }
    return std::move(groups.values);
}

std::string breakdownTitle(const Report& report, const std::vector<Breakdown>& group)
{
    const Result& model = report.results[group.front().model];
    return model.caseText + ", " + passTitle(model.pass);
}

std::vector<std::size_t> partsByCost(const Report& report, const std::vector<Breakdown>& group)
{
    const std::vector<Breakdown::Share>& shares = fastestOf(report, group).shares;
    std::vector<std::size_t> order(shares.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t part) { return shares[part].time; });
    return order;
}

std::string namesText(const ModelPart& part)
{
    const std::vector<std::string>& names = part.names;
    return names.size() <= 2 ? joined(names, ", ")
                             : translate("Breakdown", "%1 and %2 more").arg(names[0], names.size() - 1);
}

std::string costliestLayerSentence(const Report& report, const std::vector<Breakdown>& group)
{
    const Breakdown& fastest = fastestOf(report, group);
    const Result& model = report.results[fastest.model];
    const auto costliest = std::ranges::max_element(fastest.shares, {}, &Breakdown::Share::time);
    const ModelPart& part = model.model->parts[costliest - fastest.shares.begin()];
    const Result& layer = report.results[costliest->result.value()];
    const std::string sentence =
        (part.names.size() == 1
             ? translate("Breakdown", "The costliest layer is %1 (%2), with %3% of the layers' time on %4.")
             : translate("Breakdown", "The costliest layers are %1 (%2), with %3% of the layers' time on %4."))
            .arg(namesText(part), marked(layer.layer, layer), std::lround(100 * costliest->time / fastest.total),
                 ContenderLabels(report.results).of(model.contender));
    return fastest.missing == 0
               ? sentence
               : sentence + ' ' + translate("Breakdown", "Kinds of layer without a time: %1.").arg(fastest.missing);
}

Sheet breakdownSheet(const Report& report, const std::vector<Breakdown>& group)
{
    const std::vector<ModelPart>& parts = report.results[group.front().model].model->parts;
    const std::vector<std::size_t> order = partsByCost(report, group);
    Sheet sheet{
        {{translate("Breakdown", "Layers").text()}, {translate("Breakdown", "Count").text(), CellKind::Number}}};
    for (const std::size_t part : order) {
        const std::size_t count = parts[part].names.size();
        sheet.rows.push_back({{namesText(parts[part])}, {std::to_string(count), static_cast<double>(count)}});
    }
    sheet.rows.push_back({{translate("Breakdown", "Sum of the layers, each timed alone").text()}, {}});
    sheet.rows.push_back({{translate("Breakdown", "The whole model").text()}, {}});

    const ContenderLabels labels(report.results);
    for (const Breakdown& breakdown : group) {
        const Result& model = report.results[breakdown.model];
        sheet.headings.push_back({labels.of(model.contender), CellKind::Time});
        sheet.headings.push_back({translate("Breakdown", "Share").text(), CellKind::Number});
        auto row = sheet.rows.begin();
        const auto fill = [&](const Cell& time, const Cell& share) {
            row->insert(row->end(), {time, share});
            ++row;
        };
        for (const std::size_t part : order) {
            const Breakdown::Share& share = breakdown.shares[part];
            fill(share.result ? timeCell(share.time) : Cell(),
                 share.result ? percentCell(share.time / breakdown.total, report.results[*share.result]) : Cell());
        }
        fill(timeCell(breakdown.total),
             breakdown.missing > 0 ? Cell{translate("Breakdown", "%1 missing").arg(breakdown.missing)} : Cell());
        fill(model.isTimed() ? timeCell(model.stats->median) : Cell(), {marked({}, model)});
    }
    sheet.headings.push_back({translate("Breakdown", "Case").text()});
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const ModelPart part = row < order.size() ? parts[order[row]] : ModelPart();
        sheet.rows[row].push_back(
            {part.isForwardOnly ? translate("Breakdown", "%1, forward only").arg(part.caseText) : part.caseText});
    }
    return sheet;
}

} // namespace layerbench
