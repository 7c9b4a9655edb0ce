#include "app/charts/layout/text_wrap.h"

#include <QTextBoundaryFinder>

#include <array>

namespace layerbench {
namespace {

/// Whether a line may break between the end of `head` and `next`.
using Joint = bool (*)(QStringView head, QChar next);

bool isBetweenPhrases(QStringView head, QChar /*next*/)
{
    return head.endsWith(u" · ");
}

bool isBetweenWords(QStringView head, QChar next)
{
    const bool opensAside = head == u"(" || head.endsWith(u" (");
    const bool isCount = head.size() == 2 && head.front().isDigit(); // as in "8 threads"
    // Chinese has no spaces, and breaks before any ideograph that no bracket or quotation mark has opened.
    const bool opensQuote =
        head.back().category() == QChar::Punctuation_Open || head.back().category() == QChar::Punctuation_InitialQuote;
    return next == u'@' || (next.script() == QChar::Script_Han && !opensQuote) ||
           (QStringView(u" ,(").contains(head.back()) && next != u' ' && !opensAside && !(isCount && next.isLetter()));
}

/// Other tools' names are paths, templates and identifiers, with no spaces to break at.
bool isAfterPunctuation(QStringView head, QChar next)
{
    return next == u'[' || (QStringView(u"/:_-<=;| ").contains(head.back()) && next.isLetterOrNumber());
}

bool isAtCapital(QStringView head, QChar next)
{
    return head.back().isLower() && next.isUpper();
}

/// The best places first.
constexpr std::array<Joint, 4> joints{isBetweenPhrases, isBetweenWords, isAfterPunctuation, isAtCapital};
constexpr std::size_t firstWithinWords = 2;

QStringList piecesOf(const QString& text, Joint isJoint)
{
    QStringList found;
    qsizetype start = 0;
    for (qsizetype index = 1; index <= text.size(); ++index) {
        if (index == text.size() || isJoint(QStringView(text).sliced(start, index - start), text[index])) {
            found << text.mid(start, index - start);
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

TextBlock wrapText(const QString& text, double width, const std::function<double(const QString&)>& widthOf)
{
    TextBlock wrapped;
    QString line;
    const auto fits = [&](const QString& candidate) { return widthOf(candidate.trimmed()) <= width; };
    const auto endLine = [&] {
        if (!line.trimmed().isEmpty())
            wrapped.lines << line.trimmed();
        line.clear();
    };

    for (const QString& paragraph : text.split(u'\n')) {
        // Each level splits only what the one before has left too wide.
        QStringList pieces{paragraph};
        bool allFit = false;
        for (std::size_t level = 0; level <= joints.size() && !allFit; ++level) {
            allFit = true;
            QStringList finer;
            for (const QString& piece : pieces) {
                if (fits(piece)) {
                    finer << piece;
                    continue;
                }
                allFit = false;
                wrapped.brokeWord |= level >= firstWithinWords;
                wrapped.brokeAtNoJoint |= level == joints.size();
                finer << (level < joints.size() ? piecesOf(piece, joints.at(level)) : graphemes(piece));
            }
            pieces = std::move(finer);
        }
        for (const QString& piece : pieces) {
            if (!line.isEmpty() && !fits(line + piece))
                endLine();
            line += piece;
        }
        endLine();
    }
    return wrapped;
}

} // namespace layerbench
