#include "core/import/documents.h"

#include "core/import/records.h"
#include "core/import/scanner.h"
#include "core/text/strings.h"

#include <QString>

#include <algorithm>

namespace layerbench {
namespace {

constexpr auto nowhere = std::string_view::npos;

bool namesRecords(std::string_view key)
{
    return key == "results" || key == "benchmarks" || key == "states";
}

/// What can be kept of an object that is cut short.
bool holdsRecords(const Json& json)
{
    return std::ranges::any_of(membersOf(json),
                               [](const auto& each) { return namesRecords(each.first) && each.second.is_array(); });
}

/// Parses what the library refuses. Each read gives false at a fault, and leaves in its target what was whole.
class Salvager
{
public:
    explicit Salvager(std::string_view text) : m_text(text), m_scanner(text) {}

    std::vector<Json> readAll()
    {
        std::vector<Json> values;
        std::size_t damagedUntil = 0;
        for (std::size_t start = nextDocument(0); start != nowhere; start = nextDocument(m_scanner.position())) {
            m_scanner.moveTo(start);
            const std::size_t knownDamage = m_damaged.size();
            Json value;
            const bool isWhole = readValue(value, 0, true);
            if (isWhole || value.is_array() || holdsRecords(value)) {
                m_endsEarly = m_endsEarly || (!isWhole && m_scanner.isAtEnd());
                if (!isWhole && !m_scanner.isAtEnd())
                    m_damaged.push_back(m_scanner.position());
                values.push_back(std::move(value));
                continue;
            }
            m_damaged.resize(knownDamage);
            if (start >= damagedUntil && m_scanner.isAtEnd() && !hasLineWithDocument(start))
                m_endsEarly = true;
            else if (start >= damagedUntil)
                m_damaged.push_back(start);
            damagedUntil = std::max(damagedUntil, m_scanner.position());
            rewindTo(start + 1); // a line that breaks off swallows the next
        }
        return values;
    }

    std::vector<Reason> warnings()
    {
        std::vector<Reason> warnings;
        if (m_endsEarly)
            warnings.push_back({reasons::cutShort});
        std::ranges::sort(m_damaged);
        std::size_t counted = 0;
        std::ptrdiff_t line = 1;
        for (const std::size_t position : m_damaged) {
            line += std::ranges::count(m_text.substr(counted, position - counted), '\n');
            counted = position;
            warnings.push_back(
                {reasons::badRecord,
                 translate("Import", "It is not valid JSON from line %1: %2").arg(line, excerptAt(position))});
        }
        return warnings;
    }

private:
    bool readValue(Json& value, std::size_t depth, bool isRecordList)
    {
        const char first = m_scanner.next();
        if (first == '{' || first == '[') {
            requireDepthWithinLimit(depth + 1);
            m_scanner.take(first);
            value = first == '{' ? Json::object() : Json::array();
            if (first == '{')
                return readMembers(value, depth + 1);
            return isRecordList ? readRecords(value, depth + 1) : readElements(value, depth + 1);
        }
        std::optional<Json> scalar;
        if (first != '"')
            scalar = m_scanner.readWord();
        else if (std::optional<std::string> text = m_scanner.readString())
            scalar.emplace(std::move(*text));
        if (scalar)
            value = std::move(*scalar);
        return scalar.has_value();
    }

    bool readMembers(Json& object, std::size_t depth)
    {
        // The object's own vector would copy every value each time it grows.
        std::vector<std::pair<std::string, Json>> members;
        bool isWhole = true;
        while (isWhole && !m_scanner.take('}')) {
            std::optional<std::string> key = m_scanner.readString();
            isWhole = key && m_scanner.take(':');
            if (!isWhole)
                break;
            Json value;
            isWhole = readValue(value, depth, namesRecords(*key));
            if (isWhole || namesRecords(*key))
                members.emplace_back(std::move(*key), std::move(value));
            requireMembersWithinLimit(members.size());
            isWhole = isWhole && (m_scanner.take(',') || m_scanner.next() == '}');
        }
        object.get_ref<Json::object_t&>().reserve(members.size());
        for (auto& [key, value] : members)
            object[key] = std::move(value);
        return isWhole;
    }

    bool readElements(Json& array, std::size_t depth)
    {
        while (!m_scanner.take(']')) {
            if (!readValue(array.emplace_back(), depth, false) || (!m_scanner.take(',') && m_scanner.next() != ']'))
                return false;
        }
        return true;
    }

    bool readRecords(Json& array, std::size_t depth)
    {
        std::size_t indentation = nowhere;
        while (!m_scanner.take(']')) {
            if (m_scanner.isAtEnd())
                return false;
            const std::size_t start = m_scanner.position();
            if (array.empty() && indentation == nowhere)
                indentation = indentationAt(start);
            const std::size_t knownDamage = m_damaged.size();
            Json record;
            // Anything but an object is console text here, unless a comma or the end of the list follows it.
            if (readValue(record, depth, false) &&
                (record.is_object() || m_scanner.next() == ',' || m_scanner.next() == ']')) {
                array.push_back(std::move(record));
                m_scanner.take(',');
                continue;
            }
            if (m_scanner.isAtEnd() && holdsRecords(record)) {
                array.push_back(std::move(record));
                return false;
            }
            m_damaged.resize(knownDamage);
            const std::size_t resumption = resumptionAfter(start, indentation);
            rewindTo(std::min(resumption, m_text.size()));
            const std::string_view lost = m_text.substr(start, resumption - start);
            if (resumption != nowhere && (lost.starts_with('{') || lost.find("\":") != nowhere))
                m_damaged.push_back(start);
        }
        return true;
    }

    /// Where the next record starts, or the list ends. Braces are not counted, since they are often what is missing.
    std::size_t resumptionAfter(std::size_t start, std::size_t indentation) const
    {
        int depth = m_text[start] == '[' ? 1 : 0;
        bool inString = m_text[start] == '"';
        char previous = m_text[start];
        for (std::size_t at = start + 1; at < m_text.size(); ++at) {
            const char character = m_text[at];
            if (character == '{' && opensObject(at)) {
                const bool isAligned = indentation != nowhere && indentationAt(at) == indentation;
                if (isAligned || (depth == 0 && !inString && previous != ':'))
                    return at;
            }
            if (character == '\n' || character == '"')
                inString = character == '"' && !inString;
            else if (inString)
                at += character == '\\' ? 1 : 0;
            else if (character == '[')
                ++depth;
            else if (character == ']' && depth-- == 0)
                return at;
            if (whiteSpace.find(character) == nowhere)
                previous = character;
        }
        return nowhere;
    }

    /// Nowhere unless only blanks come before it on its line.
    std::size_t indentationAt(std::size_t position) const
    {
        const std::size_t before = m_text.substr(0, position).find_last_not_of(" \t");
        return before != nowhere && m_text[before] == '\n' ? position - before - 1 : nowhere;
    }

    bool opensObject(std::size_t position) const
    {
        const std::size_t next = m_text.find_first_not_of(whiteSpace, position + 1);
        return m_text[position] == '{' && next != nowhere && m_text[next] == '"';
    }

    /// Console text is full of brackets, but hardly ever before a quoted key.
    std::size_t nextDocument(std::size_t from) const
    {
        std::size_t brace = m_text.find('{', from);
        while (brace != nowhere && !opensObject(brace))
            brace = m_text.find('{', brace + 1);
        if (brace == nowhere)
            return nowhere;
        const std::size_t before = m_text.substr(0, brace).find_last_not_of(whiteSpace);
        return before != nowhere && before >= from && m_text[before] == '[' ? before : brace;
    }

    /// Whether a later line starts a document of its own, as in JSON Lines.
    bool hasLineWithDocument(std::size_t start) const
    {
        return m_text.find("\n{", start) != nowhere || m_text.find("\nBENCHMARK_RESULT", start) != nowhere;
    }

    /// Keeps the work in proportion to the text, however it is damaged.
    void rewindTo(std::size_t position)
    {
        m_reread += m_scanner.position() - std::min(position, m_scanner.position());
        if (m_reread > 8 * m_text.size() + 100'000)
            throw InputError(translate("Import", "It is too badly damaged to be read.").text());
        m_scanner.moveTo(position);
    }

    /// Enough to show a record's name, the same for any line ends and indentation.
    std::string excerptAt(std::size_t position) const
    {
        const std::string_view bytes = m_text.substr(position, 400);
        const QString text = QString::fromStdString(std::string(bytes)).simplified();
        return singleLine(text.left(80).toStdString());
    }

    std::string_view m_text;
    Scanner m_scanner;
    std::vector<std::size_t> m_damaged; ///< where each record that was left out starts
    std::size_t m_reread = 0;
    bool m_endsEarly = false;
};

} // namespace

Documents findDocuments(std::string_view text)
{
    Documents documents;
    try {
        documents.values.push_back(parseJson(text));
    } catch (const InputError& error) {
        documents.strictComplaint = error.what();
        Salvager salvager(text);
        documents.values = salvager.readAll();
        documents.warnings = salvager.warnings();
    }
    return documents;
}

} // namespace layerbench
