#include "app/cli/help/help.h"

#include "core/text/strings.h"

#include <QTextBoundaryFinder>

namespace layerbench {
namespace {

/// A term, and beside it an explanation that wraps at 100 columns.
std::string helpLine(const std::string& term, const std::string& explanation)
{
    constexpr std::size_t indent = 26;
    std::string text = "  " + term + ' ';
    text.resize(std::max(text.size(), indent), ' ');
    std::size_t column = text.size();
    const QString whole = QString::fromStdString(explanation);
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, whole);
    for (qsizetype start = 0; breaks.toNextBoundary() > 0;) {
        const qsizetype end = breaks.position();
        // An option or a case must stay whole, and Chinese has no spaces to break at.
        if (end < whole.size() && whole[end - 1] != u' ' && whole[end - 1].unicode() < 0x3000)
            continue;
        const QString piece = whole.sliced(start, end - start);
        if (column + terminalWidth(piece.trimmed().toStdString()) > 100) {
            text.erase(text.find_last_not_of(' ') + 1).append("\n").append(indent, ' ');
            column = indent;
        }
        text += piece.toStdString();
        column += terminalWidth(piece.toStdString());
        start = end;
    }
    return text + '\n';
}

} // namespace

std::string programHelp()
{
    std::string text = translate("Help", "Usage: layerbench [FILE|FOLDER...]\n"
                                         "       layerbench COMMAND [OPTIONS]\n\n"
                                         "Finds the backend that runs neural-network layers fastest on this machine.\n"
                                         "Without a command, it opens the window.\n\n")
                           .text();
    for (const CommandEntry& entry : commandEntries)
        text += helpLine(entry.name, entry.describe().summary.text());
    return text +
           translate(
               "Help",
               "\n`layerbench COMMAND --help` lists a command's options.\n"
               "Exit status: 0 done; 1 a result was wrong, crashed, timed out or failed, "
               "nothing could run,\nor --fail-if-slower tripped; 2 bad usage or an unreadable file; 130 Ctrl-C.\n")
               .text();
}

std::string commandHelp(const CommandEntry& entry)
{
    const Subcommand command = entry.describe();
    std::string text =
        translate("Help", "Usage: layerbench %1 %2[OPTIONS]\n\n%3\n\n")
            .arg(entry.name, command.operands + std::string(*command.operands ? " " : ""), command.summary.text());
    for (const Option& option : command.options)
        text +=
            helpLine(Message("--%1 %2").arg(option.name, option.valueName ? option.valueName : ""), option.help.text());
    return text;
}

} // namespace layerbench
