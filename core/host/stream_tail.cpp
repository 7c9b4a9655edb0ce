#include "core/host/stream_tail.h"

#include "core/text/strings.h"

#include <algorithm>

namespace layerbench {
namespace {

constexpr std::size_t keptBytes = 65'536;
constexpr std::size_t keptLines = 20;
constexpr std::size_t keptPerLineEnd = 150;

} // namespace

void StreamTail::append(std::string_view bytes)
{
    m_bytes += bytes.substr(bytes.size() - std::min(bytes.size(), keptBytes));
    m_bytes.erase(0, m_bytes.size() - std::min(m_bytes.size(), keptBytes));
}

std::string StreamTail::text() const
{
    std::vector<std::string> lines;
    std::string_view rest = m_bytes;
    while (!rest.empty() && lines.size() < keptLines) {
        const std::size_t start = rest.rfind('\n') + 1; // 0 when there is no line end
        std::string line = singleLine(rest.substr(start));
        if (line.size() > 2 * keptPerLineEnd)
            line.replace(keptPerLineEnd, line.size() - 2 * keptPerLineEnd, " [...] ");
        if (!line.empty())
            lines.push_back(std::move(line));
        rest = rest.substr(0, start == 0 ? 0 : start - 1);
    }
    std::ranges::reverse(lines);
    return joined(lines, "\n");
}

} // namespace layerbench
