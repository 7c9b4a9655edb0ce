#include "app/startup/languages.h"

#include "core/text/message.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QSettings>
#include <QTranslator>

namespace layerbench {
namespace {

constexpr const char* languageSetting = "window/language";

/// Qt asks the next translator when one gives a null string.
class ScreenTranslator : public QTranslator
{
public:
    using QTranslator::QTranslator;

    QString translate(const char* context, const char* source, const char* disambiguation, int count) const override
    {
        return EnglishScope::isOpen() ? QString() : QTranslator::translate(context, source, disambiguation, count);
    }
};

void install(QTranslator* translator, const QString& file)
{
    if (translator->load(file))
        QCoreApplication::installTranslator(translator);
}

} // namespace

QString bestLanguage(const QStringList& wanted)
{
    for (const QString& name : wanted) {
        const QLocale locale(name);
        for (const Language& language : languages) {
            const QLocale offered(language.code);
            if (locale.language() == offered.language() && locale.script() == offered.script())
                return language.code;
        }
    }
    return languages[0].code;
}

QString systemLanguage()
{
    // As with gettext, a script that asks for the C locale gets English whatever LANGUAGE says.
    const QLocale locale = QLocale::system();
    if (locale.language() == QLocale::C)
        return languages[0].code;
    // Qt follows "zh-TW" with a plain "zh", which would stand for the simplified script.
    QStringList wanted = locale.uiLanguages();
    if (locale.script() == QLocale::TraditionalHanScript)
        wanted.removeAll("zh");
    return bestLanguage(wanted);
}

QString chosenLanguage()
{
    const QString code = QSettings().value(languageSetting).toString();
    return code.isEmpty() ? code : bestLanguage({code});
}

void chooseLanguage(const QString& code)
{
    QSettings().setValue(languageSetting, code);
}

QString windowLanguage()
{
    const QString chosen = chosenLanguage();
    return chosen.isEmpty() ? systemLanguage() : chosen;
}

void installLanguage(const QString& code)
{
    QCoreApplication* application = QCoreApplication::instance();
    qDeleteAll(application->findChildren<QTranslator*>());
    // English needs a translation too, for its plurals.
    install(new QTranslator(application), ":/translations/layerbench_en.qm");
    if (code == languages[0].code) {
        installTranslator(nullptr);
        return;
    }
    install(new ScreenTranslator(application), QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_" + code);
    install(new ScreenTranslator(application), ":/translations/layerbench_" + code);
    installTranslator(
        [](const char* context, const char* text) { return QCoreApplication::translate(context, text).toStdString(); });
}

} // namespace layerbench
