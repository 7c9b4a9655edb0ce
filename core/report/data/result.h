/// What became of one contender on one case and pass.
#pragma once

#include "core/check/check.h"
#include "core/graph/cost.h"
#include "core/graph/pass.h"
#include "core/protocol/contender.h"
#include "core/protocol/failure.h"
#include "core/protocol/implementation.h"
#include "core/protocol/profile.h"
#include "core/report/data/metrics.h"
#include "core/stats/drift.h"
#include "core/workers/workload_kind.h"

#include <chrono>

namespace layerbench {

using Nanoseconds = std::chrono::duration<double, std::nano>;

/// The layers of a model that are one and the same case.
struct ModelPart
{
    std::string caseText;
    std::vector<std::string> names;
    bool isForwardOnly = false; ///< no gradient reaches these layers in the model's pass

    Pass passIn(Pass modelPass) const { return isForwardOnly ? Pass::Forward : passOfParts(modelPass); }
};

struct ModelFacts
{
    std::string fileName; ///< without a folder; empty for a built-in model
    Index parameters = 0;
    std::optional<Index> epochExamples;
    std::vector<ModelPart> parts; ///< where its breakdown was asked for
};

/// A case's part in a race between variants.
struct Variant
{
    int race = 0;     ///< the cases with the same number and pass take turns
    int position = 0; ///< the others are held against that at 0
    std::string name;
    /// The relative L2 distance of its outputs from the first variant's on the same contender, where they are alike.
    std::optional<double> outputDifference;
};

struct QuantizedForm
{
    std::string type;            ///< of the weights: int8 or int4
    std::string unquantizedCase; ///< the text of the same case without
};

struct Result
{
    std::string caseText; ///< canonical
    std::string layer;    ///< or a function's name
    WorkloadKind kind = WorkloadKind::Layer;
    std::string usersFile; ///< such as "FILE.py:NAME", without a folder, for a kind that comes from one
    Properties columns;    ///< that function's parameters, a layer's chief arguments, or what another tool recorded
    Pass pass = Pass::Forward;
    Contender contender;

    Status status = Status::Cancelled;
    Reason reason; ///< for every status but Ok
    std::optional<Check> check;
    std::optional<WorkerEnd> workerEnd;
    std::vector<Reason> warnings; ///< the worker's; warningsOf() adds those that follow from the samples

    Implementation implementation;
    Metrics metrics;
    std::optional<Cost> cost;
    std::optional<Index> callsPerSample;
    /// The calls that it makes off the clock before each turn. Unknown for times that were taken without settling.
    std::optional<Index> settlingCalls;
    int plannedRounds = 0;       ///< none for a result that is only checked
    int look = 1;                ///< one more for each time that rounds were added to the plan
    std::vector<Samples> rounds; ///< none of them empty
    /// What is shown and compared, in nanoseconds: for our own results, the counted rounds with equal weight.
    std::optional<Summary> stats;
    std::vector<int> disturbedRounds; ///< positions in `rounds`, ascending: other programs took the CPUs meanwhile
    bool tookTurns = true;            ///< false if memory or an exclusive GPU kept it from its rivals in some round
    ControlTimes control;
    Samples deviceMedians; ///< on a GPU: each round's median time per call by its own clock, in nanoseconds

    std::optional<ModelFacts> model;
    std::optional<Variant> variant;
    std::optional<QuantizedForm> quantized;
    Profile profile; ///< each node's mean over the rounds in which it was taken
    int profiledRounds = 0;

    std::string importedFrom; ///< the format of another tool, whose own name for the case is `caseText`
    std::string caseDetail;   ///< what tells cases of one name apart, such as their shapes

    std::string unknownKeys; ///< a JSON object of what a file held beyond these fields, kept for saving

    /// Works `stats` out from `rounds`.
    void summarizeRounds();
    bool isDisturbed(std::size_t round) const;
    /// Whether it has rounds, and other programs disturbed every one.
    bool isAllDisturbed() const { return !rounds.empty() && disturbedRounds.size() >= rounds.size(); }

    const WorkloadTraits& traits() const { return traitsOf(kind); }
    bool isImported() const { return kind == WorkloadKind::Imported; }
    /// Identifies the case, across reports too.
    std::string caseTitle() const { return caseDetail.empty() ? caseText : caseText + " [" + caseDetail + ']'; }
    bool hasThroughputOnly() const { return status == Status::Ok && !stats && metrics[Metric::ExamplesPerSecond]; }

    /// Whether it ran here, but the reference had nothing to hold it against.
    bool isUnchecked() const
    {
        return status == Status::Ok && !isImported() && check && check->status == CheckStatus::Skipped;
    }

    bool isDisputed() const { return check && check->isDisputed(); }
    /// Whether calls took several copies of the weights in turn, or one that no cache holds.
    bool hasWeightsInMemory() const { return metrics[Metric::WeightCopies].has_value(); }
    /// Whether its case only gives its input another shape, so that its time is that of an empty call.
    bool isView() const { return cost && cost->flops == 0 && cost->bytes == 0; }

    /// Only such a result may be drawn, ranked or called a winner.
    bool isTimed() const { return status == Status::Ok && stats.has_value(); }

    /// Whether a run would work on this result as it stands.
    bool hasWork() const
    {
        const bool isIncomplete = plannedRounds > 0 ? std::ssize(rounds) < plannedRounds : !check && !stats;
        return !isImported() && status == Status::Ok && isIncomplete;
    }
    /// Whether it has work, or would have once it is resumed.
    bool isUnfinished() const { return hasWork() || (!isImported() && status == Status::Cancelled); }
    /// Watching a run, and stopping it at a pleasing moment, is one more look.
    int looksSoFar() const { return look + (isUnfinished() ? 1 : 0); }

    /// Whether a user would miss it.
    bool tellsSomething() const { return stats || check || isFault(status); }

    /// Whether it has nothing to show yet.
    bool isWaiting() const { return !stats && hasWork(); }
};

/// What a file holds as `stats`.
std::optional<Summary> statsOfAllSamples(const Result& result);
/// The undisturbed rounds, or all where there is no such round.
std::vector<Samples> countedRounds(const Result& result);
/// The same with each round cut down to its median, for a comparison with another run.
RunTimes runTimesOf(const Result& result);

/// The median over the rounds of the time by a GPU's own clock.
std::optional<Nanoseconds> deviceTimeOf(const Result& result);

/// The first call and all calls that were timed after it.
struct Total
{
    Nanoseconds time{};
    std::int64_t calls = 0;
};
/// Only a user's function has one, once it is timed.
std::optional<Total> totalOf(const Result& result);

} // namespace layerbench
