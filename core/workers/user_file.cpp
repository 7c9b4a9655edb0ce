#include "core/workers/user_file.h"

#include "core/catalog/syntax/sweep_range.h"
#include "core/text/strings.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace layerbench {
namespace {

constexpr int mostCombinations = 10'000;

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

QStringList UserFile::allPaths() const
{
    QStringList paths{path};
    for (const std::string& file : onnx.dataFiles)
        paths << QFileInfo(path).dir().filePath(QString::fromStdString(file));
    for (const auto& [input, file] : inputFiles)
        paths << QString::fromStdString(file);
    return paths;
}

QByteArray UserFile::currentStamp() const
{
    QByteArray all;
    for (const QString& each : allPaths()) {
        const QFileInfo file(each);
        all += each.toUtf8() + '\0';
        for (const qint64 fact :
             {file.size(), file.lastModified().toMSecsSinceEpoch(), file.metadataChangeTime().toMSecsSinceEpoch()})
            all += QByteArray::number(fact) + ' ';
    }
    return all;
}

std::string UserFile::title() const
{
    return QFileInfo(path).fileName().toStdString() + (isWhole ? "" : ':' + name);
}

std::string stemOf(const QString& path)
{
    // These mark the parts of a case's text, or the owner of a parameter.
    static const QRegularExpression marks(R"([#(@:=\p{C}])");
    const QString stem = QFileInfo(path).completeBaseName().replace(marks, "_");
    return stem.isEmpty() ? "model" : stem.toStdString();
}

std::string UserFile::caseText(const Properties& arguments) const
{
    std::vector<std::string> parts;
    for (const auto& [key, value] : arguments)
        parts.push_back(Message("%1=%2").arg(key, value));
    return name + '#' + hash + (parts.empty() ? "" : '(' + joined(parts, ", ") + ')');
}

std::string FileParameter::text() const
{
    return name + '=' + joined(values, ",");
}

bool isIdentifier(const QString& text)
{
    static const QRegularExpression pattern(R"(\A[\p{L}_][\p{L}\p{N}_]*\z)");
    return pattern.match(text).hasMatch();
}

FileParameter parseParameter(std::string_view typed)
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
    FileParameter parameter{name.toStdString()};
    std::ranges::transform(trimmed, std::back_inserter(parameter.values), &QString::toStdString);
    return parameter;
}

FileParameter parseDimension(std::string_view typed)
{
    const QString text = QString::fromUtf8(QByteArrayView(typed));
    FileParameter dimension{text.section(u'=', 0, 0).trimmed().toStdString()};
    QString values = text.section(u'=', 1).trimmed();
    if (values.startsWith(u'{') && values.endsWith(u'}'))
        values = values.mid(1).chopped(1);
    const std::optional<QStringList> parts = splitValues(values);
    const auto isBlank = [](const QString& part) { return part.trimmed().isEmpty(); };
    if (dimension.name.empty() || !parts || std::ranges::any_of(*parts, isBlank))
        throw InputError(
            translate("Models", "A size is given as seq=128, seq=64,128 or seq=64..512*2, not as '%1'.").arg(typed));
    QStringList all;
    for (const QString& part : *parts) {
        const std::optional<SweepRange> range = SweepRange::parse(part.trimmed().toStdString());
        if (static_cast<double>(all.size()) + (range ? range->count() : 1) > mostCombinations)
            throw InputError(
                translate("Models", "'%1' has more than %2 values.").arg(dimension.name, mostCombinations));
        if (!range)
            all << part.trimmed();
        for (int index = 0; range && index < range->count(); ++index)
            all << QString::fromStdString(range->member(index));
    }
    all.removeDuplicates();
    std::ranges::transform(all, std::back_inserter(dimension.values), &QString::toStdString);
    return dimension;
}

std::vector<Properties> FileSweep::combinations() const
{
    double count = 1; // an integer could overflow
    for (const FileParameter& parameter : parameters) {
        count *= static_cast<double>(parameter.values.size());
        if (std::ranges::count(parameters, parameter.name, &FileParameter::name) > 1)
            throw InputError(translate("Functions", "The parameter '%1' is given twice.").arg(parameter.name));
    }
    if (count > mostCombinations) {
        throw InputError(translate("Functions", "The parameters of '%1' make %2 cases, and the limit is %3.")
                             .arg(file.name, roundedText(count), mostCombinations));
    }
    std::vector<Properties> all(1);
    for (const FileParameter& parameter : parameters) {
        for (Properties shorter : std::exchange(all, {})) {
            for (const std::string& value : parameter.values) {
                shorter[parameter.name] = value;
                all.push_back(shorter);
            }
        }
    }
    return all;
}

} // namespace layerbench
