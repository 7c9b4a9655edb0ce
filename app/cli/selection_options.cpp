#include "app/cli/selection_options.h"

#include "core/catalog/catalog.h"
#include "core/run/suites.h"
#include "core/run/topology.h"

#include <ranges>

namespace layerbench {
namespace {

/// "size=1,2" is for every function, and "NAME:size=1,2" for one.
void addParameters(const CommandLine& line, std::vector<FunctionSweep>& sweeps)
{
    for (const QString& text : line.values("param")) {
        const qsizetype colon = text.section(u'=', 0, 0).indexOf(u':');
        const std::string owner = text.left(std::max<qsizetype>(colon, 0)).toStdString();
        const FunctionParameter parameter = parseParameter(text.mid(colon + 1).toStdString());
        const auto takesIt = [&](const FunctionSweep& sweep) { return owner.empty() || sweep.function.name == owner; };
        if (std::ranges::none_of(sweeps, takesIt))
            throw InputError(translate("Selection", "--param %1 belongs to no --function.").arg(text.toStdString()));
        for (FunctionSweep& sweep : sweeps | std::views::filter(takesIt))
            sweep.parameters.push_back(parameter);
    }
}

Index batchOf(const CommandLine& line, const Selection& selection)
{
    if (!selection.hasLayers())
        throw InputError(translate("Selection", "--batch applies to layers. A function takes --param.").text());
    if (line.list("batch").size() > 1) {
        throw InputError(
            translate("Selection", "--batch takes one number. For several, use a sweep: --case 'Dense(8)@{1,8,64}x16'.")
                .text());
    }
    return line.counts("batch", static_cast<int>(maximumElementCount)).front();
}

void addCases(const CommandLine& line, Selection& selection)
{
    for (const QString& name : line.values("suite"))
        std::ranges::copy(loadSuite(name).entries, std::back_inserter(selection.sweeps));
    for (const QString& text : line.values("case")) {
        try {
            selection.sweeps.push_back(parseSweep(text.toStdString()));
        } catch (const InputError& error) {
            throw InputError(translate("Selection", "Case '%1': %2").arg(text.left(200).toStdString(), error.what()));
        }
    }
    for (const std::string& name : line.list("layers"))
        selection.layers.push_back(&findLayer(name));
    if (line.has("shapes"))
        selection.shapes = line.choices("shapes", shapeSizeNames);

    for (const QString& text : line.values("function"))
        selection.functions.push_back({findFunction(text)});
    addParameters(line, selection.functions);

    if (!selection.hasLayers() && selection.functions.empty()) {
        for (const Family& family : layerFamilies()) {
            for (const Layer& layer : family.layers)
                selection.layers.push_back(&layer);
        }
    }
    if (line.has("batch"))
        selection.batch = batchOf(line, selection);
    if (selection.layers.empty() && line.has("shapes"))
        throw InputError(
            translate("Selection", "--shapes applies to --layers. Suites and cases have their own.").text());
}

Properties tagsOf(const CommandLine& line)
{
    Properties tags;
    for (const QString& tag : line.values("tag")) {
        const qsizetype equals = tag.indexOf(u'=');
        if (equals < 1)
            throw InputError(translate("Selection", "--tag needs KEY=VALUE, not '%1'.").arg(tag.toStdString()));
        tags[tag.left(equals).toStdString()] = tag.mid(equals + 1).toStdString();
    }
    return tags;
}

} // namespace

std::vector<Option> selectionOptions()
{
    return {
        {"suite", "NAME|FILE", translate("Selection", "The cases of a suite.")},
        {"layers", "A,B", translate("Selection", "Layers, at the sizes of --shapes. With no suite or case: all.")},
        {"shapes", "SIZES", translate("Selection", "small, normal (the default), large.")},
        {"case", "TEXT",
         translate("Selection", "A case of your own, such as 'Dense(256)@32x256', or a sweep, such as "
                                "'Dense({256,512})@{1..64*2}x256'. May be repeated.")},
        {"batch", "N", translate("Selection", "Replaces the batch size of every layer, case and suite.")},
        {"save-suite", "FILE",
         translate("Selection", "Save the cases as a suite, for --suite. With --dry-run, nothing is measured.")},
        {"param", "NAME=A,B",
         translate("Selection", "Values of a parameter of --function. May be repeated: every combination is timed.")},
        {"passes", "PASSES", translate("Selection", "forward (the default), backward.")},
        {"backends", "A,B",
         translate("Selection", "onednn, eigen, cuda, jax, torch, tensorflow. By default, those that need no Python. "
                                "One named twice races itself.")},
        {"devices", "A,B", translate("Selection", "cpu, gpu, gpu:0 and so on. By default, all.")},
        {"modes", "A,B",
         translate("Selection", "eager, graph, fused, autocluster, or each backend's usual one (the default).")},
        {"dtypes", "A,B", translate("Selection", "f32 (the default), bf16, f16.")},
        {"threads", "N,M", translate("Selection", "Thread counts. By default, the physical performance cores.")},
        {"cpus", "LIST", translate("Selection", "Pin the threads to these CPUs, such as 0-3,8.")},
        {"cache", "STATE", translate("Selection", "hot (the default), or cold: empty the caches before each call.")},
        {"effort", "LEVEL", translate("Selection", "quick (3 rounds), normal (5, the default) or thorough (10).")},
        {"check-only", nullptr, translate("Selection", "Check the results against the reference, and time nothing.")},
        {"tag", "KEY=VALUE", translate("Selection", "A note for the report. May be repeated.")},
    };
}

Selection selectionOf(const CommandLine& line)
{
    Selection selection;
    addCases(line, selection);
    if (line.has("passes"))
        selection.passes = line.choices("passes", runnablePassNames);
    selection.backends = line.list("backends");
    selection.devices = line.list("devices");
    selection.modes = line.list("modes");
    selection.dataTypes = line.list("dtypes");
    selection.threads = line.counts("threads", mostThreads);
    if (line.has("cpus"))
        selection.cpus = parseCpuList(line.value("cpus").toStdString());
    selection.cache = line.choice("cache", cacheStateNames).value_or(selection.cache);
    selection.effort = line.choice("effort", effortNames).value_or(selection.effort);
    selection.checkOnly = line.has("check-only");
    selection.tags = tagsOf(line);
    return selection;
}

} // namespace layerbench
