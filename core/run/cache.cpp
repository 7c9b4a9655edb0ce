#include "core/run/cache.h"

#include "core/run/folders.h"

#include <QCryptographicHash>
#include <QFile>

namespace layerbench {
namespace {

constexpr qsizetype digestLength = 32;

QByteArray digestOf(const QByteArray& bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(digestLength);
}

} // namespace

CacheEntry::CacheEntry(const QString& folder, const QByteArray& key) : m_path(cacheFolder(folder))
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
    const QByteArray digest = file.read(digestLength);
    const QByteArray text = file.readAll();
    return digestOf(text) == digest ? std::optional(text.toStdString()) : std::nullopt;
}

void CacheEntry::write(const std::string& text) const
{
    QFile file(m_path);
    const QByteArray bytes = QByteArray::fromStdString(text);
    if (!m_path.isEmpty() && file.open(QIODevice::WriteOnly))
        file.write(digestOf(bytes) + bytes);
}

QByteArray programIdentity(const QString& program)
{
    QFile file(program);
    return file.open(QIODevice::ReadOnly) ? digestOf(file.readAll()) : QByteArray();
}

} // namespace layerbench
