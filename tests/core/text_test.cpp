/// Messages, names and the texts of numbers.
#include "core/text/names.h"
#include "core/text/strings.h"
#include "tests/support/refusals.h"

using namespace layerbench;

class TextTest : public QObject
{
    Q_OBJECT

private slots:
    void placesAreFilledOnceAndInAnyOrder()
    {
        QCOMPARE(Message("%2 of %1, %2").arg("%2", 7), "7 of %2, 7");
        QCOMPARE(Message("%1% of %3 %").arg(5), "5% of %3 %");
    }

    void namesAreFoundInAnyLetterCase() { QCOMPARE(findName("EIGEN", m_names, Message("%1")), std::size_t{1}); }

    void onlyNearNamesAreSuggested()
    {
        QCOMPARE(nearestName("egien", m_names).value_or(""), "eigen");
        QCOMPARE(nearestName("flow", m_names).value_or(""), "tensorflow");
        QCOMPARE(suggestion("metal", m_names), "The choices are: onednn, eigen, tensorflow.");
    }

    void anUnknownNameCannotSteerTheTerminal()
    {
        const auto find = [&](const std::string& typed) { findName(typed, m_names, Message("No '%1'.")); };
        testing::expectRefusal(find, "eig\x1bn", {"No 'eig n'. Did you mean 'eigen'?"});
    }

    void roundedNumbersHaveThreeDigits()
    {
        const std::vector<std::pair<double, std::string>> texts{
            {0.001234, "0.00123"}, {1.5, "1.50"},  {-12.34, "-12.3"}, {9.994, "9.99"},
            {9.996, "10.0"},       {99.96, "100"}, {1234.6, "1235"},  {0, "0"}};
        for (const auto& [value, text] : texts)
            QCOMPARE(roundedText(value), text);
    }

    void controlCharactersBecomeSpacesAndLettersStay()
    {
        QCOMPARE(singleLine("a\nb\x7fz\xc2\x9b\u00e9\u00b5"), "a b z \u00e9\u00b5");
    }

private:
    std::vector<std::string> m_names{"onednn", "eigen", "tensorflow"};
};

QTEST_GUILESS_MAIN(TextTest)
#include "text_test.moc"
