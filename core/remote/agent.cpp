#include "core/remote/agent.h"

#include "core/host/folders.h"
#include "core/host/host.h"
#include "core/host/terminal_keys.h"
#include "core/remote/inbox.h"
#include "core/remote/link.h"
#include "core/remote/messages.h"
#include "core/report/files/journal_text.h"
#include "core/run/continuation.h"
#include "core/run/journal.h"

#include <QDir>
#include <QStorageInfo>

namespace layerbench {
namespace {

/// A reader that is gone shows in the input, which ends too.
void tell(const std::string& line)
{
    const std::string marked = std::string(lineMark) + line + (line.ends_with('\n') ? "" : "\n");
    std::fwrite(marked.data(), 1, marked.size(), stdout);
    std::fflush(stdout);
}

std::optional<QString> fullFolder()
{
    constexpr qint64 leastRoom = 1 << 20;
    for (const QString& folder : {cacheFolder("scratch"), QDir::tempPath()}) {
        if (const QStorageInfo disk(folder);
            disk.isValid() && disk.bytesTotal() > 0 && disk.bytesAvailable() < leastRoom)
            return folder;
    }
    return std::nullopt;
}

/// A round is finished once the program has it on its disk. Waiting for that also keeps ssh's work out of the turns.
class SentJournal : public RoundKeeper
{
public:
    SentJournal(const Report& report, Inbox& inbox) : m_inbox(inbox), m_kept(report.results.size())
    {
        std::ranges::transform(report.results, m_kept.begin(), [](const Result& each) { return each.rounds.size(); });
    }

    void append(const Report& report, std::span<const std::size_t> changed) override
    {
        for (const std::size_t index : changed) {
            if (isFault(report.results[index].status))
                requireOwnFault(report.results[index]);
        }
        tell(journalLine(report, changed, [this](std::size_t index) { return m_kept[index]; }));
        for (const std::size_t index : changed)
            m_kept[index] = report.results[index].rounds.size();
        m_inbox.next();
    }
    bool isEssential() const override { return true; }

    std::optional<std::string> failure;

private:
    /// A shutdown or Slurm signals all processes, and a worker's end may come before our own signal. Such a result has
    /// to stay unfinished, so that it can be resumed, and so has one that met a full disk.
    void requireOwnFault(const Result& result)
    {
        if (result.workerEnd)
            m_inbox.pause(std::chrono::seconds(1));
        const std::string words = result.reason.detail + result.workerEnd.value_or(WorkerEnd()).standardError;
        const auto says = [&](const char* phrase) { return words.find(phrase) != std::string::npos; };
        const std::optional<QString> folder = result.status == Status::Wrong ? std::nullopt : fullFolder();
        if (folder || says("No space left on device") || says("Disk quota exceeded")) {
            failure =
                translate("Sites", "Its disk is full, at %1.").arg(folder.value_or(cacheFolder("")).toStdString());
            throw Stopped();
        }
    }

    Inbox& m_inbox;
    std::vector<std::size_t> m_kept; ///< rounds
};

/// Where Slurm does not confine a job, it still says what is the job's.
void keepToAllocation(Topology& topology)
{
    const int cpus = qEnvironmentVariableIntValue(
        qEnvironmentVariableIsSet("SLURM_CPUS_PER_TASK") ? "SLURM_CPUS_PER_TASK" : "SLURM_CPUS_ON_NODE");
    if (cpus > 0 && cpus < std::ssize(topology.cpus)) {
        topology.cpus.resize(cpus);
        topology.defaultThreads = std::min(topology.defaultThreads, cpus);
    }
    if (!qEnvironmentVariableIsSet("CUDA_VISIBLE_DEVICES"))
        qputenv("CUDA_VISIBLE_DEVICES", "-1");
}

Workers workersHere(const Order& order, const Site& site, const std::stop_token& stop)
{
    Platform platform = ownPlatform();
    if (site.slurm)
        keepToAllocation(platform.topology);
    if (!site.nvidiaLibraries.isEmpty()) {
        if (!QFileInfo(site.nvidiaLibraries).isDir())
            throw InputError(translate("Sites", "'%1' is no folder.").arg(site.nvidiaLibraries.toStdString()));
        Host::preferLibrariesIn(QFileInfo(site.nvidiaLibraries).absoluteFilePath());
    }
    Workers workers = findWorkers(programFolder(), site.sources, order.pythonBackends, stop);
    workers.files = order.files;
    workers.models = order.models;
    workers.platform = platform;
    return workers;
}

void carryOutPlan(Report report, const Workers& workers, const WorkerLimits& limits, Inbox& inbox)
{
    using Clock = std::chrono::steady_clock;
    planResumption(report, workers);
    SentJournal journal(report, inbox);
    const auto showProgress = [next = Clock::now(), wasLong = false](const Report&, auto,
                                                                     const Progress& progress) mutable {
        if (std::exchange(wasLong, progress.mayLast) || progress.mayLast || Clock::now() >= next) {
            tell(jsonText({{"progress", progressJson(progress)}}));
            next = Clock::now() + std::chrono::milliseconds(500);
        }
    };
    runReport(std::move(report), workers, {limits, inbox.stopToken(), &journal, showProgress});
    if (journal.failure)
        throw InputError(*journal.failure);
    if (inbox.stopToken().stop_requested())
        throw Stopped();
    tell(R"({"done": true})");
}

} // namespace

void serveAsAgent(const QString& root, const std::function<void(const QString& language)>& speak)
{
    const StopOnSignal keys;
    suspension::install();
    Inbox inbox(keys.token());
    try {
        const Json document = parseJson(inbox.next());
        speak(QString::fromStdString(JsonReader(document)["language"].text()));
        const auto [order, site] = readOrder(JsonReader(document), root);
        const Workers workers = workersHere(order, site, inbox.stopToken());
        if (inbox.stopToken().stop_requested())
            throw Stopped();
        tell(jsonText({{"offer", offerJson(workers)}}));
        carryOutPlan(parseJournal(inbox.next()), workers, order.limits, inbox);
    } catch (const Stopped&) {
        if (keys.token().stop_requested())
            throw InputError(translate("Sites", "A signal has ended the run there.").text());
        if (inbox.hasGivenUp())
            throw InputError(
                translate("Sites", "The run there has ended, after two minutes without a word from here.").text());
    }
}

} // namespace layerbench
