#include "core/planning/selection/spelling.h"

#include "core/text/strings.h"

#include <utility>

namespace layerbench {
namespace {

void spellOut(Names& typed, Names known, const Message& complaint)
{
    dropRepeats(known);
    for (std::string& name : typed)
        name = known[findName(name, known, complaint)];
}

/// A framework's name stands for that framework in each of the interpreters.
void spellOutBackends(Names& typed, const Workers& workers)
{
    Names known = workers.names();
    std::ranges::copy(pythonBackendIds(), std::back_inserter(known));
    for (const std::string& name : typed) {
        if (needsPython(name) && !BackendId::of(name).environment.empty() && !workers.find(lowerCase(name)))
            throw InputError(
                translate("Plan", "'%1' is a framework in one of several environments. Name them all with --python.")
                    .arg(name));
    }
    spellOut(typed, known, translate("Plan", "Unknown backend '%1'."));
    for (const std::string& name : std::exchange(typed, {})) {
        const std::size_t before = typed.size();
        std::ranges::copy_if(workers.names(), std::back_inserter(typed), [&](const std::string& each) {
            return each == name || BackendId::of(each).library == name;
        });
        if (typed.size() == before)
            throw InputError(translate("Plan", "Python has not been asked for '%1'.").arg(name));
    }
}

} // namespace

bool covers(std::string_view listed, std::string_view offered)
{
    return listed == offered || (listed == everyGpu && isGpu(offered));
}

Names deviceIds(const Description& description)
{
    Names ids(description.devices.size());
    std::ranges::transform(description.devices, ids.begin(), &Device::id);
    return ids;
}

void spellOutNames(Selection& selection, const Workers& workers)
{
    Names devices{std::string(cpuDevice), std::string(everyGpu), "gpu:0"};
    Names modes(knownModes.begin(), knownModes.end());
    modes.emplace_back(usualMode);
    Names dataTypes = dataTypeNames.all();
    for (const BackendInfo& backend : workers.backends) {
        std::ranges::copy(deviceIds(backend.description), std::back_inserter(devices));
        std::ranges::copy(backend.description.modes, std::back_inserter(modes));
        std::ranges::copy(backend.description.dataTypes, std::back_inserter(dataTypes));
    }
    for (const std::string& typed : selection.devices) {
        const std::string name = lowerCase(typed);
        if (name.size() > 4 && name.starts_with("gpu:") && name.find_first_not_of("0123456789", 4) == std::string::npos)
            devices.push_back(name);
    }
    spellOutBackends(selection.backends, workers);
    spellOut(selection.devices, devices, translate("Plan", "Unknown device '%1'."));
    spellOut(selection.modes, modes, translate("Plan", "Unknown mode '%1'."));
    spellOut(selection.dataTypes, dataTypes, translate("Plan", "Unknown data type '%1'."));
}

} // namespace layerbench
