#include "core/report/files/migrations.h"

#include <QRegularExpression>

namespace layerbench {

decltype(Report::selection) selectionOfOldCommand(const std::string& command)
{
    static const QRegularExpression flag(R"( --([a-z-]+)(?: (?!--)((?:'[^']*+'|\\'|[^ ;'\\]++)++))?)");
    static const QRegularExpression quoting(R"('([^']*)'|\\('))");
    static const QStringList lists{"layers",  "shapes", "passes", "optimizers", "backends",
                                   "devices", "modes",  "dtypes", "threads"};
    decltype(Report::selection) selection;
    if (!command.starts_with("layerbench run "))
        return selection;
    for (const QRegularExpressionMatch& match : flag.globalMatch(QString::fromStdString(command))) {
        const QString value = match.captured(2).replace(quoting, R"(\1\2)");
        std::vector<std::string>& values = selection[match.captured(1).toStdString()];
        for (const QString& each : lists.contains(match.captured(1)) ? value.split(u',') : QStringList{value}) {
            if (!each.isEmpty())
                values.push_back(each.toStdString());
        }
    }
    return selection;
}

} // namespace layerbench
