/// Reads the small text files in which Linux describes the machine. A file that is missing is no error.
#pragma once

#include <QString>

#include <cstdint>
#include <optional>

namespace layerbench {

class SystemFiles
{
public:
    /// Tests give a folder that stands in for "/".
    explicit SystemFiles(QString root = {}) : m_root(std::move(root)) {}

    /// Trimmed.
    QString text(const QString& path) const;
    std::optional<std::int64_t> number(const QString& path) const;
    /// What follows `key` on its line, in files such as /proc/meminfo.
    QString field(const QString& path, const QString& key) const;
    /// The same for a size in kB, in bytes.
    std::optional<std::int64_t> sizeField(const QString& path, const QString& key) const;
    /// The paths of the entries of a folder that match a wildcard.
    QStringList entries(const QString& folder, const QString& pattern) const;
    /// The folders of this process's control group and of its ancestors, in version 2 and in version 1.
    QStringList controlGroups(const QString& controller) const;

private:
    QString m_root;
};

} // namespace layerbench
