#include "app/cli/dispatch.h"

#include "app/cli/subcommands.h"
#include "core/run/flagfile.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace layerbench {
namespace {

struct CommandEntry
{
    const char* name;
    Subcommand (*describe)();
    Interface interface = Interface::Console;
};

constexpr std::array entries{
    CommandEntry{"list", listCommand},
    CommandEntry{"run", runCommand},
    CommandEntry{"show", showCommand},
    CommandEntry{"compare", compareCommand},
    CommandEntry{"chart", chartCommand, Interface::Offscreen},
    CommandEntry{"artifacts", artifactsCommand},
    CommandEntry{"replay", replayCommand},
    CommandEntry{"coverage", coverageCommand},
};

const CommandEntry* findEntry(const QString& name)
{
    const auto* entry = std::ranges::find_if(entries, [&](const CommandEntry& each) { return name == each.name; });
    return entry == entries.end() ? nullptr : entry;
}

/// A term, and beside it an explanation that wraps at 100 columns.
std::string helpLine(const std::string& term, const std::string& explanation)
{
    constexpr int indent = 26;
    QString text = QString::fromStdString("  " + term).leftJustified(indent - 1);
    qsizetype column = text.size();
    for (const QString& word : QString::fromStdString(explanation).split(u' ')) {
        if (column + 1 + word.size() > 100) {
            text += u'\n' + QString(indent - 1, u' ');
            column = indent - 1;
        }
        text += u' ' + word;
        column += 1 + word.size();
    }
    return text.toStdString() + '\n';
}

std::string programHelp()
{
    std::string text = translate("Help", "Usage: layerbench [FILE|FOLDER...]\n"
                                         "       layerbench COMMAND [OPTIONS]\n\n"
                                         "Finds the backend that runs neural-network layers fastest on this machine.\n"
                                         "Without a command, it opens the window.\n\n")
                           .text();
    for (const CommandEntry& entry : entries)
        text += helpLine(entry.name, entry.describe().summary.text());
    return text +
           translate(
               "Help",
               "\n`layerbench COMMAND --help` lists a command's options.\n"
               "Exit status: 0 done; 1 a result was wrong, crashed, timed out or failed, "
               "nothing could run,\nor --fail-if-slower tripped; 2 bad usage or an unreadable file; 130 Ctrl-C.\n")
               .text();
}

std::string commandHelp(const char* name, const Subcommand& command)
{
    std::string text =
        translate("Help", "Usage: layerbench %1 %2[OPTIONS]\n\n%3\n\n")
            .arg(name, command.operands + std::string(*command.operands ? " " : ""), command.summary.text());
    for (const Option& option : command.options)
        text +=
            helpLine(Message("--%1 %2").arg(option.name, option.valueName ? option.valueName : ""), option.help.text());
    return text;
}

[[noreturn]] void refuse(const std::string& typed)
{
    std::vector<std::string> known(entries.size());
    std::ranges::transform(entries, known.begin(), &CommandEntry::name);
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
        printResult(commandHelp(entry->name, command));
        return ExitStatus::Done;
    }
    if (!*command.operands && !line.operands().empty()) {
        throw InputError(translate("Help", "'%1' belongs to no option. Separate the items of a list with commas.")
                             .arg(line.operands().front().toStdString()));
    }
    QStringList stored;
    for (const QString& path : line.values("flagfile"))
        stored << readFlagfile(path);
    return command.execute(CommandLine(command.options, stored + words.mid(1)));
}

} // namespace layerbench
