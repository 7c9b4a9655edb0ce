#include "core/host/folders.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace layerbench {
namespace {

QString ownFolder(QStandardPaths::StandardLocation location, const char* variable, const QString& name)
{
    // Without a home, Qt answers with a folder under "/", which root could and should not create.
    if (qEnvironmentVariableIsEmpty(variable) && !QFileInfo(qEnvironmentVariable("HOME")).isDir())
        return {};
    const QString folder = QStandardPaths::writableLocation(location) + "/layerbench/" + name;
    return QDir().mkpath(folder) && QFileInfo(folder).isWritable() ? folder : QString();
}

} // namespace

QString programFolder()
{
    return QCoreApplication::applicationDirPath();
}

QString workerProgram(const QString& folder, std::string_view name)
{
    return folder + "/layerbench-worker-" + QString::fromUtf8(QByteArrayView(name));
}

QString cacheFolder(const QString& name)
{
    return ownFolder(QStandardPaths::GenericCacheLocation, "XDG_CACHE_HOME", name);
}

QString journalFolder()
{
    return ownFolder(QStandardPaths::GenericDataLocation, "XDG_DATA_HOME", "journals");
}

} // namespace layerbench
