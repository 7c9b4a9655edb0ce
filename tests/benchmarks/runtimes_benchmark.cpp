/// oneDNN against the faster of ONNX Runtime and PyTorch, each at its best: `runtimes [--brief] [layers|models|NAMES]`.
/// --brief leaves out torch.compile. Results that time LayerBench's own loops count for no library.
#include "core/host/files.h"
#include "core/planning/plan.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/data/labels.h"
#include "core/report/data/origins.h"
#include "core/report/files/report_json.h"
#include "core/run/journal.h"
#include "core/run/scheduler.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/selections.h"
#include "tests/keras/environment.h"

using namespace layerbench;
using namespace layerbench::testing;

namespace {

Report measured(Selection selection, Workers workers, bool isBrief, const QString& name)
{
    selection.backends = {"onednn", "onnxruntime", "pytorch"};
    selection.devices = {std::string(cpuDevice)};
    selection.modes = {"eager", "extended", "fused"};
    selection.effort = Effort::Quick;
    std::ranges::transform(selection.files, std::back_inserter(workers.files), &FileSweep::file);
    Report plan = planRun(selection, workers);
    // ONNX Runtime's highest level converts images to a layout of its own and back, which a lone layer may not repay.
    std::erase_if(plan.results, [&](const Result& result) {
        const std::string& mode = result.contender.mode;
        if (result.contender.backend == "pytorch")
            return mode == "extended" || (mode == "fused" && isBrief);
        const bool triesExtended = result.contender.backend == "onnxruntime" && selection.hasLayers();
        return mode != "fused" && !(mode == "extended" && triesExtended);
    });
    const QString path = QCoreApplication::applicationDirPath() + "/runtimes-" + name + ".json";
    Journal journal(journalBeside(path), plan);
    Report report = runReport(plan, workers, {.limits = {std::chrono::minutes(15)}, .journal = &journal});
    writeFile(path, reportText(report));
    journal.remove();
    return report;
}

/// For each case that a rival has a time for. A case that oneDNN failed gets an infinite ratio, to spoil the mean.
std::vector<double> ratiosIn(const Report& report, double shownAbove)
{
    const ContenderLabels labels(report.results);
    std::vector<double> ratios;
    for (const Result& ours : report.results) {
        if (ours.status != Status::Ok || ours.isUnchecked())
            std::printf("%s on %s: %s\n", ours.caseText.c_str(), labels.of(ours.contender).c_str(),
                        checkTitle(ours).c_str());
        if (ours.contender.backend != "onednn" || timesOwnCode(ours))
            continue;
        const Result* best = nullptr;
        for (const Result& rival : report.results) {
            if (rival.caseText == ours.caseText && &rival != &ours && rival.isTimed() && !timesOwnCode(rival) &&
                (!best || rival.stats->median < best->stats->median))
                best = &rival;
        }
        if (!best)
            continue;
        ratios.push_back(ours.isTimed() ? ours.stats->median / best->stats->median : HUGE_VAL);
        if (ratios.back() > shownAbove) {
            Figures::note(Message("  %1, over %2 of %3")
                              .arg(ours.traits().isUsersModel() ? ours.caseText : ours.layer,
                                   durationText(best->stats->median), labels.of(best->contender)),
                          ratios.back());
        }
    }
    return ratios;
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!QFileInfo::exists(kerasPython()))
        qFatal("`packaging/dev keras` installs what this needs.");
    QStringList given = QCoreApplication::arguments().mid(1);
    const bool isBrief = given.removeAll("--brief") > 0;
    const auto isWanted = [&](const char* part, const QString& name) {
        return given.empty() || given.contains(part) || given.contains(name);
    };
    const Workers workers = workersWithKeras({"pytorch"});
    Figures figures;

    const Selection layers{.layers = layersWhere([&](const Layer& layer) {
                               return doesWork(layer) && isWanted("layers", QString::fromStdString(layer.name));
                           })};
    if (layers.hasLayers()) {
        const std::vector<double> ratios = ratiosIn(measured(layers, workers, isBrief, "layers"), 1.1);
        figures.expect(Message("oneDNN over the faster rival, %1 layers").arg(ratios.size()), geometricMean(ratios), 0,
                       0.9);
    }

    Selection models;
    for (const char* name : {"resnet50", "mobilenet_v2", "efficientnet_b0", "vit", "bert"}) {
        if (isWanted("models", name)) {
            const QString location = QString(SOURCE_FOLDER "/../pytorch/architectures.py:") + name;
            models.files.push_back({fileKindOf(WorkloadKind::Module).open(location, {}), {{"batch", {"1", "16"}}}});
        }
    }
    if (!models.files.empty()) {
        const std::vector<double> ratios = ratiosIn(measured(models, workers, isBrief, "models"), 0);
        figures.expect(Message("oneDNN over the faster rival, %1 models").arg(ratios.size()), geometricMean(ratios), 0,
                       0.9);
        figures.expect("  the highest", ratios.empty() ? HUGE_VAL : std::ranges::max(ratios), 0, 1.1);
    }
    return figures.exitStatus();
}
