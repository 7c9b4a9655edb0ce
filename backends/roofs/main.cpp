/// The probe of the machine's peak, and the control. It speaks the worker protocol, with cases such as "read@49152": a
/// loop, and how much of it each thread does in one call.
#include "backends/roofs/loops.h"
#include "backends/runtime/engine/host_engine.h"
#include "backends/runtime/engine/system.h"
#include "backends/runtime/service/serve.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <thread>
#include <utility>

namespace layerbench::roofs {
namespace {

using Clock = std::chrono::steady_clock;

/// What each thread does in one call.
struct Work
{
    std::optional<Loop> loop; ///< without one, the threads meet `amount` times
    std::int64_t amount = 0;
};

/// In the order of controlParts. A call takes a few microseconds, on data that fits a core's second cache.
constexpr std::int64_t controlBytes = 64 * grain;
constexpr std::array<Work, controlParts.size()> controlWork{{{Loop::Arithmetic, 200 * grain},
                                                             {Loop::Add, controlBytes},
                                                             {Loop::Integers, 12 * grain},
                                                             {Loop::Polynomial, controlBytes},
                                                             {std::nullopt, 2}}};

Work workOf(const std::string& text)
{
    const std::size_t at = text.find('@');
    Work work{loopNames.parse(text.substr(0, at), Message("Unknown loop '%1'."))};
    if (at != std::string::npos)
        std::from_chars(text.data() + at + 1, text.data() + text.size(), work.amount);
    if (work.amount <= 0 || work.amount % grain != 0)
        throw InputError(Message("A loop needs an amount that is a multiple of %1.").arg(grain));
    return work;
}

/// Where the threads wait for each other, spinning as a library's do.
class Meeting
{
public:
    explicit Meeting(Index threads) : m_threads(threads) {}

    void attend()
    {
        constexpr int patience = 100'000;
        const Index complete = (m_arrivals++ / m_threads + 1) * m_threads;
        for (int spins = 1; m_arrivals < complete; ++spins) {
            if (spins % patience == 0)
                std::this_thread::yield();
        }
    }

private:
    Index m_threads;
    alignas(64) std::atomic<Index> m_arrivals = 0;
};

class ProbeService : public Service
{
public:
    Description handle(const HelloRequest& request) override
    {
        m_work.clear();
        m_cpus = request.cpus;
        m_threads = std::vector<Thread>(std::max(1, request.contender.value_or(Contender{}).threads));
        return {.name = "roofs", .devices = {{std::string(cpuDevice)}}};
    }

    Prepared handle(const PrepareRequest& request) override
    {
        m_work.clear();
        if (m_threads.empty())
            throw InputError("A loop needs a 'hello'.");
        const bool isControl = request.caseText == controlCase;
        std::vector<Work> work =
            isControl ? std::vector(controlWork.begin(), controlWork.end()) : std::vector{workOf(request.caseText)};
        const std::int64_t bytes = isControl ? controlBytes : work[0].loop == Loop::Arithmetic ? grain : work[0].amount;
        for (Thread& thread : m_threads) {
            if (bytes != thread.bytes)
                thread = {HostBuffer(bytes), bytes};
        }
        m_work = std::move(work);
        const bool isLong = m_threads[0].isFilled && m_work[0].amount > (1 << 24);
        const double call = std::ranges::min(sample(isLong ? 1 : 2, 1));
        return {{"host loop"}, {}, std::chrono::nanoseconds(static_cast<std::int64_t>(call))};
    }

    Answer handle(const CheckRequest& /*request*/) override { throw unsupported("The probe has no answers."); }
    Measured handle(const MeasureRequest& request) override
    {
        if (m_work.empty())
            throw InputError("No case is prepared.");
        return {sample(request.samples, request.callsPerSample)};
    }
    Released handle(const ReleaseRequest& /*request*/) override { return {}; }

private:
    struct Thread
    {
        HostBuffer memory;
        std::int64_t bytes = 0;
        bool isFilled = false;
        std::vector<std::pair<Clock::time_point, Clock::time_point>> spans;
    };

    /// Each sample lasts from the first thread's start to the last one's end.
    std::vector<double> sample(Index samples, Index calls)
    {
        Meeting meeting(std::ssize(m_threads));
        std::vector<std::jthread> team;
        team.reserve(m_threads.size());
        for (int number = 0; number < std::ssize(m_threads); ++number)
            team.emplace_back([&, number] { work(number, samples, calls, meeting); });
        team.clear();

        std::vector<double> times(samples);
        for (Index i = 0; i < samples; ++i) {
            auto [start, end] = m_threads.at(0).spans[i];
            for (const Thread& thread : m_threads) {
                start = std::min(start, thread.spans[i].first);
                end = std::max(end, thread.spans[i].second);
            }
            times[i] = std::max(1.0, std::chrono::duration<double, std::nano>(end - start).count()) /
                       static_cast<double>(calls);
        }
        return times;
    }

    void work(int number, Index samples, Index calls, Meeting& meeting)
    {
        prepareComputeThread(number, m_cpus);
        Thread& thread = m_threads[number];
        // By the thread that uses it, so that the pages lie on its node.
        if (!std::exchange(thread.isFilled, true))
            std::fill_n(thread.memory.data(), thread.bytes / sizeof(float), 0.7F);
        thread.spans.resize(samples);
        for (Index i = 0; i < samples; ++i) {
            const Work& next = m_work[i % m_work.size()];
            // The control follows a contender's turn, and must not tell what that has left in the caches.
            if (m_work.size() > 1)
                run(next, thread, calls / 4, meeting);
            meeting.attend();
            thread.spans[i].first = Clock::now();
            run(next, thread, calls, meeting);
            thread.spans[i].second = Clock::now();
        }
    }

    static void run(const Work& work, Thread& thread, Index calls, Meeting& meeting)
    {
        if (work.loop)
            return runLoop(*work.loop, thread.memory.data(), work.amount, calls);
        for (Index i = 0; i < calls * work.amount; ++i)
            meeting.attend();
    }

    std::vector<int> m_cpus;
    std::vector<Thread> m_threads;
    std::vector<Work> m_work; ///< of one sample after the other; empty until every thread has the memory for it
};

} // namespace
} // namespace layerbench::roofs

int main()
{
    layerbench::roofs::ProbeService service;
    return layerbench::serve(service);
}
