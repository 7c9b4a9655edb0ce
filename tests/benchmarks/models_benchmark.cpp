/// oneDNN against the fastest Keras contender on whole models, in time and in memory: `models [--brief]`.
/// --brief takes only each framework's usual mode.
#include "core/host/files.h"
#include "core/planning/plan.h"
#include "core/report/data/labels.h"
#include "core/report/files/report_json.h"
#include "core/run/scheduler.h"
#include "core/text/strings.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/selections.h"
#include "tests/keras/environment.h"

#include <ranges>

using namespace layerbench;
using namespace layerbench::testing;

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    if (!QFileInfo::exists(kerasPython()))
        qFatal("`packaging/dev keras` installs what this needs.");
    const Selection selection{
        .sweeps = {parseSweep("ResNet50@{1,16}x224x224x3"), parseSweep("MobileNetV2@{1,16}x224x224x3")},
        .backends = {"onednn", "jax", "torch", "tensorflow"},
        .devices = {std::string(cpuDevice)},
        .modes = {knownModes.begin(), knownModes.end()},
        .effort = Effort::Quick};
    const Workers workers = workersWithKeras();
    Report plan = planRun(selection, workers);
    if (QCoreApplication::arguments().contains("--brief"))
        keepUsualModes(plan);
    const Report report = runReport(plan, workers, {});
    writeFile(QCoreApplication::applicationDirPath() + "/models.json", reportText(report));

    Figures figures;
    const ContenderLabels labels(report.results);
    for (const Case& model : selection.allCases()) {
        const auto fastest = [&](bool isKeras) {
            auto timed = report.results | std::views::filter([&](const Result& each) {
                             return each.caseText == model.text() && each.isTimed() &&
                                    (each.contender.backend != "onednn") == isKeras;
                         });
            if (timed.empty())
                qFatal("%s has no time.", model.text().c_str());
            return std::ranges::min(timed, {}, [](const Result& each) { return each.stats->median; });
        };
        const Result ours = fastest(false);
        const Result theirs = fastest(true);
        const Message name("%1, %2 over %3: %4 over %5");
        const auto describe = [&](const std::string& mine, const std::string& other) {
            return name.arg(model.text(), labels.of(ours.contender), labels.of(theirs.contender), mine, other);
        };
        figures.expect(describe(durationText(ours.stats->median), durationText(theirs.stats->median)),
                       ours.stats->median / theirs.stats->median, 0, 0.8);
        const double ourBytes = ours.metrics[Metric::PeakMemory].value();
        const double theirBytes = theirs.metrics[Metric::PeakMemory].value();
        figures.expect(describe(byteText(ourBytes), byteText(theirBytes)), ourBytes / theirBytes, 0, 1);
    }
    return figures.exitStatus();
}
