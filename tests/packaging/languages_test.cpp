/// The translations are complete, and change nothing in a file.
#include "app/export/export.h"
#include "app/startup/application.h"
#include "app/startup/languages.h"
#include "core/import/formats.h"
#include "core/text/strings.h"
#include "tests/app/program.h"

#include <QRegularExpression>
#include <QTest>
#include <QXmlStreamReader>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr const char* example = SOURCE_FOLDER "/resources/examples/two-threads.json";

struct Text
{
    QString source;
    QString state; ///< empty when it is finished and in use
    QStringList forms;
};

std::vector<Text> textsOf(const QString& path)
{
    std::vector<Text> texts;
    QXmlStreamReader reader(QByteArray::fromStdString(readTextFile(path)));
    for (bool hasPlurals = false; !reader.atEnd();) {
        if (reader.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (reader.name() == u"message")
            hasPlurals = reader.attributes().hasAttribute("numerus");
        else if (reader.name() == u"source")
            texts.push_back({reader.readElementText()});
        else if (reader.name() == u"translation")
            texts.back().state = reader.attributes().value("type").toString();
        if (reader.name() == QStringView(hasPlurals ? u"numerusform" : u"translation"))
            texts.back().forms << reader.readElementText();
    }
    return texts;
}

/// Places for values, options and tags.
std::set<QString> fixedPartsOf(const QString& text)
{
    static const QRegularExpression pattern("%[1-9n]|--[a-z][a-z-]*[a-z]|</?[a-z0-9]+>|^Ctrl\\+.*");
    std::set<QString> parts;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
        parts.insert(match.captured());
    return parts;
}

Shell& speaking(Shell& shell, const QString& language)
{
    shell.environment.remove("LC_ALL");
    shell.environment.insert("LANG", language + ".UTF-8");
    return shell;
}

} // namespace

class LanguagesTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { setUpApplication(); }
    void cleanup() { installLanguage("en"); }

    void everyTextIsTranslated_data()
    {
        QTest::addColumn<QString>("language");
        for (const Language& language : languages)
            QTest::newRow(language.code) << language.code;
    }
    void everyTextIsTranslated()
    {
        QFETCH(QString, language);
        const QString name = "layerbench_" + language + ".ts";
        const Shell shell;
        QVERIFY(QFile::copy(SOURCE_FOLDER "/translations/" + name, shell.path(name)));
        const QString collect = QString(R"(-I "%1" "%1/app" "%1/core" %2 -ts %3)")
                                    .arg(SOURCE_FOLDER, language == "en" ? "-pluralonly" : "", name);
        QCOMPARE(shell.run(collect, LUPDATE).status, 0);
        const std::vector<Text> texts = textsOf(shell.path(name));
        QCOMPARE_GT(std::ssize(texts), language == "en" ? 10 : 1000);
        QStringList faults;
        for (const Text& text : texts) {
            const auto isWhole = [&](const QString& form) {
                return !form.isEmpty() && fixedPartsOf(form) == fixedPartsOf(text.source);
            };
            if (!text.state.isEmpty() || !std::ranges::all_of(text.forms, isWhole))
                faults << text.state + ": " + text.source;
        }
        QVERIFY2(faults.empty(), qPrintable("Run `packaging/dev translations`, and see to:\n" + faults.join(u'\n')));
    }

    void theFirstWantedLanguageThatThereIsWins()
    {
        QCOMPARE(bestLanguage({"fr-FR", "de-AT", "en"}), "de");
        QCOMPARE(bestLanguage({"en-GB", "de"}), "en");
        QCOMPARE(bestLanguage({"zh-Hans-SG"}), "zh_CN");
        QCOMPARE(bestLanguage({"zh-TW"}), "en");
        QCOMPARE(bestLanguage({}), "en");
    }

    void pluralsFollowTheLanguage()
    {
        const auto rounds = [](int count) {
            return QCoreApplication::translate("Actions", "%n round(s)", nullptr, count);
        };
        QCOMPARE(rounds(1) + rounds(2), "1 round2 rounds");
        installLanguage("de");
        QCOMPARE(rounds(1) + rounds(2), "1 Runde2 Runden");
        const EnglishScope scope;
        QCOMPARE(rounds(2), "2 rounds");
    }

    void theSystemsLanguageIsSpokenToPeople()
    {
        Shell shell;
        QVERIFY(speaking(shell, "de_CH").run("list layers").output.contains("Familie"));
        QVERIFY(speaking(shell, "zh_CN").run("list backends").output.contains("后端"));
        QVERIFY(speaking(shell, "zh_TW").run("list layers").output.contains("Family"));
        writeFile(shell.path("empty.json"), "{}");
        QVERIFY(speaking(shell, "de_DE").run("show empty.json").errors.contains("Format"));
    }

    void filesAreTheSameInEveryLanguage_data()
    {
        QTest::addColumn<QString>("line");
        for (const char* line :
             {"show %1 damaged.jsonl --format json", "show %1 --where pass=Forward --format csv",
              "show %1 --format markdown", "compare %1 %1 --format json", "compare %1 %1 --format latex",
              "list backends --format json", "chart %1 --colour-by pass --output out.svg",
              "chart %1 damaged.jsonl --output out.html"})
            QTest::newRow(line) << QString(line).replace("%1", u'"' + QString(example) + u'"');
    }
    void filesAreTheSameInEveryLanguage()
    {
        QFETCH(QString, line);
        Shell shell;
        writeFile(shell.path("damaged.jsonl"), R"({"results": [{"command": "a", "mean": 1.5}, {"command": "b"}]})");
        const auto fileIn = [&](const char* language) {
            const auto outcome = speaking(shell, language).run(line);
            const QString file = line.section("--output ", 1);
            return file.isEmpty() ? outcome.output : QString::fromStdString(readTextFile(shell.path(file)));
        };
        const QString english = fileIn("en_US");
        QCOMPARE_GT(english.size(), 100);
        QCOMPARE(fileIn("de_DE"), english);
        QCOMPARE(fileIn("zh_CN"), english);
    }

    void aSeriesThatIsHiddenInOneLanguageStaysOutOfTheExport()
    {
        installLanguage("zh_CN");
        ExportSubject subject{.report = importReport(readTextFile(example))};
        subject.shown = subject.report.allIndices();
        subject.options.colour = "status";
        const QByteArray english = inEnglish([&] { return subject.chartData().series.at(0).label.toUtf8(); });
        const auto isDrawn = [&] {
            return exported(subject, ExportFormat::Svg, sizeOf(ExportPreset::Page)).contains('>' + english + '<');
        };
        QVERIFY(isDrawn());
        subject.hiddenSeries = {subject.chartData().series.at(0).label};
        QCOMPARE_NE(subject.hiddenSeries.begin()->toUtf8(), english);
        QVERIFY(!isDrawn());
    }

    void aChineseCharacterTakesTwoColumns() { QCOMPARE(terminalWidth("µs 后端，a"), 10U); }
};

QTEST_MAIN(LanguagesTest)
#include "languages_test.moc"
