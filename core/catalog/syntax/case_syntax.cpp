#include "core/catalog/syntax/case_syntax.h"

#include "core/text/message.h"
#include "core/text/strings.h"

#include <algorithm>
#include <charconv>

namespace layerbench {
namespace {

constexpr int maximumNesting = 16;
constexpr std::size_t maximumLength = 10'000;

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool startsName(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') || character == '_';
}

template <typename Number>
struct Scanned
{
    Number value{};
    std::errc error{};
    std::size_t length = 0;
};

/// The number that the text begins with. Python allows an underscore between two digits.
template <typename Number>
Scanned<Number> scanNumber(std::string_view text)
{
    text = text.substr(0, text.find_first_not_of("0123456789_+-.eE"));
    std::string plain;
    std::vector<std::size_t> lengthInText{0};
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '_' && i > 0 && i + 1 < text.size() && isDigit(text[i - 1]) && isDigit(text[i + 1]))
            continue;
        plain += text[i];
        lengthInText.push_back(i + 1);
    }
    Number value{};
    const std::from_chars_result result = std::from_chars(plain.data(), plain.data() + plain.size(), value);
    return {value, result.ec, lengthInText[result.ptr - plain.data()]};
}

class Parser
{
public:
    explicit Parser(std::string_view text) : m_rest(text) {}

    CaseSyntax parseCase()
    {
        CaseSyntax syntax{.layer = {.name = parseLayerName()}};
        if (take("=")) // a whole line of Python: x = Dense(8)(x)
            syntax.layer.name = parseLayerName();
        if (takeHere("#")) // the hash of a model from a file
            syntax.layer.name += '#' + parseName();
        if (take("(")) {
            syntax.layer.arguments = parseArguments(0);
            skipOperands();
        }
        if (take("@")) {
            do {
                syntax.inputs.push_back(parseShape());
            } while (take(","));
            if (take("with ")) {
                if (!startsName(peek()))
                    fail(translate("CaseText", "Expected the name of an optimizer"));
                syntax.optimizer = parseName();
            }
        }
        skipSpace();
        if (!m_rest.empty()) {
            fail(syntax.inputs.empty() ? translate("CaseText", "Expected '@' and the input's shape")
                                       : translate("CaseText", "Expected 'x', ',' or the end of the case"));
        }
        return syntax;
    }

private:
    [[noreturn]] void fail(const Message& expectation) const
    {
        if (m_rest.empty())
            throw InputError(translate("CaseText", "%1, but the text ends.").arg(expectation.text()));
        std::size_t length = std::min<std::size_t>(m_rest.size(), 20);
        while (length < m_rest.size() && (m_rest[length] & 0xc0) == 0x80) // do not cut a character in two
            ++length;
        throw InputError(
            translate("CaseText", "%1 at '%2'.").arg(expectation.text(), singleLine(m_rest.substr(0, length))));
    }

    bool takeHere(std::string_view token)
    {
        const bool found = m_rest.starts_with(token);
        if (found)
            m_rest.remove_prefix(token.size());
        return found;
    }

    /// Text pasted from a web page can hold no-break spaces.
    void skipSpace()
    {
        while (takeHere(" ") || takeHere("\t") || takeHere("\n") || takeHere("\r") || takeHere("\u00a0")) {
        }
    }

    char peek()
    {
        skipSpace();
        return m_rest.empty() ? '\0' : m_rest.front();
    }

    bool take(std::string_view token)
    {
        skipSpace();
        return takeHere(token);
    }

    /// Drops the module of a name such as keras.layers.Dense.
    std::string parseName()
    {
        std::size_t length = 0;
        while (length < m_rest.size() && (startsName(m_rest[length]) || isDigit(m_rest[length])))
            ++length;
        std::string name(m_rest.substr(0, length));
        m_rest.remove_prefix(length);
        if (m_rest.size() > 1 && startsName(m_rest[1]) && takeHere("."))
            return parseName();
        return name;
    }

    std::string parseLayerName()
    {
        if (!startsName(peek()))
            fail(translate("CaseText", "Expected the name of a layer"));
        return parseName();
    }

    /// What follows a layer in a Functional model or in a list. A named operand, such as a mask, would change the case.
    void skipOperands()
    {
        const std::string_view start = m_rest;
        if (take("(") &&
            std::ranges::any_of(parseArguments(0), [](const Argument& each) { return !each.name.empty(); }))
            m_rest = start;
        take(",");
    }

    /// Calls `parseElement` for each element up to the closing bracket. A last comma is allowed, as in Python.
    template <typename ParseElement>
    void parseList(std::string_view closing, ParseElement parseElement)
    {
        while (!take(closing)) {
            parseElement();
            if (!take(",") && peek() != closing.front())
                fail(Message(translate("CaseText", "Expected ',' or '%1'").arg(closing)));
        }
    }

    std::optional<std::string_view> takeOpeningBracket()
    {
        if (take("("))
            return ")";
        if (take("["))
            return "]";
        return std::nullopt;
    }

    std::vector<Argument> parseArguments(int depth)
    {
        std::vector<Argument> arguments;
        parseList(")", [&] {
            Argument argument;
            if (startsName(peek())) {
                const std::string_view start = m_rest;
                argument.name = parseName();
                if (!take("=")) {
                    argument.name.clear();
                    m_rest = start;
                }
            }
            argument.value = parseValue(depth + 1);
            arguments.push_back(std::move(argument));
        });
        return arguments;
    }

    Value parseValue(int depth)
    {
        if (depth > maximumNesting)
            fail(translate("CaseText", "The brackets nest too deeply"));
        if (const auto closing = takeOpeningBracket())
            return parseBrackets(*closing, depth);
        if (std::optional<std::string> text = takeQuoted())
            return *text;
        if (std::optional<std::string> equation = takeEquation())
            return *equation;
        if (!startsName(peek()))
            return parseNumber();

        std::string name = parseName();
        if (take("("))
            return Call{name, parseArguments(depth)};
        if (name == "lambda")
            throw InputError(
                translate("CaseText", "Case text is never evaluated. Name an op, as in Lambda(square).").text());
        const std::string word = lowerCase(name);
        if (word == "true" || word == "false")
            return word == "true";
        return word == "none" || word == "null" ? Value() : Value(name);
    }

    /// As in Python, (3) is the number, and (3,) and [3] hold it.
    Value parseBrackets(std::string_view closing, int depth)
    {
        Tuple tuple;
        bool hasComma = false;
        parseList(closing, [&] {
            tuple.push_back(parseValue(depth + 1));
            hasComma = hasComma || peek() == ',';
        });
        if (closing == ")" && tuple.size() == 1 && !hasComma)
            return tuple.front();
        return tuple;
    }

    std::optional<std::string> takeQuoted()
    {
        for (const auto& [opening, closing] : caseQuotes) {
            if (!take(opening))
                continue;
            const std::size_t end = m_rest.find(closing);
            if (end == std::string_view::npos)
                fail(translate("CaseText", "Expected a closing quote"));
            std::string text = singleLine(m_rest.substr(0, end));
            m_rest.remove_prefix(end + closing.size());
            return text;
        }
        return std::nullopt;
    }

    /// An einsum equation such as abc,cd->abd needs no quotes, although it has a comma.
    std::optional<std::string> takeEquation()
    {
        std::size_t length = 0;
        for (const std::string_view separator : {",", "->", ""}) {
            const std::size_t start = length;
            while (length < m_rest.size() && (startsName(m_rest[length]) || m_rest[length] == '.'))
                ++length;
            if (length == start || !m_rest.substr(length).starts_with(separator))
                return std::nullopt;
            length += separator.size();
        }
        std::string equation(m_rest.substr(0, length));
        m_rest.remove_prefix(length);
        return equation;
    }

    Value parseNumber()
    {
        take("+");
        const auto [number, error, length] = scanNumber<double>(m_rest);
        if (error != std::errc())
            fail(translate("CaseText", "Expected a value"));
        m_rest.remove_prefix(length);
        return numberValue(number);
    }

    Shape parseShape()
    {
        Shape shape;
        if (const auto closing = takeOpeningBracket()) {
            parseList(*closing, [&] { shape.push_back(parseSize()); });
            return shape;
        }
        do {
            shape.push_back(parseSize());
        } while (take("x") || take("X") || take("×"));
        return shape;
    }

    Index parseSize()
    {
        skipSpace();
        const auto [size, error, length] = scanNumber<Index>(m_rest);
        if (error == std::errc::result_out_of_range)
            fail(translate("CaseText", "The size is too large"));
        if (m_rest.starts_with("None"))
            throw InputError(translate("CaseText", "Expected a size in place of None, such as the batch size.").text());
        if (error != std::errc())
            fail(translate("CaseText", "Expected a size (as in 8x56x56x64)"));
        if (size < 0)
            throw InputError(translate("CaseText", "The size %1 is negative: sizes must be at least 1.").arg(size));
        if (size == 0)
            throw InputError(translate("CaseText", "A size is 0: sizes must be at least 1.").text());
        m_rest.remove_prefix(length);
        return size;
    }

    std::string_view m_rest;
};

} // namespace

CaseSyntax parseCaseSyntax(std::string_view text)
{
    requireCaseLength(text);
    return Parser(text).parseCase();
}

void requireCaseLength(std::string_view text)
{
    if (text.size() > maximumLength)
        throw InputError(translate("CaseText", "The case is longer than %1 characters.").arg(maximumLength));
}

} // namespace layerbench
