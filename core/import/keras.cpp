/// The Keras layer benchmarks, run on several backends: a throughput per layer, with no batch size or shape.
#include "core/import/readers.h"
#include "core/text/strings.h"
#include "core/workers/backend_table.h"

namespace layerbench {
namespace {

bool isKeras(const Json& record)
{
    return (record.contains("layer_name") && record.contains("mean_samples_per_sec")) ||
           (record.contains("layer") && record.contains("throughput") && record.contains("backend"));
}

std::string backendName(const std::string& text)
{
    std::string name = lowerCase(text);
    for (const BackendSpec& spec : backendTable()) {
        if (std::ranges::count(spec.aliases, name) > 0)
            return spec.id;
    }
    return name;
}

void readKeras(const Json& record, Report& report)
{
    Result result = importedResult(requiredText(record, record.contains("layer") ? "layer" : "layer_name"));
    result.layer = result.caseText;
    result.contender.backend = backendName(textOf(member(record, "backend")));
    const Json& hardware = member(record, "hardware");
    if (hardware.is_object())
        addProperties(result.columns, hardware);
    else
        result.contender.device = deviceName(textOf(hardware));

    const std::string kind = lowerCase(textOf(member(record, "benchmark_type", "mode")));
    if (kind == "predict" || kind == "train")
        result.pass = kind == "train" ? Pass::Train : Pass::Forward;
    else
        result.caseDetail = kind;

    const bool isShortForm = record.contains("throughput") && !record.contains("mean_samples_per_sec");
    const double throughput = requiredNumber(record, isShortForm ? "throughput" : "mean_samples_per_sec");
    if (throughput >= 1e-9 && throughput <= 1e18)
        result.metrics[Metric::ExamplesPerSecond] = throughput;
    else
        setFailure(result, "Its throughput is zero, or is not a number.");
    addProperties(
        result.columns, record,
        {"layer", "layer_name", "backend", "hardware", "benchmark_type", "mode", "throughput", "mean_samples_per_sec"});
    report.results.push_back(std::move(result));
}

} // namespace

const Reader kerasReader{"keras", "Keras", isKeras, readKeras, true};

} // namespace layerbench
