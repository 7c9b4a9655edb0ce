#include "core/history/natural_order.h"

#include <QRegularExpression>
#include <QStringList>

#include <algorithm>

namespace layerbench {
namespace {

enum class TokenKind { PreRelease, End, Number, Word };
/// Then a number's length or a pre-release's stage, and the text. So numbers may be of any size.
using OrderToken = std::tuple<TokenKind, qsizetype, QString>;

std::vector<OrderToken> orderTokensOf(const std::string& value)
{
    static const QRegularExpression token(R"(\Av(?=[0-9])|0*([0-9]+)|(\p{L}+))");
    static const QStringList stages{"dev", "a", "alpha", "b", "beta", "pre", "preview", "rc"};
    const QString text = QString::fromStdString(value).toLower();
    std::vector<OrderToken> tokens;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QString word = match.captured(2);
        // 1.1.1a comes after 1.1.1, but 3.13a1 before 3.13.
        const bool isBareLetter = word.size() == 1 && match.capturedEnd() == text.size();
        if (match.capturedLength(1) > 0)
            tokens.emplace_back(TokenKind::Number, match.capturedLength(1), match.captured(1));
        else if (stages.contains(word) && !tokens.empty() && !isBareLetter)
            tokens.emplace_back(TokenKind::PreRelease, stages.indexOf(word), word);
        else if (!word.isEmpty())
            tokens.emplace_back(TokenKind::Word, 0, word);
    }
    tokens.emplace_back(TokenKind::End, 0, QString());
    return tokens;
}

} // namespace

void sortNaturally(std::vector<std::string>& values)
{
    std::vector<std::pair<std::vector<OrderToken>, std::string>> keyed;
    keyed.reserve(values.size());
    for (const std::string& value : values)
        keyed.emplace_back(orderTokensOf(value), value);
    std::ranges::sort(keyed);
    std::ranges::transform(keyed, values.begin(), [](const auto& each) { return each.second; });
}

bool areCommitHashes(const std::vector<std::string>& values)
{
    const auto isHash = [](const std::string& value) {
        static const QRegularExpression hash(R"(\A[0-9a-f]{7,64}(-dirty)?\z)");
        return hash.match(QString::fromStdString(value)).hasMatch();
    };
    const auto hasLetter = [](const std::string& value) { return value.find_first_of("abcdef") != std::string::npos; };
    return std::ranges::all_of(values, isHash) && std::ranges::any_of(values, hasLetter);
}

} // namespace layerbench
