#include "core/host/scratch.h"

#include "core/host/folders.h"

#include <QDateTime>

namespace layerbench {
namespace {

constexpr int abandonedAfterDays = 7;

/// Under the cache folder if there is one, since compiled code may be barred from running in the temporary one.
QString tidiedPattern()
{
    const QString folder = cacheFolder("scratch");
    if (folder.isEmpty())
        return QDir::tempPath() + "/layerbench-XXXXXX";
    for (const QFileInfo& entry : QDir(folder).entryInfoList({"run-*"}, QDir::Dirs | QDir::NoSymLinks)) {
        if (entry.lastModified().daysTo(QDateTime::currentDateTime()) > abandonedAfterDays)
            QDir(entry.filePath()).removeRecursively();
    }
    return folder + "/run-XXXXXX";
}

} // namespace

Scratch::Scratch() : m_folder(tidiedPattern()) {}

QString Scratch::folderOf(const Contender& contender)
{
    QString& folder = m_contenders[contender];
    if (folder.isEmpty() || !QDir().mkpath(folder))
        folder = newFolder();
    return folder;
}

QString Scratch::newFolder()
{
    const QString folder = m_folder.isValid() ? m_folder.filePath(QString::number(m_count++)) : QString();
    return !folder.isEmpty() && QDir().mkpath(folder) ? folder : QString();
}

} // namespace layerbench
