/// The generator from which all workers make the same data.
#include "core/graph/seeded_data.h"

#include <QTest>

#include <bit>
#include <cmath>
#include <numeric>

using namespace layerbench;

namespace {

template <typename Element = float>
std::vector<Element> drawn(std::size_t count, std::uint64_t seed, Distribution distribution = {}, Index first = 0)
{
    std::vector<Element> elements(count);
    fillSeeded(std::span(elements), seed, distribution, first);
    return elements;
}

double meanProduct(const std::vector<float>& left, const std::vector<float>& right)
{
    return std::inner_product(left.begin(), left.end(), right.begin(), 0.0) / static_cast<double>(left.size());
}

} // namespace

class SeededDataTest : public QObject
{
    Q_OBJECT

private slots:
    void bitsAreThoseOfSplitMix64()
    {
        // The generator's published first outputs for these two seeds.
        QCOMPARE(randomBits(0, 0), 0xe220a8397b1dcdafU);
        QCOMPARE(randomBits(1234567, 0), 6457827717110365317U);
        QCOMPARE(randomBits(1234567, 1), 3203168211198807973U);
        QCOMPARE(randomBits(1234567, 4), 16408922859458223821U);
    }

    void valuesAreTheBitsScaledToTheRange()
    {
        // 6457827717110365317 / 2^64 is 0.350079542, and 3203168211198807973 / 2^64 is 0.173644097.
        QCOMPARE(drawn(2, 1234567, {0, 1}), (std::vector{0.350079542F, 0.173644097F}));
        QCOMPARE(drawn(2, 1234567, {-1, 1}), (std::vector{-0.299840916F, -0.652711806F}));
        QCOMPARE(drawn<std::int32_t>(2, 1234567, {0, 1000}), (std::vector{350, 173}));
    }

    void anyPartCanBeMadeAlone()
    {
        const std::vector<float> whole = drawn(100, 9);
        QCOMPARE(drawn(30, 9, {}, 70), std::vector(whole.begin() + 70, whole.end()));
        const std::vector<std::int32_t> ids = drawn<std::int32_t>(100, 9, {0, 50});
        QCOMPARE(drawn<std::int32_t>(30, 9, {0, 50}, 70), std::vector(ids.begin() + 70, ids.end()));
    }

    void zerosAndOnesAreSteppedAround()
    {
        for (const double avoided : {-1.0, 0.0, 1.0}) {
            const double distance = std::abs(drawn(1, 1, {avoided, avoided}).front() - avoided);
            QVERIFY(distance > 0 && distance < 1e-7);
        }
    }

    void floatsUseTheirLastBit()
    {
        const auto isOdd = [](float value) { return std::bit_cast<std::uint32_t>(value) % 2 == 1; };
        // Half of them, give or take four standard deviations.
        QCOMPARE_LT(std::abs(std::ranges::count_if(drawn(10000, 1), isOdd) - 5000), 200);
    }

    void idsFillTheirRangeEvenly()
    {
        const std::vector<std::int32_t> ids = drawn<std::int32_t>(70000, 1, {0, 7});
        QCOMPARE(std::ranges::min(ids), 0);
        QCOMPARE(std::ranges::max(ids), 6);
        for (int id = 0; id < 7; ++id)
            QCOMPARE_LT(std::abs(std::ranges::count(ids, id) - 10000), 400);
    }

    void weightsHaveAVarianceOfOneOverTheFanIn()
    {
        const std::vector<float> weights = drawn(100000, 1, scaledByFanIn(50));
        QCOMPARE_LT(std::abs(50 * meanProduct(weights, weights) - 1), 0.012);
    }

    void tensorsAreUnrelatedToEachOther()
    {
        std::vector<std::vector<float>> tensors;
        for (const SeedStream stream : {SeedStream::Input, SeedStream::Weight, SeedStream::Upstream}) {
            for (std::size_t number = 0; number < 3; ++number)
                tensors.push_back(drawn(10000, seedOf(stream, number)));
        }
        // The mean of 10,000 products has a standard deviation of 1 / 300.
        for (std::size_t i = 0; i < tensors.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j)
                QCOMPARE_LT(std::abs(meanProduct(tensors[i], tensors[j])), 4.0 / 300);
        }
    }
};

QTEST_GUILESS_MAIN(SeededDataTest)
#include "seeded_data_test.moc"
