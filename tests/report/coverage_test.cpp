/// Turning checked results into the coverage table.
#include "core/report/coverage.h"
#include "core/text/json.h"

#include <QTest>

using namespace layerbench;

namespace {

Result checked(const std::string& backend, Pass pass, const std::string& implementation, Status status = Status::Ok)
{
    return {.caseText = "Dense(units=1)@1x1",
            .layer = "Dense",
            .pass = pass,
            .contender = {backend},
            .status = status,
            .reason = {"own_code", status == Status::Ok ? "" : "Because <of> this."},
            .check = Check{.status = CheckStatus::Passed},
            .implementation = implementation};
}

Report checkedReport()
{
    Report report{.backends = {{"onednn", {}}, {"eigen", {}}}};
    for (const Pass pass : {Pass::Forward, Pass::Backward}) {
        report.results.push_back(checked("onednn", pass, pass == Pass::Forward ? "jit" : "composed: jit"));
        report.results.push_back(checked("cuda", pass, "", Status::Unsupported));
        report.results.push_back(checked("eigen", pass, "", Status::Timeout));
    }
    return report;
}

} // namespace

class CoverageTest : public QObject
{
    Q_OBJECT

private slots:
    void theWeakestOpDecides()
    {
        const auto supportFor = [](const char* name) { return supportOf(checked("eigen", Pass::Forward, name)); };
        QCOMPARE(supportFor("view"), Support::Native);
        QCOMPARE(supportFor("jit + view"), Support::Native);
        QCOMPARE(supportFor("jit + composed: a, b"), Support::Composed);
        QCOMPARE(supportFor("host loop: copy + composed: a + jit"), Support::HostLoop);
    }

    void onlyACheckThatPassedCounts()
    {
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, "jit", Status::Wrong)), Support::Wrong);
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, "jit", Status::Crashed)), Support::Failed);
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, "jit", Status::Cancelled)), Support::Waiting);
        Result result = checked("eigen", Pass::Forward, "jit");
        result.check->status = CheckStatus::Skipped;
        QCOMPARE(supportOf(result), Support::Unchecked);
        result.check.reset();
        QCOMPARE(supportOf(result), Support::Waiting);
    }

    void theTableHasAColumnPerBackendAndPassAndGivesEachReasonOnce()
    {
        const QString text = QString::fromStdString(printed(coverageOf(checkedReport()), OutputFormat::Markdown));
        const QStringList lines = text.split(u'\n');
        QCOMPARE(lines[0].simplified(),
                 "| Layer | Family | oneDNN, forward | oneDNN, backward | Eigen, forward | Eigen, backward |");
        QCOMPARE(lines[2].simplified(), "| Dense | Core | native | composed | timed out | timed out |");
        QCOMPARE(text.count("CUDA"), 1);
        QCOMPARE(text.count("Because"), 2);
        QVERIFY(!text.contains("<of>"));
    }

    void scriptsGetACellPerRecord()
    {
        const Json json = parseJson(printed(coverageOf(checkedReport()), OutputFormat::Json));
        QCOMPARE(json["results"].size(), 4U);
        QVERIFY(json["results"][1]["support"] == "composed" && json["results"][1]["pass"] == "backward");
        QVERIFY(json["results"][2]["reason"] == "Because <of> this.");
        QVERIFY(json["unavailable"][0]["backend"] == "cuda");
    }
};

QTEST_GUILESS_MAIN(CoverageTest)
#include "coverage_test.moc"
