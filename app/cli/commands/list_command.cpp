/// `layerbench list`: what can be measured, and on what.
#include "app/cli/commands/subcommands.h"
#include "app/cli/options/site_options.h"
#include "app/cli/options/worker_options.h"
#include "app/cli/terminal/progress_line.h"
#include "core/catalog/layers/catalog.h"
#include "core/host/folders.h"
#include "core/host/terminal_keys.h"
#include "core/planning/selection/suites.h"
#include "core/remote/session.h"
#include "core/report/data/labels.h"
#include "core/report/tables/table.h"
#include "core/text/json.h"
#include "core/text/strings.h"

#include <nlohmann/json.hpp>

namespace layerbench {
namespace {

struct Listing
{
    Table table;
    Json json = Json::array();
};

Table tableWith(std::initializer_list<Message> titles)
{
    Table table;
    for (const Message& title : titles)
        table.headings.push_back({title.text()});
    return table;
}

Listing listLayers(const CommandLine& /*line*/)
{
    Listing listing{
        tableWith({translate("List", "Layer"), translate("List", "Family"), translate("List", "Normal case")})};
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers) {
            Json shapes;
            for (const ShapeSize size : {ShapeSize::Small, ShapeSize::Normal, ShapeSize::Large})
                shapes[shapeSizeNames.of(size)] = parseCase(layer.preset(size).text).text();
            listing.table.rows.push_back({layer.name, family.title(), shapes["normal"].get<std::string>()});
            listing.json.push_back({{"name", layer.name}, {"family", family.name}, {"shapes", shapes}});
        }
    }
    return listing;
}

Listing listSuites(const CommandLine& /*line*/)
{
    Listing listing{
        tableWith({translate("List", "Suite"), translate("List", "Cases"), translate("List", "Description")})};
    listing.table.headings[1].isNumeric = true;
    for (const Suite& suite : builtInSuites()) {
        std::vector<std::string> cases(suite.cases.size());
        std::ranges::transform(suite.cases, cases.begin(), &Case::text);
        listing.table.rows.push_back({suite.name, std::to_string(cases.size()), suite.description});
        listing.json.push_back({{"name", suite.name}, {"description", suite.description}, {"cases", cases}});
    }
    return listing;
}

Workers listedWorkers(const CommandLine& line)
{
    const std::vector<Site> sites = sitesOf(line);
    if (sites.size() > 1)
        throw InputError(translate("List", "A list is of one machine. Give --host once.").text());
    if (sites.empty())
        return workersOf(line, pythonBackendIds());
    const StopOnSignal stop;
    ProgressLine progress;
    const SiteOutcome outcome = visitSite({sites[0], {.pythonBackends = pythonBackendIds()}}, programFolder(),
                                          {[&](const Progress& now) { progress.show(now); }}, stop.token());
    if (!outcome.workers)
        throw std::runtime_error(outcome.failure.value_or(reasonText({reasons::stopped})));
    return *outcome.workers;
}

Listing listBackends(const CommandLine& line)
{
    Listing listing{tableWith({translate("List", "Backend"), translate("List", "Version"), translate("List", "Devices"),
                               translate("List", "Modes"), translate("List", "Status")})};
    for (const BackendInfo& backend : listedWorkers(line).backends) {
        const Description& offer = backend.description;
        std::vector<std::string> devices(offer.devices.size());
        std::ranges::transform(offer.devices, devices.begin(), &Device::id);
        const std::string reason = backend.obstacle ? reasonText(backend.obstacle->reason) : "";
        listing.table.rows.push_back({backend.name, offer.version, joined(devices, ", "), joined(offer.modes, ", "),
                                      backend.obstacle ? reason : translate("List", "Available").text()});
        listing.json.push_back({{"name", backend.name},
                                {"available", !backend.obstacle},
                                {"reason", reason},
                                {"devices", devices},
                                {"modes", offer.modes},
                                {"dtypes", offer.dataTypes},
                                {"version", offer.version},
                                {"properties", offer.properties}});
    }
    return listing;
}

ExitStatus list(const CommandLine& line)
{
    if (line.operands().size() != 1)
        throw InputError(translate("List", "Say what to list: layers, suites or backends.").text());
    constexpr std::array makers{listLayers, listSuites, listBackends};
    const std::size_t subject = findName(line.operands().front().toStdString(), {"layers", "suites", "backends"},
                                         translate("List", "There is no list of '%1'."));
    const OutputFormat format = line.format();
    const Listing listing = makers.at(subject)(line);
    printResult(format == OutputFormat::Json       ? jsonText(listing.json) + '\n'
                : format == OutputFormat::Csv      ? csvText(listing.table)
                : format == OutputFormat::Markdown ? markdownText(listing.table)
                : format == OutputFormat::Latex    ? latexText(listing.table)
                                                   : alignedText(listing.table));
    return ExitStatus::Done;
}

} // namespace

Subcommand listCommand()
{
    return {"layers|suites|backends",
            translate("List", "Lists the layers, the suites, or the backends and whether they can run here."),
            (siteOptions() + workerOptions()) << formatOption(), list};
}

} // namespace layerbench
