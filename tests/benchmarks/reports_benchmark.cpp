/// How large reports fare: opening against a bare JSON parse, growth with size, and redrawing a full swarm.
#include "app/charts/kinds/chart_kinds.h"
#include "core/host/files.h"
#include "core/host/linux/system_files.h"
#include "core/planning/estimates.h"
#include "core/report/files/report_json.h"
#include "core/text/json.h"
#include "tests/app/window_driver.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/made_up_report.h"
#include "tests/benchmarks/window_application.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

double secondsOf(const std::function<void()>& work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return Seconds(std::chrono::steady_clock::now() - start).count();
}

double peakBytes()
{
    return SystemFiles().field("/proc/self/status", "VmHWM").section(u' ', 0, 0).toDouble() * 1024;
}

/// Opens the file in a window and prints the seconds until it is painted, the seconds of those that the window's
/// thread worked, and the bytes that it took.
void openAndTell(const QString& path)
{
    const FreshHome home;
    WindowDriver driver;
    const auto threadSeconds = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
    };
    const double bytesBefore = peakBytes();
    const double workedBefore = threadSeconds();
    const double seconds = secondsOf([&] {
        driver.window.open({path});
        driver.waitForPoints();
        WindowDriver::settle();
        driver.window.repaint();
    });
    std::printf("%f %f %f", seconds, threadSeconds() - workedBefore, peakBytes() - bytesBefore);
}

struct Opening
{
    std::vector<double> seconds;
    std::vector<double> windowSeconds;
    std::vector<double> bytes;

    /// In a fresh process, whose peak of memory is then that of this file.
    void measure(const QString& path)
    {
        QProcess process;
        process.start(QCoreApplication::applicationFilePath(), {path});
        process.waitForFinished(-1);
        const QByteArrayList figures = process.readAllStandardOutput().split(' ');
        if (figures.size() != 3)
            qFatal("The report did not open.");
        seconds.push_back(figures[0].toDouble());
        windowSeconds.push_back(figures[1].toDouble());
        bytes.push_back(figures[2].toDouble());
    }
};

void timeOpening(Figures& figures)
{
    const QTemporaryDir folder;
    const std::string text = reportText(madeUpReport(3300, 80));
    writeFile(folder.filePath("large.json"), text);
    writeFile(folder.filePath("small.json"), reportText(madeUpReport(330, 80)));
    Opening large;
    Opening small;
    std::vector<double> bare;
    for (int turn = 0; turn < 5; ++turn) {
        nlohmann::json document;
        bare.push_back(secondsOf([&] { document = nlohmann::json::parse(text); }));
        large.measure(folder.filePath("large.json"));
        small.measure(folder.filePath("small.json"));
    }
    Figures::note("Size of the large report, MB", static_cast<double>(text.size()) / 1e6);
    Figures::note("Bare parse, s", median(bare));
    figures.expect("From Open to the painted window, over the bare parse", median(large.seconds) / median(bare), 0, 3);
    Figures::note("  of which the window's thread worked, s", median(large.windowSeconds));
    figures.expect("Time for ten times the data, as a factor", median(large.seconds) / median(small.seconds), 0, 12);
    figures.expect("Memory for ten times the data, as a factor", median(large.bytes) / median(small.bytes), 0, 12);
}

void timeRedrawing(Figures& figures)
{
    const Report report = madeUpReport(1, 10'000);
    ChartView view;
    view.resize(1280, 720);
    view.show();
    if (!QTest::qWaitForWindowExposed(&view))
        qFatal("The chart did not appear.");
    std::vector<double> times(11);
    for (double& time : times) {
        time = secondsOf([&] {
            view.setData(makeChartData(ResultRows(report), report.allIndices(), {}));
            view.repaint();
        });
    }
    figures.expect("Swarm of 100,000 samples: data, layout and paint, ms", 1000 * median(times), 0, 100);
}

} // namespace

int main(int count, char** arguments)
{
    const auto application = startWindowApplication(count, arguments);
    if (count > 1) {
        openAndTell(QString::fromLocal8Bit(arguments[1]));
        return 0;
    }
    Figures figures;
    timeOpening(figures);
    timeRedrawing(figures);
    return figures.exitStatus();
}
