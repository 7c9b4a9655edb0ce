#include "core/remote/session.h"

#include "core/host/host.h"
#include "core/planning/selection/spelling.h"
#include "core/remote/installation.h"
#include "core/report/files/journal_text.h"
#include "core/report/files/result_json.h"
#include "core/text/strings.h"

#include <QElapsedTimer>

#include <mutex>

namespace layerbench {
namespace {

std::vector<std::string> workersFor(const Order& order)
{
    const auto isNamed = [](const std::vector<std::string>& names, const BackendSpec& spec) {
        return std::ranges::any_of(names,
                                   [&](const std::string& name) { return findBackendSpec(lowerCase(name)) == &spec; });
    };
    const bool converts = std::ranges::any_of(
        order.files, [](const UserFile& file) { return traitsOf(file.kind).convertsTo.has_value(); });
    std::vector<std::string> workers{"reference", "roofs"};
    for (const BackendSpec& spec : backendTable()) {
        if (spec.needsPython
                ? isNamed(order.pythonBackends, spec)
                : order.backends.empty() || isNamed(order.backends, spec) || (converts && &spec == &onnxBackend()))
            workers.push_back(spec.worker);
    }
    return workers;
}

std::vector<std::string> onlyIn(const std::vector<std::string>& some, const std::vector<std::string>& others)
{
    std::vector<std::string> names = some;
    std::erase_if(names, [&](const std::string& name) { return std::ranges::count(others, name) > 0; });
    return names;
}

/// A development build compiles our own CPU workers for this very processor. Gives the warning for the report.
std::optional<Reason> fitToProcessor(Workers& workers)
{
    const std::vector<std::string> ours = Host().instructionSets();
    const std::vector<std::string> lacking = onlyIn(ours, workers.platform->instructionSets);
    const std::vector<std::string> unused = onlyIn(workers.platform->instructionSets, ours);
    if (!IS_NATIVE_BUILD || (lacking.empty() && unused.empty()))
        return std::nullopt;
    if (lacking.empty())
        return Reason{reasons::foreignBuild,
                      Message("Eigen and our own loops do not use %1.").arg(joined(unused, ", "))};
    Reason reason{reasons::foreignBuild,
                  Message("oneDNN's and Eigen's need %1, which it lacks.").arg(joined(lacking, ", "))};
    for (BackendInfo& backend : workers.backends) {
        const BackendSpec* spec = findBackendSpec(backend.name);
        if (spec && spec->executor == BackendSpec::Executor::Ours && !spec->needsGpu)
            backend.obstacle = {.reason = reason};
    }
    return reason;
}

/// Sites take turns at the work that needs this machine's processor, or many of them would leave none to the window.
std::unique_lock<std::mutex> takeTurn()
{
    static std::mutex mutex;
    return std::unique_lock(mutex);
}

class Session
{
public:
    Session(const SiteJob& job, const SiteObserver& observer, SiteOutcome& outcome)
        : m_job(job), m_observer(observer), m_outcome(outcome)
    {
    }

    void carryOut(const QString& folder, const std::stop_token& stop)
    {
        m_observer.progressed({.activity = translate("Sites", "connecting").text(), .stage = Stage::Connecting});
        Workers& workers = m_outcome.workers.emplace(offerFor(connect(folder, stop)));
        const std::optional<Reason> warning = fitToProcessor(workers);
        workers.files = m_job.order.files;
        workers.models = m_job.order.models;
        if (!m_job.plan)
            return;
        m_outcome.isBadInput = true;
        std::unique_lock turn = takeTurn();
        Report planned = m_job.plan(workers);
        if (warning)
            planned.warn(*warning);
        planned.isNamedAfterHost = m_job.site.usesSsh();
        m_observer.planned(planned);
        m_outcome.isBadInput = false;
        const std::string header = journalHeader(m_outcome.report.emplace(std::move(planned)));
        turn.unlock();
        m_link->send(header);
        while (follow(*m_outcome.report)) {
        }
        m_link->awaitEnd();
    }

private:
    /// Starts the agent, and gives the order with the paths that its files have there.
    Order connect(const QString& folder, const std::stop_token& stop)
    {
        Order order = m_job.order;
        if (m_job.site.isHere()) {
            m_link.emplace(QStringList{agentProgram(folder)}, stop);
        } else {
            std::unique_lock turn = takeTurn();
            m_link.emplace(shellCommand(m_job.site), stop); // which connects while the files are read
            Shipment shipment = programShipment(folder, workersFor(order));
            for (UserFile& file : order.files)
                file = addUsersFile(shipment, file);
            turn.unlock();
            startAgent(*m_link, m_job.site, shipment, m_observer.progressed);
        }
        m_observer.progressed(
            {.activity = translate("Sites", "looking for backends").text(), .stage = Stage::Starting});
        return order;
    }

    Workers offerFor(const Order& order)
    {
        try {
            m_link->send(jsonText(orderJson(order, m_job.site)) + '\n');
            const Json message = nextMessage();
            return readOffer(JsonReader(message)["offer"]);
        } catch (const SiteFailure& failure) {
            throw explained(failure);
        }
    }

    Json nextMessage()
    {
        const auto showLife = [this] {
            if (!m_sinceSign.isValid() || m_sinceSign.hasExpired(10'000)) {
                m_sinceSign.start();
                m_link->send("\n");
            }
        };
        Json message = parseJson(m_link->receive(showLife));
        if (!message.contains("done"))
            showLife();
        return message;
    }

    /// Tells whether there is more to come.
    bool follow(Report& report)
    {
        const Json document = nextMessage();
        const JsonReader message(document);
        if (message["progress"])
            m_observer.progressed(readProgress(message["progress"]));
        if (message["results"]) {
            requirePlannedResults(message, report);
            m_observer.changed(report, applyJournalLine(message, report));
            m_link->send(std::string(receipt) + '\n');
        }
        return !message["done"];
    }

    /// A site may say what became of its results, but not what they are of.
    static void requirePlannedResults(const JsonReader& line, const Report& report)
    {
        for (const JsonReader& entry : line["results"].elements()) {
            const Result& planned = report.results[entry["index"].integer(0, std::ssize(report.results) - 1)];
            if (identityJson(readResult(entry["result"])) != identityJson(planned))
                throw SiteFailure(translate("Sites", "It sent a result that was not asked for.").text());
        }
    }

    const SiteJob& m_job;
    const SiteObserver& m_observer;
    SiteOutcome& m_outcome;
    std::optional<Link> m_link;
    QElapsedTimer m_sinceSign; ///< of life, without which the agent gives the run up
};

} // namespace

Order orderFor(const Site& site, const Selection& selection, const Report& continued, const WorkerLimits& limits,
               const QString& language)
{
    Order order{.backends = selection.backends, .models = selection.models, .limits = limits, .language = language};
    for (const Result& result : continued.results)
        order.backends.push_back(result.contender.backend);
    dropRepeats(order.backends);
    order.pythonBackends = pythonBackendsFor(selection, order.backends, !site.sources.interpreters.empty());
    std::ranges::transform(selection.files, std::back_inserter(order.files), &FileSweep::file);
    return order;
}

SiteOutcome visitSite(const SiteJob& job, const QString& folder, const SiteObserver& observer,
                      const std::stop_token& stop)
{
    SiteOutcome outcome;
    try {
        Session(job, observer, outcome).carryOut(folder, stop);
    } catch (const Stopped&) { // NOLINT(bugprone-empty-catch): what has come so far is the outcome
    } catch (const std::exception& error) {
        // Ctrl-C ends ssh too.
        if (!stop.stop_requested())
            outcome.failure = Message("%1: %2").arg(job.site.name(), error.what());
    }
    if (outcome.report)
        outcome.report->cancelWaiting();
    return outcome;
}

Progress jointProgress(const std::map<std::string, Progress>& byHost)
{
    constexpr std::size_t mostListed = 2;
    if (byHost.empty())
        return {.stage = Stage::Starting};
    const auto slowest = std::ranges::min_element(
        byHost, {}, [](const auto& each) { return std::pair(each.second.stage, -each.second.remaining); });
    std::vector<std::string> parts;
    for (const auto& [host, progress] : byHost) {
        if (byHost.size() <= mostListed || host == slowest->first)
            parts.push_back(Message("%1: %2").arg(host, progress.text()));
    }
    if (byHost.size() > mostListed)
        parts.push_back(translate("Sites", "%1 other machines are at work").arg(byHost.size() - 1));
    Progress joint = slowest->second;
    joint.rounds = 1;
    joint.activity = joined(parts, "; ");
    return joint;
}

} // namespace layerbench
