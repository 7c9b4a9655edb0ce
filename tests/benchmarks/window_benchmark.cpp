/// How soon a first start shows points and ends, and whether the window's times are those of the command line.
/// Run it on a display, such as Xvfb's: offscreen, painting costs less than it does for users.
#include "app/application.h"
#include "core/report/report_json.h"
#include "core/run/estimates.h"
#include "tests/app/window_driver.h"
#include "tests/benchmarks/figures.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

Report repeatOnCommandLine(const Report& report)
{
    QProcess process;
    process.start(programPath(),
                  QProcess::splitCommand(QString::fromStdString(report.command + " --format json")).mid(1));
    process.waitForFinished(-1);
    return parseReport(process.readAllStandardOutput().toStdString());
}

} // namespace

int main(int count, char** arguments)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(count, arguments);
    setUpApplication();
    Seconds toPoints{};
    Seconds toEnd{};
    Seconds perResult{};
    std::vector<double> ratios;
    for (int start = 0; start < 6; ++start) {
        const FreshHome home;
        const WindowDriver driver;
        const auto clicked = std::chrono::steady_clock::now();
        driver.press("run");
        driver.waitForPoints();
        driver.chart().repaint();
        toPoints = std::max<Seconds>(toPoints, std::chrono::steady_clock::now() - clicked);
        driver.waitForEnd();
        toEnd = std::max<Seconds>(toEnd, std::chrono::steady_clock::now() - clicked);

        const Report& shown = driver.window.report();
        const Report printed = repeatOnCommandLine(shown);
        perResult = toEnd / shown.results.size();
        for (const std::size_t index : shown.allIndices())
            ratios.push_back(shown.results[index].stats.value().median /
                             printed.results.at(index).stats.value().median);
    }
    Figures figures;
    const std::string platform = QApplication::platformName().toStdString();
    figures.expect(Message("First points, slowest of 6 first starts on %1, s").arg(platform), toPoints.count(), 0, 2);
    figures.expect("End of the run, slowest, s", toEnd.count(), 0, 20);
    figures.expect("Wall time per result, slowest, s", perResult.count(), 0, 0.8);
    figures.expect("Window's median over the command line's, geometric mean", geometricMean(ratios), 0.97, 1.03);
    return figures.exitStatus();
}
