/// Reading suite files.
#include "core/catalog/suite.h"
#include "tests/support/refusals.h"

using namespace layerbench;
using testing::expectRefusal;

namespace {

std::string suiteWith(const std::string& members)
{
    return R"({"format": "layerbench-suite", "version": 1, )" + members + "}";
}

} // namespace

class SuiteTest : public QObject
{
    Q_OBJECT

private slots:
    void casesKeepTheirOrderAndBecomeCanonical()
    {
        const Suite suite =
            parseSuite(suiteWith(R"("name": "mine", "description": "Two", "cases": ["softmax@3", "Dense(4)@1x2"])"));
        QCOMPARE(suite.name, "mine");
        QCOMPARE(suite.description, "Two");
        QCOMPARE(std::ssize(suite.cases), 2);
        QCOMPARE(suite.cases[0].text(), "Softmax@3");
        QCOMPARE(suite.cases[1].text(), "Dense(units=4)@1x2");
    }

    void byteOrderMarkAndUnknownKeysDoNoHarm()
    {
        const Suite suite = parseSuite("\xef\xbb\xbf" + suiteWith(R"("name": "a", "by": [], "cases": ["Softmax@3"])"));
        QCOMPARE(std::ssize(suite.cases), 1);
        QVERIFY(suite.description.empty());
    }

    void aFaultyCaseIsNamedWithItsNumber()
    {
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": ["Softmax@3", "Dense(unit=4)@1x2"])"),
                      {"Case 2", "Dense(unit=4)@1x2", "Did you mean 'units'?"});
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": ["Softmax@3", 7])"), {"'cases[1]'", "string"});
    }

    void aFaultyCaseCannotSteerTheTerminal()
    {
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": ["Softmax\u001bc"])"), {"'Softmax c'"});
    }

    void aSuiteNeedsANameAndCases()
    {
        expectRefusal(parseSuite, suiteWith(R"("cases": ["Softmax@3"])"), {"'name' is missing"});
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": [])"), {"no cases"});
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": "Softmax@3")"), {"'cases'", "array"});
    }

    void aSweepIsSpelledOutAndSavedAsItsText()
    {
        const Suite suite =
            parseSuite(suiteText("a \"b\"", {parseSweep("Dense({1..3})@2x2"), parseSweep("softmax@3")}));
        QCOMPARE(suite.name, "a \"b\"");
        QCOMPARE(std::ssize(suite.cases), 4);
        QCOMPARE(suite.cases[2].text(), "Dense(units=3)@2x2");
        QCOMPARE(std::ssize(suite.entries), 2);
        QCOMPARE(suite.entries[0].text, "Dense({1..3})@2x2");
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": ["Softmax@{1..3}", "Softmax@{1,0}"])"),
                      {"Case 2", "'Softmax@0'"});
    }

    void manySweepsCannotFillTheMemory()
    {
        std::string cases = R"("Softmax@1")";
        for (int sweep = 0; sweep < 500; ++sweep)
            cases += R"(, "Softmax@{1..10000}")";
        expectRefusal(parseSuite, suiteWith(R"("name": "a", "cases": [)" + cases + ']'), {"5000001 cases"});
    }

    void otherFilesAreRefused()
    {
        expectRefusal(parseSuite, "Softmax@3", {"not valid JSON"});
        expectRefusal(parseSuite, "[]", {"layerbench-suite"});
        expectRefusal(parseSuite, R"({"format": "layerbench-report", "version": 1})", {"layerbench-suite"});
        expectRefusal(parseSuite, R"({"format": "layerbench-suite", "version": 99})", {"version 99", "newer"});
    }
};

QTEST_GUILESS_MAIN(SuiteTest)
#include "suite_test.moc"
