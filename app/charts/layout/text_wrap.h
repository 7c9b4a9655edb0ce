/// Breaks labels into lines, at the places where case text reads best.
#pragma once

#include <QSizeF>
#include <QStringList>

#include <functional>

namespace layerbench {

struct TextBlock
{
    QStringList lines;
    QSizeF size{0, 0};           ///< once a TextStyle has measured it
    bool brokeWord = false;      ///< a word was wider than a line
    bool brokeAtNoJoint = false; ///< not even at punctuation or a capital
};

/// Breaks at newlines, between phrases, after spaces, commas and opening brackets, and before "@" and ideographs. A
/// word that is still too wide breaks at its punctuation if it can. Only white space is ever lost.
TextBlock wrapText(const QString& text, double width, const std::function<double(const QString&)>& widthOf);

} // namespace layerbench
