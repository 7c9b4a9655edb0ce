/// The manual, the man page and the completions say what the program does.
#include "tests/app/program.h"
#include "tests/keras/environment.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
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

QStringList blocksOf(const char* guide)
{
    return capturesOf("^```sh\n([^`]*)```", textOf(QString("docs/%1.md").arg(guide)));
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
        for (const char* guide : {"first-run", "comparing", "figures", "gating", "history", "variants"}) {
            const QStringList blocks = blocksOf(guide).filter(QRegularExpression(R"(\A(?![^`]*model\.(py|onnx)))"));
            QVERIFY(!blocks.empty());
            for (const QString& block : blocks)
                verifyBlock(block, "Dense");
        }
        // The others take minutes, and the tests of language models run their like.
        verifyBlock(blocksOf("language-models").at(0), "Dense");
    }

    /// In a clone that holds the example module and an ONNX file.
    void theCommandsOnAUsersModelWork()
    {
        if (!QFileInfo::exists(kerasPython()) || !QFileInfo::exists(workerPath("onnxruntime")))
            QSKIP("These need ONNX Runtime, and what `packaging/dev keras` installs.");
        if (QStandardPaths::findExecutable("git").isEmpty())
            QSKIP("These need git.");
        const QString setUp = "git init -q -b main origin; cp '" SOURCE_FOLDER "/examples/image_classifier.py' "
                              "origin/model.py; git -C origin add .\n"
                              "git -C origin -c user.name=test -c user.email=test@localhost commit -qm model\n"
                              "git clone -q origin clone\n"
                              "layerbench artifacts --case 'Dense(512)@8x512' --backends onnxruntime --dir dense\n"
                              "cp dense/*/onnxruntime/model.onnx clone";
        const ProgramRun prepared = runScript(setUp);
        QVERIFY2(prepared.status == 0, qPrintable(prepared.errors));

        QStringList blocks = blocksOf("gating") + blocksOf("variants") + blocksOf("profiling");
        blocks = blocks.filter(QRegularExpression(R"(model\.(py|onnx))"));
        blocks += capturesOf(R"(- run: \|\n([^`]*))", textOf("docs/gating.md"));
        QCOMPARE(blocks.size(), 4);
        const QString start = "cd clone; GITHUB_STEP_SUMMARY=/dev/stdout; PATH=$PATH:'" +
                              QFileInfo(kerasPython()).path() + "'\npython() { '" + kerasPython() + "' \"$@\"; }\n";
        for (const QString& block : blocks) {
            const QString output = verifyBlock(start + block, "small_net");
            QVERIFY2(!block.contains("--profile") || output.contains("Share of the difference"), qPrintable(output));
            QVERIFY2(!block.contains("--versus") || output.contains("Output difference"), qPrintable(output));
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
    /// A gate between two real runs may trip, but only with a table of the `subject`.
    QString verifyBlock(const QString& block, const char* subject)
    {
        const ProgramRun outcome = runScript(block);
        const bool hasTripped =
            outcome.status == 1 && block.contains("--fail-if-slower") && outcome.output.contains(subject);
        if (outcome.status != 0 && !hasTripped)
            QTest::qFail(qPrintable(block + outcome.errors), __FILE__, __LINE__);
        return outcome.output;
    }

    ProgramRun runScript(const QString& script)
    {
        writeFile(m_shell.path("script.sh"), script.toStdString());
        return m_shell.run("-e script.sh", "bash");
    }

    Shell m_shell;
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
