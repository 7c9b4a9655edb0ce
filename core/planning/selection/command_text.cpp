#include "core/planning/selection/command_text.h"

#include "core/host/topology.h"
#include "core/planning/selection/suites.h"
#include "core/text/strings.h"

#include <algorithm>
#include <functional>
#include <span>

namespace layerbench {
namespace {

class RunCommand
{
public:
    using Flags = std::vector<std::pair<std::string, std::string>>;

    explicit RunCommand(Flags given = {}) : flags(std::move(given)) {}

    void add(std::string_view flag) { flags.emplace_back(flag, ""); }

    void add(std::string_view flag, std::string_view value)
    {
        if (!value.empty())
            flags.emplace_back(flag, value);
    }

    template <typename Item, typename Name = std::identity>
    void addList(std::string_view flag, const std::vector<Item>& items, Name name = {})
    {
        std::vector<std::string> names(items.size());
        std::ranges::transform(items, names.begin(), name);
        add(flag, joined(names, ","));
    }

    std::string text() const
    {
        std::string text = "layerbench run";
        for (const auto& [flag, value] : flags)
            text += " --" + flag + (value.empty() ? "" : ' ' + shellQuoted(value));
        return text;
    }

    Flags flags;
};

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

} // namespace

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

std::string commandFor(const Selection& selection)
{
    RunCommand command;
    command.addList("layers", selection.layers, &Layer::name);
    if (!selection.layers.empty())
        command.addList("shapes", selection.shapes, [](ShapeSize size) { return shapeSizeNames.of(size); });
    for (const ModelPointer& model : selection.models)
        command.add("model", model->fileName);
    for (const Case& each : selection.cases)
        command.add("case", each.text());
    addSweeps(command, selection.sweeps);
    if (selection.batch)
        command.add("batch", std::to_string(*selection.batch));
    for (const FunctionSweep& sweep : selection.functions) {
        command.add("function", sweep.function.title());
        for (const FunctionParameter& parameter : sweep.parameters)
            command.add("param", (selection.functions.size() > 1 ? sweep.function.name + ':' : "") + parameter.text());
    }
    command.addList("passes", selection.passes, [](Pass pass) { return passNames.of(pass); });
    command.addList("optimizers", selection.optimizers,
                    [](Optimizer optimizer) { return optimizerNames.of(optimizer); });
    if (selection.breakdown)
        command.add("breakdown");
    command.addList("backends", selection.backends);
    command.addList("devices", selection.devices);
    command.addList("modes", selection.modes);
    command.addList("dtypes", selection.dataTypes);
    command.addList("threads", selection.threads, [](int count) { return std::to_string(count); });
    command.add("cpus", cpuListText(selection.cpus));
    if (selection.cache != CacheState::Hot)
        command.add("cache", cacheStateNames.of(selection.cache));
    if (selection.checkOnly)
        command.add("check-only");
    else
        command.add("effort", effortNames.of(selection.effort));
    for (const auto& [key, value] : selection.tags)
        command.add("tag", Message("%1=%2").arg(key, value));
    return command.text();
}

std::string commandFor(const Report& report, const Result& result)
{
    return RunCommand(flagsFor(report, result)).text();
}

std::vector<std::pair<std::string, std::string>> flagsFor(const Report& report, const Result& result)
{
    const Contender& contender = result.contender;
    RunCommand command;
    if (result.isFunction()) {
        command.add("function", result.function);
        for (const auto& [name, value] : result.columns)
            command.add("param", FunctionParameter{name, {value}}.text());
    } else {
        command.add("model", result.model ? result.model->fileName : "");
        command.add("case", result.caseText);
        command.add("passes", passNames.of(result.pass));
    }
    command.add("backends", libraryName(contender.backend));
    command.add("devices", contender.device);
    command.add("modes", contender.mode);
    command.add("dtypes", contender.dataType);
    command.add("threads", std::to_string(contender.threads));
    if (report.cache == CacheState::Cold)
        command.add("cache", cacheStateNames.of(CacheState::Cold));
    // By default, the CPUs are left to whichever machine runs the command.
    if (report.command.find(" --cpus ") != std::string::npos)
        command.add("cpus", cpuListText(report.cpus));
    if (result.plannedRounds == 0 && !result.stats)
        command.add("check-only");
    else
        command.add("effort", report.effort);
    return command.flags;
}

} // namespace layerbench
