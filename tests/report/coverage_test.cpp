/// Turning checked results into the coverage table.
#include "core/report/analysis/coverage.h"
#include "core/text/json.h"

#include <QTest>

using namespace layerbench;

namespace {

Result checked(const std::string& backend, Pass pass, Origin origin = Origin::Library, Status status = Status::Ok)
{
    return {.caseText = "Dense(units=1)@1x1",
            .layer = "Dense",
            .pass = pass,
            .contender = {backend},
            .status = status,
            .reason = {"own_code", status == Status::Ok ? "" : "Because <of> this."},
            .check = Check{.status = CheckStatus::Passed},
            .implementation = {.origin = origin}};
}

Report checkedReport()
{
    Report report{.backends = {{"onednn", {}}, {"eigen", {}}}};
    for (const Pass pass : {Pass::Forward, Pass::Backward}) {
        report.results.push_back(checked("onednn", pass, pass == Pass::Forward ? Origin::Library : Origin::Composed));
        report.results.push_back(checked("cuda", pass, Origin::Library, Status::Unsupported));
        report.results.push_back(checked("eigen", pass, Origin::Library, Status::Timeout));
    }
    return report;
}

} // namespace

class CoverageTest : public QObject
{
    Q_OBJECT

private slots:
    void theOriginDecides()
    {
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, Origin::Library)), Support::Native);
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, Origin::Composed)), Support::Composed);
        Result own = checked("eigen", Pass::Forward, Origin::Own);
        QCOMPARE(supportOf(own), Support::HostLoop);
        own.contender.device = "gpu:0";
        QCOMPARE(supportOf(own), Support::OwnKernel);
    }

    void onlyACheckThatPassedCounts()
    {
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, Origin::Library, Status::Wrong)), Support::Wrong);
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, Origin::Library, Status::Crashed)), Support::Failed);
        QCOMPARE(supportOf(checked("eigen", Pass::Forward, Origin::Library, Status::Cancelled)), Support::Waiting);
        Result result = checked("eigen", Pass::Forward, Origin::Library);
        result.check->against = OracleKind::Peers;
        QCOMPARE(supportOf(result), Support::Unchecked);
        result.check = Check{.status = CheckStatus::Skipped};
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
