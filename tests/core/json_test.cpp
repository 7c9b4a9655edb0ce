/// Reading JSON that comes from outside.
#include "core/graph/pass.h"
#include "core/text/json.h"
#include "tests/support/refusals.h"

using namespace layerbench;
using testing::expectRefusal;

namespace {

template <typename Read>
void expectFault(const std::string& text, Read read, std::initializer_list<std::string_view> phrases)
{
    expectRefusal([&](const std::string& input) { std::invoke(read, JsonReader(parseJson(input))); }, text, phrases);
}

std::int64_t anyInteger(const JsonReader& json)
{
    return json.integer(std::numeric_limits<std::int64_t>::min(), std::numeric_limits<std::int64_t>::max());
}

} // namespace

class JsonTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesAreReadWithTheirTypes()
    {
        const Json document =
            parseJson(R"({"z": "caf\u00e9", "a": [1, 2.5], "n": 3.0, "on": true, "pass": "backward"})");
        const JsonReader root(document);
        QCOMPARE(root["z"].text(), "caf\u00e9");
        QCOMPARE(root["a"].numbers(), (std::vector{1.0, 2.5}));
        QCOMPARE(root["n"].count(), 3);
        QVERIFY(root["on"].flag());
        QCOMPARE(root["pass"].oneOf(passNames), Pass::Backward);
        QCOMPARE(root.members().front().first, "z");
        QCOMPARE(root.otherMembers({"z", "a", "pass"}), R"({"n":3.0,"on":true})");
    }

    void nullAndMissingAreBothNothing()
    {
        const Json document = parseJson(R"({"null": null})");
        for (const char* key : {"null", "missing"}) {
            const JsonReader nothing = JsonReader(document)[key];
            QVERIFY(!nothing && !nothing["deeper"] && !nothing.optionalNumber());
            QVERIFY(nothing.elements().empty() && nothing.texts().empty());
            QCOMPARE(nothing.textOr("fallback"), "fallback");
        }
    }

    void faultsNameTheirPlace()
    {
        const auto secondTime = [](const JsonReader& root) { root["results"].elements().at(1)["time"].number(); };
        expectFault(R"({"results": [{}, {"time": "3"}]})", secondTime, {"'results[1].time' must be a number"});
        expectFault(R"({"results": [{}, {}]})", secondTime, {"'results[1].time' is missing"});
        expectFault(R"({"results": [{}, 5]})", secondTime, {"'results[1]' must be an object"});
        expectFault(R"({"results": {}})", secondTime, {"'results' must be an array"});
        expectFault("[]", secondTime, {"The document must be an object"});
        expectFault(R"({"key": 1})", &JsonReader::texts, {"'key' must be a string"});
        expectFault(R"({"pass": "foward"})", [](const JsonReader& root) { root["pass"].oneOf(passNames); },
                    {"'pass'", "'foward'", "Did you mean 'forward'?"});
    }

    void faultsCannotSteerTheTerminal()
    {
        expectFault(R"({"a\u001bb": 1})", &JsonReader::texts, {"'a b'"});
        expectFault(R"({"pass": "a\u001bb"})", [](const JsonReader& root) { root["pass"].oneOf(passNames); },
                    {"'a b'"});
    }

    void countsNeitherWrapNorRound()
    {
        for (const char* text : {"-1", "2.5", "2147483648", "4294967297", "1e300"})
            expectFault(text, &JsonReader::count, {"whole number from 0 to 2147483647"});
    }

    void largeIntegersAreExact()
    {
        // The first that a double cannot hold, and the last that fits.
        QCOMPARE(anyInteger(JsonReader(parseJson("9007199254740993"))), 9007199254740993);
        QCOMPARE(anyInteger(JsonReader(parseJson("9223372036854775807"))), 9223372036854775807);
        for (const char* text : {"9223372036854775808", "9.223372036854775808e18", "-1e19"})
            expectFault(text, anyInteger, {"whole number"});
    }

    void timesArePositiveNumbers()
    {
        for (const char* text : {"[]", "[1, 0]", "[-1]", "[1e308, 1e308]"})
            expectFault(text, &JsonReader::positiveNumbers, {"above zero"});
        for (const char* text : {"[1, null]", "[[1]]", "[true]", "1"})
            expectFault(text, &JsonReader::positiveNumbers, {"array of numbers"});
    }

    void textThatIsNoJsonIsRefused()
    {
        using namespace std::string_literals;
        for (const std::string& text :
             {""s, "{"s, "[NaN]"s, "[1e999]"s, "{} {}"s, "{}\0{}"s, "\"\xff\""s, "\xff\xfe{\0}\0"s})
            expectRefusal(parseJson, text, {"not valid JSON"});
        expectRefusal(parseJson, "{\n\n]", {"line 3"});
    }

    void deepNestingIsRefusedButBracketsInStringsAreText()
    {
        expectRefusal(parseJson, std::string(100000, '[') + std::string(100000, ']'), {"nested deeper"});
        const std::string brackets = '"' + std::string(100, '[');
        QCOMPARE(JsonReader(parseJson("\"\\" + brackets + '"')).text(), brackets);
    }

    void objectsTooWideToReadQuicklyAreRefused()
    {
        std::string object = "{";
        std::string array = "[";
        for (int key = 0; key < 20000; ++key) {
            const std::string member = Message("\"%1\": 0").arg(key);
            object += member + ',';
            array += '{' + member + "},";
        }
        object.back() = '}';
        array.back() = ']';
        expectRefusal(parseJson, object, {"10000 keys"});
        QCOMPARE(parseJson(array).size(), std::size_t{20000});
    }

    void writtenTextIsOneLineOfUtf8() { QCOMPARE(jsonText(Json::array({"a\nb", "c\xff"})), "[\"a\\nb\",\"c\ufffd\"]"); }
};

QTEST_GUILESS_MAIN(JsonTest)
#include "json_test.moc"
