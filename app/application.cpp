#include "app/application.h"

#include "core/text/message.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSettings>
#include <QTranslator>

namespace layerbench {

void setUpApplication()
{
    QCoreApplication::setOrganizationName("layerbench");
    QCoreApplication::setApplicationName("layerbench");
    QCoreApplication::setApplicationVersion(LAYERBENCH_VERSION);
    // Without a home, Qt would keep the settings under "/". Nothing can be written below /dev/null.
    if (qEnvironmentVariableIsEmpty("XDG_CONFIG_HOME") && !QFileInfo(qEnvironmentVariable("HOME")).isDir())
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, "/dev/null");

    // English needs a translation too, for its plurals.
    auto* translator = new QTranslator(QCoreApplication::instance());
    if (translator->load(":/translations/layerbench_en.qm"))
        QCoreApplication::installTranslator(translator);
    installTranslator(
        [](const char* context, const char* text) { return QCoreApplication::translate(context, text).toStdString(); });
}

} // namespace layerbench
