/// The probe of the machine's peak, and the control. It speaks the worker protocol, with cases such as "read@49152": a
/// loop, and how much of it each thread does in one call.
#include "backends/roofs/loops.h"
#include "backends/runtime/host_engine.h"
#include "backends/runtime/serve.h"
#include "backends/runtime/system.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <thread>
#include <utility>

namespace layerbench::roofs {
namespace {

using Clock = std::chrono::steady_clock;

class ProbeService : public Service
{
public:
    Description handle(const HelloRequest& request) override
    {
        m_amount = 0;
        m_cpus = request.cpus;
        m_threads = std::vector<Thread>(std::max(1, request.contender.value_or(Contender{}).threads));
        return {.name = "roofs", .devices = {{std::string(cpuDevice)}}};
    }

    Prepared handle(const PrepareRequest& request) override
    {
        m_amount = 0;
        const std::string& text = request.caseText;
        const std::size_t at = text.find('@');
        m_loop = loopNames.parse(text.substr(0, at), Message("Unknown loop '%1'."));
        std::int64_t amount = 0;
        if (at != std::string::npos)
            std::from_chars(text.data() + at + 1, text.data() + text.size(), amount);
        if (m_threads.empty() || amount <= 0 || amount % grain != 0)
            throw InputError(Message("A loop needs a 'hello', and an amount that is a multiple of %1.").arg(grain));
        for (Thread& thread : m_threads) {
            if (const std::int64_t bytes = m_loop == Loop::Arithmetic ? grain : amount; bytes != thread.bytes)
                thread = {HostBuffer(bytes), bytes};
        }
        m_amount = amount;
        const double call = std::ranges::min(sample(m_threads[0].isFilled && m_amount > (1 << 24) ? 1 : 2, 1));
        return {"host loop", {}, std::chrono::nanoseconds(static_cast<std::int64_t>(call))};
    }

    Answer handle(const CheckRequest& /*request*/) override { throw unsupported("The probe has no answers."); }
    Measured handle(const MeasureRequest& request) override
    {
        if (m_amount == 0)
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
        std::atomic<Index> arrivals = 0;
        std::vector<std::jthread> team;
        team.reserve(m_threads.size());
        for (int number = 0; number < std::ssize(m_threads); ++number)
            team.emplace_back([&, number] { work(number, samples, calls, arrivals); });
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

    void work(int number, Index samples, Index calls, std::atomic<Index>& arrivals)
    {
        prepareComputeThread(number, m_cpus);
        Thread& thread = m_threads[number];
        // By the thread that uses it, so that the pages lie on its node.
        if (!std::exchange(thread.isFilled, true))
            std::fill_n(thread.memory.data(), thread.bytes / sizeof(float), 0.7F);
        thread.spans.resize(samples);
        for (Index i = 0; i < samples; ++i) {
            for (++arrivals; arrivals < (i + 1) * std::ssize(m_threads);)
                std::this_thread::yield();
            thread.spans[i].first = Clock::now();
            runLoop(m_loop, thread.memory.data(), m_amount, calls);
            thread.spans[i].second = Clock::now();
        }
    }

    std::vector<int> m_cpus;
    std::vector<Thread> m_threads;
    Loop m_loop = Loop::Arithmetic;
    std::int64_t m_amount = 0; ///< zero until every thread has the memory for it
};

} // namespace
} // namespace layerbench::roofs

int main()
{
    layerbench::roofs::ProbeService service;
    return layerbench::serve(service);
}
