#include "app/cli/help/completions.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/view/chart_export.h"
#include "app/cli/commands/subcommands.h"
#include "core/catalog/layers/catalog.h"
#include "core/catalog/models/networks.h"
#include "core/compare/matching.h"
#include "core/gpu_check/gpu_check.h"
#include "core/graph/data_type.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/selection/suites.h"
#include "core/text/strings.h"
#include "core/workers/backend_table.h"
#include "core/workers/backends.h"

#include <QString>

namespace layerbench {
namespace {

using Words = std::vector<std::string>;

/// What can follow an option or a subcommand.
struct Completion
{
    std::string words; ///< with spaces between
    bool takesFiles = false;
};

std::map<std::string, Words> knownValues()
{
    std::map<std::string, Words> values{
        {"backends", backendIds()},           {"cache", cacheStateNames.all()},
        {"weights", weightPlaceNames.all()},  {"devices", {std::string(cpuDevice), std::string(everyGpu)}},
        {"dtypes", dataTypeNames.all()},      {"effort", effortNames.all()},
        {"format", outputFormatNames.all()},  {"kind", chartKindNames()},
        {"match", matchingNames.all()},       {"modes", {knownModes.begin(), knownModes.end()}},
        {"optimizers", optimizerNames.all()}, {"passes", runnablePassNames.all()},
        {"preset", exportPresetNames.all()},  {"scale", axisScaleNames.all()},
        {"shapes", shapeSizeNames.all()},     {"stat", statisticNames.all()},
        {"value", measureNames.all()}};
    values["stat"].emplace_back("all");
    values["parts"] = gpuPartNames.all();
    for (const Suite& suite : builtInSuites())
        values["suite"].push_back(suite.name);
    for (const ModelPointer& model : builtInModels())
        values["model"].push_back(model->layer.name);
    values["versus"] = values["model"];
    for (const Family& family : layerFamilies())
        std::ranges::transform(family.layers, std::back_inserter(values["layers"]), &Layer::name);
    return values;
}

bool namesFiles(const QString& placeholder)
{
    return std::ranges::any_of(std::array{"FILE", "DIR", "PATH", "PROGRAM", "BASE", "VARIANT"},
                               [&](const char* word) { return placeholder.contains(word); });
}

Completion completionOf(const Option& option)
{
    static const std::map<std::string, Words> values = knownValues();
    const auto known = values.find(option.name);
    return {known == values.end() ? "" : joined(known->second, " "), namesFiles(option.valueName)};
}

Completion completionOf(const Subcommand& command)
{
    QString operands = command.operands;
    if (namesFiles(operands))
        return {.takesFiles = true};
    return {operands.replace(u'|', u' ').toStdString()};
}

std::string zshAction(const Completion& completion)
{
    if (completion.words.empty())
        return completion.takesFiles ? "_files" : " ";
    return completion.takesFiles
               ? Message(R"SH({_alternative "names:name:(%1)" "files:file:_files"})SH").arg(completion.words)
               : "_sequence compadd - " + completion.words;
}

std::string zshOption(const Option& option)
{
    const QString help = QString::fromStdString(option.help.text()).replace(u'[', "\\[").replace(u']', "\\]");
    std::string text = Message("*--%1[%2]").arg(option.name, help.toStdString());
    return shellQuoted(option.valueName ? text + ":value:" + zshAction(completionOf(option)) : text);
}

std::string fishDescription(const Message& text)
{
    return " -d '" + QString::fromStdString(text.text()).replace(u'\'', "\\'").toStdString() + "'\n";
}

std::string fishArguments(const Completion& completion)
{
    return (completion.takesFiles ? " -F" : " -f") +
           (completion.words.empty() ? "" : " -a '" + completion.words + '\'');
}

} // namespace

std::string bashCompletion()
{
    const auto branch = [](const std::string& pattern, const Completion& completion) {
        return Message("    %1) words='%2'%3 ;;\n")
            .arg(pattern, completion.words, completion.takesFiles ? " files=1" : "");
    };
    Words names;
    std::string flags;
    std::map<std::string, Completion> options;
    std::string operands;
    for (const CommandEntry& entry : commandEntries) {
        const Subcommand command = entry.describe();
        names.emplace_back(entry.name);
        Completion all{"--help"};
        for (const Option& option : command.options) {
            all.words.append(" --").append(option.name);
            if (option.valueName)
                options.try_emplace(option.name, completionOf(option));
        }
        flags += branch(entry.name + std::string(":*:-*"), all);
        operands += branch(entry.name + std::string(":*"), completionOf(command));
    }
    std::string values;
    for (const auto& [name, completion] : options)
        values += branch(Message("*:--%1:*").arg(name), completion);
    return Message(R"SH(_layerbench() {
    local typed=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} words files=
    ((COMP_CWORD > 1)) || command=
    case $command:${COMP_WORDS[COMP_CWORD - 1]}:$typed in
    :*) words='%1 --help --version' files=1 ;;
%2%3%4    *) words='' files=1 ;;
    esac
    local last=${typed##*,}
    mapfile -t COMPREPLY < <(compgen -P "${typed%"$last"}" -W "$words" -- "$last")
    if [[ $files ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$typed")
    fi
}
complete -F _layerbench layerbench
)SH")
        .arg(joined(names, " "), values, flags, operands);
}

std::string zshCompletion()
{
    std::string names;
    std::string branches;
    for (const CommandEntry& entry : commandEntries) {
        const Subcommand command = entry.describe();
        names += "    " + shellQuoted(entry.name + (':' + command.summary.text())) + '\n';
        branches += Message("%1)\n    _arguments --help").arg(entry.name);
        for (const Option& option : command.options)
            branches += " \\\n        " + zshOption(option);
        if (*command.operands)
            branches += " \\\n        " + shellQuoted("*:operand:" + zshAction(completionOf(command)));
        branches += " ;;\n";
    }
    return Message(R"SH(#compdef layerbench
local -a subcommands=(
%1)
if ((CURRENT == 2)); then
    _describe command subcommands
    _files
    return
fi
shift words
((CURRENT--))
case $words[1] in
%2*) _files ;;
esac
)SH")
        .arg(names, branches);
}

std::string fishCompletion()
{
    std::string text;
    for (const CommandEntry& entry : commandEntries) {
        const Subcommand command = entry.describe();
        const std::string within =
            Message("complete -c layerbench -n '__fish_seen_subcommand_from %1'").arg(entry.name);
        text += Message("complete -c layerbench -n __fish_use_subcommand -a %1").arg(entry.name) +
                fishDescription(command.summary);
        text += within + fishArguments(completionOf(command)) + '\n';
        for (const Option& option : command.options) {
            text += within + " -l " + option.name;
            text +=
                (option.valueName ? " -r" + fishArguments(completionOf(option)) : "") + fishDescription(option.help);
        }
    }
    return text;
}

} // namespace layerbench
