/// The languages that the program speaks, and the user's choice among them.
#pragma once

#include <QStringList>

#include <array>

namespace layerbench {

struct Language
{
    const char* code; ///< as in the name of its file in translations/
    const char* ownName;
};
inline constexpr std::array languages{Language{"en", "English"}, Language{"de", "Deutsch"},
                                      Language{"zh_CN", "简体中文"}};

/// The first of the wanted ones, such as "de-AT" or "zh-Hans-CN", that there is. English if there is none.
QString bestLanguage(const QStringList& wanted);
QString systemLanguage();

/// The window's. Empty where it follows the system.
QString chosenLanguage();
void chooseLanguage(const QString& code);
/// The chosen one, or else the system's.
QString windowLanguage();

/// For all texts that are made from now on, Qt's own too. Needs the application object.
void installLanguage(const QString& code);

} // namespace layerbench
