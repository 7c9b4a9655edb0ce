/// Measuring through ssh: whether it changes a time, how much later the first points come, and whether the window bears
/// twenty machines. `hosts [times|start|streams]...` runs only some of these. Run it on a display, such as Xvfb's.
#include "app/window/selection/layer_picker.h"
#include "core/catalog/layers/catalog.h"
#include "core/stats/comparison.h"
#include "tests/benchmarks/hold_timer.h"
#include "tests/benchmarks/window_application.h"
#include "tests/remote/remote_runs.h"
#include "tests/remote/site_driver.h"
#include "tests/remote/ssh_server.h"

#include <QCheckBox>
#include <QTreeView>

#include <cmath>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// The two cannot take turns, so there are many short runs of each, in the order here, there, there, here.
void expectTimes(Figures& figures)
{
    constexpr int pairs = 30;
    const Shell shell;
    std::array<std::vector<Samples>, 2> runs;
    for (int number = 0; number < 2 * pairs; ++number) {
        const int side = (number + 1) / 2 % 2;
        const ProgramRun outcome =
            shell.run(QString("run --case Dense(64)@8x64 --case Softmax@256x1024 --case Conv2D(64,3)@2x28x28x64 "
                              "--backends onednn,onnxruntime --devices cpu --effort quick --output r.json ") +
                      (side ? "--host alpha" : ""));
        if (outcome.status != 0)
            qFatal("%s", qPrintable(outcome.errors));
        const Report report = keptRun(shell).value();
        double logarithms = 0;
        for (const Result& result : report.results)
            logarithms += std::log(result.stats.value().median);
        runs.at(side).push_back({std::exp(logarithms / static_cast<double>(report.results.size()))});
    }
    const Comparison comparison = comparePaired(runs[0], runs[1]);
    figures.expect("Times through ssh over local ones", comparison.ratio, 0.97, 1.03);
    Figures::note("95% interval from", comparison.interval.value().low);
    Figures::note("to", comparison.interval.value().high);
}

/// Until then the backends have no versions.
void awaitOffer(const WindowDriver& driver)
{
    WindowDriver::waitUntil([&] { return driver.find<QCheckBox>("eigen").text() != "Eigen"; });
}

double secondsToFirstPoints(bool isThroughSsh)
{
    const FreshHome home;
    const WindowDriver driver;
    driver.waitForSearch();
    if (isThroughSsh) {
        addSite(driver, "beta");
        awaitOffer(driver);
    }
    QElapsedTimer clock;
    clock.start();
    driver.press("run");
    driver.waitForPoints();
    return static_cast<double>(clock.elapsed()) / 1000;
}

void expectStart(Figures& figures, const SshServer& server)
{
    QElapsedTimer clock;
    clock.start();
    Shell().run("list backends --host beta");
    Figures::note("The first use of a host, seconds", static_cast<double>(clock.elapsed()) / 1000);
    double bytes = 0;
    for (const QFileInfo& file : QDir(server.cache("beta") + "/store").entryInfoList(QDir::Files))
        bytes += static_cast<double>(file.size());
    Figures::note("Sent then, MB", bytes / 1e6);
    Samples here;
    Samples there;
    for (int pair = 0; pair < 5; ++pair) {
        here.push_back(secondsToFirstPoints(false));
        there.push_back(secondsToFirstPoints(true));
    }
    Figures::note("First points here, seconds", median(here));
    figures.expect("Through ssh they come later by", median(there) - median(here), -HUGE_VAL, 2);
}

void selectAllLayers(const WindowDriver& driver)
{
    QStringList names;
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers)
            names << QString::fromStdString(layer.name);
    }
    driver.find<LayerPicker>().model().tickOnly({names.begin(), names.end()});
    for (const char* name : {"normal", "cuda", "onnxruntime"})
        driver.find<QCheckBox>(name).setChecked(false);
    driver.find<QCheckBox>("small").setChecked(true);
    driver.find<QComboBox>("effort").setCurrentText("Quick");
}

/// One real run's journal is recorded as it comes from ssh. Twenty stand-ins then play it at several times its speed.
void expectStreams(Figures& figures, const SshServer& server)
{
    const QString recording = server.path("recording");
    {
        const FreshHome home;
        const WindowDriver driver;
        addSite(driver, "alpha");
        awaitOffer(driver);
        selectAllLayers(driver);
        qputenv("LAYERBENCH_SSH",
                ("record() { " + server.command() + R"( "$@" | tee )" + recording + "; }; record").toUtf8());
        driver.press("run");
        driver.waitForEnd();
    }
    writeFile(server.path("replay"), R"(exec 3<&0 4<> <(:)
cat <&3 >/dev/null 2>&1 &
while IFS= read -r line; do
    [[ $line != *lacks* ]] || line=layerbench:lacks
    printf '%s\n' "$line"
    read -r -t 0.05 -u 4
done <"$1"
)");
    qputenv("LAYERBENCH_SSH", ("exec bash " + server.path("replay") + u' ' + recording).toUtf8());

    const FreshHome home;
    const WindowDriver driver;
    driver.waitForSearch();
    constexpr int hosts = 20;
    for (int number = 1; number <= hosts; ++number)
        addSite(driver, QString("node%1").arg(number));
    awaitOffer(driver);
    selectAllLayers(driver);
    QTest::qWait(7000); // until the stand-ins that were asked for their offers have ended
    HoldTimer timer(figures);
    timer.time("Run on twenty hosts, until the first points", [&] {
        driver.press("run");
        driver.waitForPoints();
    });
    timer.type("Filter and back meanwhile", driver.find<QLineEdit>("resultFilter"), "Conv\b\b\b\b");
    timer.time("The rest of the run, and its comparison", [&] { driver.waitForEnd(); });
    const Report& report = driver.window.report();
    figures.expect("Sources", static_cast<double>(report.sources.size()), hosts, hosts);
    figures.expect("Unfinished", report.isUnfinished() ? 1 : 0, 0, 0);
    Figures::note("Results", static_cast<double>(report.results.size()));
}

} // namespace

int main(int count, char** arguments)
{
    const auto application = startWindowApplication(count, arguments);
    const auto isWanted = [&](const char* part) { return count == 1 || QCoreApplication::arguments().contains(part); };
    const SshServer server;
    qputenv("LAYERBENCH_SSH", server.command().toUtf8());
    Figures figures;
    if (isWanted("times"))
        expectTimes(figures);
    if (isWanted("start"))
        expectStart(figures, server);
    if (isWanted("streams"))
        expectStreams(figures, server);
    return figures.exitStatus();
}
