#include "backends/cuda/self_test/self_test.h"

#include "backends/conformance/case_samples.h"
#include "backends/cuda/engine.h"
#include "backends/cuda/self_test/bare_loops.h"
#include "backends/cuda/self_test/child_worker.h"
#include "core/text/strings.h"

#include <iostream>
#include <ranges>
#include <set>

namespace layerbench::cuda {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// No case starts after this, which leaves one slow request and the timing within five minutes.
constexpr auto conformanceTime = 210s;
constexpr auto patience = 45s;
constexpr std::size_t mostFaultsShown = 10;

struct Part
{
    const char* mode;
    const char* dataType;
    const char* title;
    std::vector<std::string> cases;
};

/// The first parts tell the most, in case the time runs out.
std::vector<Part> partsOf(bool isQuick)
{
    using namespace conformance;
    std::vector<Part> parts{{"fused", "f32", "cases for GPUs", casesForGpus()}};
    if (isQuick)
        return parts;
    parts.insert(parts.end(), {{"graph", "f32", "awkward cases", awkwardCases()},
                               {"graph", "f16", "cases for GPUs", casesForGpus()},
                               {"fused", "bf16", "cases for GPUs", casesForGpus()},
                               {"fused", "f16", "awkward cases", awkwardCases()},
                               {"eager", "bf16", "awkward cases", awkwardCases()},
                               {"fused", "tf32", "small shapes", presetCases(ShapeSize::Small)},
                               {"eager", "f32", "random cases", randomCases(2, 1)},
                               {"fused", "f32", "normal shapes", presetCases(ShapeSize::Normal)}});
    return parts;
}

void say(const std::string& line)
{
    std::cout << line << '\n' << std::flush;
}

class SelfTest
{
public:
    explicit SelfTest(std::string device) : m_device(std::move(device)) {}

    void examine(const Part& part)
    {
        const Clock::time_point start = Clock::now();
        std::size_t begun = 0;
        m_examiner.goesOn = [&] { return Clock::now() < m_start + conformanceTime && ++begun > 0; };
        const Contender contender{.backend = "cuda", .device = m_device, .mode = part.mode, .dataType = part.dataType};
        try {
            startChildWorker(patience)(HelloRequest{contender});
        } catch (const Failure& failure) {
            if (failure.status() != Status::Unsupported)
                throw;
            say(Message("%1 %2, %3: skipped. %4").arg(part.mode, part.dataType, part.title, failure.reason().detail));
            return;
        }
        // A smaller share of the examples than in a run, so that the reference keeps up.
        std::vector faults = m_examiner.faultsOf([] { return startChildWorker(patience); }, contender, part.cases,
                                                 reference::defaultFlopBudget / 10);
        std::erase_if(faults, std::mem_fn(&conformance::Fault::isKeyBiasRounding));
        say(Message("%1 %2, %3: %4 of %5 in both passes, %6 faults, %7 s")
                .arg(part.mode, part.dataType, part.title, begun, part.cases.size(), faults.size(),
                     secondsSince(start)));
        for (std::size_t i = 0; i < std::min(faults.size(), mostFaultsShown); ++i)
            say("  " + singleLine(faults[i].text()));
        m_faults += faults.size();
        m_unreached += part.cases.size() - begun;
    }

    /// Where cuDNN refuses a call, our own kernel steps in and passes. This shows whether that is the rule.
    void listCalls()
    {
        std::vector<std::string> uses;
        for (const char* call :
             {"cublasLtMatmul:", "cublasLtMatmul+", "ConvolutionForward", "BiasActivation", "PoolingForward",
              "SoftmaxForward", "BatchNormalization", "layer norm", "RMS norm", "RNNForward", "own kernel"}) {
            int count = 0;
            for (const auto& [name, passes] : m_examiner.implementations)
                count += name.find(call) == std::string::npos ? 0 : passes;
            uses.push_back(Message("%1 %2").arg(call, count));
        }
        say("Right passes that used: " + joined(uses, ", "));
        std::set<std::string> errors;
        for (const auto& [name, passes] : m_examiner.implementations) {
            if (const std::size_t start = name.find("after an error"); start != std::string::npos)
                errors.insert(name.substr(start, name.find(" + ", start) - start));
        }
        for (const std::string& error : errors | std::views::take(mostFaultsShown))
            say("  Right only by another way (" + singleLine(error));
        m_faults += errors.size();
    }

    void compareTimes(TimeRatio (*measure)(const std::string&))
    {
        try {
            const TimeRatio time = measure(m_device);
            const bool isMet = time.ratio >= 0.95 && time.ratio <= 1.05;
            say(Message("%1 (%2 ms): %3, target 0.95 to 1.05: %4")
                    .arg(time.name, roundedText(time.bareNanoseconds / 1e6), roundedText(time.ratio),
                         isMet ? "met" : "MISSED"));
            m_faults += isMet ? 0 : 1;
        } catch (const Failure& failure) {
            say(Message("Timing failed: %1").arg(failure.what()));
            ++m_faults;
        }
    }

    int conclude() const
    {
        const std::string unreached =
            m_unreached > 0 ? Message(" There was no time for %1 cases.").arg(m_unreached) : "";
        say(Message("%1: %2 faults in %3 s.%4")
                .arg(m_faults == 0 ? "PASSED" : "FAILED", m_faults, secondsSince(m_start), unreached));
        return m_faults == 0 ? 0 : 1;
    }

private:
    static std::int64_t secondsSince(Clock::time_point start) { return (Clock::now() - start) / 1s; }

    std::string m_device;
    Clock::time_point m_start = Clock::now();
    conformance::Examiner m_examiner;
    std::size_t m_faults = 0;
    std::size_t m_unreached = 0;
};

int testDevice(const std::string& wanted, bool isQuick)
{
    const auto description = std::get<Description>(startChildWorker(patience)(HelloRequest{}));
    say("LayerBench " LAYERBENCH_VERSION ", self-test of the CUDA worker");
    for (const auto& [name, value] : description.properties)
        say(Message("  %1: %2").arg(name, value));
    if (const std::optional<Reason>& reason = description.unavailable) {
        say(Message("SKIPPED: %1 %2").arg(reasonSentence(reason->code).value_or(""), reason->detail));
        return 77;
    }
    const auto device =
        wanted.empty() ? description.devices.begin() : std::ranges::find(description.devices, wanted, &Device::id);
    if (device == description.devices.end()) {
        std::cerr << "There is no device " << wanted << ".\n";
        return 2;
    }
    say(Message("Testing %1, %2").arg(device->id, device->name));

    SelfTest test(device->id);
    for (const Part& part : partsOf(isQuick))
        test.examine(part);
    test.listCalls();
    setLibraryVariables(false);
    test.compareTimes(productAgainstBareLoop);
    test.compareTimes(convolutionAgainstBareLoop);
    return test.conclude();
}

} // namespace

int runSelfTest(const std::vector<std::string>& arguments)
{
    std::vector<std::string> rest = arguments;
    const bool isQuick = std::erase(rest, "--quick") > 0;
    if (std::erase(rest, "--self-test") == 0 || rest.size() > 1 || (!rest.empty() && !isGpu(rest[0]))) {
        std::cerr << "Usage: layerbench-worker-cuda --self-test [--quick] [gpu:N]\n"
                     "Without arguments it serves LayerBench's worker protocol.\n";
        return 2;
    }
    try {
        return testDevice(rest.empty() ? "" : rest[0], isQuick);
    } catch (const std::exception& error) {
        say(Message("FAILED: %1").arg(error.what()));
        return 1;
    }
}

} // namespace layerbench::cuda
