#include "backends/cuda/self_test/self_test.h"

#include "backends/conformance/case_samples.h"
#include "backends/cuda/engine/engine.h"
#include "backends/cuda/self_test/bare_loops.h"
#include "backends/cuda/self_test/child_worker.h"
#include "core/protocol/gpu_outcome.h"
#include "core/stats/summary.h"
#include "core/text/strings.h"

#include <charconv>
#include <condition_variable>
#include <fstream>
#include <iostream>
#include <ranges>
#include <thread>

namespace layerbench::cuda {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr auto patience = 45s;
/// For one slow request and the timing, after the last case has begun.
constexpr auto overtime = 85s;
constexpr std::size_t mostFaultsShown = 10;

struct Options
{
    std::string device; ///< empty for the first
    bool isQuick = false;
    bool checksCases = true;
    bool comparesTimes = true;
    std::chrono::seconds caseTime = 210s; ///< no case starts after this
    std::string outcomeFile;
};

struct Part
{
    const char* mode;
    const char* dataType;
    const char* title;
    std::vector<std::string> cases;
    bool isOptional = false;   ///< the self-test can pass without reaching its end
    bool mayBeRefused = false; ///< an older card or library has no kernel for some of it
};

/// The first parts tell the most, in case the time runs out.
std::vector<Part> partsOf(bool isQuick)
{
    using namespace conformance;
    std::vector<Part> parts{{"fused", "f32", "cases for GPUs", casesForGpus()}};
    // Our own kernels are at the end, and they are what compute-sanitizer is there for.
    std::ranges::reverse(parts[0].cases);
    if (isQuick)
        return parts;
    parts.insert(parts.end(), {{"graph", "f32", "awkward cases", awkwardCases()},
                               {"graph", "f16", "cases for GPUs", casesForGpus()},
                               {"fused", "bf16", "cases for GPUs", casesForGpus()}});
    for (Part part : std::vector<Part>{
             {"graph", "f32", "training", trainedCases()},
             {"graph", "f32", "quantised weights", quantizedCases(), true, true},
             {"fused", "bf16", "quantised weights", quantizedCases(), true, true},
             {"fused", "f32", "models", {"MobileNetV2@2x32x32x3", "ResNet50@2x32x32x3", "BertEncoderBlock@2x8x768"}},
             {"fused", "f32", "normal shapes", presetCases(ShapeSize::Normal)},
             {"fused", "f16", "awkward cases", awkwardCases()},
             {"eager", "bf16", "awkward cases", awkwardCases()},
             {"fused", "tf32", "small shapes", presetCases(ShapeSize::Small)},
             {"eager", "f32", "random cases", randomCases(2, 1)},
             {"graph", "bf16", "normal shapes", presetCases(ShapeSize::Normal)}}) {
        part.isOptional = true;
        parts.push_back(std::move(part));
    }
    return parts;
}

void say(const std::string& line)
{
    std::cout << line << '\n' << std::flush;
}

/// For the GPU check, which may stop this process at any time.
void record(const Options& options, GpuOutcome outcome)
{
    if (!options.outcomeFile.empty())
        std::ofstream(options.outcomeFile, std::ios::app) << gpuOutcomeNames.of(outcome) + '\n';
}

/// Ends the process at the time limit, since a call that hangs on the GPU cannot be interrupted.
std::jthread startWatchdog(const Options& options)
{
    return std::jthread([options](const std::stop_token& stop) {
        const std::chrono::seconds timeLimit = options.caseTime + overtime;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        if (std::condition_variable_any().wait_for(lock, stop, timeLimit, [&] { return stop.stop_requested(); }))
            return;
        record(options, GpuOutcome::Incomplete);
        say(Message("INCOMPLETE: still running after %1 s.").arg(timeLimit.count()));
        killChildWorker();
        std::_Exit(1);
    });
}

class SelfTest
{
public:
    SelfTest(std::string device, Options options) : m_device(std::move(device)), m_options(std::move(options)) {}

    void examine(const Part& part)
    {
        const Clock::time_point start = Clock::now();
        const std::string title = Message("%1 %2, %3").arg(part.mode, part.dataType, part.title);
        // The optional parts have the cases that take long.
        const Clock::time_point end = m_start + m_options.caseTime - (part.isOptional ? patience / 2 : 0s);
        m_conformance.goesOn = [end] { return Clock::now() < end; };
        const Contender contender{.backend = "cuda", .device = m_device, .mode = part.mode, .dataType = part.dataType};
        try {
            if (m_conformance.goesOn())
                startChildWorker(patience)(HelloRequest{contender});
        } catch (const Failure& failure) {
            if (failure.status() != Status::Unsupported)
                throw;
            say(Message("%1: skipped. %2").arg(title, failure.reason().detail));
            return;
        }
        m_conformance.casesBegun = 0;
        const auto isExcused = [mayBeRefused = part.mayBeRefused](const conformance::Fault& fault) {
            return mayBeRefused && fault.status == Status::Unsupported;
        };
        // Counted apart, so that notes never hide a fault.
        m_conformance.onFault = [this, isExcused, notes = std::size_t{0},
                                 faults = std::size_t{0}](const conformance::Fault& fault) mutable {
            const bool isNote = isExcused(fault);
            if (!isNote)
                record(m_options, GpuOutcome::Failed);
            if (++(isNote ? notes : faults) <= mostFaultsShown)
                say((isNote ? "  Note: " : "Fault: ") + singleLine(fault.text()));
        };
        // A smaller share of the examples than in a run, so that the reference keeps up.
        std::vector faults = m_conformance.faultsOf([] { return startChildWorker(patience); }, contender, part.cases,
                                                    reference::defaultFlopBudget / 10);
        std::erase_if(faults, isExcused);
        say(Message("%1: %2 of %3 cases, %4 faults, %5 s")
                .arg(title, m_conformance.casesBegun, part.cases.size(), faults.size(), secondsSince(start)));
        m_faults += faults.size();
        m_unreached += part.cases.size() - m_conformance.casesBegun;
        m_isIncomplete = m_isIncomplete || (!part.isOptional && m_conformance.casesBegun < part.cases.size());
    }

    /// Where a library refuses a call, our own kernel steps in and passes. This shows whether that is the rule.
    void listCalls()
    {
        std::vector<std::string> uses;
        std::vector<std::string> unused;
        for (const char* call :
             {"cublasLtMatmul:", "cublasLtMatmul+", "in int8", "with int4", "ConvolutionForward", "BiasActivation",
              "PoolingForward", "SoftmaxForward", "BatchNormalization", "layer norm", "RMS norm", "RNNForward:standard",
              "RNNForward:persistent", "channels first", "fused attention", "own kernel"}) {
            int count = 0;
            for (const auto& [name, passes] : m_conformance.implementations)
                count += name.find(call) == std::string::npos ? 0 : passes;
            uses.push_back(Message("%1 %2").arg(call, count));
            if (count == 0)
                unused.emplace_back(call);
        }
        say("Right passes that used: " + joined(uses, ", "));
        if (!unused.empty())
            say("  Note: no right pass used " + joined(unused, ", "));
        for (const auto& [error, pass] : m_conformance.warnings | std::views::take(mostFaultsShown))
            say(Message("  Note: %1 took another way after %2").arg(pass, singleLine(error)));
    }

    void compareTimes(TimeRatio (*measure)(const std::string&))
    {
        attempt([&] {
            const TimeRatio time = measure(m_device);
            say(Message("%1, %2 ms").arg(time.name, roundedText(time.bareNanoseconds / 1e6)));
            expectNearOne("reported over bare", time.ratio);
            expectNearOne("GPU time over wall time", time.deviceShare);
        });
    }

    /// Cards differ too much for a target.
    void compareCaches()
    {
        attempt([&] {
            const auto timeWith = [&](std::int64_t evictionBytes) {
                const conformance::Conversation ask = startChildWorker(patience);
                ask(HelloRequest{.contender = Contender{.backend = "cuda", .device = m_device},
                                 .evictionBytes = evictionBytes});
                ask(conformance::requestFor("ReLU@256x1024"));
                Samples times;
                for (int turn = 0; turn < 25; ++turn)
                    std::ranges::copy(std::get<Measured>(ask(MeasureRequest{.wantsDeviceTime = true})).deviceSamples,
                                      std::back_inserter(times));
                return times.empty() ? 0 : median(times);
            };
            say(Message("ReLU on 1 MiB, GPU time with a cold L2 cache over a warm one: %1")
                    .arg(roundedText(timeWith(1) / timeWith(0))));
        });
    }

    int conclude() const
    {
        const std::string unreached =
            m_unreached > 0 ? Message(" There was no time for %1 cases.").arg(m_unreached) : "";
        const GpuOutcome outcome = m_faults > 0     ? GpuOutcome::Failed
                                   : m_isIncomplete ? GpuOutcome::Incomplete
                                                    : GpuOutcome::Passed;
        record(m_options, outcome);
        say(Message("%1: %2 faults in %3 s.%4")
                .arg(gpuOutcomeNames.of(outcome), m_faults, secondsSince(m_start), unreached));
        return outcome == GpuOutcome::Passed ? 0 : 1;
    }

private:
    void countFault()
    {
        ++m_faults;
        record(m_options, GpuOutcome::Failed);
    }

    void attempt(const std::function<void()>& timing)
    {
        try {
            timing();
        } catch (const Failure& failure) {
            say(Message("Timing failed: %1").arg(failure.what()));
            countFault();
        }
    }

    void expectNearOne(const char* name, double ratio)
    {
        const bool isMet = ratio >= 0.95 && ratio <= 1.05;
        say(Message("  %1: %2, target 0.95 to 1.05: %3").arg(name, roundedText(ratio), isMet ? "met" : "MISSED"));
        if (!isMet)
            countFault();
    }

    std::string m_device;
    Options m_options;
    Clock::time_point m_start = Clock::now();
    conformance::ConformanceRun m_conformance;
    std::size_t m_faults = 0;
    std::size_t m_unreached = 0;
    bool m_isIncomplete = false;
};

int testDevice(const Options& options)
{
    const std::string& wanted = options.device;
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

    SelfTest test(device->id, options);
    if (options.checksCases) {
        for (const Part& part : partsOf(options.isQuick))
            test.examine(part);
        test.listCalls();
    }
    if (options.comparesTimes) {
        test.compareCaches(); // first, since this process then takes the GPU, which may admit only one
        setLibraryVariables(false);
        test.compareTimes(productAgainstBareLoop);
        test.compareTimes(convolutionAgainstBareLoop);
    }
    return test.conclude();
}

std::optional<Options> optionsOf(std::vector<std::string> words)
{
    if (std::erase(words, "--self-test") == 0)
        return std::nullopt;
    Options options;
    options.isQuick = std::erase(words, "--quick") > 0;
    options.checksCases = std::erase(words, "--only-times") == 0;
    options.comparesTimes = std::erase(words, "--only-cases") == 0;
    for (const std::string_view word : words) {
        constexpr std::string_view timeOption = "--seconds=";
        if (int seconds = 0; word.starts_with(timeOption) &&
                             std::from_chars(word.begin() + timeOption.size(), word.end(), seconds).ptr == word.end() &&
                             seconds > 0)
            options.caseTime = std::chrono::seconds(seconds);
        else if (word.starts_with(outcomeFileOption))
            options.outcomeFile = word.substr(outcomeFileOption.size());
        else if (isGpu(word) && options.device.empty())
            options.device = word;
        else
            return std::nullopt;
    }
    return options.checksCases || options.comparesTimes ? std::optional(options) : std::nullopt;
}

} // namespace

int runSelfTest(const std::vector<std::string>& arguments)
{
    const std::optional<Options> options = optionsOf(arguments);
    if (!options) {
        std::cerr
            << "Usage: layerbench-worker-cuda --self-test [--quick] [--only-cases|--only-times] [--seconds=N] [gpu:N]\n"
               "Without arguments it serves LayerBench's worker protocol.\n";
        return 2;
    }
    const std::jthread watchdog = startWatchdog(*options);
    try {
        return testDevice(*options);
    } catch (const std::exception& error) {
        say(Message("FAILED: %1").arg(error.what()));
        return 1;
    }
}

} // namespace layerbench::cuda
