/// How often a gate of 5% between variants trips: on equal ones and on one with 10% more work, idle and beside hogs.
/// `versus [TRIES] [idle|bursty|steady]...` takes another number than 100, or only some of the conditions.
#include "core/catalog/keras/keras_model.h"
#include "core/planning/workloads/variants.h"
#include "core/report/explanations/variant_gate.h"
#include "tests/benchmarks/figures.h"
#include "tests/run/paced.h"
#include "tests/support/keras_configs.h"

#include <QCoreApplication>
#include <QFileInfo>

using namespace layerbench;
using namespace layerbench::testing;

namespace {

/// So many convolutions of one size in a row.
ModelPointer chainOf(int length)
{
    const Json shape{nullptr, 28, 28, 32};
    KerasConfig config(shape);
    std::string last = "x";
    for (int layer = 0; layer < length; ++layer) {
        const std::string name = Message("conv%1").arg(layer);
        config.add("Conv2D", name, R"({"filters": 32, "kernel_size": 3, "padding": "same"})", {last}, shape);
        last = name;
    }
    return parseKerasModel(config.text({last}), "chain.json");
}

struct Tries
{
    double trips = 0;
    double slower = 0;
    std::vector<double> ratios;
    std::vector<double> seconds;

    void add(Workers workers, int length)
    {
        Selection selection{.models = {chainOf(10), chainOf(length)}, .backends = {"onednn"}, .gatePercent = 5};
        for (const ModelPointer& model : selection.models) {
            selection.variants.push_back({false, selection.sweeps.size()});
            selection.sweeps.push_back(parseSweep(modelCaseText(*model), selection.models));
        }
        workers.models = selection.models;
        const auto start = std::chrono::steady_clock::now();
        const Report report = runReport(planRun(selection, workers), workers, {});
        seconds.push_back(Seconds(std::chrono::steady_clock::now() - start).count());
        ratios.push_back(contrastsOf(report.results, report.allIndices()).at(0).comparison.ratio);
        const VariantGate gate = variantGateOf(report).value();
        trips += gate.passes() ? 0 : 1;
        slower += std::ranges::count(gate.failures, GateCause::Slower, &VariantGate::Failure::cause) > 0 ? 1 : 0;
    }

    void note() const
    {
        Figures::note("  as slower", slower);
        Figures::note("  median ratio", median(ratios));
        Figures::note("  seconds for a try, mean", mean(seconds));
    }
};

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    const QStringList given = QCoreApplication::arguments().mid(2);
    const int tries = count > 1 ? std::stoi(arguments[1]) : 100;
    const Workers workers = discoverWorkers(QFileInfo(programPath()).path());
    Figures figures;
    Figures::note("Tries", tries);
    for (const QString& load : given.empty() ? QStringList{"idle", "bursty", "steady"} : given) {
        std::optional<Hog> hog;
        if (load != "idle")
            hog.emplace(QStringList{load});
        Tries equal;
        Tries slower;
        for (int number = 0; number < tries; ++number) {
            equal.add(workers, 10);
            slower.add(workers, 11);
        }
        figures.expect(load.toStdString() + ": equal variants trip the gate", equal.trips, 0, tries / 100.0);
        equal.note();
        figures.expect(load.toStdString() + ": 10% more work trips it", slower.trips, 0.9 * tries, tries);
        slower.note();
    }
    return figures.exitStatus();
}
