#include "app/cli/options/command_line.h"

#include <cmath>

namespace layerbench {

Option formatOption()
{
    return {"format", "FORMAT",
            translate("CommandLine", "How to print: table (the default), json, csv, markdown or latex.")};
}

CommandLine::CommandLine(const Options& options, const QStringList& words) : m_options(options), m_words(words)
{
    m_parser.setSingleDashWordOptionMode(QCommandLineParser::ParseAsLongOptions);
    m_parser.addOption(QCommandLineOption(QStringList{"help", "h"}));
    std::vector<std::string> flags{"--help"};
    for (const Option& option : options) {
        m_parser.addOption({option.name, {}, option.valueName});
        m_offered << option.name;
        flags.push_back(std::string("--") + option.name);
    }
    const bool parsed = m_parser.parse(QStringList("layerbench") + words);
    if (const QStringList unknown = m_parser.unknownOptionNames(); !unknown.empty()) {
        const std::string typed = "--" + unknown.front().toStdString();
        throw InputError(translate("CommandLine", "Unknown option '%1'.").arg(typed) + ' ' + suggestion(typed, flags));
    }
    if (!parsed)
        throw InputError(m_parser.errorText().toStdString());
    for (const Option& option : options) {
        // Qt takes whatever follows as the value, so `--output --dry-run` would write a file of that name.
        const auto isMissing = [](const QString& given) { return given.trimmed().isEmpty() || given.startsWith("--"); };
        if (option.valueName && !option.takesOptions && std::ranges::any_of(values(option.name), isMissing))
            throw InputError(translate("CommandLine", "--%1 needs a value.").arg(option.name));
    }
}

std::vector<std::string> CommandLine::list(const char* name) const
{
    std::vector<std::string> items;
    for (const QString& item : values(name).join(u',').split(u',')) {
        if (!item.trimmed().isEmpty())
            items.push_back(item.trimmed().toStdString());
    }
    if (items.empty() && has(name))
        throw InputError(translate("CommandLine", "--%1 needs a value.").arg(name));
    return items;
}

std::optional<double> CommandLine::positiveNumber(const char* name) const
{
    if (!has(name))
        return std::nullopt;
    const double number = value(name).toDouble();
    if (!std::isfinite(number) || number <= 0) {
        throw InputError(
            translate("CommandLine", "--%1 needs a positive number, not '%2'.").arg(name, value(name).toStdString()));
    }
    return number;
}

std::vector<int> CommandLine::counts(const char* name, int most) const
{
    std::vector<int> numbers;
    for (const std::string& item : list(name)) {
        numbers.push_back(QByteArray::fromStdString(item).toInt());
        if (numbers.back() < 1 || numbers.back() > most) {
            throw InputError(
                translate("CommandLine", "--%1 needs whole numbers from 1 to %2, not '%3'.").arg(name, most, item));
        }
    }
    return numbers;
}

Message CommandLine::complaint(const char* name)
{
    return Message(translate("CommandLine", "Unknown value '%1' for --%2.").arg("%1", name));
}

} // namespace layerbench
