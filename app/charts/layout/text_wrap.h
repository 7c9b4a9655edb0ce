/// Breaks labels into lines, at the places where case text reads best.
#pragma once

#include <QStringList>

#include <functional>

namespace layerbench {

struct WrappedText
{
    QStringList lines;
    bool brokeWord = false; ///< a word was wider than a line
};

/// Breaks at newlines, between phrases, after spaces, commas and opening brackets, and before "@" and ideographs. A
/// word that is still too wide breaks at its punctuation if it can. Only white space is ever lost.
WrappedText wrapText(const QString& text, double width, const std::function<double(const QString&)>& widthOf);

} // namespace layerbench
