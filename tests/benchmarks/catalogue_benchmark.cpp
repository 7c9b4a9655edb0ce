/// oneDNN and Eigen against Keras, over the normal shapes of all layers in both passes: `catalogue [--brief] [LAYERS]`.
/// --brief takes only each framework's usual mode. `catalogue FILE` judges the report or the journal of an earlier run.
/// Results that time LayerBench's own loops count in no library's mean.
#include "core/catalog/layers/catalog.h"
#include "core/host/files.h"
#include "core/planning/plan.h"
#include "core/report/data/origins.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/report_json.h"
#include "core/run/journal.h"
#include "core/run/scheduler.h"
#include "core/stats/summary.h"
#include "core/workers/backend_table.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/selections.h"
#include "tests/keras/environment.h"

#include <cmath>
#include <set>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

constexpr double slowCase = 1.5;

struct Match
{
    const char* library;
    const char* rivals;
    bool (*isRival)(const Contender&);
    double target;
    double heavyTarget;
};

constexpr std::array matches{
    Match{"onednn", "the fastest Keras", [](const Contender& each) { return needsPython(each.backend); }, 0.8, 1},
    Match{"eigen", "TensorFlow's graph",
          [](const Contender& each) { return each.backend == "tensorflow" && each.mode == "graph"; }, 1, 1.25},
};

/// The convolution, dense, recurrent and attention layers.
bool isHeavy(const std::string& layer)
{
    return layer.ends_with("Dense") || std::ranges::any_of(layerFamilies(), [&](const Family& family) {
               return (family.name == "convolution" || family.name == "recurrent" || family.name == "attention") &&
                      std::ranges::count(family.layers, layer, &Layer::name) > 0;
           });
}

QString reportPath()
{
    return QCoreApplication::applicationDirPath() + "/catalogue.json";
}

Report measured(QStringList arguments)
{
    const bool isBrief = arguments.removeAll("--brief") > 0;
    Selection selection{.passes = {Pass::Forward, Pass::Backward},
                        .backends = {"onednn", "eigen", "jax", "torch", "tensorflow"},
                        .devices = {std::string(cpuDevice)},
                        .modes = {knownModes.begin(), knownModes.end()},
                        .effort = Effort::Quick};
    selection.layers = layersWhere([&](const Layer& layer) {
        return arguments.isEmpty() ? doesWork(layer) : arguments.contains(layer.name.c_str());
    });
    const Workers workers = workersWithKeras();
    Report plan = planRun(selection, workers);
    if (isBrief)
        keepUsualModes(plan);
    // One round of all layers takes an hour, most of it in torch.compile, which unrolls the recurrent layers.
    if (arguments.isEmpty()) {
        for (Result& result : plan.results)
            result.plannedRounds = std::min(result.plannedRounds, 1);
    }
    // The run is long: its journal can be looked at meanwhile, and `run --resume` takes it up.
    Journal journal(journalBeside(reportPath()), plan);
    Report report = runReport(plan, workers, {.journal = &journal});
    writeFile(reportPath(), reportText(report));
    journal.remove();
    return report;
}

/// The least median among the case's results that count; infinite where there is none.
double bestTime(const Report& report, const Result& like, const std::function<bool(const Result&)>& counts)
{
    double best = HUGE_VAL;
    for (const Result& result : report.results) {
        if (result.caseText == like.caseText && result.pass == like.pass && result.isTimed() && counts(result))
            best = std::min(best, result.stats->median);
    }
    return best;
}

void judge(const Report& report, const Match& match, Figures& figures)
{
    std::set<std::pair<std::string, Pass>> seen;
    std::vector<double> all;
    std::vector<double> heavy;
    std::vector<double> own;
    for (const Result& result : report.results) {
        const double theirs = bestTime(
            report, result, [&](const Result& each) { return match.isRival(each.contender) && !timesOwnCode(each); });
        if (!seen.emplace(result.caseText, result.pass).second || std::isinf(theirs))
            continue;
        const auto ratioOf = [&](bool isOwn) {
            return bestTime(report, result,
                            [&](const Result& each) {
                                return each.contender.backend == match.library && timesOwnCode(each) == isOwn;
                            }) /
                   theirs;
        };
        const double ratio = ratioOf(false);
        // A case that the backend failed has neither ratio, and stays in the mean to spoil it.
        if (std::isinf(ratio) && !std::isinf(ratioOf(true))) {
            own.push_back(ratioOf(true));
            continue;
        }
        all.push_back(ratio);
        if (isHeavy(result.layer))
            heavy.push_back(ratio);
        if (ratio > slowCase)
            Figures::note(Message("%1 is slow on %2, %3").arg(match.library, result.layer, passNames.of(result.pass)),
                          ratio);
    }
    const Message name("%1 over %2, %3 results%4");
    if (!own.empty())
        Figures::note(name.arg(std::string("our own loops in ") + match.library, match.rivals, own.size(), ""),
                      geometricMean(own));
    if (!all.empty() || own.empty())
        figures.expect(name.arg(match.library, match.rivals, all.size(), ""), geometricMean(all), 0, match.target);
    if (!heavy.empty())
        figures.expect(name.arg(match.library, match.rivals, heavy.size(), " of heavy layers"), geometricMean(heavy), 0,
                       match.heavyTarget);
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!QFileInfo::exists(kerasPython()))
        qFatal("`packaging/dev keras` installs what this needs.");
    const QStringList given = QCoreApplication::arguments().mid(1);
    const Report report = QFileInfo(given.value(0)).isFile() ? loadReport(given[0]) : measured(given);
    Figures figures;
    for (const Match& match : matches)
        judge(report, match, figures);
    return figures.exitStatus();
}
