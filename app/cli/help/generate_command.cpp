/// `layerbench generate`: the man page and the shells' completions, from the same tables as --help.
#include "app/cli/commands/subcommands.h"
#include "app/cli/help/completions.h"

#include <QCoreApplication>

namespace layerbench {
namespace {

std::string roffEscaped(const std::string& text)
{
    return "\\&" + QString::fromStdString(text)
                       .replace(u'\\', "\\e")
                       .replace(u'-', "\\-")
                       .replace(u'\'', "\\(aq")
                       .replace(u'`', "\\(ga")
                       .toStdString();
}

std::string manPage()
{
    std::string commands;
    for (const CommandEntry& entry : commandEntries) {
        const Subcommand command = entry.describe();
        commands += Message(".SS \"layerbench %1 %2\"\n%3\n")
                        .arg(entry.name, command.operands, roffEscaped(command.summary.text()));
        for (const Option& option : command.options) {
            commands += Message(".TP\n\\fB\\-\\-%1\\fR \\fI%2\\fR\n%3\n")
                            .arg(roffEscaped(option.name), option.valueName ? option.valueName : "",
                                 roffEscaped(option.help.text()));
        }
    }
    return Message(R"(.TH LAYERBENCH 1 "" "LayerBench %1"
.SH NAME
layerbench \- find the backend that runs neural-network layers fastest
.SH SYNOPSIS
.B layerbench
[\fIFILE\fR|\fIFOLDER\fR...]
.br
.B layerbench
\fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
LayerBench times layers and models on oneDNN, Eigen, CUDA, ONNX Runtime, PyTorch,
and Keras on JAX, PyTorch and TensorFlow.
It checks every result against a reference, and names a winner only when that is statistically real.
Without a command, it opens its window on the given reports.
No command needs a display.
Results go to the standard output, and progress and warnings to the standard error.
.SH COMMANDS
%2.SH EXIT STATUS
.TP
0
Done. An unsupported case or a missing GPU is no failure.
.TP
1
A result was wrong, crashed, timed out or failed, nothing could run, or \fB\-\-fail\-if\-slower\fR tripped.
.TP
2
Bad usage, or a file that cannot be read or written.
.TP
77
\fBgpu\-check\fR found no GPU to check.
.TP
130
Interrupted.
.SH FILES
Settings, journals and caches are in a folder \fIlayerbench\fR under XDG_CONFIG_HOME, XDG_DATA_HOME and XDG_CACHE_HOME.
.SH SEE ALSO
The manual is in \fIshare/doc/layerbench\fR of the installation.
)")
        .arg(QCoreApplication::applicationVersion().toStdString(), commands);
}

ExitStatus generate(const CommandLine& line)
{
    if (line.operands().size() != 1)
        throw InputError(translate("Generate", "Say what to generate: man, bash, zsh or fish.").text());
    constexpr std::array makers{manPage, bashCompletion, zshCompletion, fishCompletion};
    const std::size_t subject = findName(line.operands().front().toStdString(), {"man", "bash", "zsh", "fish"},
                                         translate("Generate", "'%1' cannot be generated."));
    printResult(inEnglish(makers.at(subject)));
    return ExitStatus::Done;
}

} // namespace

Subcommand generateCommand()
{
    return {"man|bash|zsh|fish",
            translate("Generate", "Prints the man page, or a shell's completion script."),
            {},
            generate};
}

} // namespace layerbench
