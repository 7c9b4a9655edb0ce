#include "core/run/heat.h"

#include "core/check/checking.h"
#include "core/check/draws.h"
#include "core/check/own_draws.h"
#include "core/check/preparation.h"
#include "core/report/labels.h"
#include "core/run/memory_estimate.h"

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

/// One contender's part in a heat.
struct Lane
{
    Result* result = nullptr;
    WorkerProcess* worker = nullptr; ///< while it holds the case
    Cadence cadence;
    Samples samples;
    Samples deviceSamples;
};

void endAll(std::vector<Result>& results, Status status, const Reason& reason)
{
    for (Result& result : results) {
        result.status = status;
        result.reason = reason;
    }
}

class Heat
{
public:
    explicit Heat(const HeatContext& context) : m_context(context) {}

    void run(std::vector<Result>& results)
    {
        const Result& first = results[0];
        if (first.isFunction()) {
            const UserFunction* function = m_context.workers.functionOf(first);
            if (!function) {
                endAll(results, Status::Failed, {reasons::functionError, "Its file has changed or is gone."});
                return;
            }
            m_request = prepareRequestFor(*function, first.columns);
            m_usersFile = function->path;
        } else {
            const Case layerCase = parseCase(first.caseText, m_context.workers.models);
            m_request = prepareRequestFor(layerCase, first.pass);
            m_graph = lower(layerCase, first.pass);
            m_drawCheck = DrawCheck::of(m_graph, first.pass);
        }
        const double limit = m_context.memoryLimit ? static_cast<double>(*m_context.memoryLimit) : HUGE_VAL;
        std::vector<Lane> lanes;
        double together = 0;
        for (Result& result : results) {
            const double bytes = result.isFunction() ? 0 : memoryEstimate(m_graph, result.pass, result.contender);
            if (bytes > limit) {
                result.status = Status::OutOfMemory;
                result.reason = {
                    reasons::memory,
                    Message("It needs about %1, and the limit is %2.").arg(byteText(bytes), byteText(limit))};
                continue;
            }
            lanes.push_back({&result});
            together += std::max(bytes, static_cast<double>(result.peakMemoryBytes.value_or(0)));
        }
        if (!lanes.empty() && !first.isFunction() && !m_drawCheck)
            askTheReference(results);
        // Who goes first gets other pages of memory, and waits longest for a first turn.
        std::ranges::shuffle(lanes, m_context.random);
        if (together <= limit) {
            race(lanes);
            return;
        }
        for (Lane& lane : lanes)
            race({&lane, 1});
    }

private:
    PrepareRequest requestFor(const Result& result) const
    {
        PrepareRequest request = m_request;
        request.tensorFolder = m_context.hooks ? m_context.hooks->tensorFolder(result) : "";
        return request;
    }

    void askTheReference(const std::vector<Result>& results)
    {
        for (const Result& result : results) {
            const DataType type = dataTypeNamed(result.contender.dataType);
            if (!result.check && !m_expected.contains(type)) {
                m_context.announce(nullptr);
                m_expected[type] = m_context.referee.answerFor(requestFor(result), type);
            }
        }
    }

    void race(std::span<Lane> lanes)
    {
        for (Lane& lane : lanes) {
            m_context.announce(&lane.result->contender);
            attempt(lane, [&] { prepare(lane); });
        }
        for (int turn = 0; turn < turnsPerRound; ++turn) {
            std::ranges::shuffle(lanes, m_context.random);
            for (Lane& lane : lanes) {
                if (lane.worker && turn < lane.cadence.turns)
                    attempt(lane, [&] { takeTurn(lane); });
            }
        }
        for (Lane& lane : lanes) {
            if (lane.worker)
                attempt(lane, [&] { finish(lane); });
        }
    }

    /// Whatever goes wrong in a step ends this lane's result, and no other.
    template <typename Step>
    void attempt(Lane& lane, Step step)
    {
        try {
            step();
        } catch (const Failure& failure) {
            Result& result = *lane.result;
            result.status = failure.status();
            result.reason = failure.reason();
            const auto* lost = dynamic_cast<const WorkerLost*>(&failure);
            if (lost)
                result.workerEnd = lost->end();
            // A library that has failed may be in any state, and the next case deserves a clean one.
            if (lost || isFault(failure.status()) || lane.worker)
                m_context.pool.discard(result.contender);
            lane.worker = nullptr;
        }
    }

    /// Of a contender whose worker has been started.
    const Description& descriptionOf(const Result& result) const
    {
        return m_context.workers.find(result.contender.backend)->description;
    }

    void prepare(Lane& lane)
    {
        Result& result = *lane.result;
        WorkerProcess& worker = m_context.pool.ready(result.contender, m_usersFile);
        requireAbility(descriptionOf(result), m_graph);
        const Prepared prepared = worker.ask(requestFor(result));
        lane.worker = &worker;
        if (!result.setup) {
            result.implementation = prepared.implementation;
            result.setup = prepared.setup;
            result.firstCall = prepared.firstCall;
            if (prepared.warning)
                result.warnings = {*prepared.warning};
        }
        if (!result.check)
            check(lane);
        if (result.plannedRounds == 0) {
            lane.cadence.turns = 0;
            return;
        }

        worker.resetPeakMemory();
        WarmUp warmUp({prepared.firstCall, m_context.cache,
                       result.stats ? std::optional(Nanoseconds(result.stats->median)) : std::nullopt,
                       result.callsPerSample});
        while (const std::optional<MeasureRequest> request = warmUp.next()) {
            const auto start = std::chrono::steady_clock::now();
            const Measured measured = worker.ask(*request);
            warmUp.add(measured.samples, std::chrono::steady_clock::now() - start);
        }
        lane.cadence = warmUp.cadence();
    }

    /// A function has no reference, so each mode is held against a direct call in the same worker.
    static std::variant<Answer, std::string> directAnswer(WorkerProcess& worker)
    {
        try {
            return worker.ask(CheckRequest{.isDirect = true});
        } catch (const Failure& failure) {
            if (failure.status() != Status::Unsupported)
                throw;
            return failure.reason().detail;
        }
    }

    Judgement judgementOf(const Lane& lane)
    {
        const DataType type = dataTypeNamed(lane.result->contender.dataType);
        if (m_drawCheck)
            return m_drawCheck->judge(lane.worker->ask(CheckRequest{m_drawCheck->scope()}), type);
        if (lane.result->isFunction())
            m_expected[type] = directAnswer(*lane.worker);
        const Answer* expected = std::get_if<Answer>(&m_expected[type]);
        if (!expected)
            return {{.status = CheckStatus::Skipped, .reason = std::get<std::string>(m_expected[type])}};
        return judge(*expected, lane.worker->ask(CheckRequest{expected->scope}), type);
    }

    void check(const Lane& lane)
    {
        Judgement judgement = judgementOf(lane);
        if (!judgement.wrong) {
            judgement.wrong =
                faultOfOwnDraws(descriptionOf(*lane.result), m_graph, dataTypeNamed(lane.result->contender.dataType),
                                [&](const CheckRequest& request) { return lane.worker->ask(request); });
            if (judgement.wrong)
                judgement.check.status = CheckStatus::Failed;
        }
        lane.result->check = judgement.check;
        if (m_context.hooks) {
            const auto expected = m_expected.find(dataTypeNamed(lane.result->contender.dataType));
            m_context.hooks->afterCheck(*lane.result, m_graph, *lane.worker,
                                        expected == m_expected.end() ? nullptr
                                                                     : std::get_if<Answer>(&expected->second));
        }
        if (judgement.wrong && lane.result->isFunction())
            judgement.wrong->detail += " A function's reference is a direct call of it.";
        if (judgement.wrong)
            throw Failure(Status::Wrong, *judgement.wrong);
    }

    static void takeTurn(Lane& lane)
    {
        const Measured measured = lane.worker->ask(lane.cadence.turn);
        std::ranges::copy(measured.samples, std::back_inserter(lane.samples));
        std::ranges::copy(measured.deviceSamples, std::back_inserter(lane.deviceSamples));
        std::vector<Reason>& warnings = lane.result->warnings;
        if (measured.warning && std::ranges::count(warnings, measured.warning->code, &Reason::code) == 0)
            warnings.push_back(*measured.warning);
    }

    /// A pool holds what earlier cases took, and only a model gets a fresh worker. A copy of the program that a check
    /// has compiled counts too, so the first round of such a case is left out.
    bool showsPeakMemory(const Result& result) const
    {
        const Description& worker = descriptionOf(result);
        const bool hadCopy =
            worker.seededDraws == SeededDraws::Copy && !m_graph.drawingSteps.empty() && result.rounds.empty();
        return result.contender.device == cpuDevice && (!worker.keepsMemory || result.model) && !hadCopy;
    }

    void finish(Lane& lane) const
    {
        Result& result = *lane.result;
        const std::optional<std::int64_t> peak = lane.worker->peakMemory();
        lane.worker->ask(ReleaseRequest{});
        lane.worker = nullptr;
        if (lane.samples.empty())
            return;
        if (showsPeakMemory(result))
            result.peakMemoryBytes = std::max(result.peakMemoryBytes, peak);
        result.callsPerSample = lane.cadence.turn.callsPerSample;
        result.rounds.push_back(std::move(lane.samples));
        result.settlingCalls = lane.cadence.turn.leadIn ? 1 : 0;
        result.summarizeRounds();
        if (!lane.deviceSamples.empty())
            result.deviceMedians.push_back(median(lane.deviceSamples));
    }

    const HeatContext& m_context;
    PrepareRequest m_request;
    Graph m_graph;
    QString m_usersFile;
    std::optional<DrawCheck> m_drawCheck;
    std::map<DataType, std::variant<Answer, std::string>> m_expected;
};

} // namespace

std::vector<Result> runHeat(std::vector<Result> results, const HeatContext& context)
{
    Heat(context).run(results);
    return results;
}

} // namespace layerbench
