/// What a package costs: its Eigen worker against the native one, and the time until its window can be used.
/// It needs `packaging/dev package`, and a display for the real cost of painting.
#include "core/planning/plan.h"
#include "core/run/scheduler.h"
#include "core/stats/comparison.h"
#include "tests/app/window_driver.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/selections.h"
#include "tests/benchmarks/window_application.h"

#include <QProcess>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

QString packagedWorkers()
{
    return QFileInfo(programPath()).path() + "/../../portable/bin";
}

/// As the program's main(), until Run can be clicked.
void openWindow()
{
    MainWindow window(packagedWorkers());
    window.show();
    const QAction* run = window.findChild<QAction*>("run");
    if (!QTest::qWaitForWindowExposed(&window) || !WindowDriver::waitUntil([run] { return run->isEnabled(); }))
        qFatal("The window never became usable.");
    window.repaint();
    std::puts("usable");
    std::fflush(stdout);
}

void timeStarts(Figures& figures)
{
    Seconds slowest{};
    for (int start = 0; start < 5; ++start) {
        QProcess process;
        const auto started = std::chrono::steady_clock::now();
        process.start(QCoreApplication::applicationFilePath(), {"--window"});
        if (!process.waitForReadyRead())
            qFatal("The window did not start.");
        slowest = std::max<Seconds>(slowest, std::chrono::steady_clock::now() - started);
        process.waitForFinished(-1);
    }
    figures.expect("From the start to a usable window, slowest of 5 first starts, s", slowest.count(), 0, 1);
}

void raceEigens(Figures& figures)
{
    Selection selection{.passes = {Pass::Forward, Pass::Backward}, .backends = {"eigen"}, .effort = Effort::Quick};
    selection.layers = layersWhere(doesWork);
    const Workers workers =
        discoverWorkers(QFileInfo(programPath()).path(), {packagedWorkers() + "/layerbench-worker-eigen"});
    const Report report = runReport(planRun(selection, workers), workers, {});
    std::vector<double> ratios;
    for (std::size_t index = 0; index + 1 < report.results.size(); index += 2) {
        const Result& native = report.results[index];
        const Result& packaged = report.results[index + 1];
        if (isFault(packaged.status))
            qFatal("%s failed in the package.", packaged.caseText.c_str());
        if (!native.isTimed())
            continue;
        const Comparison comparison = comparePaired(native.rounds, packaged.rounds);
        ratios.push_back(comparison.ratio);
        if (comparison.outcome == Outcome::Winner && comparison.ratio > 1.05)
            Figures::note(Message("  slower: %1, %2").arg(native.layer, passNames.of(native.pass)), comparison.ratio);
    }
    const std::string& level = workers.backends.back().description.properties.at("level");
    figures.expect(Message("Eigen for %1 over native, geometric mean of %2 results").arg(level, ratios.size()),
                   geometricMean(ratios), 0, 1.05);
}

} // namespace

int main(int count, char** arguments)
{
    const auto application = startWindowApplication(count, arguments);
    const FreshHome home;
    if (!QFileInfo::exists(packagedWorkers()))
        qFatal("`packaging/dev package` builds what this needs.");
    if (QCoreApplication::arguments().contains("--window")) {
        openWindow();
        return 0;
    }
    Figures figures;
    timeStarts(figures);
    raceEigens(figures);
    return figures.exitStatus();
}
