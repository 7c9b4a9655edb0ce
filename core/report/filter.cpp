#include "core/report/filter.h"

#include "core/text/strings.h"

#include <QStringList>

#include <algorithm>

namespace layerbench {

bool ResultFilter::accepts(const Result& result, const ContenderLabels& labels) const
{
    if (onlyWorkload && (result.caseText != onlyWorkload->first || result.pass != onlyWorkload->second))
        return false;
    if (words.empty())
        return true;
    const QString text = QString::fromStdString(
        joined({result.caseText, result.contender.backend, labels.of(result.contender), checkTitle(result)}, " "));
    // The backward pass is titled "Forward + backward", which "forward" should not find.
    const QString pass =
        QString::fromStdString(passNames.of(result.pass) + ' ' + passTitle(result.pass))
            .remove(result.pass == Pass::Forward ? QString() : QString::fromStdString(passTitle(Pass::Forward)));
    return std::ranges::all_of(QString::fromStdString(words).split(u' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return text.contains(word, Qt::CaseInsensitive) || pass.contains(word, Qt::CaseInsensitive);
    });
}

std::vector<std::size_t> ResultFilter::select(const Report& report) const
{
    const ContenderLabels labels(report.results);
    std::vector<std::size_t> selected = report.allIndices();
    std::erase_if(selected, [&](std::size_t index) { return !accepts(report.results[index], labels); });
    return selected;
}

} // namespace layerbench
