#include "core/run/journal.h"

#include "core/report/files.h"
#include "core/report/report_json.h"
#include "core/report/result_json.h"
#include "core/run/folders.h"
#include "core/run/processes.h"

#include <QDateTime>
#include <QDir>
#include <QUuid>

#include <algorithm>
#include <utility>

namespace layerbench {
namespace {

constexpr auto formatName = "layerbench-journal";
constexpr int formatVersion = 1;
constexpr auto suffix = ".journal";

void apply(const JsonReader& line, Report& report)
{
    for (const JsonReader& entry : line["results"].elements()) {
        Result& result = report.results[entry["index"].integer(0, std::ssize(report.results) - 1)];
        Result changed = readResult(entry["result"]);
        const std::int64_t earlier = std::ssize(result.rounds);
        entry["earlier_rounds"].integer(earlier, earlier); // a line that is lost or repeated would unpair the rounds
        changed.rounds.insert(changed.rounds.begin(), result.rounds.begin(), result.rounds.end());
        for (const int round : std::exchange(changed.disturbedRounds, result.disturbedRounds))
            changed.disturbedRounds.push_back(round + static_cast<int>(earlier));
        changed.summarizeRounds();
        result = std::move(changed);
    }
    report.roofs = readRoofs(line["roofs"]);
    report.warnings = readWarnings(line["warnings"]);
}

} // namespace

Journal::Journal(const QString& path, const Report& report) : m_file(path)
{
    if (isInUse(path))
        failToWrite(path, translate("Journal", "Another run is writing it.").text());
    writeFile(path,
              jsonText({{"format", formatName}, {"version", formatVersion}, {"report", reportJson(report)}}) + '\n');
    if (!m_file.open(QIODevice::Append | QIODevice::Unbuffered))
        failToWrite(path, m_file.errorString().toStdString() + '.');
    processes::tryLock(m_file.handle());
    for (const Result& result : report.results)
        m_kept.push_back({result.rounds.size(), result.tellsSomething()});
}

void Journal::append(const Report& report, std::span<const std::size_t> changed)
{
    if (m_failure)
        throw InputError(*m_failure);
    Json entries = Json::array();
    for (const std::size_t index : changed) {
        Result result = report.results[index];
        const std::size_t earlier = m_kept[index].rounds;
        result.rounds.erase(result.rounds.begin(), result.rounds.begin() + static_cast<std::ptrdiff_t>(earlier));
        std::erase_if(result.disturbedRounds, [&](int round) { return std::cmp_less(round, earlier); });
        for (int& round : result.disturbedRounds)
            round -= static_cast<int>(earlier);
        result.stats.reset();
        entries.push_back({{"index", index}, {"earlier_rounds", earlier}, {"result", resultJson(result)}});
    }
    const std::string line =
        jsonText(
            {{"results", entries}, {"roofs", roofsJson(report.roofs)}, {"warnings", warningsJson(report.warnings)}}) +
        '\n';
    const qint64 wholeSize = m_file.size();
    try {
        if (!writeAll(m_file, line))
            failToWrite(path(), m_file.errorString().toStdString() + '.');
        if (!processes::flushToDisk(m_file.handle()))
            failToWrite(path(), qt_error_string().toStdString() + '.');
    } catch (const InputError& error) {
        m_failure = error.what();
        m_file.resize(wholeSize);
        throw;
    }
    for (const std::size_t index : changed)
        m_kept[index] = {report.results[index].rounds.size(), report.results[index].tellsSomething()};
}

std::string Journal::account(const Report& report) const
{
    std::size_t keptRounds = 0;
    std::size_t measuredRounds = 0;
    for (const std::size_t index : report.allIndices()) {
        keptRounds += m_kept.at(index).rounds;
        measuredRounds += report.results[index].rounds.size();
    }
    return translate("Journal",
                     "The journal holds %1 of the run's %2 results, with %3 of the %4 rounds that were measured.")
        .arg(std::ranges::count_if(m_kept, &Kept::tellsSomething), report.results.size(), keptRounds, measuredRounds);
}

bool isJournalText(std::string_view text)
{
    const std::string_view header = text.substr(0, text.find('\n'));
    const auto declares = [&](const char* space) {
        return header.find(Message(R"("format":%1"%2")").arg(space, formatName)) != std::string_view::npos;
    };
    return declares("") || declares(" ");
}

Report parseJournal(std::string_view text)
{
    std::size_t end = text.find('\n');
    const Json header = parseJson(text.substr(0, end));
    requireFormat(JsonReader(header), formatName, formatVersion);
    Report report = readReport(JsonReader(header)["report"]);

    for (int number = 2; end != std::string_view::npos && end + 1 < text.size(); ++number) {
        const std::size_t start = end + 1;
        end = text.find('\n', start);
        const std::string_view lineText = text.substr(start, end - start);
        if (lineText.find_first_not_of(" \t\r") == std::string_view::npos)
            continue;
        try {
            const Json line = parseJson(lineText);
            apply(JsonReader(line), report);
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

QString journalBeside(const QString& reportPath)
{
    return reportPath + suffix;
}

std::optional<std::string> whyOutdated(const QString& reportPath)
{
    const QFileInfo journal(journalBeside(reportPath));
    if (!journal.exists() || journal.lastModified() < QFileInfo(reportPath).lastModified())
        return std::nullopt;
    return translate("Compare", "A later run did not finish, and has its results in %1.")
        .arg(journal.filePath().toStdString());
}

QString newJournalPath()
{
    const QString folder = journalFolder();
    const QString time = QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss");
    const QString unique = QUuid::createUuid().toString(QUuid::Id128).left(8);
    return folder.isEmpty() ? folder : folder + u'/' + time + u'-' + unique + suffix;
}

bool isInUse(const QString& journalPath)
{
    QFile file(journalPath);
    return file.open(QIODevice::ReadOnly) && !processes::tryLock(file.handle());
}

QStringList abandonedJournals()
{
    QStringList paths;
    const QString folder = journalFolder();
    if (folder.isEmpty())
        return paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList({QString("*") + suffix}, QDir::Files, QDir::Time)) {
        if (!isInUse(file.filePath()))
            paths << file.filePath();
    }
    return paths;
}

} // namespace layerbench
