/// The rules of warming up, settling, sampling and taking turns again, on plain numbers.
#include "core/planning/settling.h"
#include "core/run/retakes.h"

#include <QTest>

#include <random>

using namespace layerbench;
using namespace std::chrono_literals;

namespace {

struct WarmedUp
{
    Pace pace;
    Nanoseconds spent{};
};

/// Gives the time of a call once so much time has been spent.
using CallAfter = std::function<Nanoseconds(Nanoseconds)>;

WarmedUp warmedUp(const WarmUp::Start& start, const CallAfter& callAfter, Nanoseconds eviction = {})
{
    WarmUp warmUp(start);
    Nanoseconds spent{};
    while (const std::optional<MeasureRequest> request = warmUp.next()) {
        const Nanoseconds call = callAfter(spent);
        const Nanoseconds burst = request->samples * (request->callsPerSample * call + eviction);
        warmUp.add(Samples(request->samples, call.count()), burst);
        spent += burst;
    }
    return {warmUp.pace(), spent};
}

auto always(Nanoseconds call)
{
    return [call](Nanoseconds) { return call; };
}

/// `slowness` gives a call's time over 1 ms, from its position after the pause and the number of earlier long turns.
WarmedUp settled(const std::function<double(Index call, int trial)>& slowness)
{
    Settling settling({.call = 1ms});
    Nanoseconds spent{};
    for (int trial = 0; const std::optional<MeasureRequest> request = settling.next(); ++trial) {
        Samples samples;
        for (Index call = 0; call < request->samples; ++call)
            spent += Nanoseconds(samples.emplace_back(1e6 * slowness(call, trial)));
        settling.add(samples);
    }
    return {settling.pace(), spent};
}

struct Outcomes
{
    Retakes::Decision last;
    Load::Duration spent;
};

/// Takes turns of 5 ms on two CPUs until one is kept. `loadAfter` gives the waiting and the foreign load, in CPUs.
Outcomes oneTurn(Retakes& retakes, double& ownWaiting,
                 const std::function<std::pair<double, double>(Load::Duration)>& loadAfter)
{
    for (Load::Duration spent{};; spent += 5ms) {
        const auto [waiting, foreign] = loadAfter(spent);
        const Retakes::Decision decision = retakes.judge({5ms, waiting * 5ms, foreign * 5ms}, 2, ownWaiting);
        if (decision != Retakes::Decision::Retake)
            return {decision, spent};
    }
}

} // namespace

class SamplingTest : public QObject
{
    Q_OBJECT

private slots:
    void aRoundIsEightTurnsOfFourSamplesOfAMillisecond()
    {
        const Pace pace = warmedUp({.firstCall = 8ms}, always(10us)).pace;
        const Sampling sampling(pace, std::nullopt);
        for (int lap = 0; lap < 8; ++lap)
            QCOMPARE(sampling.samplesIn(lap), 4);
        const MeasureRequest turn = pace.request(4);
        QVERIFY(turn.samples == 4 && turn.callsPerSample == 100 && turn.leadIn);
    }

    void anyCallGetsItsSamplingQuicklyWhateverTheFirstCallClaims()
    {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> exponent(0, 7.99);
        for (int trial = 0; trial < 1000; ++trial) {
            const Nanoseconds call(std::pow(10, exponent(random)));
            const Nanoseconds firstCall(trial % 10 == 0 ? 0 : std::pow(10, exponent(random)));
            const auto [pace, spent] = warmedUp({firstCall}, always(call));
            const Nanoseconds sample = pace.batch() * call;
            QVERIFY(sample > 0.6ms && sample <= std::max<Nanoseconds>(1.5ms, call));
            const Nanoseconds round = Sampling(pace, std::nullopt).samples * sample;
            QVERIFY(round > 21ms && round <= std::max<Nanoseconds>(64ms, 4 * call));
            QVERIFY(spent < 15ms + 3.1 * call);
        }
    }

    void laterRoundsHaveAsManySamplesAsTheFirstWhateverTheirPace()
    {
        std::mt19937 random(2);
        for (int trial = 0; trial < 1000; ++trial) {
            const Pace pace{.call = Nanoseconds(std::pow(10, random() % 10)),
                            .settlingCalls = static_cast<Index>(random() % 100)};
            const Index known = 1 + static_cast<Index>(random() % 100);
            Index samples = 0;
            for (int lap = 0; lap < lapsPerRound; ++lap)
                samples += Sampling(pace, known).samplesIn(lap);
            QCOMPARE(samples, known);
        }
    }

    void aSlowCallTakesOneTurnWithoutALeadInOrSettling()
    {
        const auto [pace, spent] = warmedUp({.firstCall = 300ms, .knownCall = 290ms}, always(290ms));
        const Sampling sampling(pace, std::nullopt);
        QVERIFY(sampling.turns == 1 && sampling.samples == 1 && pace.batch() == 1);
        QVERIFY(!pace.request(1).leadIn && !Settling(pace).next());
        QVERIFY(spent == 0s);
        QVERIFY(warmedUp({.firstCall = 5s, .knownCall = 290ms}, always(290ms)).spent > 0s);
    }

    void warmingUpLastsWhileTimesFallButNotForEver()
    {
        const auto falling = [](Nanoseconds spent) { return 2ms + 18ms * std::exp(-spent / 30ms); };
        QVERIFY(falling(warmedUp({.firstCall = 30ms}, falling).spent) < 4ms);

        int burst = 0;
        QVERIFY(warmedUp({.firstCall = 1ms}, [&](auto) { return ++burst % 2 ? 1ms : 2ms; }).spent < 40ms);
        QVERIFY(warmedUp({.firstCall = 2s}, [&](auto) { return 1s * std::pow(0.8, ++burst % 20); }).spent < 3s);
    }

    void warmingUpDoesNotStopOnAPlateauAboveTheKnownTime()
    {
        const WarmUp::Start start{.firstCall = 1ms, .knownCall = 500us, .knownBatch = 2};
        QCOMPARE(warmedUp(start, [](Nanoseconds spent) { return spent < 40ms ? 800us : 500us; }).pace.call, 500us);
        // The machine itself may have become slower.
        QVERIFY(warmedUp(start, always(800us)).spent < 60ms);
    }

    void aContenderThatStartsSteadyGetsOneBurst()
    {
        const WarmUp::Start start{.firstCall = 1ms, .knownCall = 500us, .knownBatch = 2, .startsSteady = true};
        QVERIFY(warmedUp(start, always(800us)).spent < 5ms);

        WarmUp first({.firstCall = 1ms});
        first.add({9e5}, 900us); // one call, which only tells the size of a burst
        first.add({5e5, 5e5, 5e5}, 1500us);
        QVERIFY(first.startedSteady(500us) && !first.startedSteady(400us));
    }

    void laterRoundsKeepTheBatch()
    {
        const WarmUp::Start start{.firstCall = 1ms, .knownCall = 10us, .knownBatch = 100};
        QCOMPARE(warmedUp(start, always(13us)).pace.batch(), 100);
    }

    void evictingCountsTowardsTheLengthOfATurn()
    {
        const Pace pace = warmedUp({1us, CacheState::Cold}, always(1us), 2ms).pace;
        QCOMPARE(pace.batch(), 1);
        QCOMPARE(Sampling(pace, std::nullopt).samplesIn(0), 2);
    }

    void aContenderThatNeedsNoRecoveryPaysForOneLongTurnOnly()
    {
        const auto [pace, spent] = settled([](Index call, int) { return call % 2 ? 1.02 : 0.99; });
        QCOMPARE(pace.settlingCalls, 0);
        QVERIFY(spent < 70ms);
    }

    void aRecoveryOfAnyShapeIsOutlasted()
    {
        std::mt19937 random(3);
        std::normal_distribution<double> noise(1, 0.02);
        for (int trial = 0; trial < 300; ++trial) {
            const double length = 1 + static_cast<double>(random() % 50);
            const double height = 0.3 + static_cast<double>(random() % 30) / 10;
            const auto slowness = [&](Index call) {
                const auto position = static_cast<double>(call);
                return 1 + height * (trial % 2 ? std::exp(-2 * position / length) : position < length ? 1 : 0);
            };
            const Pace pace = settled([&](Index call, int) { return slowness(call) * noise(random); }).pace;
            QCOMPARE_LT(slowness(pace.settlingCalls + 2), 1.05);
            QCOMPARE_LT(static_cast<double>(pace.settlingCalls), std::max(5 * length + 5, 25.0));
        }
    }

    void aMachineThatSpeedsUpOnceIsNoRecovery()
    {
        QCOMPARE(settled([](Index call, int trial) { return trial == 0 && call < 30 ? 1.8 : 1; }).pace.settlingCalls,
                 0);
    }

    void noiseThatSlowsTwoStartsOfThreeIsNoRecovery()
    {
        QCOMPARE(settled([](Index call, int trial) { return trial < 2 && call < 30 ? 1.2 : 1; }).pace.settlingCalls, 0);
    }

    void whereNoLongTurnTellsAnythingItSettlesForAWholeOne()
    {
        Settling settling({.call = 1ms});
        for (int trial = 0; settling.next(); ++trial) {
            QVERIFY(trial < 20);
            settling.skip();
        }
        QCOMPARE(settling.pace().settlingCalls, 64);
    }

    void aDeepRecoveryIsOutlastedAlthoughNoiseHidesItsEnd()
    {
        const auto slowness = [](Index call, int) {
            return (1 + 2 * std::exp(static_cast<double>(-call) / 6)) * (call >= 48 ? 1.5 : 1);
        };
        QCOMPARE(settled(slowness).pace.settlingCalls, 16); // 24 ms, at the steady time that it saw
    }

    void turnsThatStillFallGetALongerSettlingWithinABound()
    {
        const std::vector<Samples> falling(8, {1.5, 1.4, 1.3, 1.25});
        Pace pace{.call = 1ms};
        QVERIFY(!longerSettling(pace, std::vector<Samples>{{1.5, 1}, {1, 1}, {1.2, 1}, {1.2, 1}}));
        QCOMPARE(longerSettling(pace, falling), 24);
        while (const std::optional<Index> longer = longerSettling(pace, falling))
            pace.settlingCalls = *longer;
        QCOMPARE(pace.settlingCalls, 96);
    }

    void rivalsSettleEquallyLongForUpToATurn()
    {
        const auto callsOf = [](Pace one, Pace other) {
            settleAlike(std::array{&one, &other});
            return std::pair(one.settlingCalls, other.settlingCalls);
        };
        using Calls = std::pair<Index, Index>;
        QCOMPARE(callsOf({.call = 10us}, {.call = 10us}), Calls(0, 0));
        QCOMPARE(callsOf({.call = 10us, .settlingCalls = 300}, {.call = 20us}), Calls(300, 150));
        QCOMPARE(callsOf({.call = 1ms, .settlingCalls = 60}, {.call = 10us}), Calls(60, 400));
        QCOMPARE(callsOf({.call = 1ms, .settlingCalls = 60}, {.call = 50ms}), Calls(60, 0));
    }

    void learningEndsEvenIfTimesNeverStopFalling()
    {
        QVERIFY(settled([](Index call, int) { return std::pow(0.99, call); }).spent < 5s);
    }

    void aBurstOfForeignLoadIsWaitedOut()
    {
        Retakes retakes;
        double own = 0;
        const auto burst = [](Load::Duration spent) {
            return spent < 499ms ? std::pair{0.5, 0.5} : std::pair{0.01, 0.0};
        };
        const Outcomes outcomes = oneTurn(retakes, own, burst);
        QCOMPARE(outcomes.last, Retakes::Decision::Keep);
        QVERIFY(outcomes.spent > 499ms && own == 0);
    }

    void onlyLoadThatKeepsComingBackShortensTheTurns()
    {
        Retakes retakes;
        double own = 0;
        const auto burst = [](Load::Duration spent) {
            return spent < 300ms ? std::pair{0.5, 0.5} : std::pair{0.0, 0.0};
        };
        const auto burstsWithGapsOf = [&](Load::Duration gap) {
            for (int bursts = 0; bursts < 10; ++bursts) {
                oneTurn(retakes, own, burst);
                retakes.judge({.wall = gap}, 2, own);
            }
            return retakes.isMachineBusy();
        };
        QVERIFY(!burstsWithGapsOf(1200ms));
        QVERIFY(burstsWithGapsOf(300ms));
        QCOMPARE(Sampling({.call = 1ms}, std::nullopt, busyTurnLength).samples, 24);
        QCOMPARE(Sampling({.call = 1ms}, 32, busyTurnLength).samples, 32);
    }

    void aSteadyLoadCostsThePatienceOnceAndMarksTheTurns()
    {
        Retakes retakes;
        double own = 0;
        const auto steady = [](Load::Duration) { return std::pair{1.0, 1.0}; };
        const Outcomes first = oneTurn(retakes, own, steady);
        const Outcomes second = oneTurn(retakes, own, steady);
        QVERIFY(first.last == Retakes::Decision::KeepAsDisturbed && first.spent < 2.2s);
        QVERIFY(second.last == Retakes::Decision::KeepAsDisturbed && second.spent < 0.11s);
    }

    void threadsThatWaitOnlyForEachOtherAreNotDisturbed()
    {
        Retakes retakes;
        double own = 0;
        const auto crowded = [](Load::Duration) { return std::pair{0.8, 0.0}; };
        QCOMPARE(oneTurn(retakes, own, crowded).last, Retakes::Decision::Keep);
        QVERIFY(oneTurn(retakes, own, crowded).spent == 0s);
        QCOMPARE(oneTurn(retakes, own, [](auto) { return std::pair{2.0, 1.0}; }).last,
                 Retakes::Decision::KeepAsDisturbed);
    }
};

QTEST_APPLESS_MAIN(SamplingTest)
#include "sampling_test.moc"
