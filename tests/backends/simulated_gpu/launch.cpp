/// Our own kernels, thread after thread, and most lines by a team of one.
#include "backends/cuda/kernels/dispatch.h"
#include "core/text/message.h"
#include "tests/backends/simulated_gpu/device.h"

#include <utility>

namespace layerbench::cuda {
namespace {

/// A thread is worth about so many operations of a library.
constexpr double threadCost = 1000;

/// A team of several, on one thread. A member that comes to a reduction with no result yet gives its value and leaves.
/// Once all have, they start again.
struct ReplayedTeam
{
    static constexpr int size = 5;
    struct Waits
    {
    };

    int member() const { return number; }

    float reduce(float value, Combination combine)
    {
        if (reached < results.size())
            return results[reached++];
        pending = combine(pending.value_or(combine.neutral()), value);
        throw Waits();
    }

    void run(const std::function<void()>& kernel)
    {
        for (int waiting = size; waiting > 0; results.push_back(std::exchange(pending, {}).value_or(0))) {
            waiting = 0;
            for (number = size - 1; number >= 0; --number) {
                try {
                    reached = 0;
                    kernel();
                } catch (const Waits&) {
                    ++waiting;
                }
            }
            simulated::require(waiting % size == 0, "Some members of a team wait for others that have left.");
        }
    }

    int number = 0;
    std::size_t reached = 0;
    std::vector<float> results;
    std::optional<float> pending;
};

struct HostLauncher
{
    cudaStream_t stream;
    std::string_view name;

    /// Backwards, since a GPU promises no order.
    template <typename Element, int Width, typename Concrete>
    cudaError_t launchThreads(const Concrete& kernel) const
    {
        if (kernel.count() == 0)
            return cudaErrorInvalidConfiguration;
        const bool isFlat = std::is_same_v<Concrete, Flat<Map>> || std::is_same_v<Concrete, Flat<MapGradient>>;
        note(Width, isFlat ? ", flat" : "");
        const auto work = [kernel] {
            for (Index thread = kernel.count() - 1; thread >= 0; --thread)
                kernel.template run<Element, Width>(thread);
        };
        return simulated::enqueue(stream, threadCost * static_cast<double>(kernel.count()), work,
                                  simulated::ownKernelTime);
    }

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchLines(const Concrete& kernel) const
    {
        return launchTeams<Element, Width>(kernel, kernel.lines().count(), kernel.lines().team());
    }

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchColumns(const Concrete& kernel) const
    {
        return launchTeams<Element, Width>(kernel, kernel.lineCount(), kernel.team());
    }

    template <typename Element, int Width, typename Concrete>
    cudaError_t launchTeams(const Concrete& kernel, Index lines, TeamKind kind) const
    {
        note(Width, kind == TeamKind::Tile ? ", tiles" : "");
        simulated::counts().lineInstances.insert(
            Message("%1, width %2, team %3").arg(typeid(Concrete).name(), Width, static_cast<int>(kind)));
        const auto work = [kernel, lines, kind] {
            ThreadTeam alone;
            ReplayedTeam team;
            const Index shared = kind == TeamKind::Thread ? -1 : lines / 2;
            for (Index line = lines - 1; line >= 0; --line) {
                if (line == shared)
                    team.run([&] { kernel.template run<Element, Width>(line, team); });
                else
                    kernel.template run<Element, Width>(line, alone);
            }
        };
        return simulated::enqueue(stream, 0, work, simulated::ownKernelTime);
    }

    void note(int width, const char* remark) const
    {
        constexpr std::size_t mostKept = 1000;
        if (std::vector<std::string>& notes = simulated::counts().ownLaunches; notes.size() < mostKept)
            notes.push_back(Message("%1, width %2%3").arg(name, width, remark));
    }
};

} // namespace

cudaError_t launch(const OwnKernel& kernel, DataType type, cudaStream_t stream)
{
    OwnKernel launched = kernel;
    if (auto* map = std::get_if<Map>(&launched)) {
        UnaryFunction& function = map->links[0].unary;
        if (function == UnaryFunction::Erf && simulated::behaves("broken"))
            return simulated::enqueue(stream, 0, [] { simulated::require(false, "A stray access, as asked for."); });
        if (function == UnaryFunction::Tanh && simulated::behaves("wrong"))
            function = UnaryFunction::Sigmoid;
    }
    return dispatch(HostLauncher{stream, ownKernelNames.at(kernel.index())}, launched, type);
}

cudaError_t launchHold(volatile Hold* hold, cudaStream_t stream)
{
    if (!simulated::behaves("crowded"))
        return simulated::hold(stream, &hold->isReleased);
    hold->hasGivenUp = 1;
    return cudaSuccess;
}

} // namespace layerbench::cuda
