#include "core/import/files/opening.h"

#include "core/import/files/file_reading.h"
#include "core/import/readers.h"
#include "core/report/data/sources.h"
#include "core/report/files/result_json.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <deque>
#include <set>

namespace layerbench {
namespace {

// So that dropping a home folder on the window ends in reasonable time.
constexpr int deepestFolder = 4;
constexpr int mostEntries = 20'000;

QString canonicalPath(const QFileInfo& file)
{
    const QString path = file.canonicalFilePath();
    return path.isEmpty() ? file.absoluteFilePath() : path; // a pipe has none
}

/// With links that lead nowhere, since each may stand for a report. Without pipes and devices, which could block.
QFileInfoList entriesOf(const QString& folder)
{
    QFileInfoList entries =
        QDir(folder).entryInfoList(QDir::AllEntries | QDir::System | QDir::Hidden | QDir::NoDotAndDotDot, QDir::Name);
    entries.removeIf([](const QFileInfo& entry) {
        // pytest-benchmark saves into a hidden folder.
        return (entry.isHidden() && entry.fileName() != u".benchmarks") ||
               (entry.exists() && !entry.isFile() && !entry.isDir());
    });
    return entries;
}

/// It mostly lies beside its report, whose results would then count twice.
bool isExportedCsv(const QFileInfo& info)
{
    QFile file(info.filePath());
    const std::string start = info.isFile() && file.open(QIODevice::ReadOnly) ? file.read(1024).toStdString() : "";
    const std::optional<TableStart> table = findTableStart(start);
    return table && table->offset == 0 && table->reader == &ownCsvReader;
}

std::string merged(const std::string& unknownKeys, const std::string& others)
{
    Json json = Json::object();
    addUnknownKeys(json, unknownKeys);
    addUnknownKeys(json, others);
    return json.empty() ? std::string() : jsonText(json);
}

struct Source
{
    Draft draft;
    QStringList paths;
    QString name;
    QString parentName; ///< tells it from others of its name
};

class Opener
{
public:
    explicit Opener(std::stop_token stop) : m_stop(std::move(stop)) {}

    void open(FileReader& named, qsizetype index)
    {
        const QFileInfo& info = named.files().at(index);
        const QString path = info.filePath();
        if (!m_named.insert(canonicalPath(info)).second || m_stop.stop_requested())
            return;
        if (!info.isDir()) {
            if (const std::string& complaint = openFile(named, index).complaint; !complaint.empty())
                m_opened.errors.push_back(complaint);
        } else if (!openFolder(path)) {
            const Message cause = info.isReadable()
                                      ? translate("Import", "Cannot read '%1'. The folder holds no reports.")
                                      : translate("Import", "Cannot read '%1'. Permission is denied.");
            m_opened.errors.push_back(cause.arg(path.toStdString()));
        }
    }

    Opened finish()
    {
        if (m_stop.stop_requested())
            return {};
        std::map<QString, std::set<QString>> parents; // by name
        for (const Source& source : m_sources)
            parents[source.name].insert(source.parentName);
        for (Source& source : m_sources) {
            const bool isOwnFile = source.draft.isWholeOwnFile && QFileInfo(source.paths.front()).isFile();
            Report report = finished(std::move(source.draft));
            report.name =
                (parents[source.name].size() > 1 ? source.parentName + u'/' + source.name : source.name).toStdString();
            if (report.sources.empty()) {
                add({std::move(report), source.paths, isOwnFile});
                continue;
            }
            // The whole is gone once it is separated, so its parts keep its unknown keys.
            for (Report& part : report.sources)
                part.unknownKeys = merged(part.unknownKeys, report.unknownKeys);
            for (Report& part : separated(std::move(report)))
                add({std::move(part), source.paths, false});
        }
        return std::move(m_opened);
    }

private:
    /// Whether it holds a report. The nearest files come first, so that a limit cuts off the farthest.
    bool openFolder(const QString& path)
    {
        bool hasReport = false;
        int entries = 0;
        std::set<QString> visited{canonicalPath(QFileInfo(path))};
        for (std::deque<std::pair<QString, int>> folders{{path, 0}}; !folders.empty(); folders.pop_front()) {
            const auto [folder, depth] = folders.front();
            if (depth > 0 && !QFileInfo(folder).isReadable())
                skip(translate("Import", "Cannot read '%1'. Permission is denied.").arg(folder.toStdString()));
            FileReader reader(entriesOf(folder), true);
            for (qsizetype index = 0; index < reader.files().size(); ++index) {
                const QFileInfo& entry = reader.files().at(index);
                if (m_stop.stop_requested())
                    return hasReport;
                if (++entries > mostEntries) {
                    skip(translate("Import", "The search of '%1' ended at the limit of %2 files.")
                             .arg(path.toStdString(), mostEntries));
                    return hasReport;
                }
                if (isExportedCsv(entry)) {
                    skip(translate("Import", "'%1' is the CSV of a report, and is read only if you name it.")
                             .arg(entry.filePath().toStdString()),
                         false);
                } else if (!entry.isDir()) {
                    const FileReading& attempt = openFile(reader, index);
                    hasReport = hasReport || attempt.complaint.empty();
                    skip(attempt.complaint, attempt.isLost);
                } else if (depth == deepestFolder) {
                    skip(translate("Import", "'%1' lies deeper than the limit of %2 folders.")
                             .arg(entry.filePath().toStdString(), deepestFolder));
                } else if (visited.insert(canonicalPath(entry)).second) {
                    folders.emplace_back(entry.filePath(), depth + 1);
                }
            }
        }
        return hasReport;
    }

    const FileReading& openFile(FileReader& reader, qsizetype index)
    {
        const QFileInfo& file = reader.files().at(index);
        const auto [entry, isNew] = m_attempts.try_emplace(canonicalPath(file));
        FileReading& attempt = entry->second;
        if (!isNew)
            return attempt;
        attempt = reader.read(index);
        if (std::optional<Draft> draft = std::exchange(attempt.draft, std::nullopt))
            take(std::move(*draft), file, entry->first);
        if (attempt.complaint.empty() || attempt.isLost || attempt.isOtherJson)
            m_opened.files << entry->first;
        return attempt;
    }

    void take(Draft draft, const QFileInfo& file, const QString& path)
    {
        const QFileInfo folder(canonicalPath(QFileInfo(file.absolutePath())));
        if (!draft.reader || !draft.reader->joinRuns) {
            const QString name = file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
            m_sources.push_back({std::move(draft), {path}, name, folder.fileName()});
            return;
        }
        for (Reason& warning : draft.report.warnings)
            warning.detail = file.fileName().toStdString() + (warning.detail.empty() ? "" : ": " + warning.detail);
        const Machine& machine = draft.report.machine;
        const auto [position, isNew] = m_joined.try_emplace(
            {draft.reader->name, folder.filePath(), machine.processor, machine.system, machine.gpus}, m_sources.size());
        if (isNew) {
            const QString name = folder.fileName().isEmpty() ? QString(draft.reader->name) : folder.fileName();
            m_sources.push_back({std::move(draft), {path}, name, folder.dir().dirName()});
            return;
        }
        Source& source = m_sources[position->second];
        source.paths << path;
        std::ranges::move(draft.report.results, std::back_inserter(source.draft.report.results));
        std::ranges::move(draft.report.warnings, std::back_inserter(source.draft.report.warnings));
    }

    void skip(const std::string& complaint, bool isLost = true)
    {
        if (complaint.empty() || !m_skipped.insert(complaint).second)
            return;
        m_opened.skipped.push_back(complaint);
        if (isLost)
            m_opened.lost.push_back(complaint);
    }

    void add(OpenedSource source)
    {
        const std::string name = source.report.name;
        for (int& count = m_nameCounts[name]; !m_names.insert(source.report.name).second;)
            source.report.name = Message("%1 (%2)").arg(name, ++count + 1);
        m_opened.sources.push_back(std::move(source));
    }

    std::stop_token m_stop;
    Opened m_opened;
    std::vector<Source> m_sources;
    std::set<QString> m_named;
    std::map<QString, FileReading> m_attempts; ///< by canonical path, of every file that was tried
    std::set<std::string> m_skipped;
    /// The sources that files are joined into, by tool, folder and machine.
    std::map<std::tuple<std::string, QString, std::string, std::string, Properties>, std::size_t> m_joined;
    std::set<std::string> m_names;
    std::map<std::string, int> m_nameCounts;
};

} // namespace

Opened openSources(const QStringList& paths, const std::stop_token& stop)
{
    Opener opener(stop);
    FileReader named(QFileInfoList(paths.begin(), paths.end()), false);
    for (qsizetype index = 0; index < paths.size(); ++index)
        opener.open(named, index);
    return opener.finish();
}

} // namespace layerbench
