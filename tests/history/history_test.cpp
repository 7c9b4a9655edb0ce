/// Which results make a line, in which order, and what is said of its steps.
#include "core/history/history_text.h"
#include "core/history/machine_register.h"
#include "core/history/natural_order.h"
#include "core/import/formats.h"
#include "core/text/strings.h"
#include "tests/history/nights.h"

#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

struct Found
{
    explicit Found(std::vector<Report> nights, const std::string& against = {})
        : report(combined(std::move(nights))), history(historyOf(report, report.allIndices(), against))
    {
    }

    /// "A · oneDNN at 2026-03-11".
    QStringList steps() const
    {
        QStringList texts;
        for (const HistoryLine& line : history.lines) {
            for (const HistoryStep& step : line.steps) {
                texts << QString::fromStdString(line.label() + " at " + history.placeOf(line, step).label +
                                                (step.isConfirmed ? "" : "?"));
            }
        }
        return texts;
    }

    QStringList coincidences() const
    {
        QStringList texts;
        for (const Coincidence& each : history.lines.at(0).steps.at(0).coincidences)
            texts << QString::fromStdString(coincidenceText(each));
        return texts;
    }

    QString text(OutputFormat format = OutputFormat::Table) const
    {
        return QString::fromStdString(printed(report, history, format));
    }

    Report report;
    History history;
};

QStringList usualStep()
{
    return {"A · oneDNN at 2026-03-11"};
}

} // namespace

class HistoryTest : public QObject
{
    Q_OBJECT

private slots:
    void versionsSortAsPeopleReadThem()
    {
        const std::vector<std::string> ordered{"v1.2",
                                               "1.9",
                                               "v1.10.dev3",
                                               "v1.10a1",
                                               "v1.10-rc2",
                                               "v1.10-rc10",
                                               "V1.10",
                                               "v1.10.1",
                                               "v1.10.1a",
                                               "2.0",
                                               "100000000000000000000",
                                               "main"};
        std::vector<std::string> values(ordered.rbegin(), ordered.rend());
        sortNaturally(values);
        QCOMPARE(joined(values, " "), joined(ordered, " "));
    }

    void reportsAreOrderedByDateOrTagWhateverTheirOrder()
    {
        std::vector<Report> nights = twentyNights();
        std::ranges::reverse(nights);
        QCOMPARE(Found(nights).steps(), usualStep());
        QCOMPARE(Found(nights, "release").steps(), QStringList{"A · oneDNN at v1.10"});
    }

    void aDateTagCountsOnlyIfItIsADate()
    {
        std::vector<Report> nights = twentyNights();
        for (Report& night : nights)
            night.tags["date"] = "last night";
        QCOMPARE(Found(nights).steps(), usualStep());
        for (std::size_t night = 0; night < nights.size(); ++night)
            nights[night].tags["date"] = std::to_string(20250301 + night);
        QCOMPARE(Found(nights).steps(), QStringList{"A · oneDNN at 20250311"});
    }

    void commitHashesFollowTheirDates()
    {
        std::vector<Report> nights = twentyNights();
        for (Report& night : nights)
            night.tags["commit"] = shortHash(night.name);
        QCOMPARE(Found(nights, "commit").steps(),
                 QStringList{"A · oneDNN at " + QString::fromStdString(shortHash("night10"))});
    }

    void reportsOfOneTagValueAreRepetitions()
    {
        std::vector<Report> nights = twentyNights();
        for (std::size_t night = 0; night < nights.size(); ++night)
            nights[night].tags["release"] = night < 10 ? "v1.9" : "v1.10";
        const Found found(nights, "release");
        QCOMPARE(found.history.places.size(), 2U);
        QCOMPARE(found.steps(), QStringList{"A · oneDNN at v1.10"});
    }

    void aStepNamesWhatElseChangedOnItsOwnBackend()
    {
        std::vector<Report> nights = twentyNights();
        for (std::size_t night = 0; night < nights.size(); ++night) {
            Report& report = nights[night];
            report.backends["eigen"]["version"] = night < 10 ? "4" : "5";
            report.machine.system = night < 10 ? "Debian 12" : "Debian 13";
            report.results[0].implementation.text = night < 10 ? "jit" : "ref";
            report.results[0].control = {{"compute", {night < 10 ? 100.0 : 140.0}}, {"memory", {500.0}}};
        }
        QCOMPARE(Found(nights, "release").coincidences(),
                 QStringList({"oneDNN version: 3.12 → 3.13", "Implementation: jit → ref",
                              "System: Debian 12 → Debian 13", "The machine's control (compute): 100 ns → 140 ns"}));
    }

    void failedAndMissingNightsAreNoTimes()
    {
        std::vector<Report> nights = twentyNights();
        for (const int night : {4, 5, 6, 10}) {
            nights[night].results[0].status = Status::Wrong;
            scaleTimes(nights[night].results[0], 0.1);
        }
        nights[18].results[1].status = nights[19].results[1].status = Status::Crashed;
        nights.erase(nights.begin() + 11);
        const Found found(nights);
        QCOMPARE(found.steps(), QStringList{"A · oneDNN at 2026-03-13"});
        QVERIFY(found.text().contains("A · Eigen has failed since 2026-03-19."));
    }

    void aCaseMayAppearLater()
    {
        std::vector<Report> nights = twentyNights();
        for (std::size_t night = 12; night < nights.size(); ++night)
            nights[night].results.push_back(timedAt("eigen", night < 16 ? 50 : 25, "B@1"));
        QCOMPARE(Found(nights).steps(), usualStep() << "B · Eigen at 2026-03-17");
    }

    void anEditedModelStaysOnItsLine()
    {
        std::vector<Report> nights = twentyNights();
        for (std::size_t night = 0; night < nights.size(); ++night) {
            for (Result& result : nights[night].results)
                result.caseText = night < 10 ? "net#12ab@1x8" : "net#34cd@1x8";
        }
        const Found found(nights);
        QCOMPARE(found.history.lines.size(), 2U);
        QVERIFY(found.coincidences().contains("Edited: net#12ab → net#34cd"));
    }

    void twoModelsOfOneNameInOneReportAreTwoLines()
    {
        Report model{.results = {timedAt("onednn", 1000, "net#12ab@1x8"), timedAt("onednn", 5000, "net#34cd@1x8")}};
        for (const char* second : {"b.keras", "a.keras"}) {
            model.results[0].model = {.fileName = "a.keras"};
            model.results[1].model = {.fileName = second};
            const Found found(nightsOf(model, 20, 10));
            QCOMPARE(found.history.lines.size(), 2U);
            QCOMPARE(found.steps().size(), 1);
            QVERIFY(found.history.lines[0].label() != found.history.lines[1].label());
        }
    }

    void differentMachinesAreDifferentLines_data()
    {
        QTest::addColumn<QString>("host");
        QTest::addColumn<QString>("processor");
        QTest::addColumn<QString>("label");
        QTest::newRow("another processor") << "anvil" << "Slow 3" << "Quick 9";
        QTest::newRow("another host") << "bellows" << "Quick 9" << "anvil";
    }
    void differentMachinesAreDifferentLines()
    {
        QFETCH(QString, host);
        QFETCH(QString, processor);
        QFETCH(QString, label);
        std::vector<Report> nights = twentyNights();
        for (Report& night : std::span(nights).subspan(15)) {
            night.machine = {.host = host.toStdString(), .processor = processor.toStdString()};
            scaleTimes(night.results[1], 3);
        }
        const Found found(nights);
        QCOMPARE(found.history.lines.size(), 4U);
        QCOMPARE(found.steps(), QStringList{"A · oneDNN · " + label + " at 2026-03-11"});
        const Found anonymous(separated(withNumberedHosts(found.report)));
        QCOMPARE(anonymous.history.lines.size(), 4U);
        QVERIFY(!anonymous.text().contains("anvil"));
    }

    void theJobsOfACiServiceAreOneMachine()
    {
        std::vector<Report> nights = twentyNights();
        for (Report& night : nights)
            night.machine.host = "job-" + night.name;
        const Found found(nights);
        QCOMPARE(found.steps(), usualStep());
        QVERIFY(found.coincidences().contains("Host: job-night9 → job-night10"));
    }

    void coldCachesMakeLinesOfTheirOwn()
    {
        std::vector<Report> nights = twentyNights();
        for (Report& night : std::span(nights).subspan(10))
            night.cache = CacheState::Cold;
        const Found found(nights);
        QCOMPARE(found.steps(), QStringList());
        QVERIFY(found.text().contains("oneDNN, cold caches"));
    }

    void theAnswerIsOfASlowdownThatLasts()
    {
        std::vector<Report> nights = twentyNights();
        for (Report& night : std::span(nights).subspan(3, 4))
            scaleTimes(night.results[1], 4);
        QVERIFY(
            Found(nights).text().contains(QRegularExpression("A · oneDNN has been 1.[45].× slower since 2026-03-11.")));
        nights.resize(10);
        QVERIFY(Found(nights).text().contains("No slowdown has lasted."));
        nights.resize(3);
        QVERIFY(Found(nights).text().contains("It takes 4 reports"));
    }

    void aChangeInTheLastReportIsUnconfirmed()
    {
        std::vector<Report> nights = twentyNights();
        nights.resize(11);
        const Found found(nights);
        QCOMPARE(found.steps(), QStringList{"A · oneDNN at 2026-03-11?"});
        QVERIFY(found.text().contains("slower in its last report"));
        QVERIFY(found.text(OutputFormat::Json).contains(R"("changes": [],)"));
    }

    void usersTextStaysText()
    {
        std::vector<Report> nights = twentyNights("=A|<b>*x*");
        QVERIFY(Found(nights).text(OutputFormat::Csv).contains("\n'=A|<b>*x*,"));
        const QString markdown = Found(nights).text(OutputFormat::Markdown);
        QVERIFY(markdown.contains("=A\\|") && !markdown.contains("<b>") && !markdown.contains("*x*"));
    }

    void burnbenchRecordsCarryTheirOwnDatesAndVersions()
    {
        const Message record(R"({"backend": "wgpu", "name": "matmul", "burnVersion": "0.%1.0", "gitHash": "abc%1",
                                 "timestamp": %2, "rawDurations": [{"secs": 0, "nanos": %3}]})");
        std::vector<std::string> records;
        for (std::int64_t minor = 5; minor < 15; ++minor)
            records.push_back(
                record.arg(minor, 1'767'225'600'000 + minor * 86'400'000, (minor < 10 ? 1000 : 2000) + minor));
        const Report report = importReport('[' + joined(records, ",") + ']');
        QCOMPARE(Found({report}).steps(), QStringList{"matmul · wgpu at 2026-01-11"});
        QVERIFY(Found({report}).coincidences().contains("Version: 0.9.0 → 0.10.0"));
        QVERIFY(std::ranges::count(historyAxes(report), "burn_version") == 1);
        QCOMPARE(Found({report}, "burn_version").steps(), QStringList{"matmul · wgpu at 0.10.0"});
    }
};

QTEST_GUILESS_MAIN(HistoryTest)
#include "history_test.moc"
