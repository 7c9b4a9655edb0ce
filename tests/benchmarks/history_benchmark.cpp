/// What `layerbench history` costs on a year of nightly reports, beside a bare parse of their files.
#include "core/stats/summary.h"
#include "tests/app/program.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/made_up_report.h"
#include "tests/history/nights.h"

#include <QCoreApplication>
#include <QElapsedTimer>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// With the keys that a real run writes.
Report modelOfNight(std::size_t samplesPerRound)
{
    Report report = madeUpReport(100, samplesPerRound);
    for (Result& result : report.results) {
        result.check = Check{CheckStatus::Passed, 2e-7};
        result.implementation = {"brg_matmul:avx512_core", Origin::Library};
        result.cost = Cost{6e8, 1e7};
        result.callsPerSample = 12;
        result.settlingCalls = 45;
        result.plannedRounds = 5;
        result.control = {{"compute", Samples(5, 8520.053125)}, {"memory", Samples(5, 2664394)}};
    }
    return report;
}

double secondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

void parseAll(const QFileInfoList& files)
{
    for (const QFileInfo& each : files) {
        QFile file(each.filePath());
        if (!file.open(QIODevice::ReadOnly) || !nlohmann::json::parse(file.readAll().toStdString()).is_object())
            qFatal("%s could not be parsed.", qPrintable(each.filePath()));
    }
}

void judge(Figures& figures, std::size_t samplesPerRound)
{
    const Shell shell;
    const QString folder = writeNights(shell.path("nightly"), nightsOf(modelOfNight(samplesPerRound), 365, 200));
    const QFileInfoList files = QDir(folder).entryInfoList(QDir::Files);
    double bytes = 0;
    for (const QFileInfo& file : files)
        bytes += static_cast<double>(file.size());

    std::vector<double> seconds;
    std::vector<double> ratios;
    for (int trial = 0; trial < 5; ++trial) {
        ProgramRun run;
        seconds.push_back(secondsOf([&] { run = shell.run("history nightly --format json"); }));
        if (run.status != 0 || run.json().at("changes").empty() || run.json().at("lines").size() != 200)
            qFatal("The step was not found. %s", qPrintable(run.errors));
        ratios.push_back(seconds.back() / secondsOf([&] { parseAll(files); }));
    }
    const std::string name = Message("365 reports of 200 results, %1 samples each").arg(5 * samplesPerRound);
    Figures::note(name + ": megabytes", bytes / 1e6);
    Figures::note(name + ": seconds", median(seconds));
    figures.expect(name + ": over a bare parse", median(ratios), 0, 2);
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    Figures figures;
    for (const std::size_t samplesPerRound : {8, 32})
        judge(figures, samplesPerRound);
    return figures.exitStatus();
}
