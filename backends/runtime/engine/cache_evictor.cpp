#include "backends/runtime/engine/cache_evictor.h"

#include <numeric>

namespace layerbench {
namespace {

constexpr std::int64_t lineBytes = 64;
constexpr std::int64_t wordsPerLine = lineBytes / sizeof(std::uint64_t);

} // namespace

CacheEvictor::CacheEvictor(HostEngine& engine, std::int64_t bytes)
    : m_engine(engine), m_lines(bytes / lineBytes), m_memory(bytes)
{
    // Pages that were never written, or that are alike, may all be one page.
    m_engine.onEveryThread([this](int thread, int threads) {
        const std::span<std::uint64_t> words = share(thread, threads);
        std::iota(words.begin(), words.end(), words.data() - m_memory.data<std::uint64_t>());
    });
}

void CacheEvictor::evict() const
{
    // Writing would leave dirty lines, and the timed call would pay for sending them to memory.
    m_engine.onEveryThread([this](int thread, int threads) {
        const std::span<const volatile std::uint64_t> words = share(thread, threads);
        for (std::size_t i = 0; i < words.size(); i += wordsPerLine) {
            [[maybe_unused]] const std::uint64_t word = words[i];
        }
    });
}

std::span<std::uint64_t> CacheEvictor::share(int thread, int threads) const
{
    const auto start = [&](int number) {
        return m_memory.data<std::uint64_t>() + m_lines * number / threads * wordsPerLine;
    };
    return {start(thread), start(thread + 1)};
}

} // namespace layerbench
