#include "core/planning/selection/command_text.h"

#include "core/host/topology.h"
#include "core/planning/selection/suites.h"
#include "core/report/explanations/variant_gate.h"
#include "core/text/strings.h"

#include <QFileInfo>

#include <algorithm>
#include <functional>
#include <span>

namespace layerbench {
namespace {

struct RunCommand
{
    void add(std::string_view flag) { flags.push_back({std::string(flag)}); }

    void add(std::string_view flag, std::string_view value)
    {
        if (!value.empty())
            flags.push_back({std::string(flag), {std::string(value)}});
    }

    template <typename Item, typename Name = std::identity>
    void addList(std::string_view flag, const std::vector<Item>& items, Name name = {})
    {
        if (items.empty())
            return;
        add(flag);
        std::ranges::transform(items, std::back_inserter(flags.back().values), name);
    }

    RunFlags flags;
};

std::string fileNameOf(const std::string& path)
{
    return QFileInfo(QString::fromStdString(path)).fileName().toStdString();
}

/// In a run of several files, each input file is named with its model.
void addInputsOf(RunCommand& command, const decltype(Report::selection)& selection, const std::string& model)
{
    const auto given = [&](const char* flag) {
        return selection.contains(flag) ? selection.at(flag) : std::vector<std::string>();
    };
    const bool isAlone = given("model").size() + given("function").size() + given("versus").size() == 1;
    for (const std::string& input : given("input")) {
        if (isAlone || input.starts_with(model + ':'))
            command.add("input", input);
    }
}

/// A built-in suite's cases never change, so its name can stand for them.
void addSweeps(RunCommand& command, const std::vector<Sweep>& sweeps)
{
    for (auto next = sweeps.begin(); next != sweeps.end();) {
        const auto comesNext = [&](const Suite& suite) {
            return sweeps.end() - next >= std::ssize(suite.entries) &&
                   std::ranges::equal(suite.entries, std::span(next, suite.entries.size()), {}, &Sweep::text,
                                      &Sweep::text);
        };
        const auto suite = std::ranges::find_if(builtInSuites(), comesNext);
        if (suite == builtInSuites().end()) {
            command.add("case", (next++)->text);
        } else {
            command.add("suite", suite->name);
            next += std::ssize(suite->entries);
        }
    }
}

void addVariants(RunCommand& command, const Selection& selection)
{
    for (const VariantEntry& entry : selection.variants) {
        // That tells the functions after it from modules.
        const bool isFirstFunction = &entry == selection.variants.data() && entry.isFile &&
                                     selection.files.at(entry.index).file.kind == WorkloadKind::Function;
        command.add(isFirstFunction ? "function" : "versus", variantText(selection, entry));
    }
}

void addFiles(RunCommand& command, const Selection& selection)
{
    // Variants often share a name, and then what is given for that name is for all of them.
    std::set<std::string> seen;
    const auto addOnce = [&](std::string_view flag, const std::string& value) {
        if (seen.insert(value).second || selection.variants.empty())
            command.add(flag, value);
    };
    for (const FileSweep& sweep : selection.files) {
        const WorkloadTraits& traits = traitsOf(sweep.file.kind);
        if (selection.variants.empty())
            command.add(traits.flag, sweep.file.title());
        const std::string owner = selection.files.size() > 1 ? sweep.file.name + ':' : "";
        for (const auto& [name, path] : sweep.file.inputFiles)
            addOnce("input", Message("%1%2=%3").arg(owner, name, fileNameOf(path)));
        for (const FileParameter& parameter : sweep.parameters)
            addOnce(traits.parameterFlag, owner + parameter.text());
    }
}

} // namespace

std::string variantText(const Selection& selection, VariantEntry entry)
{
    if (!entry.isFile)
        return selection.sweeps.at(entry.index).text;
    const QString location = selection.files.at(entry.index).file.location();
    QString text;
    for (qsizetype parts = 1; parts <= location.count(u'/'); ++parts) {
        text = location.section(u'/', -parts);
        if (std::ranges::none_of(selection.files, [&](const FileSweep& other) {
                return other.file.location() != location && other.file.location().endsWith(u'/' + text);
            }))
            break;
    }
    return text.toStdString();
}

std::string shellQuoted(std::string_view word)
{
    constexpr std::string_view safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=@:,./";
    if (!word.empty() && word.find_first_not_of(safe) == std::string_view::npos)
        return std::string(word);
    std::string quoted(1, '\'');
    for (const char character : word)
        quoted += character == '\'' ? std::string_view(R"('\'')") : std::string_view(&character, 1);
    return quoted + '\'';
}

RunFlags flagsFor(const Selection& selection)
{
    RunCommand command;
    command.addList("layers", selection.layers, &Layer::name);
    if (!selection.layers.empty())
        command.addList("shapes", selection.shapes, [](ShapeSize size) { return shapeSizeNames.of(size); });
    for (const ModelPointer& model : selection.models)
        command.add("model", model->fileName);
    for (const Case& each : selection.cases)
        command.add("case", each.text());
    if (selection.variants.empty())
        addSweeps(command, selection.sweeps);
    addVariants(command, selection);
    if (selection.batch)
        command.add("batch", std::to_string(*selection.batch));
    addFiles(command, selection);
    command.addList("passes", selection.passes, [](Pass pass) { return passNames.of(pass); });
    command.addList("optimizers", selection.optimizers,
                    [](Optimizer optimizer) { return optimizerNames.of(optimizer); });
    if (selection.breakdown)
        command.add("breakdown");
    if (selection.profile)
        command.add("profile");
    if (selection.gatePercent)
        command.add(gateFlag, numberText(*selection.gatePercent));
    command.addList("backends", selection.backends);
    command.addList("devices", selection.devices);
    command.addList("modes", selection.modes);
    command.addList("dtypes", selection.dataTypes);
    command.addList("threads", selection.threads, [](int count) { return std::to_string(count); });
    command.add("cpus", cpuListText(selection.cpus));
    if (selection.cache != CacheState::Hot)
        command.add("cache", cacheStateNames.of(selection.cache));
    if (selection.weights != WeightPlace::Automatic)
        command.add("weights", weightPlaceNames.of(selection.weights));
    if (selection.checkOnly)
        command.add("check-only");
    else
        command.add("effort", effortNames.of(selection.effort));
    for (const auto& [key, value] : selection.tags)
        command.add("tag", Message("%1=%2").arg(key, value));
    return command.flags;
}

RunFlags flagsFor(const Report& report, const Result& result)
{
    const Contender& contender = result.contender;
    RunCommand command;
    if (result.traits().isUsersFile()) {
        command.add(result.traits().flag, result.usersFile);
        if (result.traits().isUsersModel())
            addInputsOf(command, report.selection, result.layer);
        for (const auto& [name, value] : result.columns)
            command.add(result.traits().parameterFlag, FileParameter{name, {value}}.text());
        if (result.pass != Pass::Forward)
            command.add("passes", passNames.of(result.pass));
    } else {
        command.add("model", result.model ? result.model->fileName : "");
        command.add("case", result.caseText);
        command.add("passes", passNames.of(result.pass));
    }
    if (result.profiledRounds > 0)
        command.add("profile");
    command.add("backends", BackendId::of(contender.backend).library);
    command.add("devices", contender.device);
    command.add("modes", contender.mode);
    command.add("dtypes", contender.dataType);
    command.add("threads", std::to_string(contender.threads));
    if (report.cache == CacheState::Cold)
        command.add("cache", cacheStateNames.of(CacheState::Cold));
    // Alone, a plain Dense is no language model's case.
    if (result.hasWeightsInMemory() || (result.metrics[Metric::Tokens] && report.selection.contains("weights")))
        command.add("weights",
                    weightPlaceNames.of(result.hasWeightsInMemory() ? WeightPlace::Memory : WeightPlace::Cached));
    // By default, the CPUs are left to whichever machine runs the command.
    if (report.selection.contains("cpus"))
        command.add("cpus", cpuListText(report.cpus));
    if (result.plannedRounds == 0 && !result.stats)
        command.add("check-only");
    else
        command.add("effort", report.effort);
    return command.flags;
}

std::string commandFor(const RunFlags& flags)
{
    std::string text = "layerbench run";
    for (const auto& [name, values] : flags)
        text += " --" + name + (values.empty() ? "" : ' ' + shellQuoted(joined(values, ",")));
    return text;
}

void recordCommand(Report& report, const RunFlags& flags)
{
    report.command += (report.command.empty() ? "" : "; ") + commandFor(flags);
    for (const auto& [name, values] : flags)
        std::ranges::copy(values, std::back_inserter(report.selection[name]));
}

} // namespace layerbench
