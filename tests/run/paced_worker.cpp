/// A worker that gives the reference's answers, and whose calls take the time that its environment says.
///
/// PACED_CALLS       nanoseconds per call, separated by commas: one for each of its processes in turn
/// PACED_RECOVERY    after a rival has measured, so many calls take three times as long
/// PACED_WARM_UP     likewise after `prepare`
/// PACED_ERROR       is added to its answer
/// PACED_REAL        if set, calls really take their time; otherwise samples are made up at once
/// PACED_FOLDER      where the rivals keep what they know of each other
/// PACED_NAME
#include "backends/reference/reference_service.h"
#include "backends/runtime/engine/timing.h"

#include <unistd.h>

#include <fstream>
#include <sstream>

namespace layerbench {
namespace {

std::string setting(const char* name, const char* fallback = "")
{
    const char* value = std::getenv(name);
    return value ? value : fallback;
}

/// Gives the number that a file in the shared folder held, and leaves another in it.
template <typename Change>
long exchanged(const std::string& name, Change change)
{
    const std::string path = setting("PACED_FOLDER") + '/' + name;
    long number = 0;
    std::ifstream(path) >> number;
    std::ofstream(path) << change(number);
    return number;
}

class PacedService : public reference::ReferenceService
{
public:
    Description handle(const HelloRequest& request) override
    {
        if (request.contender) {
            std::vector<double> calls;
            std::istringstream list(setting("PACED_CALLS"));
            for (std::string each; std::getline(list, each, ',');)
                calls.push_back(std::stod(each));
            const long earlier = exchanged(setting("PACED_NAME") + ".starts", [](long count) { return count + 1; });
            m_call = calls.at(earlier % calls.size());
        }
        return {
            .name = setting("PACED_NAME"), .version = "1", .devices = {{std::string(cpuDevice)}}, .wantsGraph = true};
    }

    Prepared handle(const PrepareRequest& request) override
    {
        ReferenceService::handle(request);
        m_slowCalls = std::stol(setting("PACED_WARM_UP", "0"));
        return {{"paced"}, {}, std::chrono::nanoseconds(static_cast<long>(nextCall()))};
    }

    Answer handle(const CheckRequest& request) override
    {
        Answer answer = ReferenceService::handle(request);
        answer.tensors.front().values.front() += std::stod(setting("PACED_ERROR", "0"));
        return answer;
    }

    Measured handle(const MeasureRequest& request) override
    {
        if (exchanged("last", [](long) { return getpid(); }) != getpid())
            m_slowCalls = std::max(m_slowCalls, std::stol(setting("PACED_RECOVERY", "0")));
        if (!setting("PACED_REAL").empty())
            return takeSamples(request, [this] { spin(nextCall()); }, [] {});
        if (request.leadIn)
            nextCall();
        Measured measured{std::vector<double>(request.samples)};
        for (double& sample : measured.samples) {
            for (Index call = 0; call < request.callsPerSample; ++call)
                sample += nextCall();
            sample /= static_cast<double>(request.callsPerSample);
        }
        return measured;
    }

private:
    double nextCall() { return m_slowCalls-- > 0 ? 3 * m_call : m_call; }

    static void spin(double nanoseconds)
    {
        const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double, std::nano>(nanoseconds);
        while (std::chrono::steady_clock::now() < end) {
        }
    }

    double m_call = 1;
    long m_slowCalls = 0;
};

} // namespace
} // namespace layerbench

int main()
{
    layerbench::PacedService service;
    return layerbench::serve(service);
}
