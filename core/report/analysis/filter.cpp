#include "core/report/analysis/filter.h"

#include "core/text/strings.h"

#include <QStringList>

#include <algorithm>

namespace layerbench {
namespace {

QString searchedText(const Result& result, const ContenderLabels& labels)
{
    const Contender& contender = result.contender;
    // The backward pass is titled "Forward + backward", which "forward" should not find.
    QString pass = QString::fromStdString(passTitle(result.pass));
    if (result.pass == Pass::Backward)
        pass.remove(QString::fromStdString(passTitle(Pass::Forward)));
    std::vector<std::string> parts{result.caseTitle(), passNames.of(result.pass), pass.toStdString(), contender.backend,
                                   contender.device,   labels.of(contender),      checkTitle(result)};
    for (const auto& [name, value] : result.columns)
        parts.push_back(value);
    return QString::fromStdString(joined(parts, " "));
}

} // namespace

bool ResultFilter::accepts(const Result& result, const Fields& fields) const
{
    if (onlyWorkload && (result.pass != onlyWorkload->second || result.caseTitle() != onlyWorkload->first))
        return false;
    for (const auto& [key, values] : excludedValues) {
        if (values.contains(fields.valueOf(result, key)))
            return false;
    }
    if (words.empty())
        return true;
    const QString text = searchedText(result, fields.labels());
    return std::ranges::all_of(QString::fromStdString(words).simplified().split(u' ', Qt::SkipEmptyParts),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

std::vector<std::size_t> ResultFilter::select(const Report& report, const Fields& fields) const
{
    std::vector<std::size_t> selected = report.allIndices();
    std::erase_if(selected, [&](std::size_t index) { return !accepts(report.results[index], fields); });
    return selected;
}

} // namespace layerbench
