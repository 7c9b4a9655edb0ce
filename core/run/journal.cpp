#include "core/run/journal.h"

#include "core/host/files.h"
#include "core/host/folders.h"
#include "core/host/host.h"
#include "core/report/files/journal_text.h"

#include <QDateTime>
#include <QDir>
#include <QUuid>

#include <algorithm>

namespace layerbench {
namespace {

constexpr auto suffix = ".journal";

} // namespace

Journal::Journal(const QString& path, const Report& report) : m_file(path)
{
    if (isInUse(path))
        failToWrite(path, translate("Journal", "Another run is writing it.").text());
    restart(report);
}

void Journal::restart(const Report& report)
{
    try {
        writeFile(path(), journalHeader(report));
        m_file.close();
        if (!m_file.open(QIODevice::Append | QIODevice::Unbuffered))
            failToWrite(path(), m_file.errorString().toStdString() + '.');
    } catch (const InputError& error) {
        m_failure = error.what();
        throw;
    }
    Host::tryLock(m_file.handle());
    m_kept.clear();
    for (const Result& result : report.results)
        m_kept.push_back({result.rounds.size(), result.tellsSomething()});
}

void Journal::append(const Report& report, std::span<const std::size_t> changed)
{
    if (m_failure)
        throw InputError(*m_failure);
    const std::string line = journalLine(report, changed, [this](std::size_t index) { return m_kept[index].rounds; });
    const qint64 wholeSize = m_file.size();
    try {
        if (!writeAll(m_file, line))
            failToWrite(path(), m_file.errorString().toStdString() + '.');
        if (!Host::flushToDisk(m_file.handle()))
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
    for (const Kept& kept : m_kept)
        keptRounds += kept.rounds;
    for (const Result& result : report.results)
        measuredRounds += result.rounds.size();
    return translate("Journal",
                     "The journal holds %1 of the run's %2 results, with %3 of the %4 rounds that were measured.")
        .arg(std::ranges::count_if(m_kept, &Kept::tellsSomething), report.results.size(), keptRounds, measuredRounds);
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
    return file.open(QIODevice::ReadOnly) && !Host::tryLock(file.handle());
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
