/// The last lines of a stream, in bounded memory however much is written.
#pragma once

#include <string>
#include <string_view>

namespace layerbench {

class StreamTail
{
public:
    void append(std::string_view bytes);
    /// Long lines are shortened in the middle.
    std::string text() const;

private:
    std::string m_bytes;
};

} // namespace layerbench
