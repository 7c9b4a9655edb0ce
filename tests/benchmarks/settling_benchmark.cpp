/// Whether taking turns changes a time: each contender's reported median while it races, over the median of a long
/// continuous loop in the same process. `settling LAYERS` takes only those layers on oneDNN and Eigen, and
/// `settling --keras [LAYERS]` only the Keras backends. `--long` gives each case the most rounds, whatever it looks
/// like, and shows every ratio.
#include "core/check/preparation.h"
#include "core/report/analysis/verdicts.h"
#include "core/run/race.h"
#include "core/run/worker_pool.h"
#include "tests/benchmarks/figures.h"
#include "tests/benchmarks/selections.h"
#include "tests/keras/environment.h"
#include "tests/run/paced.h"

using namespace layerbench;
using namespace layerbench::testing;
using namespace std::chrono_literals;

namespace {

constexpr int mostRounds = 120;
constexpr double widestGap = 1.1;

/// The results of one case, and the same with the continuous loops as their rounds.
struct Timings
{
    std::vector<Result> raced;
    std::vector<Result> looped;

    double ratioOf(std::size_t index) const { return raced[index].stats->median / looped[index].stats->median; }

    bool winnerLoses() const
    {
        return std::ranges::any_of(verdictsOf(raced), [&](const Verdict& verdict) {
            return verdict.comparison.outcome == Outcome::Winner &&
                   looped[verdict.best].stats->median > looped[verdict.runnerUp].stats->median;
        });
    }

    /// The machine's own speed wanders, and only more rounds average that out. A true gap stays.
    bool looksOff() const
    {
        for (std::size_t index = 0; index < raced.size(); ++index) {
            if (std::abs(std::log(ratioOf(index))) > std::log(widestGap))
                return true;
        }
        return winnerLoses();
    }
};

/// The later half of at least 80 calls and 60 ms, or of half a second where calls are slow. It is never shorter than
/// twice the settling, or it would be the less settled of the two.
Samples continuousLoop(const Racer& racer)
{
    const Pace& pace = racer.pace;
    const Index count = std::max(2 * pace.settlingSamples(),
                                 std::clamp(80 / pace.batch(), pace.samplesIn(60ms), pace.samplesIn(500ms)));
    Samples samples = racer.worker->ask(MeasureRequest{count, pace.batch()}).samples;
    samples.erase(samples.begin(), samples.begin() + count / 2);
    return samples;
}

/// The rounds of a run, except that the processes stay.
Timings timingsOf(const std::vector<Result>& results, int fewestRounds, WorkerPool& pool, RunState& state)
{
    Timings timings{results, results};
    const PrepareRequest request = prepareRequestFor(parseCase(results[0].caseText), results[0].pass);
    std::vector<Racer> racers;
    racers.reserve(results.size());
    for (Result& result : timings.raced)
        racers.push_back({&result, &pool.ready(result.contender, {})});
    std::vector<Racer*> all;
    for (Racer& racer : racers) {
        racer.result->metrics[Metric::FirstCall] = Nanoseconds(racer.worker->ask(request).firstCall).count();
        all.push_back(&racer);
    }
    for (int round = 0; round < fewestRounds || (round < mostRounds && timings.looksOff()); ++round) {
        Race race(state, [](Racer&, const std::function<void()>& step) { step(); });
        for (Racer& racer : racers)
            race.warmUp(racer, Nanoseconds(*racer.result->metrics[Metric::FirstCall]));
        race.run(all);
        for (std::size_t step = 0; step < racers.size(); ++step) {
            const std::size_t index = (step + round) % racers.size();
            race.record(racers[index]);
            racers[index].result->plannedRounds = round + 1;
            timings.looped[index].rounds.push_back(continuousLoop(racers[index]));
            timings.looped[index].summarizeRounds();
        }
    }
    for (const Racer& racer : racers)
        racer.worker->ask(ReleaseRequest{});
    return timings;
}

/// The fewer results a selection has, the more rounds its mean needs.
void judge(const std::string& title, const Selection& selection, int fewestRounds, const Workers& workers,
           Figures& figures)
{
    const Report plan = planRun(selection, workers);
    std::map<std::pair<std::string, Pass>, std::vector<Result>> races;
    for (const Result& result : plan.results) {
        if (result.hasWork() && (result.pass == Pass::Forward || lower(parseCase(result.caseText)).hasBackwardPass()))
            races[{result.caseText, result.pass}].push_back(result);
    }
    WorkerPool pool(workers, plan, {}, {});
    RunState state{CacheState::Hot, TurnWatch(plan.cpus), Control(workers.folder, plan.cpus, {})};
    std::vector<double> ratios;
    std::vector<double> firstRatios;
    int losingWinners = 0;
    for (const auto& [workload, results] : races) {
        const Timings timings = timingsOf(results, fewestRounds, pool, state);
        losingWinners += timings.winnerLoses() ? 1 : 0;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const Result& raced = timings.raced[index];
            ratios.push_back(timings.ratioOf(index));
            firstRatios.push_back(typicalTime(std::span(raced.rounds).first(fewestRounds)) /
                                  typicalTime(std::span(timings.looped[index].rounds).first(fewestRounds)));
            if (timings.looksOff() || fewestRounds == mostRounds) {
                Figures::note(Message("  %1, %2, on %3, with %4 settling calls")
                                  .arg(raced.layer, passNames.of(raced.pass), raced.contender.backend,
                                       raced.settlingCalls.value_or(0)),
                              ratios.back());
            }
        }
    }
    // Rounds that were added because a ratio looked off would draw the mean towards 1.
    figures.expect(Message("%1: racing over looping, %2 results").arg(title, ratios.size()), geometricMean(firstRatios),
                   0.97, 1.03);
    figures.expect("  the lowest", std::ranges::min(ratios), 1 / widestGap, widestGap);
    figures.expect("  the highest", std::ranges::max(ratios), 1 / widestGap, widestGap);
    figures.expect("  winners that lose in continuous loops", losingWinners, 0, 0);
}

} // namespace

int main(int count, char** arguments)
{
    const QCoreApplication application(count, arguments);
    QStringList given = QCoreApplication::arguments().mid(1);
    const bool isLong = given.removeAll("--long") > 0;
    const bool isKerasAlone = given.removeAll("--keras") > 0;
    Figures figures;
    if (!isKerasAlone) {
        const Report recovering = PacedField()
                                      .add("PACED_CALLS=500000 PACED_RECOVERY=40 PACED_REAL=1")
                                      .add("PACED_CALLS=700000 PACED_REAL=1")
                                      .run();
        figures.expect("A worker that needs 40 calls to recover, over its steady time",
                       recovering.results[0].stats.value().median / 5e5, 0.97, 1.03);
        const auto isWanted = [&](const Layer& layer) {
            return given.isEmpty() ? doesWork(layer) : given.contains(layer.name.c_str());
        };
        judge("oneDNN and Eigen",
              {.layers = layersWhere(isWanted),
               .passes = {Pass::Forward, Pass::Backward},
               .backends = {"onednn", "eigen"}},
              isLong ? mostRounds : 3, discoverWorkers(QFileInfo(programPath()).path()), figures);
    }
    if (given.isEmpty() || isKerasAlone) {
        if (!QFileInfo::exists(kerasPython()))
            qFatal("`packaging/dev keras` installs what this needs.");
        const QStringList ten{"Dense",   "Conv2D", "DepthwiseConv2D", "MaxPooling2D",       "LayerNormalization",
                              "Softmax", "LSTM",   "Embedding",       "BatchNormalization", "MultiHeadAttention"};
        const QStringList& names = given.isEmpty() ? ten : given;
        judge("Keras",
              {.layers = layersWhere([&](const Layer& layer) { return names.contains(layer.name.c_str()); }),
               .backends = {"jax", "torch", "tensorflow"},
               .devices = {std::string(cpuDevice)}},
              isLong ? mostRounds : 10, workersWithKeras(), figures);
    }
    return figures.exitStatus();
}
