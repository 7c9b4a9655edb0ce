/// Small texts that are kept on disk to save time. One that is missing, damaged or unwritable is simply made again.
#pragma once

#include <QString>

#include <optional>

namespace layerbench {

/// In bytes on the disk, for each folder of the cache.
inline constexpr qint64 cacheLimit = qint64{64} << 20;

/// As cacheFolder(). Where its files take more than the limit, it first removes those that were used longest ago.
QString boundedCacheFolder(const QString& name, qint64 limit = cacheLimit);

class CacheEntry
{
public:
    /// `key` holds all that the text depends on.
    CacheEntry(const QString& folder, const QByteArray& key, qint64 limit = cacheLimit);

    std::optional<std::string> read() const;
    void write(const std::string& text) const;

private:
    QString m_path; ///< empty without a cache
    qint64 m_limit;
};

/// For the key of what a program computes: it changes whenever the program does.
QByteArray programIdentity(const QString& program);

} // namespace layerbench
