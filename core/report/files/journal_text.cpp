#include "core/report/files/journal_text.h"

#include "core/host/files.h"
#include "core/report/files/report_json.h"
#include "core/report/files/result_json.h"

#include <utility>

namespace layerbench {
namespace {

constexpr auto journalFormat = "layerbench-journal";
constexpr int journalVersion = 1;

Json surroundingsJson(const Report& report)
{
    return {{"roofs", roofsJson(report.roofs)}, {"warnings", warningsJson(report.warnings)}};
}

void readSurroundings(const JsonReader& json, Report& report)
{
    report.roofs = readRoofs(json["roofs"]);
    report.warnings = readWarnings(json["warnings"]);
}

} // namespace

std::vector<std::size_t> applyJournalLine(const JsonReader& line, Report& report)
{
    std::vector<std::size_t> indices;
    for (const JsonReader& entry : line["results"].elements()) {
        Result& result =
            report.results[indices.emplace_back(entry["index"].integer(0, std::ssize(report.results) - 1))];
        Result changed = readResult(entry["result"]);
        const std::int64_t earlier = std::ssize(result.rounds);
        entry["earlier_rounds"].integer(earlier, earlier); // a line that is lost or repeated would unpair the rounds
        changed.rounds.insert(changed.rounds.begin(), result.rounds.begin(), result.rounds.end());
        for (const int round : std::exchange(changed.disturbedRounds, result.disturbedRounds))
            changed.disturbedRounds.push_back(round + static_cast<int>(earlier));
        changed.summarizeRounds();
        result = std::move(changed);
    }
    readSurroundings(line, report);
    for (const JsonReader& source : line["sources"].elements())
        readSurroundings(source, report.sources[source["index"].integer(0, std::ssize(report.sources) - 1)]);
    return indices;
}

std::string journalHeader(const Report& report)
{
    return jsonText({{"format", journalFormat}, {"version", journalVersion}, {"report", reportJson(report)}}) + '\n';
}

std::string journalLine(const Report& report, std::span<const std::size_t> changed,
                        const std::function<std::size_t(std::size_t)>& keptRounds)
{
    Json entries = Json::array();
    for (const std::size_t index : changed) {
        Result result = report.results[index];
        const std::size_t earlier = keptRounds(index);
        result.rounds.erase(result.rounds.begin(), result.rounds.begin() + static_cast<std::ptrdiff_t>(earlier));
        std::erase_if(result.disturbedRounds, [&](int round) { return std::cmp_less(round, earlier); });
        for (int& round : result.disturbedRounds)
            round -= static_cast<int>(earlier);
        result.stats.reset();
        entries.push_back({{"index", index}, {"earlier_rounds", earlier}, {"result", resultJson(result)}});
    }
    Json line{{"results", entries}};
    line.update(surroundingsJson(report));
    for (std::size_t index = 0; index < report.sources.size(); ++index) {
        const auto isOfSource = [&](std::size_t result) {
            return &report.sourceOf(report.results[result]) == &report.sources[index];
        };
        if (changed.empty() || std::ranges::any_of(changed, isOfSource))
            line["sources"].emplace_back(surroundingsJson(report.sources[index]))["index"] = index;
    }
    return jsonText(line) + '\n';
}

bool isJournalText(std::string_view text)
{
    const std::string_view header = text.substr(0, text.find('\n'));
    const auto declares = [&](const char* space) {
        return header.find(Message(R"("format":%1"%2")").arg(space, journalFormat)) != std::string_view::npos;
    };
    return declares("") || declares(" ");
}

Report parseJournal(std::string_view text)
{
    std::size_t end = text.find('\n');
    const Json header = parseJson(text.substr(0, end));
    requireFormat(JsonReader(header), journalFormat, journalVersion);
    Report report = readReport(JsonReader(header)["report"]);

    for (int number = 2; end != std::string_view::npos && end + 1 < text.size(); ++number) {
        const std::size_t start = end + 1;
        end = text.find('\n', start);
        const std::string_view lineText = text.substr(start, end - start);
        if (lineText.find_first_not_of(" \t\r") == std::string_view::npos)
            continue;
        try {
            const Json line = parseJson(lineText);
            applyJournalLine(JsonReader(line), report);
        } catch (const InputError& error) {
            // The last line may have been cut off as it was written. Damage elsewhere is not passed over in silence.
            if (end != std::string_view::npos)
                throw InputError(translate("Journal", "Line %1: %2").arg(number, error.what()));
        }
    }
    return report;
}

Report loadReport(const QString& path)
{
    return parseFile(
        path, [](std::string_view text) { return isJournalText(text) ? parseJournal(text) : parseReport(text); });
}

} // namespace layerbench
