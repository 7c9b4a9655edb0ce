/// How often a verdict names a false winner and how often it finds a real 10%, idle and beside a bursty CPU hog.
#include "core/report/files.h"
#include "core/report/report_json.h"
#include "core/report/verdicts.h"
#include "core/run/estimates.h"
#include "core/run/plan.h"
#include "core/run/scheduler.h"
#include "tests/benchmarks/figures.h"
#include "tests/support/programs.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QTemporaryDir>

#include <random>
#include <thread>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// 104 cases of 8 layers, from some microseconds to about a millisecond a call.
std::vector<Case> variedCases()
{
    std::vector<Case> cases;
    for (const int size : {4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32}) {
        for (const char* pattern : {"MatMul@%2x%2,%2x%2", "Dense(512)@%2x256", "Conv2D(32, 3, padding=same)@1x%1x56x32",
                                    "DepthwiseConv2D(3)@2x%1x112x64", "Unary(relu)@%1x32768", "Softmax@%2x1000",
                                    "LayerNormalization@%2x768", "MaxPooling2D(2)@2x%1x112x64"})
            cases.push_back(parseCase(Message(pattern).arg(size, 16 * size)));
    }
    return cases;
}

/// Takes one core, wherever the system puts it, for half of the time, in bursts of 20 to 500 ms.
void hog(const std::stop_token& stop)
{
    std::mt19937 random(1);
    const auto burst = [&] { return std::chrono::milliseconds(std::uniform_int_distribution(20, 500)(random)); };
    while (!stop.stop_requested()) {
        for (const auto end = std::chrono::steady_clock::now() + burst(); std::chrono::steady_clock::now() < end;) {
        }
        std::this_thread::sleep_for(burst());
    }
}

struct Race
{
    std::vector<Verdict> verdicts;
    Report report;
    double seconds = 0;

    /// Of all cases, in percent.
    double winsOf(std::string_view backend) const
    {
        const auto wins = std::ranges::count_if(verdicts, [&](const Verdict& verdict) {
            return verdict.comparison.outcome == Outcome::Winner &&
                   report.results[verdict.best].contender.backend == backend;
        });
        return 100.0 * static_cast<double>(wins) / static_cast<double>(verdicts.size());
    }
};

/// oneDNN against itself, or against the outside worker. The report goes into the benchmarks' folder, for a closer
/// look.
Race race(const QString& name, const QStringList& outsideWorkers)
{
    const QTemporaryDir emptyCache;
    qputenv("XDG_CACHE_HOME", emptyCache.path().toUtf8());
    const auto start = std::chrono::steady_clock::now();
    const Workers workers = discoverWorkers(QFileInfo(programPath()).path(), outsideWorkers);
    const Selection selection{.cases = variedCases(),
                              .backends = std::vector<std::string>(2 - outsideWorkers.size(), "onednn")};
    const Report report = runReport(planRun(selection, workers), workers, {});
    const Seconds time = std::chrono::steady_clock::now() - start;
    writeFile(QCoreApplication::applicationDirPath() + u'/' + name + ".json", reportText(report));
    if (!std::ranges::all_of(report.results, &Result::isTimed))
        qFatal("A result of %s.json has no time.", qPrintable(name));
    return {verdictsOf(report.results), report, time.count()};
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    Figures figures;
    Figures::note("Comparisons per figure", static_cast<double>(variedCases().size()));
    for (const bool isIdle : {true, false}) {
        const char* condition = isIdle ? "idle" : "hog";
        const std::jthread neighbour = isIdle ? std::jthread() : std::jthread(hog);
        const Race equal = race(QString("equal-") + condition, {});
        figures.expect(Message("False winners, %1, %").arg(condition),
                       equal.winsOf("onednn") + equal.winsOf("onednn#2"), 0, 5);
        if (isIdle)
            figures.expect("Wall time per result, s", equal.seconds / static_cast<double>(equal.report.results.size()),
                           0, 0.8);
        const Race unequal = race(QString("slowed-") + condition, {helperPath("slowed-worker")});
        figures.expect(Message("10% slowdown found, %1, %").arg(condition), unequal.winsOf("onednn"), isIdle ? 90 : 70,
                       100);
    }
    return figures.exitStatus();
}
