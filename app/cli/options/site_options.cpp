#include "app/cli/options/site_options.h"

#include "app/cli/options/worker_options.h"

namespace layerbench {
namespace {

/// "HOST:PATH" is for that host alone, and any other value for all.
QStringList valuesFor(const QString& host, const QStringList& hosts, const QStringList& values)
{
    QStringList own;
    for (const QString& value : values) {
        const auto isAddressed = [&](const QString& each) { return value.startsWith(each + u':'); };
        if (isAddressed(host))
            own << value.mid(host.size() + 1);
        else if (std::ranges::none_of(hosts, isAddressed))
            own << value;
    }
    return own;
}

} // namespace

Options siteOptions()
{
    return {
        {"host", "NAME",
         translate("Sites", "Measure on that machine, through ssh. May be repeated: all run at once, and `local` names "
                            "the one that you are on. --python HOST:PATH and the like are for one of them.")},
        {"slurm", "OPTIONS",
         translate("Sites", "Measure in an allocation with these options of srun, such as '-p gpu -c 8 --gpus 1'. With "
                            "--host, srun runs there."),
         true},
        {"nvidia-libraries", "FOLDER", translate("Sites", "Where that machine has CUDA's and cuDNN's libraries.")},
    };
}

std::vector<Site> sitesOf(const CommandLine& line)
{
    QStringList hosts = line.values("host");
    if (hosts.removeDuplicates() > 0)
        throw InputError(
            translate("Sites", "--host names a machine twice, where the runs would disturb each other.").text());
    if (hosts.empty())
        hosts << localHost;
    const WorkerSources sources = workerSourcesOf(line);
    std::vector<Site> sites;
    for (const QString& host : hosts) {
        const auto own = [&](const QStringList& values) { return valuesFor(host, hosts, values); };
        Site& site = sites.emplace_back(Site{.host = host});
        site.sources = {own(sources.interpreters), own(sources.outsideWorkers), own(sources.runtimeBuilds)};
        if (const QStringList folders = own(line.values("nvidia-libraries")); !folders.empty())
            site.nvidiaLibraries = folders.back();
        // Beside other hosts, `local` is the desk that a cluster is compared with.
        const QStringList options = own(line.values("slurm"));
        const bool isMeant = site.usesSsh() || hosts.size() == 1 ||
                             std::ranges::any_of(line.values("slurm"),
                                                 [&](const QString& each) { return each.startsWith(host + u':'); });
        if (!options.empty() && isMeant)
            site.slurm = options.join(u' ');
        requireValid(site);
    }
    if (sites.size() == 1 && sites[0].isHere() && sites[0].nvidiaLibraries.isEmpty() && sites[0].sources == sources)
        sites.clear();
    return sites;
}

std::string siteFlagsText(const CommandLine& line)
{
    std::string text;
    for (const Option& option : siteOptions() + workerOptions()) {
        for (const QString& value : line.values(option.name))
            text += Message(" --%1 %2").arg(option.name, commandText({value}));
    }
    return text;
}

} // namespace layerbench
