#include "backends/roofs/loops.h"

namespace layerbench::roofs {
namespace {

using Vector16 [[gnu::vector_size(16), gnu::may_alias]] = float;
using Vector32 [[gnu::vector_size(32), gnu::may_alias]] = float;
using Vector64 [[gnu::vector_size(64), gnu::may_alias]] = float;

/// Enough independent chains to fill two pipes of six cycles, in no more than 16 registers.
template <typename Vector>
[[gnu::always_inline]] inline void multiplyAdd(Vector* memory, std::int64_t operations)
{
    constexpr int chains = 12;
    constexpr std::int64_t operationsPerStep = sizeof(Vector) / sizeof(float) * 2 * chains;
    const Vector factor = memory[chains];
    const Vector term = memory[chains + 1];
    Vector sums[chains];
    for (int chain = 0; chain < chains; ++chain)
        sums[chain] = memory[chain];
    for (std::int64_t step = 0; step < operations / operationsPerStep; ++step) {
        for (Vector& sum : sums)
            sum = sum * factor + term;
    }
    for (int chain = 0; chain < chains; ++chain)
        memory[chain] = sums[chain];
}

template <typename Vector>
[[gnu::always_inline]] inline void read(const volatile Vector* memory, std::int64_t count)
{
    constexpr int unrolled = 8;
    for (std::int64_t i = 0; i < count; i += unrolled) {
        for (int j = 0; j < unrolled; ++j) {
            [[maybe_unused]] const Vector loaded = memory[i + j];
        }
    }
}

[[gnu::always_inline]] inline void addIntegers(std::int64_t operations)
{
    constexpr int chains = 6;
    std::int64_t sums[chains]{};
#pragma GCC unroll 4
    for (std::int64_t step = 0; step < operations / chains; ++step) {
        for (std::int64_t& sum : sums) {
            sum += operations;
            asm volatile("" : "+r"(sum)); // so that the additions are neither merged nor vectorised
        }
    }
}

template <typename Vector>
[[gnu::always_inline]] inline void polynomial(Vector* memory, std::int64_t count)
{
    constexpr int degree = 10;
    for (std::int64_t i = 0; i < count; ++i) {
        Vector value = memory[i];
        for (int power = 0; power < degree; ++power)
            value = value * memory[i] + 0.2F;
        memory[count + i] = value;
    }
}

template <typename Vector>
[[gnu::always_inline]] inline void runWith(Loop loop, float* floats, std::int64_t amount, std::int64_t calls)
{
    auto* memory = reinterpret_cast<Vector*>(floats);
    const std::int64_t count = amount / static_cast<std::int64_t>(sizeof(Vector));
    const std::int64_t third = count / 3;
    for (std::int64_t call = 0; call < calls; ++call) {
        switch (loop) {
        case Loop::Arithmetic:
            multiplyAdd(memory, amount);
            break;
        case Loop::Read:
            read(memory, count);
            break;
        case Loop::Integers:
            addIntegers(amount);
            break;
        case Loop::Polynomial:
            polynomial(memory, count / 2);
            break;
        case Loop::Add:
#pragma GCC unroll 4
            for (std::int64_t i = 0; i < third; ++i)
                memory[2 * third + i] = memory[i] + memory[third + i];
            break;
        case Loop::Update:
#pragma GCC unroll 4
            for (std::int64_t i = 0; i < count; ++i)
                memory[i] = -memory[i];
            break;
        }
        asm volatile("" : : "r"(memory) : "memory"); // so that no call is merged with the next
    }
}

#ifdef __x86_64__
[[gnu::target("avx512f")]] void runWithAvx512(Loop loop, float* memory, std::int64_t amount, std::int64_t calls)
{
    runWith<Vector64>(loop, memory, amount, calls);
}

[[gnu::target("avx2,fma")]] void runWithAvx2(Loop loop, float* memory, std::int64_t amount, std::int64_t calls)
{
    runWith<Vector32>(loop, memory, amount, calls);
}
#endif

} // namespace

void runLoop(Loop loop, float* memory, std::int64_t amount, std::int64_t calls)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return runWithAvx512(loop, memory, amount, calls);
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return runWithAvx2(loop, memory, amount, calls);
#endif
    runWith<Vector16>(loop, memory, amount, calls);
}

} // namespace layerbench::roofs
