/// Messages for people, translatable without Qt, and the error that carries one.
#pragma once

#include <concepts>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace layerbench {

/// Text with the places %1 to %9.
class Message
{
public:
    explicit Message(std::string pattern) : m_pattern(std::move(pattern)) {}

    /// Fills all places at once, so that a "%2" inside a user's text stays as it is.
    template <typename... Values>
    std::string arg(const Values&... values) const
    {
        return filled({toText(values)...});
    }

    std::string text() const { return m_pattern; }

private:
    static std::string toText(std::string_view value) { return std::string(value); }
    static std::string toText(std::integral auto value) { return std::to_string(value); }
    std::string filled(std::initializer_list<std::string> values) const;

    std::string m_pattern;
};

/// The text in the user's language. lupdate collects the literals of every call.
Message translate(const char* context, const char* text);

// Marks a text that is translated later, as Qt's macro of this name does.
#ifndef QT_TRANSLATE_NOOP
#define QT_TRANSLATE_NOOP(scope, x) x
#endif

/// For a language other than English, the program installs Qt's translator here. Workers never do.
using Translator = std::string (*)(const char* context, const char* text);
void installTranslator(Translator translator);

/// Something that the user gave cannot be used. The message names the cause and is ready to be shown.
class InputError : public std::runtime_error
{
public:
    using std::runtime_error::runtime_error;
};

/// While one lives, its thread translates nothing. Files are made within one, and so are the same in every language.
class EnglishScope
{
public:
    EnglishScope();
    EnglishScope(const EnglishScope&) = delete;
    EnglishScope& operator=(const EnglishScope&) = delete;
    ~EnglishScope();

    static bool isOpen();
    /// Whether the user would read another language just now.
    static bool isNeeded();
};

/// A translated title within a sentence. Only English drops its capitals there: German nouns keep theirs.
std::string withinSentence(std::string_view title);

/// The result of `work` in English. Work that fails is done again, so that its error is in the user's language.
auto inEnglish(const auto& work)
{
    if (EnglishScope::isNeeded()) {
        try {
            const EnglishScope scope;
            return work();
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): it is thrown again below
        }
    }
    return work();
}

} // namespace layerbench
