#include "core/remote/site.h"

#include "core/planning/selection/command_text.h"
#include "core/text/strings.h"

#include <QRegularExpression>

#include <numeric>

namespace layerbench {
namespace {

/// A login shell of any family gets only this. All that varies comes as a script on the standard input, whose length
/// is read first so that no byte beyond it is taken.
constexpr auto scriptReader =
    R"sh(echo; echo layerbench:system $(uname -sm); read -r n && eval "$(dd bs=1 count=$n 2>/dev/null)")sh";

/// As a shell splits words, but nothing is expanded.
QStringList srunOptionsIn(const QString& typed)
{
    static const QRegularExpression word(R"re((?:[^\s'"]|'[^']*'|"[^"]*")+)re");
    static const QRegularExpression quoted(R"re('([^']*)'|"([^"]*)")re");
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(typed))
        words << match.captured().replace(quoted, R"(\1\2)");
    if (!QString(typed).remove(word).trimmed().isEmpty())
        throw InputError(
            translate("Sites", "The quotes in Slurm's options '%1' do not pair up.").arg(typed.toStdString()));
    if (!words.empty() && !words.front().startsWith(u'-')) {
        throw InputError(
            translate("Sites", "Slurm's options are those of srun, such as '-p gpu -c 8', and '%1' is none.")
                .arg(words.front().toStdString()));
    }
    static const QRegularExpression diverting(R"(\A(-[oi]|-l\z|--(output|input|label|pty)(=|\z)))");
    if (const QStringList found = words.filter(diverting); !found.empty()) {
        throw InputError(
            translate("Sites", "The run comes back through the job's input and output, so srun's '%1' cannot be used.")
                .arg(found.front().toStdString()));
    }
    return words;
}

} // namespace

void requireValid(const Site& site)
{
    // A user's ProxyCommand may hand the name to a shell.
    static const QRegularExpression name(R"(\A(?:ssh://)?(?:\w[\w.+@-]*@)?[\w\[][\w.:%+\[\]-]*\z)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    if (!name.match(site.host).hasMatch()) {
        throw InputError(translate("Sites", "'%1' is no name of a host. Give one as ssh takes it, such as gpu1 or "
                                            "me@gpu1.example.org. Ports and keys belong in ~/.ssh/config.")
                             .arg(singleLine(site.host.toStdString())));
    }
    srunOptionsIn(site.slurm.value_or(QString()));
}

QStringList shellCommand(const Site& site)
{
    requireValid(site);
    if (!site.usesSsh())
        return {"sh", "-c", scriptReader};
    // No terminal, and no forwarding that the user's configuration asks for. A silent peer is given up after a minute.
    QStringList arguments{"-T", "-x"};
    for (const char* option : {"ClearAllForwardings=yes", "RemoteCommand=none", "ServerAliveInterval=15"})
        arguments << "-o" << option;
    arguments << "--" << site.host << QString::fromStdString("exec sh -c " + shellQuoted(scriptReader));
    const QString own = qEnvironmentVariable("LAYERBENCH_SSH").trimmed();
    return (own.isEmpty() ? QStringList{"ssh"} : QStringList{"sh", "-c", own + R"( "$@")", "LAYERBENCH_SSH"}) +
           arguments;
}

QStringList allocationCommand(const Site& site)
{
    return QStringList{"srun", "--job-name=layerbench"} + srunOptionsIn(site.slurm.value_or(QString())) +
           QStringList{"--nodes=1", "--ntasks=1", "sh", "-c", scriptReader};
}

std::string commandText(const QStringList& words)
{
    std::vector<std::string> quoted;
    for (const QString& word : words)
        quoted.push_back(shellQuoted(word.toStdString()));
    return joined(quoted, " ");
}

std::string commandsText(const Site& site)
{
    return (site.usesSsh() ? commandText(shellCommand(site)) + '\n' : "") +
           (site.slurm ? commandText(allocationCommand(site)) + '\n' : "");
}

Workers assumedWorkers()
{
    constexpr int mostCpus = 1024;
    Workers workers{.platform = Platform{.topology = {std::vector<int>(mostCpus)}}};
    std::iota(workers.platform->topology.cpus.begin(), workers.platform->topology.cpus.end(), 0);
    for (const BackendSpec& spec : backendTable()) {
        Description offer{.dataTypes = dataTypeNames.all(), .canEvictCaches = true, .canQuantize = true};
        offer.wantsGraph = spec.frontEnd.empty();
        offer.modes.assign(knownModes.begin(), knownModes.end());
        offer.devices = {{std::string(spec.needsGpu ? everyGpu : cpuDevice)}};
        if (!spec.workloads.empty())
            offer.workloads = spec.workloads;
        workers.backends.push_back({.name = spec.id, .description = offer});
    }
    return workers;
}

} // namespace layerbench
