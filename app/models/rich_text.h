/// Puts text where Qt would read markup, so that it stays text.
#pragma once

#include <QString>

#include <string_view>

namespace layerbench {

inline QString escaped(std::string_view text)
{
    return QString::fromUtf8(QByteArrayView(text)).toHtmlEscaped();
}

/// Long ones wrap. Empty for an empty text, which shows no tooltip.
inline QString plainTooltip(std::string_view text)
{
    if (text.empty())
        return {};
    return (text.size() > 80 ? "<p>" : "<p style='white-space:pre'>") + escaped(text) + "</p>";
}

} // namespace layerbench
