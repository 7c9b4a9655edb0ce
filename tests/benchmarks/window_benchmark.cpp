/// How soon a first start shows points and ends, and whether the window's times are those of the command line.
/// --brief measures only the first start.
/// Run it on a display, such as Xvfb's: offscreen, painting costs less than it does for users.
#include "app/models/preferences.h"
#include "app/window/selection/layer_picker.h"
#include "core/planning/estimates.h"
#include "core/report/files/report_json.h"
#include "core/stats/comparison.h"
#include "tests/app/window_driver.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/window_application.h"

#include <QComboBox>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

void timeFirstStarts(Figures& figures)
{
    Seconds toPoints{};
    Seconds toEnd{};
    std::size_t results = 0;
    for (int start = 0; start < 3; ++start) {
        const FreshHome home;
        const WindowDriver driver;
        const auto clicked = std::chrono::steady_clock::now();
        driver.press("run");
        driver.waitForPoints();
        driver.chart().repaint();
        toPoints = std::max<Seconds>(toPoints, std::chrono::steady_clock::now() - clicked);
        driver.waitForEnd();
        toEnd = std::max<Seconds>(toEnd, std::chrono::steady_clock::now() - clicked);
        results = driver.window.report().results.size();
    }
    const std::string platform = QApplication::platformName().toStdString();
    figures.expect(Message("First points, slowest of 3 first starts on %1, s").arg(platform), toPoints.count(), 0, 2);
    figures.expect("End of the run, slowest, s", toEnd.count(), 0, 20);
    figures.expect("Wall time per result, slowest, s", toEnd.count() / static_cast<double>(results), 0, 0.8);
}

/// The geometric mean of its results' medians, as a round of one sample.
Samples typicalOf(const Report& report)
{
    std::vector<double> medians(report.results.size());
    std::ranges::transform(report.results, medians.begin(),
                           [](const Result& each) { return each.stats.value().median; });
    return {geometricMean(medians)};
}

Report runOnCommandLine(const QString& layer)
{
    QProcess process;
    process.start(programPath(), {"run", "--layers", layer, "--effort", "quick", "--format", "json"});
    process.waitForFinished(-1);
    return parseReport(process.readAllStandardOutput().toStdString());
}

/// A shared machine's speed wanders by tens of percent within seconds. So the runs are short, and take turns.
void compareWithCommandLine(Figures& figures)
{
    const FreshHome home;
    Preferences{.asksBeforeNewRun = false}.save();
    const WindowDriver driver;
    driver.waitForSearch(); // or it would go on during the command line's turns
    driver.find<QComboBox>("effort").setCurrentText("Quick");
    LayerModel& model = driver.find<LayerPicker>().model();
    const QStringList layers = model.tickedNames();
    std::vector<Samples> printed;
    std::vector<Samples> shown;
    for (int trip = 0; trip < 14; ++trip) {
        for (const QString& layer : layers) {
            if (trip % 2 == 0)
                printed.push_back(typicalOf(runOnCommandLine(layer)));
            model.tickOnly({layer});
            driver.press("run");
            driver.waitForEnd();
            shown.push_back(typicalOf(driver.window.report()));
            if (trip % 2 == 1)
                printed.push_back(typicalOf(runOnCommandLine(layer)));
        }
    }
    const Comparison comparison = comparePaired(printed, shown);
    figures.expect(Message("Window over command line, %1 pairs of runs").arg(shown.size()), comparison.ratio, 0.97,
                   1.03);
    Figures::note("  95% interval, from", comparison.interval->low);
    Figures::note("  to", comparison.interval->high);
}

} // namespace

int main(int count, char** arguments)
{
    const auto application = startWindowApplication(count, arguments);
    Figures figures;
    timeFirstStarts(figures);
    if (!QCoreApplication::arguments().contains("--brief"))
        compareWithCommandLine(figures);
    return figures.exitStatus();
}
