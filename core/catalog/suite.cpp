#include "core/catalog/suite.h"

#include "core/text/json.h"
#include "core/text/strings.h"

namespace layerbench {

Suite parseSuite(std::string_view json)
{
    const Json document = parseJson(json);
    const JsonReader root(document);
    requireFormat(root, "layerbench-suite", 1);

    Suite suite{root["name"].text(), root["description"].textOr({})};
    for (const JsonReader& entry : root["cases"].elements()) {
        const std::string text = entry.text();
        try {
            suite.cases.push_back(parseCase(text));
        } catch (const InputError& error) {
            throw InputError(
                translate("Suites", "Case %1, '%2': %3").arg(suite.cases.size() + 1, singleLine(text), error.what()));
        }
    }
    if (suite.cases.empty())
        throw InputError(translate("Suites", "The suite has no cases.").text());
    return suite;
}

} // namespace layerbench
