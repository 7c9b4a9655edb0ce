#include "core/run/suites.h"

#include "core/report/files.h"
#include "core/text/strings.h"

#include <QDir>

namespace layerbench {

const std::vector<Suite>& builtInSuites()
{
    static const std::vector<Suite> suites = [] {
        std::vector<Suite> loaded;
        for (const QFileInfo& file : QDir(":/suites").entryInfoList(QDir::Files, QDir::Name))
            loaded.push_back(parseFile(file.filePath(), parseSuite));
        return loaded;
    }();
    return suites;
}

Suite loadSuite(const QString& nameOrPath)
{
    const std::string typed = nameOrPath.toStdString();
    std::vector<std::string> names;
    for (const Suite& suite : builtInSuites()) {
        if (suite.name == lowerCase(typed))
            return suite;
        names.push_back(suite.name);
    }
    if (QFileInfo::exists(nameOrPath) || nameOrPath.contains(u'/') || nameOrPath.endsWith(".json"))
        return parseFile(nameOrPath, parseSuite);
    throw InputError(translate("Suites", "Unknown suite '%1'.").arg(typed) + ' ' + suggestion(typed, names));
}

} // namespace layerbench
