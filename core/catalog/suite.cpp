#include "core/catalog/suite.h"

#include "core/text/json.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

constexpr auto suiteFormat = "layerbench-suite";
/// A few lines of sweeps could otherwise fill the memory.
constexpr std::size_t mostSuiteCases = 10 * mostSweptCases;

void requireSuiteSize(std::size_t count)
{
    if (count == 0)
        throw InputError(translate("Suites", "The suite has no cases.").text());
    if (count > mostSuiteCases)
        throw InputError(
            translate("Suites", "The suite has %1 cases, and the limit is %2.").arg(count, mostSuiteCases));
}

template <typename Read>
void forEachEntry(const JsonReader& root, Read read)
{
    std::size_t number = 0;
    for (const JsonReader& entry : root["cases"].elements()) {
        const std::string text = entry.text();
        ++number;
        try {
            read(text);
        } catch (const InputError& error) {
            throw InputError(translate("Suites", "Case %1, '%2': %3").arg(number, singleLine(text), error.what()));
        }
    }
}

} // namespace

Suite parseSuite(std::string_view json)
{
    const Json document = parseJson(json);
    const JsonReader root(document);
    requireFormat(root, suiteFormat, 1);

    Suite suite{root["name"].text(), root["description"].textOr({})};
    std::size_t count = 0;
    forEachEntry(root, [&](const std::string& text) { count += sweepCount(text); });
    requireSuiteSize(count);
    forEachEntry(root, [&](const std::string& text) { suite.entries.push_back(parseSweep(text)); });
    suite.cases = casesOf(suite.entries);
    return suite;
}

std::string suiteText(const std::string& name, const std::vector<Sweep>& entries)
{
    Json texts = Json::array();
    std::size_t count = 0;
    for (const Sweep& entry : entries) {
        if (!modelsOf(entry.cases).empty())
            throw InputError(
                translate("Suites", "A suite cannot hold %1, which is a model from a file.").arg(entry.text));
        texts.push_back(entry.text);
        count += sweepCount(entry.text);
    }
    requireSuiteSize(count);
    const Json document{{"format", suiteFormat}, {"version", 1}, {"name", name}, {"cases", texts}};
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace layerbench
