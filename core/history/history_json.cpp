#include "core/history/history_json.h"

#include "core/report/files/flat_csv.h"
#include "core/report/files/result_json.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

Json identityOnLine(const Report& report, const HistoryLine& line, const HistoryPoint& point)
{
    Json json = identityJson(report.results[point.result]);
    if (!line.machine.empty())
        json["machine"] = line.machine;
    if (point.source->cache)
        json["cache"] = cacheStateNames.of(*point.source->cache);
    if (line.isPerExample)
        json["per_example"] = true;
    return json;
}

Json stepJson(const Report& report, const History& history, const HistoryLine& line, const HistoryStep& step)
{
    Json json = identityOnLine(report, line, line.points[step.at]);
    json["at"] = history.placeOf(line, step).value;
    json["previous"] = history.places[line.points[step.previous].place].value;
    json["ratio"] = step.ratio();
    json["interval"] = {step.interval.low, step.interval.high};
    json["before_ns"] = step.before;
    json["after_ns"] = step.after;
    json["also_changed"] = Json::object();
    for (const Coincidence& each : step.coincidences)
        json["also_changed"][each.key] = {{"before", each.before}, {"after", each.after}};
    return json;
}

Json lineJson(const Report& report, const History& history, const HistoryLine& line)
{
    Json json = identityOnLine(report, line, line.points.back());
    json.erase("source");
    json["first"] = history.places[line.points.front().place].value;
    json["last"] = history.places[line.points.back().place].value;
    json["times"] = std::ranges::count_if(line.points, [](const HistoryPoint& each) { return each.time.has_value(); });
    json["last_status"] = statusNames.of(report.results[line.points.back().result].status);
    if (line.noise)
        json["noise"] = *line.noise;
    return json;
}

} // namespace

std::string historyJsonText(const Report& report, const History& history)
{
    Json json{{"format", "layerbench-history"}, {"version", 1}, {"against", history.against}};
    for (const char* list : {"changes", "unconfirmed", "lines"})
        json[list] = Json::array();
    for (const HistoryLine& line : history.lines) {
        for (const HistoryStep& step : line.steps)
            json[step.isConfirmed ? "changes" : "unconfirmed"].push_back(stepJson(report, history, line, step));
        json["lines"].push_back(lineJson(report, history, line));
    }
    json["left_out"] = history.leftOut;
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string historyCsv(const Report& report, const History& history)
{
    Json records = Json::array();
    for (const HistoryLine& line : history.lines) {
        for (const HistoryStep& step : line.steps) {
            std::vector<std::string> others;
            others.reserve(step.coincidences.size());
            for (const Coincidence& each : step.coincidences)
                others.push_back(Message("%1: %2 -> %3").arg(each.key, each.before, each.after));
            records.push_back(stepJson(report, history, line, step));
            records.back().update({{"confirmed", step.isConfirmed}, {"also_changed", joined(others, "; ")}});
        }
    }
    return flatCsv(records, {{"case"},
                             {"case_detail", {}, true},
                             {"pass"},
                             {"backend"},
                             {"feature", {}, true},
                             {"device"},
                             {"mode"},
                             {"dtype"},
                             {"threads"},
                             {"machine", {}, true},
                             {"cache", {}, true},
                             {"at"},
                             {"previous"},
                             {"before_ns"},
                             {"after_ns"},
                             {"per_example", {}, true},
                             {"ratio"},
                             {"interval_low", "/interval/0"},
                             {"interval_high", "/interval/1"},
                             {"confirmed"},
                             {"also_changed"}});
}

} // namespace layerbench
