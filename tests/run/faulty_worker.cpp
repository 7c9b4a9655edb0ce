/// A worker that gives the reference's answers, and misbehaves as its environment tells it to.
///
/// LAYERBENCH_FAULT           the faults, separated by commas: see `faults` below, and wrong, nan, other_protocol
/// LAYERBENCH_FAULT_CASE      only on cases whose text holds this
/// LAYERBENCH_FAULT_REQUEST   at which request: prepare (the default), check, measure or release
/// LAYERBENCH_FAULT_INSTANT   if set, samples are made up at once; otherwise each call really takes a microsecond
/// LAYERBENCH_FAULT_LOG       a file that gets a line "PID REQUEST CASE" for each request, and "PID child" for a child
#include "backends/reference/reference_service.h"
#include "backends/runtime/engine/timing.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

namespace layerbench {
namespace {

using namespace std::chrono_literals;

/// Taken before serve() hides it.
const int realOutput = dup(STDOUT_FILENO);

std::string setting(const char* name, const char* fallback = "")
{
    const char* value = std::getenv(name);
    return value ? value : fallback;
}

bool isAskedFor(const std::string& fault)
{
    return Message(",%1,").arg(setting("LAYERBENCH_FAULT")).find(Message(",%1,").arg(fault)) != std::string::npos;
}

void print(int descriptor, std::string_view text)
{
    if (write(descriptor, text.data(), text.size()) < 0)
        _exit(1);
}

void log(pid_t process, const std::string& event)
{
    std::ofstream(setting("LAYERBENCH_FAULT_LOG"), std::ios::app) << Message("%1 %2\n").arg(process, event);
}

/// Not for ever, so that a test which fails leaves nothing behind for long.
[[noreturn]] void hang()
{
    std::this_thread::sleep_for(10min);
    _exit(1);
}

void printLastWords()
{
    print(STDERR_FILENO, "last words on stderr\n");
    print(realOutput, "last words on stdout\n");
}

void crash()
{
    const rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    printLastWords();
    raise(SIGSEGV);
}

void exitEarly()
{
    printLastWords();
    _exit(3);
}

void flood(std::initializer_list<int> descriptors, std::string_view piece, Index mebibytes)
{
    std::string block;
    while (block.size() < (1 << 20))
        block += piece;
    for (Index i = 0; i < mebibytes; ++i) {
        for (const int descriptor : descriptors)
            print(descriptor, block);
    }
}

/// Stops at a gibibyte, to spare the machine where the limit is higher than that.
void exhaustMemory()
{
    std::vector<std::string> hoard;
    while (hoard.size() < 128) {
        hoard.emplace_back(8 << 20, 'x');
        std::this_thread::sleep_for(5ms);
    }
    throw std::bad_alloc();
}

void startChild()
{
    const pid_t child = fork();
    if (child == 0)
        hang();
    log(child, "child");
}

bool isFrozen(pid_t process)
{
    std::string status;
    std::getline(std::ifstream(Message("/proc/%1/stat").arg(process)), status);
    return status.find(") T ") != std::string::npos;
}

bool isDoomed = false;

/// A child outside the group, which is not frozen with it, does the deed. It does not wait long for a freeze.
void dieFrozen()
{
    const pid_t worker = getpid();
    const pid_t child = fork();
    if (child == 0) {
        for (int look = 0; look < 200 && !isFrozen(worker); ++look)
            std::this_thread::sleep_for(1ms);
        if (getppid() == worker)
            kill(worker, SIGKILL);
        _exit(0);
    }
    setpgid(child, child);
    isDoomed = true;
}

constexpr Index endless = 1'000'000;

const std::vector<std::pair<std::string, void (*)()>> faults{
    {"child", startChild},
    {"chatter", [] { flood({STDERR_FILENO}, "chatter\n", 32); }},
    {"crash", crash},
    {"exit", exitEarly},
    {"hang", hang},
    {"flood", [] { flood({STDERR_FILENO, realOutput}, "flood\n", endless); }},
    {"flood_stderr", [] { flood({STDERR_FILENO}, "flood\n", endless); }},
    {"broken_line", [] { print(realOutput, "{\"reply\": \"prepare\", \xff\n"); }},
    {"endless_line", [] { flood({realOutput}, "x", endless); }},
    {"memory", exhaustMemory},
    {"dies_frozen", dieFrozen},
    {"error", [] { throw std::runtime_error("It was told to fail."); }},
    {"unsupported", [] { throw unsupported("It was told to refuse."); }},
};

class FaultyService : public reference::ReferenceService
{
public:
    Description handle(const HelloRequest& /*request*/) override
    {
        log(getpid(), "hello");
        if (isAskedFor("other_protocol")) {
            print(realOutput, "{\"reply\": \"hello\", \"protocol\": 999, \"name\": \"faulty\"}\n");
            hang();
        }
        Description description{.name = "faulty", .version = "1", .devices = {{std::string(cpuDevice)}}};
        description.canEvictCaches = true;
        description.wantsGraph = true;
        return description;
    }

    Prepared handle(const PrepareRequest& request) override
    {
        m_caseText = request.caseText;
        misbehaveAt("prepare");
        ReferenceService::handle(request);
        return {{"host loop"}, 1us, 1us};
    }

    Answer handle(const CheckRequest& request) override
    {
        misbehaveAt("check");
        Answer answer = ReferenceService::handle(request);
        TensorSketch& tensor = answer.tensors.back();
        if (isAimedAt() && isAskedFor("wrong"))
            tensor.values.back() += 0.01 * std::max(tensor.norm, 1.0);
        if (isAimedAt() && isAskedFor("nan"))
            tensor = {.name = tensor.name, .size = tensor.size, .finite = false};
        return answer;
    }

    Measured handle(const MeasureRequest& request) override
    {
        misbehaveAt("measure");
        if (!setting("LAYERBENCH_FAULT_INSTANT").empty())
            return {std::vector<double>(request.samples, 1000)};
        const auto call = [] {
            for (const auto end = std::chrono::steady_clock::now() + 1us; std::chrono::steady_clock::now() < end;) {
            }
        };
        return takeSamples(request, call, [] {});
    }

    Released handle(const ReleaseRequest& request) override
    {
        misbehaveAt("release");
        return ReferenceService::handle(request);
    }

private:
    bool isAimedAt() const { return m_caseText.find(setting("LAYERBENCH_FAULT_CASE")) != std::string::npos; }

    void misbehaveAt(const std::string& request) const
    {
        if (isDoomed)
            hang();
        log(getpid(), Message("%1 %2").arg(request, m_caseText));
        if (!isAimedAt() || request != setting("LAYERBENCH_FAULT_REQUEST", "prepare"))
            return;
        for (const auto& [name, commit] : faults) {
            if (isAskedFor(name))
                commit();
        }
    }

    std::string m_caseText;
};

} // namespace
} // namespace layerbench

int main()
{
    layerbench::FaultyService service;
    return layerbench::serve(service);
}
