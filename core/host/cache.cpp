#include "core/host/cache.h"

#include "core/host/folders.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>

#include <map>
#include <mutex>

namespace layerbench {
namespace {

constexpr qsizetype digestLength = 32;

QByteArray digestOf(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(digestLength);
}

/// However small a file is, it takes a whole block.
qint64 sizeOnDisk(qint64 bytes)
{
    constexpr qint64 block = 4096;
    return (bytes / block + 1) * block;
}

/// Keeps the most recently used files that fit.
void trimFolder(const QString& folder, qint64 limit)
{
    qint64 total = 0;
    for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files, QDir::Time)) {
        total += sizeOnDisk(file.size());
        if (total > limit)
            QFile::remove(file.filePath());
    }
}

/// Listing a full folder takes longer than most entries save, so each listing makes room for many of them.
void makeRoom(const QString& folder, qint64 bytes, qint64 limit)
{
    static std::mutex mutex;
    static std::map<QString, qint64> roomByFolder;
    const std::scoped_lock lock(mutex);
    qint64& room = roomByFolder[folder];
    if (room < bytes) {
        room = std::max(bytes, limit / 16);
        trimFolder(folder, limit - room);
    }
    room -= bytes;
}

} // namespace

QString boundedCacheFolder(const QString& name, qint64 limit)
{
    QString folder = cacheFolder(name);
    if (!folder.isEmpty())
        trimFolder(folder, limit);
    return folder;
}

CacheEntry::CacheEntry(const QString& folder, const QByteArray& key, qint64 limit)
    : m_path(cacheFolder(folder)), m_limit(limit)
{
    if (!m_path.isEmpty())
        m_path += u'/' + QString::fromLatin1(digestOf(key));
}

// A file is the digest of its text and then the text, since one damaged digit of an answer would condemn a backend.
std::optional<std::string> CacheEntry::read() const
{
    QFile file(m_path);
    if (m_path.isEmpty() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    // Many file systems do not note when a file was read.
    file.setFileTime(QDateTime::currentDateTimeUtc(), QFile::FileModificationTime);
    const QByteArray digest = file.read(digestLength);
    const QByteArray text = file.readAll();
    return digestOf(text) == digest ? std::optional(text.toStdString()) : std::nullopt;
}

void CacheEntry::write(const std::string& text) const
{
    const QByteArray bytes = QByteArray::fromStdString(text);
    const qint64 size = sizeOnDisk(digestLength + bytes.size());
    if (m_path.isEmpty() || size > m_limit)
        return;
    makeRoom(QFileInfo(m_path).path(), size, m_limit);
    if (QFile file(m_path); file.open(QIODevice::WriteOnly))
        file.write(digestOf(bytes) + bytes);
}

QByteArray programIdentity(const QString& program)
{
    QFile file(program);
    return file.open(QIODevice::ReadOnly) ? digestOf(file.readAll()) : QByteArray();
}

} // namespace layerbench
