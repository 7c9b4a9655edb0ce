#include "app/charts/text_wrap.h"

#include <QTextBoundaryFinder>

namespace layerbench {
namespace {

QStringList words(const QString& text)
{
    QStringList found;
    qsizetype start = 0;
    for (qsizetype index = 1; index <= text.size(); ++index) {
        if (index == text.size() || text[index] == u'@' ||
            (QStringView(u" ,(").contains(text[index - 1]) && text[index] != u' ')) {
            found << text.mid(start, index - start);
            start = index;
        }
    }
    return found;
}

/// Other tools' names are paths, templates and identifiers, with no spaces to break at.
QStringList syllables(const QString& word)
{
    const auto isJoint = [](QChar letter) { return QStringView(u"/:_-<[=.;|").contains(letter); };
    QStringList found;
    qsizetype start = 0;
    for (qsizetype index = 1; index <= word.size(); ++index) {
        if (index == word.size() || (isJoint(word[index - 1]) && word[index].isLetterOrNumber()) ||
            (word[index - 1].isLower() && word[index].isUpper())) {
            found << word.mid(start, index - start);
            start = index;
        }
    }
    return found;
}

QStringList graphemes(const QString& word)
{
    QStringList found;
    QTextBoundaryFinder finder(QTextBoundaryFinder::Grapheme, word);
    for (qsizetype start = 0; finder.toNextBoundary() > 0; start = finder.position())
        found << word.mid(start, finder.position() - start);
    return found;
}

} // namespace

WrappedText wrapText(const QString& text, double width, const std::function<double(const QString&)>& widthOf)
{
    WrappedText wrapped;
    QString line;
    const auto fits = [&](const QString& candidate) { return widthOf(candidate.trimmed()) <= width; };
    const auto endLine = [&] {
        if (!line.trimmed().isEmpty())
            wrapped.lines << line.trimmed();
        line.clear();
    };
    const auto append = [&](const QString& piece) {
        if (!fits(line + piece))
            endLine();
        line += piece;
    };

    for (const QString& paragraph : text.split(u'\n')) {
        for (const QString& word : fits(paragraph) ? QStringList{paragraph} : words(paragraph)) {
            if (fits(word)) {
                append(word);
                continue;
            }
            wrapped.brokeWord = true;
            for (const QString& syllable : syllables(word)) {
                for (const QString& piece : fits(syllable) ? QStringList{syllable} : graphemes(syllable))
                    append(piece);
            }
        }
        endLine();
    }
    return wrapped;
}

} // namespace layerbench
