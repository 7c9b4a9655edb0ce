#include "core/workers/user_file.h"

#include "core/host/files.h"
#include "core/text/json.h"
#include "core/text/strings.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace layerbench {
namespace {

constexpr int mostCombinations = 10'000;
constexpr qsizetype hashLength = 8;

bool isIdentifier(const QString& text)
{
    static const QRegularExpression pattern(R"(\A[\p{L}_][\p{L}\p{N}_]*\z)");
    return pattern.match(text).hasMatch();
}

QByteArray contentOf(const QString& path)
{
    constexpr qint64 largestFile = 16 << 20;
    if (const QFileInfo info(path); info.exists() && (!info.isFile() || info.size() > largestFile))
        failToRead(path, translate("Functions", "It is no Python file.").text());
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(path, file.errorString().toStdString() + '.');
    // As Python reads it, so that a checkout on another system has the same hash.
    return file.readAll().replace("\r\n", "\n").replace('\r', '\n');
}

/// Nothing where a bracket or a quote is left open.
std::optional<QStringList> splitValues(const QString& text)
{
    QStringList values{QString()};
    int depth = 0;
    QChar quote;
    bool isEscaped = false;
    for (const QChar letter : text) {
        if (quote.isNull() && depth == 0 && letter == u',') {
            values.emplace_back();
            continue;
        }
        values.back() += letter;
        if (!quote.isNull()) {
            quote = letter == quote && !isEscaped ? QChar() : quote;
            isEscaped = letter == u'\\' && !isEscaped;
        } else if (letter == u'\'' || letter == u'"') {
            quote = letter;
        } else if (QStringView(u"([{").contains(letter)) {
            ++depth;
        } else if (QStringView(u")]}").contains(letter) && --depth < 0) {
            return std::nullopt;
        }
    }
    return depth == 0 && quote.isNull() ? std::optional(values) : std::nullopt;
}

} // namespace

std::string UserFunction::title() const
{
    return QFileInfo(path).fileName().toStdString() + ':' + name;
}

std::string UserFunction::caseText(const Properties& arguments) const
{
    std::vector<std::string> parts;
    for (const auto& [key, value] : arguments)
        parts.push_back(Message("%1=%2").arg(key, value));
    return name + '#' + hash + (parts.empty() ? "" : '(' + joined(parts, ", ") + ')');
}

UserFunction findFunction(const QString& typed)
{
    const qsizetype colon = typed.lastIndexOf(u':');
    const QString path = typed.left(colon);
    const QString name = typed.mid(colon + 1);
    if (colon < 1 || !isIdentifier(name))
        throw InputError(
            translate("Functions", "A function is given as FILE.py:NAME, not as '%1'.").arg(typed.toStdString()));
    const QByteArray content = contentOf(path);
    // Only Python can tell whether a name that does occur is a function, since it may be assigned or imported.
    const QRegularExpression word("\\b" + name + "\\b|import +\\*", QRegularExpression::UseUnicodePropertiesOption);
    if (!QString::fromUtf8(content).contains(word)) {
        const std::vector<std::string> known = functionsIn(path);
        throw InputError(
            translate("Functions", "'%1' has no function '%2'.").arg(path.toStdString(), name.toStdString()) +
            (known.empty() ? "" : ' ' + suggestion(name.toStdString(), known)));
    }
    return {QFileInfo(path).absoluteFilePath(), name.toStdString(),
            QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().left(hashLength).toStdString()};
}

std::vector<std::string> functionsIn(const QString& path)
{
    static const QRegularExpression definition(R"(^def +(\p{L}[\p{L}\p{N}_]*) *[(\[])",
                                               QRegularExpression::MultilineOption);
    QStringList all;
    for (const QRegularExpressionMatch& match : definition.globalMatch(QString::fromUtf8(contentOf(path))))
        all << match.captured(1);
    all.removeDuplicates();
    const QString suffix = "_inputs";
    std::vector<std::string> names;
    for (const QString& name : all) {
        if (!name.endsWith(suffix) || !all.contains(name.chopped(suffix.size())))
            names.push_back(name.toStdString());
    }
    return names;
}

std::string FunctionParameter::text() const
{
    return name + '=' + joined(values, ",");
}

FunctionParameter parseParameter(std::string_view typed)
{
    const QString text = QString::fromUtf8(QByteArrayView(typed));
    const QString name = text.section(u'=', 0, 0).trimmed();
    if (!text.contains(u'=') || !isIdentifier(name))
        throw InputError(translate("Functions", "A parameter is given as NAME=VALUE,VALUE, not as '%1'.").arg(typed));
    const std::optional<QStringList> values = splitValues(text.section(u'=', 1));
    if (!values)
        throw InputError(translate("Functions", "The brackets or quotes of '%1' do not pair up.").arg(typed));

    QStringList trimmed;
    for (const QString& value : *values)
        trimmed << value.trimmed();
    if (trimmed.contains(QString()))
        throw InputError(translate("Functions", "The parameter '%1' has an empty value.").arg(name.toStdString()));
    trimmed.removeDuplicates();
    FunctionParameter parameter{name.toStdString()};
    std::ranges::transform(trimmed, std::back_inserter(parameter.values), &QString::toStdString);
    return parameter;
}

std::vector<Properties> FunctionSweep::combinations() const
{
    double count = 1; // an integer could overflow
    for (const FunctionParameter& parameter : parameters) {
        count *= static_cast<double>(parameter.values.size());
        if (std::ranges::count(parameters, parameter.name, &FunctionParameter::name) > 1)
            throw InputError(translate("Functions", "The parameter '%1' is given twice.").arg(parameter.name));
    }
    if (count > mostCombinations) {
        throw InputError(translate("Functions", "The parameters of '%1' make %2 cases, and the limit is %3.")
                             .arg(function.name, roundedText(count), mostCombinations));
    }
    std::vector<Properties> all(1);
    for (const FunctionParameter& parameter : parameters) {
        for (Properties shorter : std::exchange(all, {})) {
            for (const std::string& value : parameter.values) {
                shorter[parameter.name] = value;
                all.push_back(shorter);
            }
        }
    }
    return all;
}

PrepareRequest prepareRequestFor(const UserFunction& function, const Properties& arguments)
{
    const Json call{{"file", function.path.toStdString()},
                    {"name", function.name},
                    {"hash", function.hash},
                    {"parameters", arguments}};
    return {function.caseText(arguments), Pass::Forward, jsonText({{"function", call}})};
}

} // namespace layerbench
