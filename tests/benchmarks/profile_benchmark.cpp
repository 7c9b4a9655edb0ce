/// Whether a profile's rows add up to the whole model's median, and whether a planted slow node comes first in the
/// difference between two variants. `--brief` leaves the second question out.
#include "core/host/files.h"
#include "core/planning/plan.h"
#include "core/planning/selection/model_files.h"
#include "core/planning/workloads/variants.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/explanations/profile_text.h"
#include "core/report/files/report_json.h"
#include "core/run/scheduler.h"
#include "tests/benchmarks/figures.h"
#include "tests/keras/environment.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// The report goes into the benchmarks' folder, for a closer look.
Report profiled(Selection selection, Workers workers, const std::string& name)
{
    selection.backends = {"onednn", "onnxruntime", "pytorch"};
    selection.devices = {std::string(cpuDevice)};
    selection.profile = true;
    std::ranges::transform(selection.files, std::back_inserter(workers.files), &FileSweep::file);
    Report report = runReport(planRun(selection, workers), workers, {.limits = {std::chrono::minutes(15)}});
    writeFile(QCoreApplication::applicationDirPath() + QString::fromStdString("/profile-" + name + ".json"),
              reportText(report));
    return report;
}

void expectSums(Figures& figures, const Report& report)
{
    const ContenderLabels labels(report.results);
    for (const Result& result : report.results) {
        const double whole = result.isTimed() ? result.stats->median : HUGE_VAL;
        figures.expect(Message("%1 on %2: rows over the median").arg(result.layer, labels.of(result.contender)),
                       totalOf(result.profile) / whole, 0.9, 1.1);
        Figures::note("  of that, outside the nodes", timeIn(result.profile, NodeKind::Overhead) / whole);
    }
}

/// Counts the contenders on which the first line is all within the planted part.
void expectPlanted(Figures& figures, const Report& report, const std::string& planted)
{
    const ContenderLabels labels(report.results);
    double found = 0;
    for (const ProfilePair& pair : profilePairsOf(report, report.allIndices())) {
        const ProfileView view(report, labels, pair);
        std::printf("  %s\n", view.answer().c_str());
        const ProfileLine& first = view.lines().front();
        found += pair.other && first.nodes().front()->name.find(planted) != std::string::npos ? 1 : 0;
    }
    figures.expect(planted + " comes first, on so many backends", found, 3, 3);
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!QFileInfo::exists(kerasPython()))
        qFatal("`packaging/dev keras` installs what this needs.");
    const Workers workers = workersWithKeras({"pytorch"});
    Figures figures;

    // Profiled calls follow the timed ones, and only many rounds even out what the machine does in between.
    Selection builtIn{.effort = Effort::Thorough};
    for (const char* name : {"MobileNetV2", "MobileBERT"})
        builtIn.sweeps.push_back(parseSweep(modelCaseText(*loadModel(name))));
    expectSums(figures, profiled(builtIn, workers, "built-in"));

    if (QCoreApplication::arguments().contains("--brief"))
        return figures.exitStatus();

    for (const auto& [name, planted] :
         {std::pair("mobilenet_v2", "features.9.conv.1.0"), {"bert", "encoder.layer.7."}}) {
        Selection selection{.effort = Effort::Quick};
        for (const char* prefix : {"", "slow_"})
            selection.files.push_back(
                {fileKindOf(WorkloadKind::Module).open(QString(SOURCE_FOLDER "/planted.py:") + prefix + name, {})});
        expectPlanted(figures, profiled(asVariants(selection), workers, name), planted);
    }
    return figures.exitStatus();
}
