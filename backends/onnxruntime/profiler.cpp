#include "backends/onnxruntime/profiler.h"

#include "backends/onnxruntime/api/temporary_folder.h"
#include "backends/onnxruntime/node_origins.h"
#include "backends/onnxruntime/optimised_graph.h"
#include "backends/onnxruntime/options.h"
#include "backends/onnxruntime/profile_log.h"
#include "backends/onnxruntime/small_models.h"
#include "backends/runtime/engine/profile_rows.h"
#include "backends/runtime/engine/timing.h"

#include <ctime>
#include <fstream>
#include <thread>

namespace layerbench::ort {
namespace {

/// A pool's threads spin for a while after a call, on the cores that the other session's pool needs.
void awaitIdleThreads()
{
    constexpr int mostWaits = 100;
    for (int wait = 0; wait < mostWaits; ++wait) {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds(10)); // other threads' time is counted in ticks
        if (std::clock() - before < CLOCKS_PER_SEC / 1000)
            return;
    }
}

struct CallsByTurns
{
    std::vector<LoggedCall> logged;
    std::vector<double> profiledTimes;
    std::vector<double> plainTimes;
};

/// Each turn starts with a call that does not count, since the sessions share neither weights nor threads.
CallsByTurns callByTurns(Session& plain, Session& profiled, Index calls, bool hasPools,
                         const std::function<void()>& evictor)
{
    constexpr Index mostTurns = 10;
    const Index turnSize = std::max<Index>(2, (calls + mostTurns - 1) / mostTurns);
    const auto takeTurn = [&](Session& session, Index count, std::vector<double>& times) {
        for (Index call = 0; call <= count; ++call) {
            if (evictor)
                evictor();
            if (hasPools && (call == 0 || (evictor && &session == &profiled)))
                awaitIdleThreads();
            const std::chrono::nanoseconds time = timeOf([&] { session.call(); });
            if (call > 0)
                times.push_back(static_cast<double>(time.count()));
        }
    };
    CallsByTurns result;
    profiled.call(); // the runtime sets its memory out in the second call
    std::vector counts{false, false};
    for (Index done = 0; done < calls; done += turnSize) {
        const Index count = std::min(turnSize, calls - done);
        takeTurn(profiled, count, result.profiledTimes);
        counts.push_back(false);
        counts.insert(counts.end(), count, true);
        takeTurn(plain, count, result.plainTimes);
    }
    std::ifstream log(profiled.endProfiling());
    std::vector<LoggedCall> logged = readProfileLog(log);
    for (std::size_t number = 0; number < std::min(logged.size(), counts.size()); ++number) {
        if (counts[number])
            result.logged.push_back(std::move(logged[number]));
    }
    return result;
}

std::vector<double> loggedSumsOf(const CallsByTurns& turns)
{
    std::vector<double> sums;
    for (const LoggedCall& call : turns.logged) {
        double& sum = sums.emplace_back();
        for (const NodeRun& run : call)
            sum += run.duration;
    }
    return sums;
}

/// What the profiler adds to one run of a node, in nanoseconds.
struct LoggingCost
{
    double logged = 0; ///< to the time that it logs
    double whole = 0;
};

/// Measured on a model whose nodes have next to nothing to do.
LoggingCost measureLoggingCost(SessionSettings settings)
{
    constexpr int nodes = 64;
    constexpr Index calls = 16;
    const TemporaryFolder folder(settings.scratchFolder);
    settings.device = cpuDevice;
    settings.mode = unoptimisedMode;
    Session plain(settings, additionsModel(nodes));
    plain.bind({{smallModelInput, {.shape = {1, 1, 1}, .bytes = std::vector<std::byte>(sizeof(float))}}});
    settings.profileFolder = folder.path();
    Session profiled(settings, additionsModel(nodes));
    profiled.bindLike(plain);
    const CallsByTurns turns = callByTurns(plain, profiled, calls, false, nullptr);
    const auto perNode = [&](const std::vector<double>& times) {
        return std::max(medianTime(times) - medianTime(turns.plainTimes), 0.0) / nodes;
    };
    return {perNode(loggedSumsOf(turns)), perNode(turns.profiledTimes)};
}

/// Real nodes drive the profiler's code out of the caches, so it costs more among them. The time between their logged
/// runs shows by how much.
LoggingCost amongRealNodes(const LoggingCost& least, const CallsByTurns& turns)
{
    constexpr double mostGrowth = 3;
    const std::vector<double> sums = loggedSumsOf(turns);
    std::vector<double> gaps(sums.size());
    std::ranges::transform(turns.profiledTimes, sums, gaps.begin(), std::minus());
    const double leastGaps = (least.whole - least.logged) * static_cast<double>(turns.logged.front().size());
    const double growth = leastGaps > 0 ? std::clamp(medianTime(gaps) / leastGaps, 1.0, mostGrowth) : 1;
    return {least.logged * growth, least.whole};
}

/// A provider that compiles saves no graph, so its nodes are known only from the log.
void addLoggedNodes(onnx::GraphProto& graph, const LoggedCall& call)
{
    std::set<std::string> known;
    for (const onnx::NodeProto& node : graph.node())
        known.insert(node.name());
    for (const NodeRun& run : call) {
        if (known.insert(run.name).second) {
            onnx::NodeProto& node = *graph.add_node();
            node.set_name(run.name);
            node.set_op_type(run.op);
        }
    }
}

std::vector<ProfileNode> timedRows(const std::vector<LoggedCall>& calls, const std::map<std::string, ProfileNode>& rows,
                                   const LoggingCost& cost)
{
    std::map<std::string, std::vector<double>> times;
    for (const LoggedCall& call : calls) {
        for (const NodeRun& run : call)
            times[run.name].push_back(run.duration - cost.logged - run.innerRuns * cost.whole);
    }
    std::vector<ProfileNode> nodes;
    for (const NodeRun& run : calls.front())
        nodes.emplace_back(rows.at(run.name)).nanoseconds = std::max(medianTime(times[run.name]), 0.0);
    return nodes;
}

} // namespace

Profile profileOf(Job& job, const SessionSettings& settings, Index calls, Session* evictor)
{
    if (gpuNumberOf(settings.device))
        return {.untold = "On a GPU, ONNX Runtime's profiler times the launch of each node, and not its work."};
    const TemporaryFolder folder(settings.scratchFolder);
    std::vector<UsersNode> users;
    std::vector<std::string> inputs;
    std::optional<Session> profiled;
    {
        OnnxFile file = job.model();
        users = tagNodes(*file.model.mutable_graph());
        for (const onnx::ValueInfoProto& input : file.model.graph().input())
            inputs.push_back(input.name());
        SessionSettings withProfiler = settings;
        withProfiler.profileFolder = folder.path();
        profiled.emplace(withProfiler, file.model, file.folder);
    }
    profiled->bindLike(job.session());
    const std::function<void()> evict = evictor ? [evictor] { evictor->call(); } : job.otherCopiesCall();
    const CallsByTurns turns = callByTurns(job.session(), *profiled, calls, settings.threads > 1, evict);
    profiled.reset();
    if (turns.logged.empty())
        return {.untold = "The model runs more nodes than ONNX Runtime's profiler can log."};

    onnx::GraphProto optimised = graphSavedIn(folder.path());
    addLoggedNodes(optimised, turns.logged.front());
    const LoggingCost cost = amongRealNodes(measureLoggingCost(settings), turns);
    Profile profile{timedRows(turns.logged, rowsOfNodes(optimised, users, inputs), cost),
                    "ONNX Runtime does not name the kernel within a node, and times nodes in whole microseconds."};
    addOverheadRow(profile, "outside the nodes", turns.plainTimes, turns.profiledTimes);
    if (std::ranges::any_of(turns.logged.front(), [](const NodeRun& run) { return run.innerRuns > 0; }))
        profile.untold += " A loop or a branch is one row, with all the nodes in it.";
    if (!canSaveGraph(settings))
        profile.untold += " This provider does not tell which nodes it has fused.";
    return profile;
}

} // namespace layerbench::ort
