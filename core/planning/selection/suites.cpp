#include "core/planning/selection/suites.h"

#include "core/host/files.h"
#include "core/text/strings.h"

#include <QDir>
#include <QRegularExpression>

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

void saveSuite(const QString& path, const Selection& selection)
{
    if (!selection.hasLayers())
        failToWrite(path, translate("Suites", "A suite holds layers and cases, and no functions.").text());
    const QFileInfo file(path);
    const QString name = file.completeBaseName().isEmpty() ? file.fileName() : file.completeBaseName();
    writeFile(path, suiteText(name.toStdString(), selection.allEntries()));
}

bool isSuiteFile(const QString& path)
{
    // Reports can be large, and this must not keep a window waiting.
    constexpr qint64 largestSuite = 4 << 20;
    static const QRegularExpression format(R"re("format"\s*:\s*"layerbench-(\w+)")re");
    const QFileInfo file(path);
    if (!file.isFile() || file.size() > largestSuite)
        return false;
    try {
        return format.match(QString::fromStdString(readTextFile(path))).captured(1) == "suite";
    } catch (const InputError&) {
        return false;
    }
}

} // namespace layerbench
