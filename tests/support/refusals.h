/// Expects input to be refused, with a message that helps.
#pragma once

#include "core/text/message.h"

#include <QTest>

namespace layerbench::testing {

/// Fails the running test unless `read(input)` throws an InputError that holds all of the phrases.
template <typename Read>
void expectRefusal(Read read, const std::string& input, std::initializer_list<std::string_view> phrases)
{
    try {
        read(input);
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        for (const std::string_view phrase : phrases) {
            if (message.find(phrase) == std::string_view::npos)
                QFAIL(Message("%1: no \"%2\" in: %3").arg(input.substr(0, 200), phrase, message).c_str());
        }
        return;
    }
    QFAIL(Message("%1 was accepted.").arg(input.substr(0, 200)).c_str());
}

} // namespace layerbench::testing
