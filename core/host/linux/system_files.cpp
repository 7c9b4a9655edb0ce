#include "core/host/linux/system_files.h"

#include <QDir>
#include <QFile>

namespace layerbench {
namespace {

std::optional<std::int64_t> numberIn(const QString& text)
{
    bool valid = false;
    const std::int64_t value = text.toLongLong(&valid);
    return valid ? std::optional(value) : std::nullopt;
}

} // namespace

QString SystemFiles::text(const QString& path) const
{
    QFile file(m_root + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

std::optional<std::int64_t> SystemFiles::number(const QString& path) const
{
    return numberIn(text(path));
}

QString SystemFiles::field(const QString& path, const QString& key) const
{
    for (const QString& line : text(path).split(u'\n')) {
        if (line.size() <= key.size() || !line.startsWith(key))
            continue;
        if (const QChar next = line[key.size()]; next != u':' && !next.isSpace())
            continue;
        const QString rest = line.mid(key.size()).trimmed();
        return rest.startsWith(u':') ? rest.mid(1).trimmed() : rest;
    }
    return {};
}

std::optional<std::int64_t> SystemFiles::sizeField(const QString& path, const QString& key) const
{
    const std::optional<std::int64_t> kibibytes = numberIn(field(path, key).section(u' ', 0, 0));
    return kibibytes ? std::optional(*kibibytes * 1024) : std::nullopt;
}

QStringList SystemFiles::entries(const QString& folder, const QString& pattern) const
{
    QStringList paths;
    for (const QString& name : QDir(m_root + folder).entryList({pattern}, QDir::AllEntries | QDir::NoDotAndDotDot))
        paths << folder + u'/' + name;
    return paths;
}

QStringList SystemFiles::controlGroups(const QString& controller) const
{
    QStringList folders;
    for (const QString& line : text("/proc/self/cgroup").split(u'\n', Qt::SkipEmptyParts)) {
        const QString controllers = line.section(u':', 1, 1);
        if (!controllers.isEmpty() && !controllers.split(u',').contains(controller))
            continue;
        folders << (controllers.isEmpty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller);
        for (const QString& name : line.section(u':', 2).split(u'/', Qt::SkipEmptyParts))
            folders << folders.last() + u'/' + name;
    }
    return folders;
}

} // namespace layerbench
