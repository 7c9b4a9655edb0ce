/// What a run tells of the time that it has left, and how that learns.
#include "core/planning/time_left.h"
#include "tests/report/made_up_results.h"

#include <QTemporaryDir>
#include <QTest>

using namespace layerbench;
using namespace layerbench::testing;

class TimeLeftTest : public QObject
{
    Q_OBJECT

private slots:
    void aRunLikeTheLastIsForeseenThroughout()
    {
        // Ten rounds are estimated at 1 s each. Each takes 3 s, and five more get added.
        const auto play = [](TimeLeft& clock, const std::function<void(int)>& look) {
            for (int round = 0; round < 15; ++round) {
                clock.begin(Seconds(round < 10 ? 10 - round : 15 - round), Seconds(1));
                look(round);
                clock.account(Seconds(3), Seconds(1));
            }
        };
        TimeLeft first(Seconds(10), std::nullopt);
        QCOMPARE(first.after({}).count(), 10.0);
        play(first, [](int) {});
        TimeLeft second(Seconds(10), first.learned(Seconds(45)));
        play(second, [&](int round) {
            QCOMPARE(second.after({}).count(), 45.0 - 3 * round);
            QCOMPARE(second.after(Seconds(1)).count(), 44.0 - 3 * round);
        });
    }

    void aRoundThatOverrunsLeavesTheRestAsItIs()
    {
        TimeLeft clock(Seconds(10), std::nullopt);
        clock.begin(Seconds(10), Seconds(2));
        QCOMPARE(clock.after(Seconds(60)).count(), 8.0);
    }

    void experienceGoesByTheCasesAndThenByTheContenders()
    {
        const QTemporaryDir home;
        qputenv("XDG_CACHE_HOME", home.path().toUtf8());
        const auto planOf = [](const char* backend, const char* text) {
            return Report{.results = {timed(backend, {}, text)}};
        };
        rememberExperience(planOf("eigen", "A@1"), {2, 3});
        rememberExperience(planOf("eigen", "B@1"), {4, 5});
        QCOMPARE(experienceWith(planOf("eigen", "A@1"))->extension, 3.0);
        QCOMPARE(experienceWith(planOf("eigen", "C@1"))->pace, 4.0);
        QVERIFY(!experienceWith(planOf("jax", "A@1")));
        QCOMPARE(experienceWith({.results = {timedAt("eigen", 1)}})->extension, 1.0);
    }
};

QTEST_GUILESS_MAIN(TimeLeftTest)
#include "time_left_test.moc"
