/// The loop that anyone would write around a library call, sharing no code with the workers.
#pragma once

#include <chrono>
#include <cstdio>
#include <random>
#include <span>

namespace layerbench::testing {

inline void fillRandomly(std::span<float> values)
{
    std::minstd_rand random;
    std::uniform_real_distribution<float> distribution(-1, 1);
    for (float& value : values)
        value = distribution(random);
}

/// Prints the nanoseconds of each call, after a warm-up.
template <typename Call>
void printTimes(Call call)
{
    using namespace std::chrono;
    for (const auto end = steady_clock::now() + 50ms; steady_clock::now() < end;)
        call();
    for (const auto end = steady_clock::now() + 80ms; steady_clock::now() < end;) {
        const auto start = steady_clock::now();
        call();
        std::printf("%.0f\n", duration<double, std::nano>(steady_clock::now() - start).count());
    }
}

} // namespace layerbench::testing
