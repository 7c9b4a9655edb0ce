/// Holds real reports against resources/schema/report.schema.json, with an outside validator.
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "tests/import/examples.h"
#include "tests/run/trial.h"

#include <QFileInfo>
#include <QProcess>

using namespace layerbench;
using namespace layerbench::testing;

class SchemaTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        qputenv("XDG_CACHE_HOME", m_folder.filePath("cache").toUtf8());
        // Unknown keys are allowed, so a key that the schema forgot would pass unnoticed.
        Json strict = parseJson(readTextFile(m_schema));
        strict["unevaluatedProperties"] = false;
        for (const char* part : {"result", "verdict", "roof"})
            strict["$defs"][part]["unevaluatedProperties"] = false;
        writeFile(m_strictSchema, jsonText(strict));
    }

    void aRealRunIsValid()
    {
        if (!QFile::exists(workerPath("eigen")))
            QSKIP("The Eigen backend was not built.");
        const Workers workers = discoverWorkers(QFileInfo(programPath()).path());
        const Report report =
            runReport(planRun(selectionOf({"Dense(8)@4x8"}, {"eigen", "eigen"}), workers), workers, {});
        QCOMPARE(statusesOf(report), "ok ok");
        QCOMPARE(complaints({reportText(report)}, m_strictSchema), "");
    }

    void failedAndCancelledResultsAreValid()
    {
        const Trial trial("crash");
        const Report failed = trial.run();
        QVERIFY(failed.hasFault());
        const Report planned = planRun(selectionOf(threeCases), trial.workers());
        QCOMPARE(complaints({reportText(failed), reportText(planned)}, m_strictSchema), "");
    }

    void aFunctionsResultIsValid()
    {
        Result result{.caseText = "f#12ab(n=1)",
                      .layer = "f",
                      .kind = WorkloadKind::Function,
                      .usersFile = "own.py:f",
                      .columns = {{"n", "1"}},
                      .contender = {"jax"},
                      .status = Status::Ok,
                      .warnings = {{reasons::foldable}},
                      .callsPerSample = 1,
                      .rounds = {{4}},
                      .stats = Summary{4, 4, 4, 4}};
        result.metrics[Metric::FirstCall] = 9;
        QCOMPARE(complaints({reportText({.results = {result}})}, m_strictSchema), "");
    }

    void importedAndCombinedReportsAreValid()
    {
        std::vector<std::string> texts;
        std::vector<Report> sources;
        for (const QString& name : exampleNames) {
            if (name.startsWith("report/"))
                continue;
            sources.push_back(importReport(example(name)));
            sources.back().name = name.toStdString();
            texts.push_back(reportText(sources.back()));
        }
        texts.push_back(reportText(combined(sources)));
        QCOMPARE(complaints(texts, m_strictSchema), "");
    }

    void badReportsAreRejected()
    {
        const std::string good = example("report/measured.json");
        QCOMPARE(complaints({good}, m_schema), "");
        const std::vector<std::array<const char*, 3>> faults{
            {R"("version": 1)", R"("version": 2)", "$.version"},
            {R"("results")", R"("result")", "$"},
            {R"("status": "ok")", R"("status": "fine")", "$.results[0].status"},
            {R"("pass": "forward")", R"("pass": "sideways")", "$.results[0].pass"},
            {R"("backend": "b", )", "", "$.results[1]"},
            {"[[4]", "[[-4]", "$.results[1].rounds[0][0]"},
            {"[[4]", "[[]", "$.results[1].rounds[0]"},
            {R"("reason": "Gone.", )", "", "$.results[2]"},
            {R"("k": "v")", R"("k": 1)", "$.tags.k"}};
        for (const auto& [old, replacement, place] : faults) {
            const QString found = complaints({edited(good, old, replacement)}, m_schema);
            QVERIFY2(found.contains(QString("%1: ").arg(place)), qPrintable(place + (" is not in: " + found)));
        }
    }

private:
    /// Empty where all are valid.
    QString complaints(const std::vector<std::string>& reports, const QString& schema) const
    {
        QStringList arguments{"--error-format", "{error.json_path}: {error.validator} {error.validator_value}\n",
                              schema};
        for (const std::string& report : reports) {
            arguments << "--instance" << m_folder.filePath(QString::number(arguments.size()));
            writeFile(arguments.back(), report);
        }
        QProcess validator;
        validator.start(VALIDATOR, arguments);
        const bool isValid =
            validator.waitForFinished() && validator.exitStatus() == QProcess::NormalExit && validator.exitCode() == 0;
        return isValid ? QString() : "Rejected.\n" + QString::fromUtf8(validator.readAllStandardError());
    }

    QTemporaryDir m_folder;
    QString m_schema = SOURCE_FOLDER "/resources/schema/report.schema.json";
    QString m_strictSchema = m_folder.filePath("strict.json");
};

QTEST_GUILESS_MAIN(SchemaTest)
#include "schema_test.moc"
