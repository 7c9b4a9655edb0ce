#include "core/text/message.h"

#include "core/text/strings.h"

#include <atomic>

namespace layerbench {
namespace {

std::atomic<Translator> installedTranslator = nullptr;
thread_local int englishScopes = 0;

} // namespace

std::string Message::filled(std::initializer_list<std::string> values) const
{
    std::string result;
    for (std::size_t i = 0; i < m_pattern.size(); ++i) {
        const int place = m_pattern[i] == '%' ? m_pattern[i + 1] - '1' : -1;
        if (place >= 0 && place < std::ssize(values)) {
            result += values.begin()[place];
            ++i;
        } else {
            result += m_pattern[i];
        }
    }
    return result;
}

Message translate(const char* context, const char* text)
{
    const Translator translator = installedTranslator;
    return Message(translator && !EnglishScope::isOpen() ? translator(context, text) : text);
}

void installTranslator(Translator translator)
{
    installedTranslator = translator;
}

EnglishScope::EnglishScope()
{
    ++englishScopes;
}

EnglishScope::~EnglishScope()
{
    --englishScopes;
}

bool EnglishScope::isOpen()
{
    return englishScopes > 0;
}

bool EnglishScope::isNeeded()
{
    return installedTranslator.load() != nullptr && !isOpen();
}

std::string withinSentence(std::string_view title)
{
    return EnglishScope::isNeeded() ? std::string(title) : lowerCase(title);
}

} // namespace layerbench
