#include "app/startup/application.h"

#include "app/startup/languages.h"
#include "core/host/host.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSettings>
#include <QTemporaryDir>

#include <clocale>
#include <optional>

namespace layerbench {

void prepareForQt()
{
    Host::findBundledData();
    // Qt switches to UTF-8 by itself, and would say so in four lines wherever no locale is set, as in most CI jobs.
    static const QtMessageHandler usual =
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& context, const QString& text) {
            if (!text.startsWith("Detected locale"))
                usual(type, context, text);
        });
}

void withSomeCacheFolder(const std::function<void()>& work)
{
    const QString home = qEnvironmentVariable("HOME");
    std::optional<QTemporaryDir> folder;
    if (qEnvironmentVariableIsEmpty("XDG_CACHE_HOME") && !QFileInfo(home).isWritable() &&
        (home.isEmpty() || !QFileInfo(home + "/.cache").isWritable()))
        qputenv("XDG_CACHE_HOME", QFile::encodeName(folder.emplace().path()));
    work();
    if (folder)
        qunsetenv("XDG_CACHE_HOME");
}

void setUpApplication()
{
    QCoreApplication::setOrganizationName("layerbench");
    QCoreApplication::setApplicationName("layerbench");
    QCoreApplication::setApplicationVersion(LAYERBENCH_VERSION);
    // Without a home, Qt would keep the settings under "/". Nothing can be written below the null device.
    if (qEnvironmentVariableIsEmpty("XDG_CONFIG_HOME") && !QFileInfo(qEnvironmentVariable("HOME")).isDir())
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, QProcess::nullDevice());

    // Qt has given the C library the user's locale, in which it might write a decimal comma into a file.
    std::setlocale(LC_NUMERIC, "C");
    installLanguage(systemLanguage());
}

} // namespace layerbench
