#include "backends/runtime/engine/system.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>
#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include <cstdint>

namespace layerbench {
namespace {

void flushDenormals()
{
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#elif defined(__aarch64__)
    constexpr std::uint64_t flushToZero = 1 << 24;
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    asm volatile("msr fpcr, %0" : : "r"(control | flushToZero));
#endif
}

} // namespace

std::FILE* takeStandardOutput()
{
    std::FILE* stream = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::setvbuf(stdout, nullptr, _IOLBF, 0); // so that a crash loses no finished line
    return stream;
}

void prepareComputeThread(int number, std::span<const int> cpus)
{
    flushDenormals();
    if (cpus.empty())
        return;
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpus[number % cpus.size()], &set);
    sched_setaffinity(0, sizeof(set), &set);
}

} // namespace layerbench
