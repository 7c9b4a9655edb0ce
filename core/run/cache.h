/// Small texts that are kept on disk to save time. One that is missing, damaged or unwritable is simply made again.
#pragma once

#include <QString>

#include <optional>

namespace layerbench {

class CacheEntry
{
public:
    /// `key` holds all that the text depends on.
    CacheEntry(const QString& folder, const QByteArray& key);

    std::optional<std::string> read() const;
    void write(const std::string& text) const;

private:
    QString m_path; ///< empty without a cache
};

/// For the key of what a program computes: it changes whenever the program does.
QByteArray programIdentity(const QString& program);

} // namespace layerbench
