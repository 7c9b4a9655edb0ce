/// The manual, the man page and the completions say what the program does.
#include "tests/app/program.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString textOf(const QString& page)
{
    return QString::fromStdString(readTextFile(SOURCE_FOLDER "/" + page));
}

QStringList capturesOf(const char* pattern, const QString& text)
{
    QStringList captures;
    for (const QRegularExpressionMatch& match :
         QRegularExpression(pattern, QRegularExpression::MultilineOption).globalMatch(text))
        captures << match.captured(1);
    return captures;
}

QStringList allPages()
{
    QStringList pages = QDir(SOURCE_FOLDER "/docs").entryList({"*.md"});
    return pages.replaceInStrings(QRegularExpression("^"), "docs/") << "README.md" << "CONTRIBUTING.md";
}

QStringList anchorsOf(const QString& page)
{
    QStringList anchors = capturesOf("^#+ (.*)$", textOf(page).toLower());
    return anchors.replaceInStrings(QRegularExpression("[^a-z0-9_ -]"), "").replaceInStrings(" ", "-");
}

} // namespace

class ManualTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_shell.environment.insert("PATH", QFileInfo(programPath()).path() + u':' + m_shell.environment.value("PATH"));
    }

    /// In the order of the manual, since a page uses the files of those before it.
    void theCommandsOfTheGuidesWork()
    {
        if (!m_shell.run("list backends --format csv")
                 .output.contains(QRegularExpression("^onednn,3", QRegularExpression::MultilineOption)))
            QSKIP("The guides race oneDNN.");
        for (const char* guide : {"first-run", "comparing", "figures", "gating", "history"}) {
            const QStringList blocks = capturesOf("^```sh\n([^`]*)```", textOf(QString("docs/%1.md").arg(guide)));
            QVERIFY(!blocks.empty());
            for (const QString& block : blocks) {
                const ProgramRun outcome = runScript(block);
                // A gate between two real runs may trip.
                const bool hasTripped =
                    outcome.status == 1 && block.contains("--fail-if-slower") && outcome.output.contains("Dense");
                QVERIFY2(outcome.status == 0 || hasTripped, qPrintable(block + outcome.errors));
            }
        }
    }

    void everyOptionThatAPageUsesExists()
    {
        std::map<QString, QString> helps;
        for (const QString& page : allPages()) {
            for (const QString& line : capturesOf("(?:^|`)layerbench ([a-z]+ [^`\n]*)", textOf(page))) {
                const QString command = line.section(u' ', 0, 0);
                if (!helps.contains(command))
                    helps[command] = m_shell.run(command + " --help").output + "  --help ";
                for (const QString& option : capturesOf(" (--[a-z-]+)", line))
                    QVERIFY2(helps[command].contains("  " + option + u' '), qPrintable(page + ": " + line));
            }
        }
        QCOMPARE_GT(helps.size(), 5U);
    }

    void everyLinkLeadsSomewhere()
    {
        for (const QString& page : allPages()) {
            for (const QString& link : capturesOf(R"(\]\(([^):]+)\))", textOf(page))) {
                const QString file = link.section(u'#', 0, 0);
                const QString target = file.isEmpty() ? page : QFileInfo(page).path() + u'/' + file;
                QVERIFY2(QFileInfo::exists(SOURCE_FOLDER "/" + target), qPrintable(page + ": " + link));
                QVERIFY2(!link.contains(u'#') || anchorsOf(target).contains(link.section(u'#', 1)),
                         qPrintable(page + ": " + link));
            }
        }
    }

    void bashCompletes_data()
    {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("offered");
        QTest::newRow("a command") << "cov" << "coverage";
        QTest::newRow("an option") << "run --check" << "--check-only";
        QTest::newRow("a value") << "chart --preset col" << "column";
        QTest::newRow("a list's last item") << "run --layers Dense,LST" << "Dense,LSTM";
        QTest::newRow("an operand") << "list su" << "suites";
        QTest::newRow("a file") << "show scri" << "script.sh";
    }
    void bashCompletes()
    {
        QFETCH(QString, typed);
        QFETCH(QString, offered);
        const ProgramRun outcome =
            runScript("source <(layerbench generate bash); COMP_WORDS=(layerbench " + typed +
                      "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _layerbench || true; echo ${COMPREPLY[@]}");
        QCOMPARE(outcome.output.trimmed(), offered);
    }

    void theManPageHasEveryOptionOfTheHelp()
    {
        const QString page = m_shell.run("generate man").output.remove("\\&").replace("\\-", "-");
        const QStringList options = capturesOf("^  (--[a-z-]+)", m_shell.run("run --help").output);
        QCOMPARE_GT(options.size(), 20);
        for (const QString& option : options)
            QVERIFY2(page.contains("\\fB" + option + "\\fR"), qPrintable(option));
    }

private:
    ProgramRun runScript(const QString& script)
    {
        writeFile(m_shell.path("script.sh"), script.toStdString());
        return m_shell.run("-e script.sh", "bash");
    }

    Shell m_shell;
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
