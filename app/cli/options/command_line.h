/// The options and operands of one subcommand. Every misuse is an InputError that names the option.
#pragma once

#include "core/report/files/printing.h"
#include "core/text/names.h"

#include <QCommandLineParser>

#include <optional>

namespace layerbench {

struct Option
{
    const char* name = nullptr;
    const char* valueName = nullptr; ///< none for a switch
    Message help;
    bool takesOptions = false; ///< its value is the options of another program
};

using Options = QList<Option>;

Option formatOption();

class CommandLine
{
public:
    /// `words` are those after the subcommand's name.
    CommandLine(const Options& options, const QStringList& words);

    CommandLine with(const QStringList& moreWords) const { return {m_options, m_words + moreWords}; }

    /// False for an option that the subcommand lacks.
    bool has(const char* name) const { return m_offered.contains(name) && m_parser.isSet(name); }
    QStringList operands() const { return m_parser.positionalArguments(); }
    /// The last value that was given, or an empty one.
    QString value(const char* name) const { return m_parser.value(name); }
    /// One per use of the option.
    QStringList values(const char* name) const { return has(name) ? m_parser.values(name) : QStringList(); }
    /// The comma-separated items of all uses.
    std::vector<std::string> list(const char* name) const;

    std::optional<double> positiveNumber(const char* name) const;
    std::vector<int> counts(const char* name, int most) const;
    OutputFormat format() const { return choice("format", outputFormatNames).value_or(OutputFormat::Table); }

    template <typename Enum, std::size_t Count>
    std::optional<Enum> choice(const char* name, const EnumNames<Enum, Count>& names) const
    {
        return has(name) ? std::optional(names.parse(value(name).toStdString(), complaint(name))) : std::nullopt;
    }

    template <typename Enum, std::size_t Count>
    std::vector<Enum> choices(const char* name, const EnumNames<Enum, Count>& names) const
    {
        std::vector<Enum> chosen;
        for (const std::string& item : list(name))
            chosen.push_back(names.parse(item, complaint(name)));
        return chosen;
    }

    /// About the value %1, which the option does not know.
    static Message complaint(const char* name);

private:
    Options m_options;
    QStringList m_words;
    QCommandLineParser m_parser;
    QStringList m_offered{"help"};
};

} // namespace layerbench
