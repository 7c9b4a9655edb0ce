#include "core/text/message.h"

#include <atomic>

namespace layerbench {
namespace {

std::atomic<Translator> installedTranslator = nullptr;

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
    return Message(translator ? translator(context, text) : text);
}

void installTranslator(Translator translator)
{
    installedTranslator = translator;
}

} // namespace layerbench
