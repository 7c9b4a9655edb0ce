#include "core/import/files/file_reading.h"

#include "core/host/files.h"

#include <QStringConverter>
#include <QThread>

#include <algorithm>

namespace layerbench {
namespace {

// Parsing takes many times a file's size in memory.
constexpr int mostFilesAhead = 4;
constexpr qint64 largestFileAhead = 16 << 20;

/// Spares reading all of an archive or a model that lies beside the reports.
void requireText(const QString& path)
{
    QFile file(path);
    const QByteArray start = file.open(QIODevice::ReadOnly) ? file.read(1024) : QByteArray();
    if (start.contains(QByteArrayView("\0\0", 2)) && !QStringConverter::encodingForData(start, u'{'))
        failToRead(path, translate("Import", "It is not a text file.").text());
}

/// Of a file that gave no report, and is no whole JSON of another kind either.
bool mayHoldResults(const QFileInfo& info)
{
    QFile file(info.filePath());
    return QStringList{"json", "jsonl", "journal"}.contains(info.suffix(), Qt::CaseInsensitive) ||
           !file.open(QIODevice::ReadOnly) || file.read(64).contains(R"("layerbench-)");
}

FileReading readingOf(const QString& path, bool isInFolder)
{
    FileReading reading;
    bool isUnreadTable = false;
    const auto read = [&](std::string_view text) {
        try {
            return readDraft(text);
        } catch (const OtherJson&) {
            reading.isOtherJson = true;
            throw;
        } catch (const UnreadTable&) {
            isUnreadTable = true;
            throw;
        }
    };
    try {
        if (isInFolder)
            requireText(path);
        reading.draft = parseFile(path, read);
    } catch (const InputError& error) {
        reading.complaint = error.what();
        reading.isLost = isInFolder && !reading.isOtherJson && (isUnreadTable || mayHoldResults(QFileInfo(path)));
    }
    return reading;
}

} // namespace

FileReading FileReader::read(qsizetype index)
{
    const qsizetype end = std::min(m_files.size(), index + 1 + std::min(QThread::idealThreadCount(), mostFilesAhead));
    for (m_next = std::max(m_next, index + 1); m_next < end; ++m_next) {
        if (const QFileInfo& file = m_files.at(m_next); file.isFile() && file.size() <= largestFileAhead)
            m_started[m_next] = std::async(std::launch::async, readingOf, file.filePath(), m_areInFolder);
    }
    m_started.erase(m_started.begin(), m_started.lower_bound(index));
    const auto started = m_started.extract(index);
    return started ? started.mapped().get() : readingOf(m_files.at(index).filePath(), m_areInFolder);
}

} // namespace layerbench
