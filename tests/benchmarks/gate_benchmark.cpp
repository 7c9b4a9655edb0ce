/// How often a gate of 5% trips on the same code, idle and beside a bursty hog, and on code that is 15% slower.
/// `gate [TRIES]` takes another number than 40. Each try sets a fresh run against the idle run before it.
#include "core/compare/gate.h"
#include "core/host/files.h"
#include "core/report/data/sources.h"
#include "core/report/files/report_json.h"
#include "tests/benchmarks/figures.h"
#include "tests/run/paced.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// The report goes into the benchmarks' folder, for a closer look.
Report runOf(const std::string& name, int slowdown)
{
    qputenv("SLOWED_PERCENT", QByteArray::number(slowdown));
    Workers workers = discoverWorkers(QFileInfo(programPath()).path(), {helperPath("slowed-worker")});
    Selection selection{.backends = {workers.backends.back().name}};
    for (const char* text : {"Dense(256)@64x256", "Conv2D(32, 3, padding=same)@1x56x56x32",
                             "DepthwiseConv2D(3)@2x28x112x64", "Softmax@256x1000"})
        selection.cases.push_back(parseCase(text));
    Report report = runReport(planRun(selection, workers), workers, {});
    report.name = name;
    const QString folder = QCoreApplication::applicationDirPath() + "/gate";
    QDir().mkpath(folder);
    writeFile(folder + QString::fromStdString('/' + name + ".json"), reportText(report));
    return report;
}

struct Trips
{
    double any = 0;
    double regressions = 0;

    void add(const Report& base, const Report& other)
    {
        const Report both = combined({base, other});
        const Gate gate = gateOf(both, both.allIndices(), compareSources(both, both.allIndices(), {}), {.percent = 5});
        any += gate.passes() ? 0 : 1;
        regressions += std::ranges::count(gate.failures, GateCause::Slower, &GateFailure::cause) > 0 ? 1 : 0;
    }
};

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    const int tries = count > 1 ? std::stoi(arguments[1]) : 40;
    Trips same;
    Trips busy;
    Trips slower;
    Report base = runOf("same-0", 0);
    for (int number = 1; number <= tries; ++number) {
        slower.add(base, runOf(Message("slower-%1").arg(number), 15));
        {
            const Hog hog({"bursty"});
            busy.add(base, runOf(Message("hog-%1").arg(number), 0));
        }
        Report next = runOf(Message("same-%1").arg(number), 0);
        same.add(base, next);
        base = std::move(next);
    }
    Figures figures;
    Figures::note("Tries", tries);
    figures.expect("The same code trips the gate, idle", same.any, 0, tries / 40.0);
    Figures::note("  as a regression", same.regressions);
    Figures::note("The same code trips the gate beside the hog", busy.any);
    figures.expect("  as a regression", busy.regressions, 0, 0);
    figures.expect("Code that is 15% slower trips it", slower.any, tries * 38 / 40.0, tries);
    Figures::note("  as a regression", slower.regressions);
    return figures.exitStatus();
}
