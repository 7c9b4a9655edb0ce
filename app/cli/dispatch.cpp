#include "app/cli/dispatch.h"

#include "app/cli/help/help.h"
#include "core/planning/flagfile.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace layerbench {
namespace {

const CommandEntry* findEntry(const QString& name)
{
    const auto* entry =
        std::ranges::find_if(commandEntries, [&](const CommandEntry& each) { return name == each.name; });
    return entry == commandEntries.end() ? nullptr : entry;
}

[[noreturn]] void refuse(const std::string& typed)
{
    std::vector<std::string> known(commandEntries.size());
    std::ranges::transform(commandEntries, known.begin(), &CommandEntry::name);
    known.insert(known.end(), {"--help", "--version"});
    throw InputError(translate("Help", "'%1' is neither a command nor a file.").arg(typed) + ' ' +
                     suggestion(typed, known));
}

} // namespace

Interface interfaceFor(const QStringList& words)
{
    if (words.empty())
        return Interface::Window;
    if (const CommandEntry* entry = findEntry(words.front()))
        return entry->interface;
    const QString& first = words.front();
    const bool isPath = QFileInfo::exists(first) || first.contains(u'/') || first.contains(u'.');
    const bool hasOption = std::ranges::any_of(words, [](const QString& word) { return word.startsWith(u'-'); });
    return isPath && !hasOption ? Interface::Window : Interface::Console;
}

ExitStatus executeCommand(const QStringList& words)
{
    const QString& first = words.front();
    if (first == "--version") {
        printResult("layerbench " + QCoreApplication::applicationVersion().toStdString() + '\n');
        return ExitStatus::Done;
    }
    if (first == "help" && words.size() > 1)
        return executeCommand({words[1], "--help"});
    const CommandEntry* entry = findEntry(first);
    if (first == "help" || (!entry && (words.contains("--help") || words.contains("-h")))) {
        printResult(programHelp());
        return ExitStatus::Done;
    }
    if (!entry && QFileInfo::exists(first))
        throw InputError(translate("Help", "The window takes no options. Put a command such as `show` first.").text());
    if (!entry)
        refuse(first.toStdString());
    const Subcommand command = entry->describe();
    const CommandLine line(command.options, words.mid(1));
    if (line.has("help")) {
        printResult(commandHelp(*entry));
        return ExitStatus::Done;
    }
    if (!*command.operands && !line.operands().empty()) {
        throw InputError(translate("Help", "'%1' belongs to no option. Separate the items of a list with commas.")
                             .arg(line.operands().front().toStdString()));
    }
    std::optional<EnglishScope> forAFile;
    if (line.format() != OutputFormat::Table)
        forAFile.emplace();
    QStringList stored;
    for (const QString& path : line.values("flagfile"))
        stored << readFlagfile(path);
    return command.execute(CommandLine(command.options, stored + words.mid(1)));
}

} // namespace layerbench
